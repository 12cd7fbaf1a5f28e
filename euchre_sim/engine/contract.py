"""What the whole table knows once the bidding is over."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bits import Flags, Small, when
from euchre_sim.engine.cards import BENNY, RANKED_PACK, Cards, Suits, ranked
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER, NOBODY, Seats, partner_of


@dataclass(frozen=True)
class Contract(Batch):
    """Who named what. Everyone asked before the maker passed, so this is the whole bidding too."""

    rules: Rules
    upcard: Cards  # printed
    trump: Suits  # meaningless in a hand thrown in
    maker: Seats  # nobody in a hand thrown in
    round: Small  # 1 or 2; 0 in a hand thrown in
    alone: Flags
    lone_defender: Seats
    farmer: Seats  # who swapped a farmer's hand

    @cached_property
    def made(self) -> Flags:
        """Whether anyone named trump."""
        return np.not_equal(self.maker, NOBODY)

    @cached_property
    def stuck(self) -> Flags:
        """Whether the dealer named trump without the right to pass in round 2."""
        last_turn: Flags = (self.maker == DEALER) & (self.round == 2)
        return last_turn if self.rules.stick_the_dealer else np.zeros_like(last_turn)

    @cached_property
    def benny_turned(self) -> Flags:
        return np.equal(self.upcard, BENNY)

    @cached_property
    def ranked_upcard(self) -> Cards:
        return ranked(self.upcard, self.trump)

    @cached_property
    def picked_up(self) -> Cards:
        """The upcard, ranked, where the dealer took it."""
        dealer_sits_out = self.alone & (partner_of(self.maker) == DEALER)
        return self.ranked_upcard & when((self.round == 1) & ~dealer_sits_out)

    @cached_property
    def cards_in_play(self) -> Cards:
        """The ranked pack, without an upcard that nobody took."""
        pack = np.uint32(RANKED_PACK | BENNY if self.rules.benny else RANKED_PACK)
        return self.ranked_upcard ^ self.picked_up ^ pack

    def sits_out(self, seat: Seats | int) -> Flags:
        return (self._absent & _seat_bit(seat)).astype(np.bool_)

    @cached_property
    def _absent(self) -> Small:
        """A bit for each seat that does not play."""
        absent: Small = _seat_bit(partner_of(self.maker)) * self.alone.view(np.uint8) | -(~self.made).view(np.uint8)
        if self.rules.defend_alone:
            return absent | _seat_bit(partner_of(self.lone_defender)) * np.sign(self.lone_defender)
        return absent


def _seat_bit(seat: Seats | int) -> Small:
    bit: Small = np.left_shift(np.uint8(1), seat)
    return bit
