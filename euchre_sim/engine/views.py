"""What one seat may know when it decides. A view is plain data, and holds no path to a hidden card."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeAlias

import numpy as np

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bits import Bits, Rows, lowest, when
from euchre_sim.engine.cards import OTHER_COLOUR, SAME_COLOUR, Cards, Suits, suit_of
from euchre_sim.engine.choices import Decision, suit_called
from euchre_sim.engine.contract import Contract
from euchre_sim.engine.rng import Keys, draw
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score
from euchre_sim.engine.seats import Seats
from euchre_sim.engine.tricks import Tricks


@dataclass(frozen=True)
class _View(Batch):
    rules: Rules
    decision: Decision
    hand: Cards
    legal: Bits
    gave: Cards | None  # printed: what this seat put in the kitty as a farmer; None without that rule
    score: Score | None  # None outside a game
    rng_seed: Bits

    def __len__(self) -> int:
        return len(self.hand)

    def _random_bits(self, moment: str) -> Keys:
        return draw(self.rng_seed.astype(np.uint64) << np.uint64(32), f"{self.decision} {moment}")


@dataclass(frozen=True)
class BidView(_View):
    """For a swap, a blind naming of trump, or a bid. Cards are printed, and all seats asked so far have passed."""

    seat: int
    round: int
    upcard: Cards
    farmer: Seats | None  # who swapped; None without that rule

    def random_bits(self) -> Keys:
        """64 bits a row that depend on the seed, the deal and this decision alone."""
        return self._random_bits(f"{self.round} {self.seat}")

    @cached_property
    def suit(self) -> Suits:
        """The one that round 1 is about. A turned-up Benny has none, so there the legal bids say which was named."""
        return suit_called(lowest(self.legal)) if self.rules.benny and self.round == 1 else suit_of(self.upcard)

    def suits_on_offer(self) -> list[Suits]:
        """The upcard's suit in round 1. In round 2, next and then the two of the other colour."""
        return [self.suit ^ step for step in (SAME_COLOUR, *OTHER_COLOUR)] if self.round == 2 else [self.suit]


@dataclass(frozen=True)
class PlayView(_View):
    """For a discard, a lone defence, or a card. `hand`, `discard` and the cards in `tricks` are ranked."""

    seat: Seats
    contract: Contract
    tricks: Tricks
    discard: Cards  # the dealer's own; empty for the other seats
    seen: Cards  # the hand, the cards played, and any that this seat has buried

    def take(self, rows: Rows) -> Self:
        """Most policies read little of what the whole table knows, so that is copied only on demand."""
        tricks = self.tricks.take_lazily(rows, number=self.tricks.number, place=self.tricks.place)
        own = Batch.take(self.replace(legal=None, contract=None, tricks=None), rows)
        return own.replace(legal=self.legal.take(rows), contract=self.contract.take_lazily(rows), tricks=tricks)

    def random_bits(self) -> Keys:
        """64 bits a row that depend on the seed, the deal and this decision alone."""
        return draw(self._random_bits(str(len(self.tricks.cards))) + self.seat, "seat")

    @cached_property
    def unseen(self) -> Cards:
        """The cards that another player may still hold, ranked. They include an upcard that the dealer took."""
        return self.contract.cards_in_play ^ self.seen


View: TypeAlias = BidView | PlayView


def own_cards(cards: Cards, owner: Seats | int, seat: Seats | int) -> Cards:
    """Cards that only their owner knows, as that seat sees them."""
    return cards & when(np.equal(seat, owner))
