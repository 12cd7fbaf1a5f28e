"""Layouts that fit all that a seat has seen, found with bounded effort."""

from collections.abc import Callable

import numpy as np

from euchre_sim.analysis.advice.clues import Clues
from euchre_sim.analysis.advice.layouts import Layouts, joined
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.engine.rng import Keys, keys_for
from euchre_sim.errors import InputError

SECONDS_A_LAYOUT = 0.45e-6  # to deal it and look up its clues

_SMALLEST_BATCH = 1024
# Choices count as never made if a trial of this many layouts, or this long, finds too few that fit them.
_TRIAL_LAYOUTS, _TRIAL_SECONDS, _TRIAL_FINDS = 8 * BATCH_ROWS, 0.3, 8


class Sampler:
    """Deals layouts and keeps those that fit the clues, which it eases if hardly any do."""

    _stock: Layouts
    _share_kept: float

    def __init__(self, deal: Callable[[Keys], Layouts], clues: Clues, seed: int) -> None:
        self._deal, self.clues, self._seed = deal, clues, seed
        self._dealt = 0
        while not self._passes_trial():
            if not self.clues.relax():
                raise InputError("No deal fits this position. Check the cards played, and any swap.")

    @property
    def seconds(self) -> float:
        """The nominal time spent so far."""
        return self._dealt * SECONDS_A_LAYOUT + self.clues.seconds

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
        return self.clues.sift(self._deal(keys))
