"""Training within a time budget: card play first, then the bidding that suits it."""

import itertools
import operator
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from euchre_sim.engine.rules import Rules
from euchre_sim.players.expert.model import Model
from euchre_sim.players.strategy import NETWORK_SECONDS, PolicySet, Strategy
from euchre_sim.simulation.workers import Workers
from euchre_sim.training.practice import SelfPlay
from euchre_sim.training.starting import network_for, with_network

SKILLS = ("cards", "bids", "house")
USUAL_SKILLS = SKILLS[:2]

_SHARE_FOR_CARDS = 0.75
_PASSES = {"cards": 5, "bids": 3, "house": 3}  # epochs over an average example, where a network has to play it out
_PASSES_WHEN_CHEAP = 2
_FIRST_RATE = 5e-3  # the learning rate, which falls evenly to nothing
_FIRST_RATE_WHEN_TRAINED = 2.5e-3  # lower for a short training, which would otherwise undo more than it learns
_SECONDS_FOR_FULL_RATE = 1500


@dataclass(frozen=True)
class TrainingPlan:
    rules: Rules
    seed: int
    seconds: float
    skills: tuple[str, ...] = USUAL_SKILLS
    against: Strategy | None = None
    teacher: PolicySet | None = None

    def phases(self) -> list[tuple[str, float, float]]:
        """Each skill, and the seconds at which its training starts and ends."""
        ends = [self.seconds * _SHARE_FOR_CARDS, self.seconds][-len(self.skills) :]
        return list(zip(self.skills, [0.0, *ends], ends, strict=False))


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
    from euchre_sim.training import fitting, losses

    rng = np.random.default_rng([plan.seed, progress.rounds, 1])
    passes = _PASSES_WHEN_CHEAP if plan.teacher and plan.teacher.seconds < NETWORK_SECONDS else _PASSES[skill]
    learner = fitting.Learner(network_for(progress.model, skill), getattr(losses, skill), passes, rng)
    first_rate = _FIRST_RATE
    if progress.model.trained[f"knows_{skill}"]:
        first_rate = _FIRST_RATE_WHEN_TRAINED * min(1, (end - start) / _SECONDS_FOR_FULL_RATE)
    practice = SelfPlay(progress.model, plan.rules, plan.seed, plan.against, plan.teacher)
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
