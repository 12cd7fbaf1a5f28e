"""Rejection sampling of the layouts that fit all that a seat has seen, with bounded effort."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.clues import CardClue, ChoiceClue
from euchre_sim.analysis.advice.layouts import LayoutDealer, Layouts
from euchre_sim.analysis.advice.position import Position
from euchre_sim.engine.choices import PASS, Decision
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.engine.rng import Keys, draw, keys_for
from euchre_sim.engine.seats import SEATS
from euchre_sim.errors import InputError
from euchre_sim.players.strategy import Strategy

_SECONDS_A_LAYOUT = 0.45e-6  # to deal it and look up its clues
_SMALLEST_BATCH = 1024
# Choices count as never made if a trial of this many layouts, or this long, finds too few that fit them.
_TRIAL_LAYOUTS, _TRIAL_SECONDS, _TRIAL_FINDS = 8 * BATCH_ROWS, 0.3, 8
_PILOT_LAYOUTS, _PILOT_SECONDS = 2048, 0.03  # in which to look for the layout that best explains the cards played


class Sampler:
    """Deals layouts and keeps those that fit the clues, which it eases if hardly any do.

    With a `doubt`, it keeps each with a chance in proportion to that of the cards played, so all count alike.
    """

    def __init__(
        self,
        position: Position,
        seating: Sequence[Strategy],
        seed: int,
        doubt: float | None = None,
        deal: Callable[[Keys], Layouts] | None = None,
    ) -> None:
        self._deal, self._seed, self._doubt = deal or LayoutDealer(position).deal, seed, doubt or 0
        self._dealt = self._wasted = self._taken = 0  # layouts; failed trials waste them
        others = [action for action in position.actions if action.seat != position.seat and action.choice != 0]
        told = [action for action in others if action.decision not in (Decision.PLAY, Decision.NAME_TRUMP)]
        self._choices = [ChoiceClue(position, [action], seating[action.seat - 1]) for action in told]
        self._cards: list[CardClue] = []
        while not self._passes_trial():
            self._wasted = self._dealt
            if not (strict := [clue for clue in self._choices if clue.kept < clue.seen]):
                raise InputError("No deal fits this position. Check the cards played, those forgotten, and any swap.")
            min(strict, key=lambda clue: (clue.kept + 1) / (clue.seen + 2)).relax()
        by_seat = ([each for each in others if each.seat == seat and each.decision is Decision.PLAY] for seat in SEATS)
        cards = [CardClue(position, played, seating[played[0].seat - 1]) for played in by_seat if played]
        if cards and doubt is not None:
            self._start_reading(cards)

    @property
    def assumptions(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (clue.assumption for clue in self._choices))))

    @property
    def seconds(self) -> float:
        """The nominal time spent so far."""
        return self._dealt * _SECONDS_A_LAYOUT + self.seconds_of_clues

    @property
    def seconds_of_clues(self) -> float:
        """The part of it spent on asking strategies, which mostly ends once they have seen every hand."""
        return sum(clue.seconds for clue in (*self._choices, *self._cards))

    @property
    def seconds_a_find(self) -> float:
        """The nominal time that it takes to deal enough layouts for one to be kept."""
        return _SECONDS_A_LAYOUT * (self._dealt - self._wasted) / (self._taken + len(self._stock))

    def take(self, count: int, until: float = math.inf) -> Layouts:
        """That many new layouts, or as many as can be found before `seconds` reaches `until`."""
        self._fill(count, until)
        layouts, self._stock = map(self._stock.take, np.split(np.arange(len(self._stock)), [count]))
        self._taken += len(layouts)
        return layouts

    def _fill(self, count: int, until: float) -> None:
        while len(self._stock) < count and self.seconds < until:
            needed = (count - len(self._stock)) * self.seconds_a_find / _SECONDS_A_LAYOUT
            self._stock = self._stock.followed_by(self._draw(int(np.clip(needed, _SMALLEST_BATCH, BATCH_ROWS))))

    def _start_reading(self, cards: list[CardClue]) -> None:
        """The likeliest layout of a pilot is always kept, so a card that no strategy would play costs no layouts."""
        self._fill(_PILOT_LAYOUTS, self.seconds + _PILOT_SECONDS)
        self._cards = cards
        self._likeliest = self._likelihoods(self._stock).max()
        self._stock = self._thinned(self._stock)

    def _likelihoods(self, layouts: Layouts) -> NDArray[np.float64]:
        return np.asarray(np.prod([clue.likelihood(layouts, self._doubt) for clue in self._cards], axis=0))

    def _thinned(self, layouts: Layouts) -> Layouts:
        lots = draw(layouts.deal.rng_seed.astype(np.uint64), "reading") / 2.0**64
        return layouts.take(np.flatnonzero(lots * self._likeliest <= self._likelihoods(layouts)))

    def _passes_trial(self) -> bool:
        began, until = self._wasted, self.seconds + _TRIAL_SECONDS
        self._stock: Layouts = self._draw(_SMALLEST_BATCH)
        while len(self._stock) < _TRIAL_FINDS and self._dealt - began < _TRIAL_LAYOUTS and self.seconds < until:
            self._stock = self._stock.followed_by(self._draw(min(self._dealt - began, BATCH_ROWS)))
        return len(self._stock) >= _TRIAL_FINDS

    def _draw(self, count: int) -> Layouts:
        layouts = self._deal(keys_for(self._seed, np.arange(self._dealt, self._dealt + count), "layouts"))
        self._dealt += count
        for clue in sorted(self._choices, key=_turn_to_sift):
            layouts = clue.sift(layouts)
        return self._thinned(layouts) if self._cards and len(layouts) else layouts


def _turn_to_sift(clue: ChoiceClue) -> int:
    """A call says the most, so it is tried first. Then come the passes, and then what followed the bidding."""
    return clue.actions[0].choice == PASS if clue.decision in (Decision.SWAP, Decision.BID) else 2
