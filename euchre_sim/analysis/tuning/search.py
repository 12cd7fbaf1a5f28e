"""Coordinate descent on a point count: one card value moves at a time, with the best thresholds for each move."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from euchre_sim.analysis.tuning.advantages import TurnGains
from euchre_sim.analysis.tuning.thresholds import ThresholdFit, best_thresholds
from euchre_sim.engine.rules import Rules
from euchre_sim.players.counting import Counts, units
from euchre_sim.players.point_count import PointCount
from euchre_sim.players.settings import LARGEST, Settings, checked, is_numeric, is_threshold, keys_under, why_idle

# Bonuses and `crossing` stay as they are, since thresholds and `next` can say the same.
_MOVED_TOGETHER = ("side.ace", "side.king", "side.queen", "upcard.opponent", "upcard.partner", "bower_with_length")
_MOVED_SINGLY = ("trump", "length", "voids", "side.ace", "side.king", "ace_companion", "upcard", "next")
_STRIDES = (3, 1)
_PROBED = 2000  # situations a turn, to see whether a move touches it


def moves(rules: Rules) -> Iterator[tuple[list[str], int]]:
    """The settings to move and by how many steps, long strides first."""
    singly = [[key] for name in _MOVED_SINGLY for key in keys_under(name) if not why_idle(key, rules, in_games=False)]
    for stride in _STRIDES:
        yield from ((keys, stride) for keys in (*map(keys_under, _MOVED_TOGETHER), *singly))
    yield ["min_trumps"], 1


class CountSearch:
    """The best settings so far. Straying from the `original` values has a `penalty`, which keeps noise out."""

    def __init__(
        self, settings: Settings, original: Settings, turns: Sequence[TurnGains], step: float, penalty: float
    ) -> None:
        self._original, self._turns, self._step, self._penalty = original, turns, step, penalty
        self._probes = [turn.view.take(np.arange(0, len(turn.view), len(turn.view) // _PROBED + 1)) for turn in turns]
        self._bidder = PointCount(settings)
        self._probed = self._probe(self._bidder)
        self._fits = [best_thresholds(self._bidder, turn, units(step)) for turn in turns]

    @property
    def settings(self) -> Settings:
        return {**self._bidder.settings, **checked({key: new for fit in self._fits for key, new in fit.moved.items()})}

    def improve(self, keys: Sequence[str], stride: int) -> None:
        """Moves those settings up, or else down, for as long as it pays."""
        size = 1 if "min_trumps" in keys else stride * self._step
        change = next((change for change in (size, -size) if self._try_move(keys, change)), None)
        while change and self._try_move(keys, change):
            pass

    def _try_move(self, keys: Sequence[str], change: float) -> bool:
        """Makes the change if it pays, and says whether it did."""
        values = {key: float(self._bidder.settings[key]) + change for key in keys}
        if max(map(abs, values.values())) > LARGEST:
            return False
        bidder = PointCount({**self.settings, **checked(values)})
        probed = self._probe(bidder)
        fits = [
            fit if np.array_equal(old, new) else best_thresholds(bidder, turn, units(self._step))
            for turn, fit, old, new in zip(self._turns, self._fits, self._probed, probed, strict=True)
        ]
        pays = self._worth(bidder, fits) > self._worth(self._bidder, self._fits)
        if pays:
            self._bidder, self._fits, self._probed = bidder, fits, probed
        return pays

    def _probe(self, bidder: PointCount) -> list[Counts]:
        return [bidder.appraise(probe).count for probe in self._probes]

    def _worth(self, bidder: PointCount, fits: Sequence[ThresholdFit]) -> float:
        strayed = (
            abs(float(value) - float(self._original[key])) / self._step
            for key, value in bidder.settings.items()
            if is_numeric(key) and not is_threshold(key)
        )
        return math.fsum(fit.gain for fit in fits) - self._penalty * math.fsum(map(math.sqrt, strayed))
