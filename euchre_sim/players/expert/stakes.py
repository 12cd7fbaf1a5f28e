"""What each way of ending a hand is worth to a team: its points, or in a game its effect on the chance of winning.

An *ending* is one of: we make it, we score two, our loner marches, we euchre their loner; then the same four for them.
A hand thrown in is worth zero.
"""

import functools
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import Small
from euchre_sim.engine.play import Play
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.scoring import Outcome, point_table
from euchre_sim.engine.seats import DEALER, everywhere, same_team
from euchre_sim.engine.views import BidView

Stakes: TypeAlias = NDArray[np.float64]  # whole numbers; a column for each ending
Frequencies: TypeAlias = tuple[float, ...]  # of each ending for the dealer's team, among hands that are played

ENDINGS = 8
THROWN_IN = ENDINGS
CALLERS_ENDINGS = ((5, 0, 1), (7, 0, 2))  # euchred, made and march: with a partner, and alone

_RESOLUTION = 4096


def endings(play: Play, seat: int) -> Small:
    """How each finished hand ended for that seat's team."""
    for_makers = np.array([(THROWN_IN, *row) for row in CALLERS_ENDINGS], np.uint8)
    ending: Small = for_makers[play.contract.alone.view(np.uint8), play.outcome]
    defending = ~same_team(play.contract.maker, seat) & play.contract.made
    return ending ^ defending.view(np.uint8) * np.uint8(ENDINGS // 2)


def points_of_endings(rules: Rules) -> tuple[int, ...]:
    partnered, alone, _ = point_table(rules).tolist()
    ours = partnered[Outcome.MADE], partnered[Outcome.MARCH], alone[Outcome.MARCH], -alone[Outcome.EUCHRED]
    return *ours, *(-points for points in ours)


def stakes_for(view: BidView, frequencies: Frequencies | None) -> Stakes:
    """One row for each table, or a single row for all. Without frequencies, the score is ignored."""
    points = points_of_endings(view.rules)
    if view.score is None or frequencies is None:
        return np.array([points], np.float64)
    dealing = view.seat % 2 == DEALER % 2
    ours, theirs = view.score.seen_from(everywhere(view.seat, 1))
    swings = np.array([*points, 0])
    if view.score.hands_left is None:
        chances = _chances_by_points_needed(view.rules.game_to, points, frequencies)[int(not dealing)]
        we_need = (view.rules.game_to - ours[:, None] - swings.clip(min=0)).clip(min=0)
        they_need = (view.rules.game_to - theirs[:, None] + swings.clip(max=0)).clip(min=0)
        after = chances[we_need, they_need]
    else:
        chances = _chances_by_lead(view.score.hands_left - 1, not dealing, points, frequencies)
        after = chances.take((ours - theirs)[:, None] + swings + len(chances) // 2, mode="clip")
    gains = after[:, :ENDINGS] - after[:, ENDINGS:]
    spread = np.abs(gains).max(axis=1, keepdims=True)
    # Once the result is beyond doubt, play for points.
    return np.where(spread > 1e-9, np.rint(gains / np.maximum(spread, 1e-9) * _RESOLUTION), points)


def _seen_by(dealing: bool, frequencies: Frequencies) -> Frequencies:
    return frequencies if dealing else frequencies[ENDINGS // 2 :] + frequencies[: ENDINGS // 2]


@functools.lru_cache(maxsize=8)
def _chances_by_points_needed(game_to: int, points: tuple[int, ...], frequencies: Frequencies) -> NDArray[np.float64]:
    """The chance of winning, by whether we deal, the points we need and the points they need."""
    chances = np.zeros((2, game_to + 1, game_to + 1))
    chances[:, 0, :] = 1
    for dealing, we_need, they_need in (
        (d, we, they) for we in range(1, game_to + 1) for they in range(1, game_to + 1) for d in (0, 1)
    ):
        for swing, frequency in zip(points, _seen_by(bool(dealing), frequencies), strict=True):
            after = 1 - dealing, max(we_need - max(swing, 0), 0), max(they_need + min(swing, 0), 0)
            chances[dealing, we_need, they_need] += frequency * chances[after]
    return chances


@functools.lru_cache(maxsize=512)
def _chances_by_lead(
    hands: int, dealing: bool, points: tuple[int, ...], frequencies: Frequencies
) -> NDArray[np.float64]:
    """The chance of winning with that many hands to go, by our lead. The middle entry is a tie."""
    if hands == 0:
        return np.array([0, 0.5, 1])
    later = _chances_by_lead(hands - 1, not dealing, points, frequencies)
    leads = np.arange(-max(points), len(later) + max(points))
    chances = np.zeros(len(leads))
    for swing, frequency in zip(points, _seen_by(dealing, frequencies), strict=True):
        chances += frequency * later.take(leads + swing, mode="clip")
    return chances
