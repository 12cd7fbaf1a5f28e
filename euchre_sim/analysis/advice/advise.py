"""Advice: every legal choice is played out on the same layouts, by players who see only their own cards."""

import functools
import math
from collections.abc import Callable, Collection, Sequence

from euchre_sim.analysis.advice.card_clues import DOUBT_OF_STRATEGIES, card_clues
from euchre_sim.analysis.advice.clues import Clues
from euchre_sim.analysis.advice.layouts import LayoutDealer
from euchre_sim.analysis.advice.playouts import Playouts, Rollout
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.advice.racing import FIRST_LOOK, Race
from euchre_sim.analysis.advice.sampler import Sampler
from euchre_sim.analysis.advice.stakes import Stakes
from euchre_sim.analysis.advice.valuation import MIN_LAYOUTS, Advice, Option
from euchre_sim.analysis.odds.win_chances import WinChances
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.players.strategy import Strategy
from euchre_sim.stats.estimates import LEVEL

__all__ = ["Advice", "Option", "advise"]

PRECISION = 0.02  # points

_SECONDS = 3.6  # nominal, for an effort of 1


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
    """Values the choices to ± `precision` points, or until the `effort` is spent. Slow players race them instead.

    With `layouts`, every choice gets just that many. `until_clear` also stops once the best choice has settled, or the
    choice that it names. `chances` have the asker as player 0, and rank the choices by the chance of winning, unless
    `total_points` ranks them by the asker's own points. `confidence` is the level of the gaps between choices. `among`
    limits the choices tried. `doubt` is the chance that another seat strays from its strategy's card play: with None,
    the cards played tell of voids and no more. `threads` change nothing but the time taken.
    """
    equals = {name: same for name, same in position.equals.items() if among is None or set(same) & set(among)}
    cards = [] if doubt is None else card_clues(position, seating, doubt)
    sampler = Sampler(LayoutDealer(position).deal, Clues(position, seating), seed, cards)
    points, own = Stakes.in_points(position.rules), Stakes.in_own_points(position.rules)
    wins = Stakes.in_wins(chances, position.standing, position.seat) if chances and position.standing else None
    ranked_by, assumptions = own if total_points else wins or points, sampler.clues.assumptions
    valued = functools.partial(Advice, position.decision, equals, points, own, wins, ranked_by, confidence, assumptions)
    rollout = Rollout(position, seating, threads)
    budget = math.inf if layouts else effort * _SECONDS + sampler.seconds
    if rollout.is_slow and not layouts:
        return Race(rollout, sampler, list(equals), budget).run(valued, precision, until_clear, advance)

    watched = until_clear if isinstance(until_clear, str) else None
    seconds_a_layout, playouts = len(equals) * rollout.seconds_a_hand, None
    done, wanted = 0, layouts or (FIRST_LOOK if until_clear else MIN_LAYOUTS)
    while True:
        left = budget - done * seconds_a_layout
        count = min(wanted, max((left - sampler.seconds) / seconds_a_layout, 2), BATCH_ROWS / len(equals))
        if len(found := sampler.take(int(count), left, seconds_a_layout)):
            playouts, done = Playouts.of(rollout.results(found, list(equals)), playouts), done + len(found)
            advance(len(found))
        assert playouts  # the sampler starts with some in stock
        advice = valued(playouts)
        wanted = layouts - done if layouts else _next_batch(advice, precision, doubling=bool(until_clear))
        spent = sampler.seconds + (done + 1) * seconds_a_layout >= budget
        if spent or not wanted or (until_clear and not layouts and advice.has_settled(watched, precision)):
            return advice


def _next_batch(advice: Advice, precision: float, *, doubling: bool) -> int:
    """About how many more layouts it takes to know every choice's net points that well."""
    short = advice.layouts_for(precision) - advice.layouts
    return 0 if short <= 0 else max(math.ceil(min(short, advice.layouts) if doubling else short), FIRST_LOOK)
