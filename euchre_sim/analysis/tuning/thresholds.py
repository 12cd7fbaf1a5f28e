"""The best two thresholds for one turn, found exactly: every pair of levels is scored at once."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.tuning.advantages import TurnGains
from euchre_sim.engine.cards import SUITS
from euchre_sim.engine.choices import PASS
from euchre_sim.players.counting import TOO_FEW_TRUMPS, UNIT, units
from euchre_sim.players.point_count import PointCount
from euchre_sim.players.settings import LARGEST, NEVER, Value

_MAX_LEVELS = 256


class ThresholdFit(NamedTuple):
    gain: float  # over always passing
    moved: dict[str, Value]  # the thresholds that have to change


def best_thresholds(bidder: PointCount, turn: TurnGains, step: int) -> ThresholdFit:
    """The thresholds that gain most on that turn, in multiples of `step`, which is in the units of a count."""
    view = turn.view
    appraisal = bidder.appraise(view)
    may_bid = appraisal.count[appraisal.count > TOO_FEW_TRUMPS // 2]
    if not len(may_bid):
        return ThresholdFit(0, {})
    # Level 0 is under every threshold, and the last level is over every hand.
    top = max(int(may_bid.max()), int(appraisal.lone_count.max())) // step + 1
    floor = max(int(may_bid.min()) // step - 1, top - _MAX_LEVELS)
    levels = top - floor + 1
    level, lone_level = (np.maximum(counts // step - floor, 0) for counts in (appraisal.count, appraisal.lone_count))
    cells = np.arange(0, turn.gains.size, turn.gains.shape[1]) + appraisal.suit
    with_partner = np.bincount(level * levels + lone_level, turn.gains.take(cells), levels**2).reshape(levels, -1)
    alone = np.bincount(lone_level, turn.gains.take(cells + len(SUITS)), levels)
    # gains[i, j] is for calling from level i up, and going alone from level j up.
    gains = suffix_sums(with_partner.cumsum(axis=1) - with_partner) + suffix_sums(alone)
    if not view.legal[0] & PASS:
        gains[1:] = gains[0]
    keys = bidder.threshold_keys(view.round, view.seat)
    now = [min(max(-(-units(bidder.settings[key]) // step) - floor, 1), levels - 1) for key in keys]
    best = _nearest_best(gains, now)
    moved = {
        key: NEVER if new == levels - 1 else _value((new + floor) * step)
        for key, new, old in zip(keys, best, now, strict=True)
        if new != old
    }
    return ThresholdFit(float(gains[best]), moved)


def suffix_sums(gains: NDArray[Any]) -> NDArray[np.float64]:
    sums: NDArray[np.float64] = gains[::-1].cumsum(axis=0)[::-1]
    return sums


def _nearest_best(gains: NDArray[np.float64], now: Sequence[int]) -> tuple[int, int]:
    """The pair of levels that gains most. Of equals, it is the nearest to the present pair."""
    rows, columns = np.divmod(np.flatnonzero(gains[1:, 1:] == gains[1:, 1:].max()), len(gains) - 1)
    nearest = (abs(rows + 1 - now[0]) + abs(columns + 1 - now[1])).argmin()
    return int(rows[nearest]) + 1, int(columns[nearest]) + 1


def _value(count: int) -> float:
    return min(max(count / UNIT, -LARGEST), LARGEST)
