"""The tables that the expert practises at."""

from dataclasses import dataclass, replace

import numpy as np

from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import play_hands, seated
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.players.expert.bid_features import RULES_SEEN
from euchre_sim.players.expert.bidder import Bidder
from euchre_sim.players.expert.model import Model
from euchre_sim.players.expert.stakes import ENDINGS, Frequencies, endings
from euchre_sim.players.loading import expert_from, load_strategy
from euchre_sim.players.strategy import Strategy
from euchre_sim.training.rollouts import Examples, bid_examples, card_examples

DEALS_A_ROUND = 4096

_OTHER_BIDDERS = ("standard", "standard", "aggressive", "cautious", "fitz")  # its card play must suit them too
_OTHER_HOUSE_RULES = 0.1  # the share of rounds, so that it stays sensible at any table
_HANDS_FOR_FREQUENCIES = 20_000


@dataclass(frozen=True)
class Practice:
    """Round number n deals from a stream that no simulation uses, so strength is always measured on fresh deals."""

    model: Model
    rules: Rules
    seed: int
    against: Strategy | None = None

    def cards(self, number: int) -> Examples:
        rng = np.random.default_rng([self.seed, number])
        expert = expert_from(self.model)
        teams = [
            expert
            if self.model.trained["knows_bids"] and rng.random() < 1 / 2
            else replace(load_strategy(str(rng.choice(_OTHER_BIDDERS))), player=expert.player)
            for _ in range(2)
        ]
        return card_examples(self._table(number, rng), seated(*teams), rng)

    def bids(self, number: int) -> Examples:
        rng = np.random.default_rng([self.seed, number])
        expert = expert_from(self.model)
        seating = seated(expert, expert)
        if self.against:
            seating = seated(expert, self.against) if number % 2 else seated(self.against, expert)
        own_seats = tuple(seat for seat in SEATS if seating[seat - 1] is expert)
        return bid_examples(self._table(number, rng), seating, Bidder(self.model.bids, None), own_seats, rng)

    def frequencies(self) -> Frequencies:
        """How its hands end for the dealer's team, from which it works out what a score is worth."""
        expert = expert_from(self.model)
        deals = deal(keys_for(self.seed, np.arange(_HANDS_FOR_FREQUENCIES), "frequencies"), self.rules)
        ended = endings(play_hands(deals, seated(expert, expert), self.rules), DEALER)
        counts = np.bincount(ended, minlength=ENDINGS)[:ENDINGS] + 1
        return tuple((counts / counts.sum()).tolist())

    def _table(self, number: int, rng: np.random.Generator) -> Bidding:
        house_rules = {rule: getattr(self.rules, rule) for rule in RULES_SEEN}
        if self.against is None:
            house_rules["stick_the_dealer"] |= bool(rng.integers(2))
            if rng.random() < _OTHER_HOUSE_RULES:
                house_rules = {rule: bool(rng.integers(2)) for rule in RULES_SEEN}
        rules = replace(self.rules, **house_rules)
        numbers = number * DEALS_A_ROUND + np.arange(DEALS_A_ROUND)
        return Bidding.start(deal(keys_for(self.seed, numbers, "training"), rules), rules)
