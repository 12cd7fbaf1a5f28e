"""Advice: every legal choice is played out on the same layouts, by players who see only their own cards.

Slow players race the choices: they play only those still in contention, with a rule player as control variate, until
the gap between the best two is known nearly as well as if every choice had had every layout.

The *club table* asks the same question among rule players, who bid and defend more as people do.
"""

import functools
import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from euchre_sim.analysis.advice.clues import DOUBT_OF_STRATEGIES, Sampler
from euchre_sim.analysis.advice.playouts import NOT_PLAYED, PlayoutRunner, Playouts, Results, is_slow, with_sharp_play
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.advice.valuation import RARITY, Advice, Measure
from euchre_sim.analysis.odds.win_chances import Stakes, WinChances
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.engine.seats import SEATS
from euchre_sim.players.loading import load_strategy
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.costs import play_seconds
from euchre_sim.stats.estimates import LEVEL

PRECISION = 0.02  # points

_SECONDS = 3.6  # nominal, for an effort of 1
_FIRST_LOOK = 256  # layouts, where any look may settle the question
_HEAT = 1024  # layouts before a choice is dropped otherwise
_AIM, _ENOUGH = 0.75, 0.72  # shares of the full number of layouts, which widen an interval by 15% and 18%
_CONTROL_LAYOUTS = 4  # for each that the slow players play
_MAX_PRICE = 1.4  # control variates that multiply the time by more seldom repay it
CLUB_PLAYER = "standard"

_CLUB_COARSER, _CLUB_EFFORT, _CLUB_LAYOUTS = 1.5, 0.1, 1_000_000  # beside the first table's precision, and at most
_club_player = functools.cache(functools.partial(load_strategy, CLUB_PLAYER))


def advise(
    position: Position,
    seating: Sequence[Strategy],
    *,
    chances: WinChances | None = None,
    total_points: bool = False,
    among: Collection[str] | None = None,
    seed: int = 0,
    precision: float = PRECISION,
    effort: float = 1.0,
    layouts: int | None = None,
    until_clear: bool | str = False,
    confidence: float = LEVEL,
    doubt: float | None = DOUBT_OF_STRATEGIES,
    threads: int = 1,
    advance: Callable[[float], None] = lambda _: None,
) -> Advice:
    """Values the choices to ± `precision` points, or until the `effort` is spent. Slow players stop sooner.

    With `layouts`, every choice gets just that many. `until_clear` also stops once the best choice has settled, or the
    choice that it names. `chances` have the asker as player 0, and rank the choices by the chance of winning, unless
    `total_points` ranks them by the asker's own points. `confidence` is the level of the gaps between choices. `among`
    limits the choices tried. `doubt` is the chance that another seat strays from its strategy's card play: with None,
    the cards played tell of voids and no more. `threads` change nothing but the time taken.
    """
    equals = {name: same for name, same in position.equals.items() if among is None or set(same) & set(among)}
    sampler, runner = Sampler(position, seating, seed, doubt), PlayoutRunner(position, seating, threads)
    points, own = Stakes.in_points(position.rules), Stakes.in_points(position.rules, own=True)
    wins = Stakes.in_wins(chances, position.standing, position.seat) if chances and position.standing else None
    ranked_by: Measure = "own_points" if total_points else "win" if wins else "net_points"
    assumptions = sampler.assumptions
    valued = functools.partial(Advice, position.decision, equals, points, own, wins, ranked_by, confidence, assumptions)
    if not layouts:
        race = _Race(runner, sampler, list(equals), effort * _SECONDS + sampler.seconds, valued)
        return race.run(precision, until_clear, advance)
    playouts, batch = None, BATCH_ROWS // len(equals)
    for first in range(0, layouts, batch):
        found = sampler.take(min(batch, layouts - first))
        playouts = Playouts.of(runner.results(found, list(equals)), playouts)
        advance(len(found))
    assert playouts
    return valued(playouts)


@dataclass
class _Race:
    """Each choice is played on the first so many of one list of layouts, so a dropped one can catch up later."""

    runner: PlayoutRunner
    sampler: Sampler
    choices: list[str]
    budget: float  # nominal seconds
    valued: Callable[[Playouts], Advice]

    def __post_init__(self) -> None:
        self._control = replace(self.runner, seating=list(map(with_sharp_play, self.runner.seating)))
        self._layouts = self.sampler.take(0)
        self._results = {choice: np.zeros(0, np.uint16) for choice in self.choices}
        self._controls: dict[str, Results] = {}

    def run(self, precision: float, until_clear: bool | str, advance: Callable[[float], None]) -> Advice:
        watched, races = until_clear if isinstance(until_clear, str) else None, is_slow(self.runner.seating)
        aim, first = (_AIM, _HEAT) if races else (1, max(RARITY / precision, _FIRST_LOOK))
        size = int(np.clip(aim * self._affordable, 2, _FIRST_LOOK if until_clear else first))
        contenders, may_control, done = list(self._results), races, 0
        while True:
            self._find(size * (_CONTROL_LAYOUTS if self._controls else 1))
            exhausted, size = len(self._layouts) < size, min(size, len(self._layouts))
            self._play(self.runner, self._results, contenders, size)
            self._play(self._control, self._controls, list(self._controls), len(self._layouts))
            advice = self._advice()
            advance(size - done)
            full, done = int(np.clip(self._affordable, 1, advice.layouts_for(precision))), size
            if may_control and _HEAT <= size < advice.layouts_to_match(full, _AIM) / 2:
                advice, may_control = self._with_controls(advice, full), False
            contenders = advice.contenders(watched, precision) if races else contenders
            if any(advice.layouts_of(choice) < size for choice in contenders):
                continue
            least, needed = (advice.layouts_to_match(full, share) if races else full for share in (_ENOUGH, _AIM))
            if exhausted or size >= least or (until_clear and advice.has_settled(watched, precision)):
                return advice
            needed = max(math.ceil(needed), size + size // 32)
            if until_clear:
                size = min(2 * size, needed)
            else:  # each look has a price, so it takes another only if that may drop a choice early
                size = 3 * size if races and len(contenders) > 2 and 5 * size < needed else needed

    @property
    def _affordable(self) -> float:
        """How many layouts the budget would buy for every choice."""
        each = len(self._results) * self.runner.seconds_a_hand + self.sampler.seconds_a_find
        return (self.budget - self.sampler.seconds_of_clues) / each

    def _advice(self) -> Advice:
        rows = [*self._results.values(), *self._controls.values()]
        results = np.full((len(rows), max(map(len, rows))), NOT_PLAYED, np.uint16)
        for padded, row in zip(results, rows, strict=True):
            padded[: len(row)] = row
        return self.valued(Playouts.of(results))

    def _find(self, layouts: int) -> None:
        if layouts > len(self._layouts):
            self._layouts = self._layouts.followed_by(self.sampler.take(layouts - len(self._layouts), self.budget))

    def _play(self, runner: PlayoutRunner, results: dict[str, Results], choices: list[str], layouts: int) -> None:
        """Brings those choices up to that many layouts."""
        played = {choice: len(results[choice]) for choice in choices if len(results[choice]) < layouts}
        for first in set(played.values()):
            level = [choice for choice in played if played[choice] == first]
            found = runner.results(self._layouts.take(np.arange(first, layouts)), level)
            results |= {choice: np.append(results[choice], row) for choice, row in zip(level, found, strict=True)}

    def _with_controls(self, advice: Advice, full: int) -> Advice:
        """Tries the best two choices with rule players, and keeps that up if it saves more time than it takes."""
        if advice.rival is None:
            return advice
        leaders, control, finding = [advice.best, advice.rival], self._control, self.sampler.seconds_a_find
        quick = sum(control.seconds_a_hand if each == "pass" else play_seconds(control.seating) for each in leaders)
        price = 1 + _CONTROL_LAYOUTS * (quick + finding) / (len(leaders) * self.runner.seconds_a_hand + finding)
        if price > _MAX_PRICE:
            return advice
        self._find(_CONTROL_LAYOUTS * advice.layouts)
        self._controls = dict(zip(leaders, control.results(self._layouts, leaders), strict=True))
        controlled = self._advice()
        if price * controlled.layouts_to_match(full, _AIM) < advice.layouts_to_match(full, _AIM):
            return controlled
        self._controls = {}
        return advice


def club_seating(seating: Sequence[Strategy], seat: int) -> list[Strategy]:
    """The asker, in that seat, keeps its bidding and has `sharp` play its cards."""
    return [with_sharp_play(seating[seat - 1]) if other == seat else _club_player() for other in SEATS]


@dataclass(frozen=True)
class Consultation:
    """Advice among the players asked about, and perhaps at the club table too."""

    advice: Advice
    club: Advice | None

    @property
    def holds(self) -> bool:
        """False if the best choice is clearly behind another at the club table."""
        club, best = self.club, self.advice.best
        return club is None or not any(club.gap(other, best).side_of(0) > 0 for other in club.ranking)

    def is_mistake(self, choice: str, slack: float = 0) -> bool:
        """Whether it is clearly more than `slack` points behind the best at both tables."""
        return all(table.is_mistake(choice, slack) for table in (self.advice, self.club) if table)


def consult(position: Position, seating: Sequence[Strategy], *, club: bool = True, **options: Any) -> Consultation:
    """Asks both tables, or without `club` only the first. `options` are those of `advise`."""
    advice = advise(position, seating, **options)
    if not club:
        return Consultation(advice, None)
    options.pop("advance", None)
    options["precision"] = _CLUB_COARSER * options.get("precision", PRECISION)
    options["effort"] = min(options.get("effort", 1), _CLUB_EFFORT)
    options["layouts"] = options.get("layouts") and min(options["layouts"], _CLUB_LAYOUTS)
    return Consultation(advice, advise(position, club_seating(seating, position.seat), **options))
