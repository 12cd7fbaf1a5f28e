"""The last phase of a hand: five tricks."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from euchre_sim.engine import scoring
from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bits import Bits, Flags, Small
from euchre_sim.engine.cards import Cards
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.contract import Contract
from euchre_sim.engine.dealing import Deal
from euchre_sim.engine.score import Points, Score
from euchre_sim.engine.seats import DEALER, Seats, same_team
from euchre_sim.engine.tricks import PLACES, Tricks, legal_cards, sure_tricks, turned
from euchre_sim.engine.views import PlayView, own_cards


@dataclass(frozen=True)
class AfterBidding(Batch):
    """Tables where trump is settled: what the preparation and the play have in common."""

    deal: Deal  # printed, as dealt
    farmer_gave: Cards  # printed
    score: Score | None
    contract: Contract
    hands: tuple[Cards, ...]  # ranked
    discard: Cards  # ranked

    def _view(self, decision: Decision, seat: Seats, hand: Cards, legal: Bits, tricks: Tricks) -> PlayView:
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
        )


@dataclass(frozen=True)
class Play(AfterBidding):
    """Tables in play, or played out. `hands` go by place in the trick, from the leader."""

    tricks: Tricks

    decision = Decision.PLAY

    @classmethod
    def start(cls, table: AfterBidding, tricks: Tricks) -> Self:
        """From tables whose hands go by seat."""
        by_place = turned(table.hands, tricks.leaders[0] - 1)
        hands = tuple(hand & ~sits_out for hand, sits_out in zip(by_place, tricks.voids, strict=True))
        return cls(table.deal, table.farmer_gave, table.score, table.contract, hands, table.discard, tricks)

    @property
    def finished(self) -> bool:
        return self.tricks.number == scoring.TRICKS

    @cached_property
    def seat(self) -> Seats:
        return self.tricks.seat_of(len(self.tricks.cards))

    @cached_property
    def legal(self) -> Cards:
        """Empty where this seat sits out, or the hand was thrown in."""
        hand = self.hands[self.tricks.place]
        return legal_cards(hand, self.tricks.suit_led) if self.tricks.place and not self.last_trick else hand

    @property
    def last_trick(self) -> bool:
        return self.tricks.number == scoring.TRICKS - 1

    def view(self) -> PlayView:
        return self._view(self.decision, self.seat, self.hands[self.tricks.place], self.legal, self.tricks)

    def apply(self, choice: Cards) -> Self:
        """The tables after this card. It is not checked, so a recorded renege replays too."""
        hands = list(self.hands)
        hands[self.tricks.place] = hands[self.tricks.place] & ~choice
        tricks = self.tricks.after(choice)
        if self.tricks.place < PLACES - 1:
            return self.replace(hands=tuple(hands), tricks=tricks)
        winner = tricks.winning_place()
        return self.replace(hands=turned(tuple(hands), winner), tricks=tricks.gathered(winner, self.contract.maker))

    @property
    def maker_tricks(self) -> Small:
        return self.tricks.maker_tricks * self.contract.made

    @property
    def outcome(self) -> Small:
        """Each finished hand's `Outcome`."""
        return scoring.outcomes(self.contract, self.tricks.maker_tricks)

    def is_decided(self) -> Flags:
        """Before a lead: whether the trumps in the four hands already fix the outcome. No view may show this."""
        ours, theirs, taken = self.hands[::2], self.hands[1::2], self.tricks.maker_tricks
        sure = sure_tricks(ours, theirs), sure_tricks(theirs, ours)
        makers_lead = same_team(self.seat, self.contract.maker)
        least = taken + np.where(makers_lead, *sure)
        most = taken + (scoring.TRICKS - self.tricks.number) - np.where(~makers_lead, *sure)
        return np.equal(scoring.outcomes(self.contract, least), scoring.outcomes(self.contract, most))

    def net_points(self, seat: Seats | int) -> Points:
        """What that seat's team scored in each finished hand, less what the other team scored."""
        return scoring.net_points(self.contract, self.tricks.maker_tricks, seat)
