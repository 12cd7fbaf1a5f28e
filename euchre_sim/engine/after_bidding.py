"""What the two phases after the bidding have in common."""

from dataclasses import dataclass

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bits import Bits
from euchre_sim.engine.cards import Cards
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.contract import Contract
from euchre_sim.engine.dealing import Deal
from euchre_sim.engine.score import Score
from euchre_sim.engine.seats import DEALER, Seats
from euchre_sim.engine.tricks import Tricks
from euchre_sim.engine.views import PlayView, own_cards


@dataclass(frozen=True)
class AfterBidding(Batch):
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
            gave=own_cards(self.farmer_gave, self.contract.farmer, seat) if rules.swaps else None,
            score=self.score,
            rng_seed=self.deal.rng_seed,
            seat=seat,
            contract=self.contract,
            tricks=tricks,
            discard=own_cards(self.discard, DEALER, seat),
        )
