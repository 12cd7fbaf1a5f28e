"""Layouts that fit all that a seat has seen, found with bounded effort."""

import functools
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.card_clues import CardClue
from euchre_sim.analysis.advice.clues import Clues
from euchre_sim.analysis.advice.layouts import Layouts
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.engine.rng import Keys, draw, keys_for
from euchre_sim.errors import InputError

SECONDS_A_LAYOUT = 0.45e-6  # to deal it and look up its clues

_SMALLEST_BATCH = 1024
# Choices count as never made if a trial of this many layouts, or this long, finds too few that fit them.
_TRIAL_LAYOUTS, _TRIAL_SECONDS, _TRIAL_FINDS = 8 * BATCH_ROWS, 0.3, 8
_PILOT_LAYOUTS, _PILOT_SECONDS = 2048, 0.03  # in which to look for the layout that best explains the cards played


class Sampler:
    """Deals layouts and keeps those that fit the clues, which it eases if hardly any do.

    Of those it keeps each with a chance in proportion to that of the cards played, so all that it gives count alike.
    """

    _stock: Layouts
    _share_kept: float
    _likeliest: float

    def __init__(
        self, deal: Callable[[Keys], Layouts], clues: Clues, seed: int, cards: Sequence[CardClue] = ()
    ) -> None:
        self._deal, self.clues, self._seed = deal, clues, seed
        self._dealt = self._taken = 0
        self._cards: Sequence[CardClue] = ()
        while not self._passes_trial():
            if not self.clues.relax():
                raise InputError("No deal fits this position. Check the cards played, those forgotten, and any swap.")
        if cards:
            self._start_reading(cards)

    @property
    def seconds(self) -> float:
        """The nominal time spent so far."""
        return self._dealt * SECONDS_A_LAYOUT + self.seconds_of_clues

    @property
    def seconds_of_clues(self) -> float:
        """The part of it spent on asking strategies, which mostly ends once they have seen every hand."""
        return self.clues.seconds + sum(clue.seconds for clue in self._cards)

    @property
    def seconds_a_find(self) -> float:
        """The nominal time that it takes to deal enough layouts for one to be kept."""
        return SECONDS_A_LAYOUT * self._dealt / (self._taken + len(self._stock))

    def take(self, count: int, until: float, seconds_each: float) -> Layouts:
        """That many new layouts, or as many as can be found and then used before `seconds` reaches `until`."""
        self._fill(count, until, seconds_each)
        taken, rest = np.split(np.arange(len(self._stock)), [count])
        layouts, self._stock = self._stock.take(taken), self._stock.take(rest)
        self._taken += len(layouts)
        return layouts

    def _fill(self, count: int, until: float, seconds_each: float) -> None:
        while len(self._stock) < count and self.seconds + len(self._stock) * seconds_each < until:
            needed = (count - len(self._stock)) / self._share_kept
            self._stock = self._stock.followed_by(self._draw(int(np.clip(needed, _SMALLEST_BATCH, BATCH_ROWS))))

    def _start_reading(self, cards: Sequence[CardClue]) -> None:
        """The likeliest layout of a pilot is always kept, so a card that no strategy would play costs no layouts."""
        self._fill(_PILOT_LAYOUTS, self.seconds + _PILOT_SECONDS, 0)
        self._cards = cards
        likelihoods = self._likelihoods(self._stock)
        self._likeliest = likelihoods.max()
        self._share_kept *= likelihoods.mean() / self._likeliest
        self._stock = self._thinned(self._stock, likelihoods)

    def _likelihoods(self, layouts: Layouts) -> NDArray[np.float64]:
        return functools.reduce(np.multiply, (clue.likelihood(layouts) for clue in self._cards))

    def _thinned(self, layouts: Layouts, likelihoods: NDArray[np.float64]) -> Layouts:
        lots = draw(layouts.deal.rng_seed.astype(np.uint64), "reading") / 2.0**64
        return layouts.take(np.flatnonzero(lots * self._likeliest <= likelihoods))

    def _passes_trial(self) -> bool:
        began, tried, until = self._dealt, _SMALLEST_BATCH, self.seconds + _TRIAL_SECONDS
        self._stock = self._draw(tried)
        while len(self._stock) < _TRIAL_FINDS and tried < _TRIAL_LAYOUTS and self.seconds < until:
            self._stock = self._stock.followed_by(self._draw(min(tried, BATCH_ROWS)))
            tried = self._dealt - began
        self._share_kept = len(self._stock) / tried
        return len(self._stock) >= _TRIAL_FINDS

    def _draw(self, count: int) -> Layouts:
        keys = keys_for(self._seed, np.arange(self._dealt, self._dealt + count), "layouts")
        self._dealt += count
        layouts = self.clues.sift(self._deal(keys))
        return self._thinned(layouts, self._likelihoods(layouts)) if self._cards and len(layouts) else layouts
