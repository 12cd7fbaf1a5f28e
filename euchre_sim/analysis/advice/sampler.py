"""Layouts that fit all that a seat has seen, found with bounded effort."""

from collections.abc import Sequence

import numpy as np

from euchre_sim.analysis.advice.evidence import Evidence
from euchre_sim.analysis.advice.layouts import LayoutDealer, Layouts, joined
from euchre_sim.analysis.advice.position import Position
from euchre_sim.errors import InputError
from euchre_sim.game.luck import keys_for
from euchre_sim.game.table import BATCH_ROWS
from euchre_sim.players.strategy import Strategy

SECONDS_A_LAYOUT = 0.45e-6  # to deal it and look up its clues

_SMALLEST_BATCH = 1024
# Choices count as never made if a trial of this many layouts, or this long, finds too few that fit them.
_TRIAL_LAYOUTS, _TRIAL_SECONDS, _TRIAL_FINDS = 8 * BATCH_ROWS, 0.3, 8


class Sampler:
    def __init__(self, position: Position, seating: Sequence[Strategy], seed: int) -> None:
        self.evidence = Evidence(position, seating)
        self._dealer, self._seed = LayoutDealer(position), seed
        self._dealt = 0
        while not (self._dealer.possible and self._passes_trial()):
            if not self.evidence.relax():
                raise InputError("No deal fits this position. Check the cards played, and any farmer's swap.")

    @property
    def seconds(self) -> float:
        """The nominal time spent so far."""
        return self._dealt * SECONDS_A_LAYOUT + self.evidence.seconds

    def take(self, count: int, until: float, seconds_each: float) -> Layouts:
        """That many new layouts, or as many as can be found and then used before `seconds` reaches `until`."""
        while len(self._stock) < count and self.seconds + len(self._stock) * seconds_each < until:
            needed = (count - len(self._stock)) / self._share_kept
            self._stock = joined(self._stock, self._draw(int(np.clip(needed, _SMALLEST_BATCH, BATCH_ROWS))))
        taken, rest = np.split(np.arange(len(self._stock)), [count])
        layouts, self._stock = self._stock.take(taken), self._stock.take(rest)
        return layouts

    def _passes_trial(self) -> bool:
        began, tried, until = self._dealt, _SMALLEST_BATCH, self.seconds + _TRIAL_SECONDS
        self._stock = self._draw(tried)
        while len(self._stock) < _TRIAL_FINDS and tried < _TRIAL_LAYOUTS and self.seconds < until:
            self._stock = joined(self._stock, self._draw(min(tried, BATCH_ROWS)))
            tried = self._dealt - began
        self._share_kept = len(self._stock) / tried
        return len(self._stock) >= _TRIAL_FINDS

    def _draw(self, count: int) -> Layouts:
        keys = keys_for(self._seed, np.arange(self._dealt, self._dealt + count), "layouts")
        self._dealt += count
        return self.evidence.sift(self._dealer.deal(keys))
