"""The second phase of a hand: the dealer's discard, and the defenders' chance to play alone."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from euchre_sim.engine.bits import Bits, if_any, when
from euchre_sim.engine.cards import Cards, ranked
from euchre_sim.engine.choices import DEFEND_ALONE, PASS, Decision
from euchre_sim.engine.contract import Contract
from euchre_sim.engine.dealing import Deal
from euchre_sim.engine.play import AfterBidding, Play
from euchre_sim.engine.score import Score
from euchre_sim.engine.seats import DEALER, NOBODY, Seats, everywhere, left_of
from euchre_sim.engine.tricks import Tricks, turned
from euchre_sim.engine.views import PlayView

_DEFENDERS_PLACES = (1, 3)  # from the maker


@dataclass(frozen=True)
class Preparation(AfterBidding):
    """Tables between the bidding and the first lead."""

    hands: tuple[Cards, ...]  # of seats 1 to 4, ranked
    step: int  # 0 for the discard, then 1 and 2 for the defenders
    tricks: Tricks  # empty

    @classmethod
    def start(
        cls, deal: Deal, hands: tuple[Cards, ...], farmer_gave: Cards, contract: Contract, score: Score | None
    ) -> Self:
        *others, dealers = (ranked(hand, contract.trump) for hand in hands)
        hands = (*others, dealers | contract.picked_up)
        tricks = Tricks.before_lead(contract)
        return cls(deal, farmer_gave, score, contract, np.zeros_like(dealers), hands, step=0, tricks=tricks)

    @property
    def decision(self) -> Decision:
        return Decision.DEFEND_ALONE if self.step else Decision.DISCARD

    @cached_property
    def seat(self) -> Seats:
        if self.decision is Decision.DISCARD:
            return everywhere(DEALER, len(self.deal))
        return left_of(self.contract.maker, _DEFENDERS_PLACES[self.step - 1])

    @cached_property
    def legal(self) -> Bits:
        """Empty at the tables where nobody is asked."""
        if self.decision is Decision.DISCARD:
            return self.hands[DEALER - 1] & if_any(self.contract.picked_up)
        return (DEFEND_ALONE | PASS) & when(self.contract.alone & (self.contract.lone_defender == NOBODY))

    def view(self) -> PlayView:
        hand = self.hands[DEALER - 1] if self.decision is Decision.DISCARD else turned(self.hands, self.seat - 1)[0]
        return self._view(self.decision, self.seat, hand, self.legal, self.tricks, hand | self._put_down_by(self.seat))

    def apply(self, choice: Bits) -> "Preparation | Play":
        """The tables after this decision. The choice is not checked, and is empty where nobody was asked."""
        if self.decision is Decision.DISCARD:
            *others, dealers = self.hands
            after = self.replace(step=1, hands=(*others, dealers & ~choice), discard=choice)
        else:
            lone_defender = self.contract.lone_defender + self.seat * np.equal(choice, DEFEND_ALONE)
            contract = self.contract.replace(lone_defender=lone_defender)
            after = self.replace(step=self.step + 1, contract=contract, tricks=Tricks.before_lead(contract))
        if self.contract.rules.defend_alone and self.step < len(_DEFENDERS_PLACES):
            return after
        return Play.start(after, after.hands, after.tricks)
