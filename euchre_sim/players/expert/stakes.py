"""What each way of ending a hand is worth to a team: its points, or in a game its effect on the chance of winning.

An *ending* is one of: we make it, we score two, our lone player scores in full, we euchre their loner; then the same
four for them. A hand thrown in is worth zero.
"""

import functools
import itertools
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import Rows, Small
from euchre_sim.engine.play import Play
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.scoring import LONE_DEFENDER_POINTS, Outcome, lone_players, point_table
from euchre_sim.engine.seats import DEALER, Seats, everywhere, left_of, on_dealers_team, same_team
from euchre_sim.engine.views import BidView, PlayView, View
from euchre_sim.players.expert.network import thermometer

Stakes: TypeAlias = NDArray[np.float64]  # whole numbers; a column for each ending
Frequencies: TypeAlias = tuple[float, ...]  # of each ending for the dealer's team, among hands that are played

ENDINGS = 8
THROWN_IN = ENDINGS
THEIR_LONER_SCORES, OUR_LONER_IS_EUCHRED = 6, 7
CALLERS_ENDINGS = ((5, 0, 1), (7, 0, 2), (6, 0, 2))  # euchred, made and march, by the number of lone players
FOR_THE_OTHER_TEAM = np.array([*np.arange(ENDINGS) ^ ENDINGS // 2, THROWN_IN], np.uint8)

_EACH_ENDING = np.arange(ENDINGS)
_RESOLUTION = 4096
_SHIFTS = (0.15, 0.5, 1, 2)  # in points


def endings(play: Play, seat: Seats | int) -> Small:
    """How each finished hand ended for that seat's team."""
    for_makers = np.array([(THROWN_IN, *row) for row in CALLERS_ENDINGS], np.uint8)
    ending = for_makers[lone_players(play.contract), play.outcome]
    return np.where(same_team(play.contract.maker, seat), ending, FOR_THE_OTHER_TEAM[ending])


def points_of_endings(rules: Rules) -> tuple[int, ...]:
    partnered, alone, _ = point_table(rules).tolist()
    ours = partnered[Outcome.MADE], partnered[Outcome.MARCH], alone[Outcome.MARCH], -alone[Outcome.EUCHRED]
    return *ours, *(-points for points in ours)


_USUAL_POINTS = points_of_endings(Rules())


def stakes_for(view: BidView, frequencies: Frequencies | None, columns: Rows = _EACH_ENDING) -> Stakes:
    """The bidder's stakes: a row for each table, or one for all. Without frequencies, the score is ignored."""
    return _worth(np.take(points_of_endings(view.rules), columns), view, view.seat, frequencies)


def makers_stakes(view: PlayView, frequencies: Frequencies | None) -> Stakes:
    """The makers' stakes once trump is named, when the other team's only lone player is a lone defender."""
    points = np.array(points_of_endings(view.rules))
    points[THEIR_LONER_SCORES] = -LONE_DEFENDER_POINTS
    dealers, others = (_worth(points, view, seat, frequencies) for seat in (DEALER, left_of(DEALER)))
    if view.score is None or frequencies is None:
        return dealers
    return np.where(same_team(view.contract.maker, DEALER)[:, None], dealers, others)


def in_points(stakes: Stakes) -> NDArray[np.float64]:
    """The stakes on the scale of the usual scoring."""
    scaled: NDArray[np.float64] = stakes * np.abs(_USUAL_POINTS).sum() / (np.abs(stakes) @ np.ones((ENDINGS, 1)))
    return scaled


def as_inputs(stakes: Stakes, size: int) -> Small:
    """The stakes as a network's inputs. A byte for each ending says how far it is from its usual points."""
    shift = in_points(stakes) - _USUAL_POINTS
    above, below = (np.searchsorted(_SHIFTS, signed).astype(np.uint8) for signed in (shift, -shift))
    return np.broadcast_to(thermometer(above) | thermometer(below) << np.uint8(len(_SHIFTS)), (size, ENDINGS))


def _worth(of_points: Rows, view: View, seat: int, frequencies: Frequencies | None) -> Stakes:
    """What those points are worth to that seat's team at each table, worked out once for each score."""
    if view.score is None or frequencies is None:
        return np.array([of_points], np.float64)
    ours, theirs = view.score.seen_from(everywhere(seat, 1))
    width = int(theirs.max(initial=0)) + 1
    numbers = ours * np.intp(width) + theirs
    is_met = np.bincount(numbers) > 0
    scores = np.divmod(np.flatnonzero(is_met), width)
    stakes = _worth_at(of_points, view, scores, on_dealers_team(seat), frequencies)
    return stakes if len(stakes) == 1 else stakes.take(is_met.cumsum() - 1, axis=0).take(numbers, axis=0)


def _worth_at(
    of_points: Rows, view: View, scores: tuple[Rows, Rows], dealing: bool, frequencies: Frequencies
) -> Stakes:
    assert view.score is not None
    points, (ours, theirs) = points_of_endings(view.rules), scores
    swings = np.array([*of_points, 0])
    if view.score.hands_left is None:
        chances = _chances_by_points_needed(view.rules.game_to, points, frequencies)[int(not dealing)]
        we_need = (view.rules.game_to - ours[:, None] - swings.clip(min=0)).clip(min=0)
        they_need = (view.rules.game_to - theirs[:, None] + swings.clip(max=0)).clip(min=0)
        after = chances[we_need, they_need]
    else:
        chances = _chances_by_lead(view.score.hands_left - 1, not dealing, points, frequencies)
        after = chances.take((ours - theirs)[:, None] + swings + len(chances) // 2, mode="clip")
    gains = after[:, :-1] - after[:, -1:]
    spread = np.abs(gains).max(axis=1, keepdims=True)
    # Once the result is beyond doubt, play for points.
    return np.where(spread > 1e-9, np.rint(gains / np.maximum(spread, 1e-9) * _RESOLUTION), of_points)


def _frequencies_for(dealing: bool, frequencies: Frequencies) -> Frequencies:
    return frequencies if dealing else frequencies[ENDINGS // 2 :] + frequencies[: ENDINGS // 2]


@functools.lru_cache(maxsize=8)
def _chances_by_points_needed(game_to: int, points: tuple[int, ...], frequencies: Frequencies) -> NDArray[np.float64]:
    """The chance of winning, by whether we deal, the points we need and the points they need."""
    chances = np.zeros((2, game_to + 1, game_to + 1))
    chances[:, 0, :] = 1
    for we_need, they_need, dealing in itertools.product(range(1, game_to + 1), range(1, game_to + 1), (0, 1)):
        for swing, frequency in zip(points, _frequencies_for(bool(dealing), frequencies), strict=True):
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
    for swing, frequency in zip(points, _frequencies_for(dealing, frequencies), strict=True):
        chances += frequency * later.take(leads + swing, mode="clip")
    return chances
