"""What the two phases after the bidding have in common."""

from dataclasses import dataclass

from euchre_sim.game.batch import Batch
from euchre_sim.game.bits import Bits
from euchre_sim.game.cards import Cards
from euchre_sim.game.choices import Decision
from euchre_sim.game.contract import Contract
from euchre_sim.game.dealing import Deal
from euchre_sim.game.score import Score
from euchre_sim.game.seats import DEALER, Seats
from euchre_sim.game.tricks import Tricks
from euchre_sim.game.views import PlayView, own_cards


@dataclass(frozen=True)
class Contracted(Batch):
    """Tables where trump is settled."""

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
            gave=own_cards(self.farmer_gave, self.contract.farmer, seat) if rules.farmers_hand else None,
            score=self.score,
            dice=self.deal.dice,
            seat=seat,
            contract=self.contract,
            tricks=tricks,
            discard=own_cards(self.discard, DEALER, seat),
        )
