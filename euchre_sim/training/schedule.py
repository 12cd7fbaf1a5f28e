"""Training by self-play within a time budget: card play first, and then the bidding to suit."""

import itertools
import operator
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import play_hands, seated
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import HOUSE_RULES, Rules
from euchre_sim.engine.score import Score
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.players.expert import bidder, card_features, house, suit_network
from euchre_sim.players.expert.bidder import Bidder
from euchre_sim.players.expert.card_player import CardPlayer
from euchre_sim.players.expert.house import House
from euchre_sim.players.expert.model import Model
from euchre_sim.players.expert.network import Network
from euchre_sim.players.expert.stakes import ENDINGS, Frequencies, endings
from euchre_sim.players.loading import expert_from, load_strategy
from euchre_sim.players.strategy import NETWORK_SECONDS, PolicySet, Strategy
from euchre_sim.simulation.workers import Workers
from euchre_sim.training.examples import BidRollouts, Examples, card_examples, house_examples

DEALS_A_ROUND = 16_384

_OTHER_BIDDERS = ("standard", "standard", "aggressive", "cautious", "fitz")  # its card play must suit them too
_OTHER_HOUSE_RULES = 0.1  # the share of rounds, so that it stays sensible at any table
_CARDS_AT_A_SCORE, _BIDS_AT_A_SCORE, _HOUSE_AT_A_SCORE = 0.15, 0.6, 0.3  # shares of a master's rounds
_OF_FIXED_HANDS = 0.15  # the share of those
_HANDS_FOR_FREQUENCIES = 100_000

SKILLS = ("cards", "bids", "house")

_SHARE_FOR_CARDS = 0.75
_PASSES = {"cards": 5, "bids": 3, "house": 3}  # epochs over an average example, where a network has to play it out
_PASSES_WHEN_CHEAP = 2
_FIRST_RATE = 5e-3  # the learning rate, which falls evenly to nothing
_FIRST_RATE_WHEN_TRAINED = 2.5e-3  # lower for a short training, which would otherwise undo more than it learns
_SECONDS_FOR_FULL_RATE = 1500
_SIZES = {
    "cards": (card_features.INPUTS, 144, 96, 64, card_features.OUTPUTS),
    "bids": (bidder.INPUTS, 128, 96, 64, bidder.OUTPUTS),
    "house": (house.INPUTS, 96, 64, house.OUTPUTS),
}
_MASTERS_CARDS = suit_network.shapes(suit=64, table=128, turns=3)


@dataclass(frozen=True)
class TrainingPlan:
    rules: Rules
    seed: int
    seconds: float
    skills: tuple[str, ...]
    against: Strategy | None = None
    teacher: PolicySet | None = None  # plays the cards in the model's place

    def phases(self) -> list[tuple[str, float, float]]:
        """Each skill, and the seconds at which its training starts and ends."""
        ends = [self.seconds * _SHARE_FOR_CARDS, self.seconds][-len(self.skills) :]
        return list(zip(self.skills, [0.0, *ends], ends, strict=False))


@dataclass(frozen=True, kw_only=True)
class SelfPlay(TrainingPlan):
    """A model's practice, in numbered rounds. No simulation uses their deals, so strength is tested on fresh ones."""

    model: Model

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


@dataclass(frozen=True)
class Checkpoint:
    """A model, and how much training it has had."""

    model: Model
    seconds: float = 0
    rounds: int = 0


def train(progress: Checkpoint, plan: TrainingPlan, workers: Workers) -> Iterator[Checkpoint]:
    """Trains on from that checkpoint, and yields a new one after each round."""
    for skill, start, end in plan.phases():
        if progress.seconds < end:
            for step in _train_skill(skill, start, end, progress, plan, workers):
                yield (progress := step)


def _train_skill(
    skill: str, start: float, end: float, progress: Checkpoint, plan: TrainingPlan, workers: Workers
) -> Iterator[Checkpoint]:
    """The workers play rounds with the latest model, while this process fits it to the examples that they send."""
    from euchre_sim.training import fitting

    rng = np.random.default_rng([plan.seed, progress.rounds, 1])
    passes = _PASSES_WHEN_CHEAP if plan.teacher and plan.teacher.seconds < NETWORK_SECONDS else _PASSES[skill]
    learner = fitting.Learner(network_for(progress.model, skill), skill, passes, rng)
    first_rate = _FIRST_RATE
    if progress.model.trained[f"knows_{skill}"]:
        first_rate = _FIRST_RATE_WHEN_TRAINED * min(1, (end - start) / _SECONDS_FOR_FULL_RATE)
    practice = SelfPlay(**vars(plan), model=progress.model)
    rounds = (partial(getattr(practice, skill), number) for number in itertools.count(progress.rounds))
    began = time.monotonic() - progress.seconds
    with closing(workers.map(operator.call, rounds)) as examples:
        while progress.seconds < end:
            learner.fit(next(examples), first_rate * (end - progress.seconds) / (end - start))
            practice = replace(practice, model=with_network(progress.model, skill, learner.network))
            progress = Checkpoint(practice.model, time.monotonic() - began, progress.rounds + 1)
            yield progress if progress.seconds < end else replace(progress, model=_having_learned(skill, practice))


def _having_learned(skill: str, practice: SelfPlay) -> Model:
    model = replace(practice.model, trained={**practice.model.trained, f"knows_{skill}": True})
    return replace(model, frequencies=practice.frequencies()) if skill == "bids" else model


def with_blank_networks(model: Model, skills: Sequence[str], seed: int, *, grown: bool) -> Model:
    """The model with a blank network for each of those skills."""
    rng = np.random.default_rng(seed)
    for skill in skills:
        if grown and skill == "cards":
            network = _random(suit_network.SuitNetwork, _MASTERS_CARDS, rng)
        else:
            network = _random(Network, list(itertools.pairwise(_SIZES[skill])), rng)
        model = replace(with_network(model, skill, network), trained={**model.trained, f"knows_{skill}": False})
    return model


def with_stake_inputs(model: Model) -> Model:
    """The model with a master's inputs to its bidding. They have no weight yet, so its bids are the same."""
    first, *rest = model.bids.weights
    first = np.pad(first, ((0, bidder.MASTER_INPUTS - len(first)), (0, 0)))
    return replace(model, bids=replace(model.bids, weights=(first, *rest)))


def network_for(model: Model, skill: str) -> Network:
    """The network that learns that skill. In a master's card play it is the one for close calls."""
    network: Network = model.close_calls if skill == "cards" and model.close_calls else getattr(model, skill)
    return network


def with_network(model: Model, skill: str, network: Network) -> Model:
    name = "close_calls" if isinstance(network, suit_network.SuitNetwork) else skill
    return replace(model, **{name: network})  # type: ignore[arg-type]


def _random(kind: type[Network], shapes: Sequence[tuple[int, int]], rng: np.random.Generator) -> Network:
    spreads = [*(np.sqrt(2 / inputs) for inputs, _ in shapes[:-1]), 0.01]
    weights = (rng.normal(0, spread, shape).astype(np.float32) for spread, shape in zip(spreads, shapes, strict=True))
    return kind.rounded_from([(each, np.zeros(each.shape[1], np.float32)) for each in weights])
