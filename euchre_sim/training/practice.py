"""Self-play: the rounds of practice hands that give each skill its training examples."""

from dataclasses import dataclass, replace

import numpy as np

from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import play_hands, seated
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import HOUSE_RULES, Rules
from euchre_sim.engine.score import Score
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.players.expert.bidder import Bidder
from euchre_sim.players.expert.card_player import CardPlayer
from euchre_sim.players.expert.house import House
from euchre_sim.players.expert.model import Model
from euchre_sim.players.expert.stakes import ENDINGS, Frequencies, endings
from euchre_sim.players.loading import expert_from, load_strategy
from euchre_sim.players.strategy import PolicySet, Strategy
from euchre_sim.training.examples import BidRollouts, Examples, card_examples, house_examples

DEALS_A_ROUND = 16_384

_OTHER_BIDDERS = ("standard", "standard", "aggressive", "cautious", "fitz")  # its card play must suit them too
_OTHER_HOUSE_RULES = 0.1  # the share of rounds, so that it stays sensible at any table
_CARDS_AT_A_SCORE, _BIDS_AT_A_SCORE, _HOUSE_AT_A_SCORE = 0.15, 0.6, 0.3  # shares of a master's rounds
_OF_FIXED_HANDS = 0.15  # the share of those
_HANDS_FOR_FREQUENCIES = 100_000


@dataclass(frozen=True)
class SelfPlay:
    """A model's practice, in numbered rounds. No simulation uses their deals, so strength is tested on fresh ones."""

    model: Model
    rules: Rules
    seed: int
    against: Strategy | None = None
    teacher: PolicySet | None = None  # plays the cards in the model's place

    def cards(self, number: int) -> Examples:
        rng = np.random.default_rng([self.seed, number])
        pupil = self._pupil()
        teams = [
            pupil
            if self.model.trained["knows_bids"] and rng.random() < 1 / 2
            else replace(load_strategy(str(rng.choice(_OTHER_BIDDERS))), player=pupil.player)
            for _ in range(2)
        ]
        table = self._table(number, self._rules(rng), rng, _CARDS_AT_A_SCORE * self.model.plays_as_master)
        learner = CardPlayer(self.model.cards, self.model.close_calls, self.model.frequencies)
        return card_examples(table, seated(*teams), learner, rng)

    def bids(self, number: int) -> Examples:
        rng = np.random.default_rng([self.seed, number])
        pupil = self._pupil()
        seating = seated(pupil, pupil)
        if self.against:
            rival = replace(self.against, player=self.teacher or self.against.player)
            seating = seated(pupil, rival) if number % 2 else seated(rival, pupil)
        own_seats = tuple(seat for seat in SEATS if seating[seat - 1] is pupil)
        table = self._table(number, self._rules(rng), rng, _BIDS_AT_A_SCORE * self.model.bids_as_master)
        return BidRollouts(seating, Bidder(self.model.bids, self.model.frequencies), own_seats, rng).examples(table)

    def house(self, number: int) -> Examples:
        assert self.model.house
        rng = np.random.default_rng([self.seed, number])
        rules = self._mixed_rules(rng)
        rules = replace(rules, defend_alone=True) if number % 2 else replace(rules, go_under=True)
        table = self._table(number, rules, rng, _HOUSE_AT_A_SCORE)
        return house_examples(table, [self._pupil()] * len(SEATS), House(self.model.house, self.model.frequencies))

    def frequencies(self) -> Frequencies:
        """How often each ending comes to the dealer's team. The model works out from these what a score is worth."""
        deals = deal(keys_for(self.seed, np.arange(_HANDS_FOR_FREQUENCIES), "frequencies"), self.rules)
        ended = endings(play_hands(deals, [self._pupil()] * len(SEATS), self.rules), DEALER)
        counts = np.bincount(ended, minlength=ENDINGS)[:ENDINGS] + 1
        return tuple((counts / counts.sum()).tolist())

    def _pupil(self) -> Strategy:
        pupil = expert_from(self.model)
        return replace(pupil, player=self.teacher or pupil.player)

    def _rules(self, rng: np.random.Generator) -> Rules:
        if self.against:
            return self.rules
        if rng.random() < _OTHER_HOUSE_RULES:
            return self._mixed_rules(rng)
        return replace(self.rules, stick_the_dealer=self.rules.stick_the_dealer or bool(rng.integers(2)))

    def _mixed_rules(self, rng: np.random.Generator) -> Rules:
        return replace(self.rules, **{rule: bool(rng.integers(2)) for rule in HOUSE_RULES})  # type: ignore[arg-type]

    def _table(self, number: int, rules: Rules, rng: np.random.Generator, at_a_score: float) -> Bidding:
        numbers = number * DEALS_A_ROUND + np.arange(DEALS_A_ROUND)
        score = _scores(rules, rng) if rng.random() < at_a_score else None
        return Bidding.start(deal(keys_for(self.seed, numbers, "training"), rules), rules, score)


def _scores(rules: Rules, rng: np.random.Generator) -> Score:
    """Random scores, mostly from the end of a game, where they matter."""
    if rules.hands_per_game or rng.random() < _OF_FIXED_HANDS:
        dealers, others = rng.integers(8, size=(2, DEALS_A_ROUND), dtype=np.int16)
        return Score(dealers, others, int(rng.geometric(1 / 2)))
    needed = (rng.geometric(1 / 4, (2, DEALS_A_ROUND)) - 1) % rules.game_to + 1
    dealers, others = (rules.game_to - needed).astype(np.int16)
    return Score(dealers, others)
