"""Training within a time budget: card play first, then the bidding that suits it."""

import itertools
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from euchre_sim.engine.rules import Rules
from euchre_sim.players.expert import bid_features, bidder, card_features
from euchre_sim.players.expert.model import Model
from euchre_sim.players.expert.network import Network
from euchre_sim.players.expert.stakes import ENDINGS
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.workers import Workers
from euchre_sim.training.practice import Practice
from euchre_sim.training.rollouts import Examples

SKILLS = ("cards", "bids")

_CARD_LAYERS = (card_features.INPUTS, 144, 96, 64, card_features.OUTPUTS)
_BID_LAYERS = (bid_features.INPUTS, 128, 96, 64, bidder.OUTPUTS)
_SHARE_FOR_CARDS = 0.75
_FIRST_RATE = 3e-3
_FIRST_RATE_WHEN_TRAINED = 1e-3  # lower for a short training, which would otherwise undo more than it learns
_SECONDS_FOR_FULL_RATE = 600


@dataclass(frozen=True)
class Plan:
    rules: Rules
    seed: int
    seconds: float
    skills: tuple[str, ...] = SKILLS
    against: Strategy | None = None

    def phases(self) -> list[tuple[str, float, float]]:
        """Each skill, and the seconds at which its training starts and ends."""
        ends = [self.seconds * _SHARE_FOR_CARDS, self.seconds][-len(self.skills) :]
        return list(zip(self.skills, [0.0, *ends], ends, strict=False))


@dataclass(frozen=True)
class Progress:
    model: Model
    seconds: float = 0
    rounds: int = 0


def untrained(seed: int) -> Model:
    rng = np.random.default_rng(seed)
    cards, bids = (_random_network(sizes, rng) for sizes in (_CARD_LAYERS, _BID_LAYERS))
    return Model(cards, bids, (1 / ENDINGS,) * ENDINGS, {"knows_cards": False, "knows_bids": False})


def _random_network(sizes: tuple[int, ...], rng: np.random.Generator) -> Network:
    spreads = [*(np.sqrt(2 / inputs) for inputs in sizes[:-2]), 0.01]
    return Network.rounded_from(
        [
            (rng.normal(0, spread, shape).astype(np.float32), np.zeros(shape[1], np.float32))
            for spread, shape in zip(spreads, itertools.pairwise(sizes), strict=True)
        ]
    )


def train(progress: Progress, plan: Plan, workers: Workers) -> Iterator[Progress]:
    """Goes on from that progress, and yields each step of it. Any of them can be saved and gone on from."""
    from euchre_sim.training import fitting

    for skill, start, end in plan.phases():
        if progress.seconds >= end:
            continue
        rng = np.random.default_rng([plan.seed, progress.rounds, 1])
        learner = fitting.Learner(getattr(progress.model, skill), *fitting.METHODS[skill], rng)
        first_rate = _FIRST_RATE
        if progress.model.trained[f"knows_{skill}"]:
            first_rate = _FIRST_RATE_WHEN_TRAINED * min(1, (end - start) / _SECONDS_FOR_FULL_RATE)
        while progress.seconds < end:
            began = time.monotonic()
            practice = Practice(progress.model, plan.rules, plan.seed, plan.against)
            rounds = range(progress.rounds, progress.rounds + workers.jobs)
            examples = Examples.joined(list(workers.map(getattr(practice, skill), rounds)))
            learner.study(examples, first_rate * (end - progress.seconds) / (end - start))
            model = with_network(progress.model, skill, learner.network)
            progress = Progress(model, progress.seconds + time.monotonic() - began, rounds.stop)
            if progress.seconds >= end:
                progress = replace(progress, model=_having_learned(skill, replace(practice, model=model)))
            yield progress


def with_network(model: Model, skill: str, network: Network) -> Model:
    return replace(model, cards=network) if skill == "cards" else replace(model, bids=network)


def _having_learned(skill: str, practice: Practice) -> Model:
    model = replace(practice.model, trained={**practice.model.trained, f"knows_{skill}": True})
    return replace(model, frequencies=practice.frequencies()) if skill == "bids" else model
