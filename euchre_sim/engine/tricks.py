"""The cards on the table, which everyone sees.

All tables play their twenty cards in lockstep by *place* in the trick: the leader is place 0, whatever the seat.
A seat that sits out holds no cards and plays the empty set, so loners need no path of their own.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

import numpy as np

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bits import Bits, Flags, Small, count, first_nonempty, when
from euchre_sim.engine.cards import TRUMP, Cards, in_suits, whole_suits
from euchre_sim.engine.contract import Contract
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.seats import SEATS, Seats, everywhere, left_of, same_team

PLACES = len(SEATS)


def legal_cards(hand: Cards, suit_led: Cards) -> Cards:
    """Cards of the suit led, or the whole hand when it has none."""
    return first_nonempty(hand & suit_led, hand)


def first_leader(contract: Contract) -> Seats:
    """Seat 1, or the loner's left under the loner lead; then the next seat in play."""
    leader = everywhere(1, len(contract.maker))
    if contract.rules.loner_lead:
        leader = left_of(leader, contract.maker * contract.alone)
    for _ in range(2):  # at most two seats sit out
        leader = left_of(leader, contract.sits_out(leader).view(np.uint8))
    return leader


def turned(by_place: tuple[Bits, ...], places: Small) -> tuple[Bits, ...]:
    """The same four sets, counted from a new leader who sits that many places further on."""
    odd, far = (places & 1).view(np.bool_), np.not_equal(places & 2, 0)
    first, second, third, fourth = by_place
    (first, second), (third, fourth) = _swapped(first, second, odd), _swapped(third, fourth, odd)
    (first, third), (second, fourth) = _swapped(first, third, far), _swapped(second, fourth, far ^ odd)
    return first, second, third, fourth


def _swapped(one: Bits, other: Bits, flags: Flags) -> tuple[Bits, Bits]:
    difference = (one ^ other) & when(flags)
    return one ^ difference, other ^ difference


def sure_tricks(side: tuple[Cards, ...], opponents: tuple[Cards, ...]) -> Small:
    """The tricks that one of a side's two hands must take with its trumps, however anybody plays."""
    rivals = (opponents[0] | opponents[1]) >> 24 << 8
    sure: Small = np.maximum(*(_unbeaten_trumps().take(rivals | hand >> 24) for hand in side))
    return sure


@cache
def _unbeaten_trumps() -> Small:
    """By the rivals' trumps and then a hand's. Each rival can beat just one lower trump."""
    from_rank_up = count(np.arange(256, dtype=np.uint32) >> np.arange(9, dtype=np.uint32)[:, None]).view(np.int8)
    return np.ravel((from_rank_up[:, None, :] - from_rank_up[:, :, None]).max(axis=0)).astype(np.uint8)


@dataclass(frozen=True)
class Tricks(Batch):
    """The play so far, in the ranked layout."""

    cards: tuple[Cards, ...]  # in the order played, four to a trick
    leaders: tuple[Seats, ...]  # of each trick begun; each after the first won the trick before
    played: Cards  # all of `cards` in one set
    suit_led: Cards  # every bit of that suit; empty before a lead
    winning: Cards  # the best card in this trick
    voids: tuple[Cards, ...]  # by place: every bit of each suit that the player cannot hold
    maker_tricks: Small

    @classmethod
    def before_lead(cls, contract: Contract) -> Self:
        leader = first_leader(contract)
        nothing = np.zeros(len(leader), np.uint32)
        voids = tuple(when(contract.sits_out(left_of(leader, place))) for place in range(PLACES))
        return cls((), (leader,), nothing, nothing, nothing, voids, np.zeros_like(leader))

    @cached_property
    def number(self) -> int:
        """How many tricks are complete."""
        return len(self.cards) // PLACES

    @cached_property
    def place(self) -> int:
        """Whose turn it is, from 0 for the leader."""
        return len(self.cards) % PLACES

    @property
    def current(self) -> tuple[Cards, ...]:
        """The cards in the trick being played."""
        return self.cards[self.number * PLACES :]

    def seat_of(self, index: int) -> Seats:
        """Who played `cards[index]`, or is about to."""
        number, place = divmod(index, PLACES)
        return left_of(self.leaders[number], place)

    def after(self, card: Cards) -> Self:
        """The table once the player in turn has put down this card."""
        cards, played, place = (*self.cards, card), self.played | card, self.place
        if place == 0:
            return self.replace(cards=cards, played=played, suit_led=whole_suits(card), winning=card)
        voids = list(self.voids)
        voids[place] = voids[place] | in_suits(self.suit_led, card.view(np.uint8) == 0)
        winning = np.maximum(self.winning, card & (self.suit_led | TRUMP))
        return self.replace(cards=cards, played=played, winning=winning, voids=tuple(voids))

    def winning_place(self) -> Small:
        """Who took the trick whose four cards are down."""
        _, second, third, fourth = (np.equal(card, self.winning).view(np.uint8) for card in self.cards[-PLACES:])
        return second | (third + third) | (fourth * 3)

    def gathered(self, winning_place: Small, maker: Seats) -> Self:
        """The table cleared for the winner to lead."""
        winner = left_of(self.leaders[-1], winning_place)
        nothing = np.zeros_like(self.winning)
        return self.replace(
            leaders=(*self.leaders, winner),
            suit_led=nothing,
            winning=nothing,
            voids=turned(self.voids, winning_place) if self.number < HAND_SIZE else (nothing,) * PLACES,
            maker_tricks=self.maker_tricks + same_team(winner, maker).view(np.uint8),
        )
