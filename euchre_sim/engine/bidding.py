"""The first phase of a hand: a farmer's swap, a turned-up Benny, and both rounds of bidding."""

import functools
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bits import Bits, Small, bit_at, if_any, if_none, select, when
from euchre_sim.engine.cards import BENNY, NINES, TENS, Cards, suit_of
from euchre_sim.engine.choices import ALONE, ANY_SWAP, PASS, WITH_PARTNER, Decision, calls_of, suit_called, swaps
from euchre_sim.engine.contract import Contract
from euchre_sim.engine.dealing import Deal
from euchre_sim.engine.preparation import Preparation
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score
from euchre_sim.engine.seats import DEALER, DEALERS_PARTNER, NOBODY, SEATS, Seats, everywhere, left_of
from euchre_sim.engine.views import BidView, own_cards


class Turn(NamedTuple):
    decision: Decision
    round: int
    seat: int


BID_TURNS = tuple(Turn(Decision.BID, round_, seat) for round_ in (1, 2) for seat in SEATS)
_EACH_SWAP = bit_at(np.arange(ANY_SWAP.bit_count()))[:, None]


@functools.cache
def turns(rules: Rules) -> tuple[Turn, ...]:
    """Everything that may be asked before trump is settled. A rule that is off adds no turn."""
    farmers = [Turn(Decision.SWAP, 1, seat) for seat in SEATS if rules.swaps]
    benny = [Turn(Decision.NAME_TRUMP, 1, DEALER)] if rules.benny else []
    return (*farmers, *benny, *BID_TURNS)


def legal_swaps(hand: Cards, rules: Rules) -> Bits:
    """A farmer may give any three of five nines and tens. To go under, the three given are enough."""
    if not rules.go_under:
        return (ANY_SWAP | PASS) & if_none(hand & ~(NINES | TENS))
    threes = swaps(hand)
    legal: Bits = np.bitwise_or.reduce(_EACH_SWAP & if_none(threes & ~(NINES | TENS)))
    return (legal | PASS) & if_any(legal)


def legal_bids(turn: Turn, offered: Bits, benny_turned: Bits, rules: Rules) -> Bits:
    """The bids open to a seat whose turn has come. `offered` is both calls of the upcard's suit."""
    if turn.round == 2:
        other_suits = (WITH_PARTNER | ALONE) ^ offered
        return other_suits if rules.stick_the_dealer and turn.seat == DEALER else other_suits | PASS
    must_go_alone = rules.canadian_loner and turn.seat == DEALERS_PARTNER
    legal = (offered & ALONE if must_go_alone else offered) | PASS
    if rules.benny:  # having named trump blind, the dealer only has to say whether it is alone
        return legal & ~(benny_turned & PASS if turn.seat == DEALER else benny_turned)
    return legal


@functools.cache
def limits_bids(turn: Turn, rules: Rules) -> bool:
    """Whether a house rule can forbid a bid on this turn."""
    offered = calls_of(np.zeros(1, np.uint8))
    return bool(legal_bids(turn, offered, if_any(offered), rules) != legal_bids(turn, offered, offered, Rules()))


@dataclass(frozen=True)
class Bidding(Batch):
    """Tables on their way to a contract. Cards are printed."""

    rules: Rules
    deal: Deal  # as dealt
    score: Score | None
    step: int  # in `turns(rules)`
    hands: tuple[Cards, ...]  # seats 1 to 4, after any swap
    offered: Bits  # both calls of the suit that round 1 is about
    benny_turned: Bits  # all ones where he is
    farmer: Seats
    farmer_gave: Cards
    call: Bits  # the bid that named trump, once there is one
    passes: Small

    @classmethod
    def start(cls, deal: Deal, rules: Rules, score: Score | None = None) -> Self:
        nothing, nobody = np.zeros(len(deal), np.uint32), np.zeros(len(deal), np.uint8)
        return cls(
            rules,
            deal,
            score,
            step=0,
            hands=deal.hands,
            offered=calls_of(suit_of(deal.upcard)),
            benny_turned=if_any(deal.upcard & BENNY) if rules.benny else nothing,
            farmer=nobody,
            farmer_gave=nothing,
            call=nothing,
            passes=nobody,
        )

    @cached_property
    def turn(self) -> Turn:
        return turns(self.rules)[self.step]

    @property
    def decision(self) -> Decision:
        return self.turn.decision

    @property
    def seat(self) -> Seats:
        return everywhere(self.turn.seat, len(self.deal))

    @cached_property
    def legal(self) -> Bits:
        """Empty at the tables where nobody is asked on this turn."""
        if self.decision is Decision.SWAP:
            return legal_swaps(self.hands[self.turn.seat - 1], self.rules) & when(np.equal(self.farmer, NOBODY))
        if self.decision is Decision.NAME_TRUMP:
            return WITH_PARTNER & self.benny_turned
        return legal_bids(self.turn, self.offered, self.benny_turned, self.rules) & if_none(self.call)

    def view(self) -> BidView:
        decision, round_, seat = self.turn
        hand = self.hands[seat - 1]
        farmers = self.rules.swaps
        return BidView(
            rules=self.rules,
            decision=decision,
            hand=np.zeros_like(hand) if decision is Decision.NAME_TRUMP else hand,
            legal=self.legal,
            gave=own_cards(self.farmer_gave, self.farmer, seat) if farmers else None,
            score=self.score,
            rng_seed=self.deal.rng_seed,
            seat=seat,
            round=round_,
            upcard=self.deal.upcard,
            farmer=self.farmer if farmers else None,
        )

    def apply(self, choice: Bits) -> "Bidding | Preparation":
        """The tables after this turn. The choice is not checked, and is empty where nobody was asked."""
        if self.decision is Decision.SWAP:
            return self._after_swap(choice)
        if self.decision is Decision.NAME_TRUMP:
            named = select(self.benny_turned, calls_of(suit_called(choice)), self.offered)
            return self.replace(step=self.step + 1, offered=named)
        call = self.call | (choice & ~PASS)
        after = self.replace(step=self.step + 1, call=call, passes=self.passes + np.equal(call, 0).view(np.uint8))
        return after.settled() if self.turn == BID_TURNS[-1] else after

    def settled(self) -> Preparation:
        """The next phase, under the contract that `call` and `passes` describe."""
        made = np.not_equal(self.call, 0).view(np.uint8)
        contract = Contract(
            rules=self.rules,
            upcard=self.deal.upcard,
            trump=suit_called(self.call),
            maker=left_of(everywhere(1, len(made)), self.passes) * made,
            round=(self.passes // len(SEATS) + 1) * made,
            alone=np.not_equal(self.call & ALONE, 0),
            lone_defender=np.zeros_like(made),
            farmer=self.farmer,
        )
        return Preparation.start(self.deal, self.hands, self.farmer_gave, contract, self.score)

    def _after_swap(self, choice: Bits) -> Self:
        seat = self.turn.seat
        farmers = np.flatnonzero(choice & ANY_SWAP)
        gave = np.zeros_like(choice)
        options = swaps(self.hands[seat - 1][farmers])
        given = np.equal(_EACH_SWAP, choice[farmers])
        gave[farmers] = np.bitwise_or.reduce(options & when(given))
        hands = list(self.hands)
        hands[seat - 1] = hands[seat - 1] ^ gave ^ (self.deal.kitty & if_any(gave))
        return self.replace(
            step=self.step + 1,
            hands=tuple(hands),
            farmer=self.farmer + np.not_equal(gave, 0).view(np.uint8) * seat,
            farmer_gave=self.farmer_gave | gave,
        )
