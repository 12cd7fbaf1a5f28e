"""`train`: learning an expert for a table's rules."""

import importlib.util
import os
import time
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Unpack

import msgspec

from euchre_sim.api.arguments import command, positive, rules_from, seed_from, warn_of_idle_game_rules, workers_from
from euchre_sim.api.options import Count
from euchre_sim.api.result import Result
from euchre_sim.display import wording
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.progress import progress
from euchre_sim.engine.rules import RuleOptions, Rules
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.counts import parse_count
from euchre_sim.formats.output_files import PathLike, user_path, write_whole
from euchre_sim.formats.records import Record
from euchre_sim.players.expert.model import BY_NAME, FILE_NAME, SHIPPED, Model, read_model
from euchre_sim.players.loading import PlayerLike, StrategyLike, expert_from, load_player, load_strategy
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.workers import Workers
from euchre_sim.stats.estimates import Estimate
from euchre_sim.storage.destination import Destination
from euchre_sim.storage.folders import stored_rules
from euchre_sim.training import schedule

MAX_MINUTES = 7 * 24 * 60

_SECONDS_BETWEEN_SAVES = 5
_MAX_TEST_HANDS = 10**8


class Strength(Record):
    against: str
    net_points: Estimate


class Training(Result):
    """A trained expert, and its strength on deals that training never saw."""

    trained_in: Path = msgspec.field(name="folder")
    rules: Rules
    minutes: float
    hands: int
    strength: list[Strength]

    _table_keys = ("strength",)

    def _blocks(self) -> Sequence[Block]:
        rows = [(row.against, wording.points(row.net_points)) for row in self.strength]
        return [
            Text(f"An expert trained for {self.minutes:.3g} minutes", "heading"),
            Text(
                f"Tested on {wording.counted(self.hands, 'fresh hand')}. Rules: {wording.rules_in_words(self.rules)}."
            ),
            Table(("Against", "Net points a hand"), rows),
            Text(f"Use it as any strategy: --strategy {self.folder}", "note"),
        ]


@command
def train(
    to: PathLike,
    *,
    minutes: float | str = 10,
    start: PathLike = "expert",
    grow: bool = False,
    only: str | None = None,
    against: StrategyLike | None = None,
    play: PlayerLike | None = None,
    hands: Count = 100_000,
    seed: int = 0,
    jobs: int | None = None,
    overwrite: bool = False,
    **rules: Unpack[RuleOptions],
) -> Training:
    """Learns an expert by self-play into the folder `to`, or goes on with the training that is there.

    `start` is "expert", "master", "nothing" or another trained folder. `only` is "cards", "bids" or "house". With
    `against`, it learns to outbid that strategy instead of itself. `hands` is the size of the closing test.
    """
    rival = None if against is None else load_strategy(against)
    teacher = None if play is None else load_player(play)
    plan = schedule.TrainingPlan(
        rules_from(rules), seed_from(seed), _seconds(minutes), _skills(only, rival), rival, teacher
    )
    workers, test_hands = workers_from(jobs), parse_count(hands, "--hands", _MAX_TEST_HANDS)
    first = _first_model(os.fspath(start), plan, grow=grow)
    if not (first.bids_as_master or first.plays_as_master):
        warn_of_idle_game_rules(rules, "here: only plain hands are played")
    if not all(importlib.util.find_spec(name) for name in ("jax", "optax")):
        raise InputError('Training needs JAX and Optax. In the project\'s folder, run: uv tool install ".[train]"')
    settings = {
        "rules": stored_rules(plan.rules),
        "seed": plan.seed,
        "start": first.digest,
        "skills": plan.skills,
        "against": rival and rival.definition,
    } | ({"play": dict(teacher.definition)} if teacher else {})
    with Destination(to, overwrite=overwrite).open("train", [], settings) as folder:
        assert folder is not None
        path = folder.claim(FILE_NAME)
        done = schedule.Checkpoint(first)
        if path.exists():
            saved = read_model(folder.path)
            done = schedule.Checkpoint(saved, saved.trained["seconds"], saved.trained["rounds"])
        done = _train(done, plan, workers, path)
    rivals = [rival or load_strategy("standard")]
    start_is_trained = all(first.trained.get(f"knows_{skill}", True) for skill in schedule.SKILLS)
    start_is_the_rival = first.digest == rivals[0].definition["bidder"].get("weights")
    if start_is_trained and not start_is_the_rival:
        rivals.append(expert_from(first, os.fspath(start)))
    strength = [
        Strength(against=each.name, net_points=_net_points(done.model, each, plan, test_hands, workers))
        for each in rivals
    ]
    return Training(
        trained_in=folder.path, rules=plan.rules, minutes=done.seconds / 60, hands=test_hands, strength=strength
    )._saved_in(folder)


def _seconds(typed: float | str) -> float:
    if (minutes := positive(typed, "--minutes", "20")) > MAX_MINUTES:
        raise InputError(f"--minutes must be at most {MAX_MINUTES:,} (a week), not {typed}.")
    return minutes * 60


def _skills(only: str | None, against: Strategy | None) -> tuple[str, ...]:
    if only is not None and only not in schedule.SKILLS:
        raise unknown("skill", only, schedule.SKILLS)
    if against and only not in (None, "bids"):
        raise InputError(f"--against trains the bidding alone. Leave out --only {only}.")
    return ("bids",) if against else (only,) if only else ("cards", "bids")


def _first_model(start: str, plan: schedule.TrainingPlan, *, grow: bool) -> Model:
    """The model to start from. From nothing, a skill that is not to be trained is the shipped expert's."""
    from_nothing = start.lower() == "nothing"
    model = read_model(SHIPPED if from_nothing else BY_NAME.get(start.lower()) or user_path(start))
    lacking = {"cards": grow and not model.plays_as_master, "bids": False, "house": model.house is None}
    model = schedule.with_blank_networks(
        model, [skill for skill in plan.skills if from_nothing or lacking[skill]], plan.seed, grown=grow
    )
    return schedule.with_stake_inputs(model) if grow and "bids" in plan.skills else model


def _train(done: schedule.Checkpoint, plan: schedule.TrainingPlan, workers: Workers, path: Path) -> schedule.Checkpoint:
    """Trains on, and keeps saving the model with its progress inside, so that one whole file is the checkpoint."""

    def save() -> None:
        stamp = {"rules": asdict(plan.rules), "seed": plan.seed, "seconds": done.seconds, "rounds": done.rounds}
        write_whole(path, replace(done.model, trained={**done.model.trained, **stamp}).to_bytes())

    saved_at = time.monotonic()
    with progress("Training", plan.seconds) as advance:
        advance(done.seconds)
        try:
            for step in schedule.train(done, plan, workers):
                advance(step.seconds - done.seconds)
                done = step
                if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                    save()
                    saved_at = time.monotonic()
        finally:
            save()
    return done


def _net_points(model: Model, rival: Strategy, plan: schedule.TrainingPlan, hands: int, workers: Workers) -> Estimate:
    from euchre_sim.api.run import run

    expert = expert_from(model, "the new expert")
    result = run(expert, rival, hands=hands, seed=plan.seed, jobs=workers.jobs, no_save=True, rules=plan.rules)
    return result.net_points
