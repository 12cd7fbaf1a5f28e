"""The last phase of a hand: five tricks."""

from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Self

import numpy as np

from euchre_sim.engine import scoring
from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bits import Bits, Flags, Small
from euchre_sim.engine.cards import Cards, ranked
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.contract import Contract
from euchre_sim.engine.dealing import Deal
from euchre_sim.engine.score import Points, Score
from euchre_sim.engine.seats import DEALER, SEATS, Seats, same_team
from euchre_sim.engine.tricks import PLACES, Tricks, legal_cards, sure_tricks, turned
from euchre_sim.engine.views import PlayView, own_cards


@dataclass(frozen=True)
class AfterBidding(Batch):
    """Tables where trump is settled: what the preparation and the play have in common."""

    deal: Deal  # printed, as dealt
    farmer_gave: Cards  # printed
    score: Score | None
    contract: Contract
    discard: Cards  # ranked

    def _put_down_by(self, seat: Seats | int) -> Cards:
        """The cards that a seat has buried, as the dealer or as a farmer."""
        cards, contract = own_cards(self.discard, DEALER, seat), self.contract
        if contract.rules.swaps:
            return cards | own_cards(ranked(self.farmer_gave, contract.trump), contract.farmer, seat)
        return cards

    def _view(self, decision: Decision, seat: Seats, hand: Cards, legal: Bits, tricks: Tricks, seen: Cards) -> PlayView:
        rules = self.contract.rules
        return PlayView(
            rules=rules,
            decision=decision,
            hand=hand,
            legal=legal,
            gave=own_cards(self.farmer_gave, self.contract.farmer, seat) if rules.swaps else None,
            score=self.score,
            rng_seed=self.deal.rng_seed,
            seat=seat,
            contract=self.contract,
            tricks=tricks,
            discard=own_cards(self.discard, DEALER, seat),
            seen=seen,
        )


@dataclass(frozen=True)
class Play(AfterBidding):
    """Tables in play, or played out. Sets of cards are ranked, and go by place in the trick, from the leader."""

    ever_held: tuple[Cards, ...]  # with those that the player has buried or played, so that no turn changes them
    unburied: Cards
    tricks: Tricks

    decision = Decision.PLAY

    @classmethod
    def start(cls, table: AfterBidding, hands: tuple[Cards, ...], tricks: Tricks) -> Self:
        """From the hands of seats 1 to 4."""
        buried = tuple(map(table._put_down_by, SEATS))
        by_place = turned(tuple(map(np.bitwise_or, hands, buried)), tricks.leaders[0] - 1)
        held = tuple(cards & ~sits_out for cards, sits_out in zip(by_place, tricks.voids, strict=True))
        unburied = ~reduce(np.bitwise_or, buried)
        return cls(table.deal, table.farmer_gave, table.score, table.contract, table.discard, held, unburied, tricks)

    @property
    def hands(self) -> tuple[Cards, ...]:
        return tuple(cards & ~self.tricks.played & self.unburied for cards in self.ever_held)

    @cached_property
    def _seen(self) -> Cards:
        return self.ever_held[self.tricks.place] | self.tricks.played

    @cached_property
    def _hand(self) -> Cards:
        return (self._seen ^ self.tricks.played) & self.unburied

    @property
    def finished(self) -> bool:
        return self.tricks.number == scoring.TRICKS

    @cached_property
    def seat(self) -> Seats:
        return self.tricks.seat_of(len(self.tricks.cards))

    @cached_property
    def legal(self) -> Cards:
        """Empty where this seat sits out, or the hand was thrown in."""
        must_follow = self.tricks.place and not self.last_trick
        return legal_cards(self._hand, self.tricks.suit_led) if must_follow else self._hand

    @property
    def last_trick(self) -> bool:
        return self.tricks.number == scoring.TRICKS - 1

    def view(self) -> PlayView:
        return self._view(self.decision, self.seat, self._hand, self.legal, self.tricks, self._seen)

    def apply(self, choice: Cards) -> Self:
        """The tables after this card. It is not checked, so a recorded renege replays too."""
        tricks = self.tricks.after(choice)
        if self.tricks.place < PLACES - 1:
            return self.replace(tricks=tricks)
        winner = tricks.winning_place()
        return self.replace(
            ever_held=turned(self.ever_held, winner), tricks=tricks.gathered(winner, self.contract.maker)
        )

    @property
    def maker_tricks(self) -> Small:
        return self.tricks.maker_tricks * self.contract.made

    @property
    def outcome(self) -> Small:
        """Each finished hand's `Outcome`."""
        return scoring.outcomes(self.contract, self.tricks.maker_tricks)

    def is_decided(self) -> Flags:
        """Before a lead: whether the trumps in the four hands already fix the outcome. No view may show this."""
        hands, taken = self.hands, self.tricks.maker_tricks
        sure = sure_tricks(hands[::2], hands[1::2]), sure_tricks(hands[1::2], hands[::2])
        makers_lead = same_team(self.seat, self.contract.maker)
        least = taken + np.where(makers_lead, *sure)
        most = taken + (scoring.TRICKS - self.tricks.number) - np.where(~makers_lead, *sure)
        return np.equal(scoring.outcomes(self.contract, least), scoring.outcomes(self.contract, most))

    def net_points(self, seat: Seats | int) -> Points:
        """What that seat's team scored in each finished hand, less what the other team scored."""
        return scoring.net_points(self.contract, self.tricks.maker_tricks, seat)
