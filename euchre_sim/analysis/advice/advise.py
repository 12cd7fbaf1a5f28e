"""Advice: every legal choice is played out on the same layouts, by players who see only their own cards."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.card_clues import DOUBT_OF_STRATEGIES, card_clues
from euchre_sim.analysis.advice.clues import Assumption, Clues
from euchre_sim.analysis.advice.layouts import LayoutDealer
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.advice.sampler import Sampler
from euchre_sim.analysis.advice.trials import Stakes, net_places, paired_counts, play_each, seconds_a_hand
from euchre_sim.analysis.odds.win_chances import WinChances
from euchre_sim.engine.cards import SAME_COLOUR, suit_of
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.engine.play import Play
from euchre_sim.engine.scoring import Outcome
from euchre_sim.engine.seats import same_team
from euchre_sim.formats.records import Record
from euchre_sim.players.facts import CALLS
from euchre_sim.players.strategy import PLAYERS_DECISIONS, Strategy
from euchre_sim.stats.estimates import LEVEL, Estimate, proportion

# From our best to our worst. The first four are ours to make, and the last four theirs.
OUTCOMES: tuple[str, ...] = (
    "we_march_alone",
    "we_march",
    "we_make",
    "we_are_euchred",
    "thrown_in",
    "they_are_euchred",
    "they_make",
    "they_march",
    "they_march_alone",
)

_SECONDS = 3.6  # nominal, for an effort of 1
_FIRST_LAYOUTS = 256
_MIN_FOR_PRECISION = 2048  # so that a rare exception has its chance before a hand looks sure
_LOOKS = 8  # stopping at the first clear look would flatter the gap, so each look is this much stricter


class Option(Record):
    choice: str
    net_points: Estimate
    win: Estimate | None = None
    behind: Estimate  # the best choice less this one, in whatever ranks them
    outcomes: dict[str, Estimate]


@dataclass(frozen=True)
class Advice:
    choices: tuple[str, ...]
    points: Stakes
    wins: Stakes | None
    confidence: float
    assumptions: tuple[Assumption, ...]
    pairs: NDArray[np.int64]  # as `paired_counts` gives them
    endings: NDArray[np.int64]  # by choice, by which of `CALLS` named trump, and by outcome

    @property
    def outcomes(self) -> NDArray[np.int64]:
        counts: NDArray[np.int64] = self.endings.sum(axis=1)
        return counts

    @property
    def layouts(self) -> int:
        return int(self.outcomes[0].sum())

    @cached_property
    def ranking(self) -> list[str]:
        def worth(choice: str) -> list[float]:
            index = self.choices.index(choice)
            return [round(stakes.value(self.pairs, index).value or 0, 12) for stakes in (self._stakes, self.points)]

        return sorted(self.choices, key=worth, reverse=True)

    @property
    def best(self) -> str:
        return self.ranking[0]

    @property
    def close(self) -> list[str]:
        """The best choice, and those that are not clearly behind it."""
        return [choice for choice in self.ranking if self.gap(self.best, choice).side_of(0) < 1]

    @property
    def clear(self) -> bool:
        return len(self.close) == 1

    @property
    def options(self) -> list[Option]:
        return [self.option(choice) for choice in self.ranking]

    def option(self, choice: str) -> Option:
        index = self.choices.index(choice)
        shares = [proportion(hits, self.layouts) for hits in self.outcomes[index].tolist()]
        return Option(
            choice=choice,
            net_points=self.points.value(self.pairs, index),
            win=_as_chance(self.wins.value(self.pairs, index)) if self.wins else None,
            behind=self.gap(self.best, choice),
            outcomes=dict(zip(OUTCOMES, shares, strict=True)),
        )

    def gap(self, better: str, worse: str) -> Estimate:
        """In the chance of winning if there is a score, and otherwise in net points."""
        return self._gap(self._stakes, better, worse, self.confidence)

    def points_gap(self, better: str, worse: str) -> Estimate:
        return self._gap(self.points, better, worse, self.confidence)

    def layouts_short_of(self, precision: float) -> float:
        """About how many more it takes to know every choice's net points that well."""
        if self.layouts < _MIN_FOR_PRECISION:
            return _MIN_FOR_PRECISION - self.layouts
        margin = max(self.points.value(self.pairs, index).margin for index in range(len(self.choices)))
        return 0 if margin <= precision else max(self.layouts * ((margin / precision) ** 2 - 1), _FIRST_LAYOUTS)

    def has_settled(self, choice: str | None, precision: float) -> bool:
        """Whether that choice, or else the best, is surely within `precision` of the best, or has a clear cost."""
        stakes, level = self._stakes.without_doubt(), 1 - (1 - self.confidence) / _LOOKS
        losses = [self._gap(stakes, other, choice or self.best, level) for other in self.ranking]
        nearly_best = all(
            loss.side_of(precision * stakes.a_point) < 0 or loss.margin == 0 == loss.value for loss in losses
        )
        return nearly_best or (losses[0].value or 0) > 2 * losses[0].margin

    @property
    def _stakes(self) -> Stakes:
        return self.wins or self.points

    def _gap(self, stakes: Stakes, better: str, worse: str, level: float) -> Estimate:
        return stakes.gap(self.pairs, self.choices.index(better), self.choices.index(worse), level)


def advise(
    position: Position,
    seating: Sequence[Strategy],
    *,
    chances: WinChances | None = None,
    among: Collection[str] | None = None,
    seed: int = 0,
    precision: float = 0.02,
    effort: float = 1.0,
    layouts: int | None = None,
    until_clear: bool | str = False,
    confidence: float = LEVEL,
    doubt: float | None = DOUBT_OF_STRATEGIES,
    advance: Callable[[float], None] = lambda _: None,
) -> Advice:
    """Stops once every choice is known to ± `precision` points or the `effort` is spent, unless `layouts` is given.

    `until_clear` also stops once the best choice has settled, or the choice that it names. `chances` have the asker as
    player 0, and rank the choices by the chance of winning. `confidence` is the level of the gaps between choices.
    `among` limits the choices tried. `doubt` is the chance that another seat strays from its strategy's card play.
    With None, the cards played tell of voids and no more.
    """
    choices = {name: bit for name, bit in position.choices.items() if among is None or name in among}
    if position.decision in PLAYERS_DECISIONS:
        choices = dict(reversed(choices.items()))  # so that of equal cards, the lowest is named
    cards = [] if doubt is None else card_clues(position, seating, doubt)
    sampler = Sampler(LayoutDealer(position).deal, Clues(position, seating), seed, cards)
    points = Stakes.in_points(position.rules)
    wins = Stakes.in_wins(chances, position.standing, position.seat) if chances and position.standing else None
    kinds = points.worth.shape[1]
    pairs = np.zeros((len(choices), len(choices), kinds, kinds), np.int64)
    endings = np.zeros((len(choices), len(CALLS), len(OUTCOMES)), np.int64)
    advice = Advice(tuple(choices), points, wins, confidence, sampler.clues.assumptions, pairs, endings)

    seconds_a_layout = len(choices) * seconds_a_hand(position.table, seating)
    budget = math.inf if layouts else effort * _SECONDS + sampler.seconds
    watched = until_clear if isinstance(until_clear, str) else None
    while wanted := layouts - advice.layouts if layouts else advice.layouts_short_of(precision):
        left = budget - advice.layouts * seconds_a_layout
        affordable = max((left - sampler.seconds) / seconds_a_layout, 2)
        next_look = max(advice.layouts, _FIRST_LAYOUTS) if until_clear else math.inf
        count = int(min(wanted, affordable, next_look, BATCH_ROWS / len(choices)))
        if len(found := sampler.take(count, left, seconds_a_layout)):
            play = play_each(found.replayed(position, position.steps), list(choices.values()), seating)
            pairs = pairs + paired_counts(net_places(play, position.seat, len(choices)), kinds)[0]
            endings = endings + _ending_counts(play, position.seat, len(choices))
            advice = replace(advice, pairs=pairs, endings=endings)
            advance(len(found))
        spent = sampler.seconds + (advice.layouts + 1) * seconds_a_layout >= budget
        if spent or (until_clear and not layouts and advice.has_settled(watched, precision)):
            break
    return advice


def _ending_counts(play: Play, seat: int, choices: int) -> NDArray[np.int64]:
    from_middle = play.outcome.astype(np.intp) + ((play.outcome == Outcome.MARCH) & play.contract.alone)
    places = OUTCOMES.index("thrown_in") + np.where(same_team(play.contract.maker, seat), -from_middle, from_middle)
    crossed = play.contract.trump != suit_of(play.contract.upcard) ^ SAME_COLOUR
    cells = (places + len(OUTCOMES) * (play.contract.round == 2) * (1 + crossed)).reshape(choices, -1)
    counts = [np.bincount(row, minlength=len(CALLS) * len(OUTCOMES)) for row in cells]
    return np.reshape(counts, (choices, len(CALLS), len(OUTCOMES)))


def _as_chance(estimate: Estimate) -> Estimate:
    numbers = estimate.value, estimate.low, estimate.high
    return Estimate(*(None if number is None else min(max(number, 0.0), 1.0) for number in numbers))
