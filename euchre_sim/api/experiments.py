"""What compare, sweep, effect and tune share: playing in blocks that are kept, and a result that can be reopened."""

import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeAlias

from euchre_sim.analysis.experiments.duels import Trial
from euchre_sim.analysis.experiments.tallies import added
from euchre_sim.api.arguments import (
    Count,
    RuleOptions,
    ScoreLike,
    hands_or_games,
    rules_from,
    score_from,
    seed_from,
    warn_of_idle_game_rules,
)
from euchre_sim.api.result import Result
from euchre_sim.display.progress import progress
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.engine.rules import Rules
from euchre_sim.errors import EuchreWarning, InputError
from euchre_sim.players.loading import warn_of_idle_settings
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.simulation.workers import Workers
from euchre_sim.stats.estimates import estimates_in
from euchre_sim.stats.sums import Arrays
from euchre_sim.storage.checkpoints import resumable
from euchre_sim.storage.folders import Folder

Findings: TypeAlias = dict[str, Any]

_RESULT = "result.json"
_DEFAULT_HANDS, _DEFAULT_SLOW_HANDS = 1_000_000, 100_000
_SLOW = 5e-6  # seconds a hand
_BLOCK_SECONDS = 2
_MATCH_SECONDS = 0.1  # the least for each match of a block, since small batches waste time
_SECONDS_BETWEEN_SAVES = 5


class Experiment(Result):
    """A result that is drawn from its JSON alone, so that it reads the same when it is reopened."""

    def __init__(self, findings: Mapping[str, Any], folder: Path | None = None) -> None:
        self._findings, self.folder = findings, folder

    def _data(self) -> Mapping[str, Any]:
        return self._findings

    def _save_in(self, folder: Folder | None) -> Self:
        if folder is not None:
            folder.write_json(_RESULT, self.to_dict())
            self.folder = folder.path
        return self

    @classmethod
    def _reopen(cls, folder: Folder) -> Self:
        again = f"Run the same {folder.manifest.kind} command again to go on."
        saved = folder.read_json(_RESULT)
        if saved is None and _RESULT not in folder.manifest.files:
            raise InputError(f"{folder.path} is unfinished, and has nothing to report yet. {again}")
        try:
            result = cls(_with_rules(estimates_in(saved)), folder.path)
            result._blocks()
        except (LookupError, TypeError, ValueError, AttributeError):
            raise InputError(f"{folder.path / _RESULT} is damaged or missing. {again}") from None
        if not result["finished"]:
            warnings.warn(f"{folder.path} is unfinished. {again}", EuchreWarning, stacklevel=3)
        return result


def _with_rules(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {key: Rules(**item) if key == "rules" else _with_rules(item) for key, item in data.items()}


@dataclass(frozen=True)
class Plan:
    """Who plays, how, and how often."""

    strategies: Sequence[Strategy]
    trial: Trial
    count: int  # of hands, or games

    @classmethod
    def checked(
        cls,
        strategies: Sequence[Strategy],
        hands: Count | None,
        games: Count | None,
        score: ScoreLike | None,
        seed: int,
        options: RuleOptions,
    ) -> Self:
        rules = rules_from(options)
        slow = _seconds_a_hand(strategies) > _SLOW
        count, in_games = hands_or_games(hands, games, _DEFAULT_SLOW_HANDS if slow else _DEFAULT_HANDS)
        if score is not None and not in_games:
            raise InputError("--score is where games start, and plain hands have none. Add --games.")
        if not in_games:
            warn_of_idle_game_rules(options)
        return cls(strategies, Trial(rules, seed_from(seed), in_games, score_from(score, rules) or (0, 0)), count)

    @property
    def pairs(self) -> int:
        """Of hands, or games. An odd count is rounded up."""
        return (self.count + 1) // 2

    @property
    def seconds_each(self) -> float:
        """A guess at one hand, or one game."""
        rules = self.trial.rules
        hands = (rules.hands_per_game or rules.game_to) if self.trial.in_games else 1
        return hands * _seconds_a_hand(self.strategies)

    def warn_of_idle_settings(self) -> None:
        for strategy in self.strategies:
            warn_of_idle_settings(
                strategy.name, strategy.chosen_settings, self.trial.rules, in_games=self.trial.in_games
            )

    def settings(self, **more: object) -> dict[str, Any]:
        """All that decides the result, but for the count."""
        trial = {"rules": asdict(self.trial.rules), "seed": self.trial.seed, "games": self.trial.in_games}
        definitions = [strategy.definition for strategy in self.strategies]
        return {"strategies": definitions, **trial, "score": self.trial.start, **more}

    def heading(self, played: int) -> Findings:
        """The keys that every experiment's JSON starts with, after that many hands or games."""
        trial = self.trial
        return {
            "strategies": [{"strategy": strategy.name, "play": strategy.play} for strategy in self.strategies],
            "rules": trial.rules,
            "seed": trial.seed,
            **({"games": {"count": played, "score": list(trial.start)}} if trial.in_games else {}),
            "finished": played >= self.count,
        }


def _seconds_a_hand(strategies: Sequence[Strategy]) -> float:
    return max(bidding_seconds([strategy]) + play_seconds([strategy]) for strategy in strategies)


@dataclass(frozen=True)
class Stage:
    """Work that adds up over numbered samples."""

    name: str  # of its checkpoints
    description: str  # beside its progress bar
    play: Callable[[range], Arrays]
    samples: int
    seconds_each: float  # for one sample of one match
    matches: float

    def totals(
        self, workers: Workers, folder: Folder | None, so_far: Callable[[Arrays], Experiment] | None = None
    ) -> Arrays:
        """Plays the blocks that the folder lacks. Now and then it saves the result `so_far`, for `report`."""
        size = 2 * BATCH_ROWS
        while size > 256 and size * self.seconds_each > max(_BLOCK_SECONDS / self.matches, _MATCH_SECONDS):
            size //= 2
        firsts, block = range(0, self.samples, size), partial(_block, size, self.samples)
        parts = resumable(
            partial(_play_block, self.play, block),
            firsts,
            lambda first: f"{self.name}-{first}-{block(first).stop}",
            folder,
            workers,
            self.samples * self.seconds_each * self.matches,
        )
        total: Arrays = {}
        save_at = 0.0
        with progress(self.description, self.samples) as advance:
            for index, part in enumerate(parts):
                total = added([total, part] if total else [part])
                advance(len(block(firsts[index])))
                if folder and so_far and index + 1 < len(firsts) and time.monotonic() >= save_at:
                    _keep_the_larger(so_far(total), folder)
                    save_at = time.monotonic() + _SECONDS_BETWEEN_SAVES
        return total


def _block(size: int, samples: int, first: int) -> range:
    return range(first, min(first + size, samples))


def _play_block(play: Callable[[range], Arrays], block: Callable[[int], range], first: int) -> Arrays:
    return play(block(first))


def _keep_the_larger(unfinished: Experiment, folder: Folder) -> None:
    saved = folder.read_json(_RESULT)
    if not isinstance(saved, dict) or not isinstance(saved.get("hands"), int) or saved["hands"] < unfinished["hands"]:
        unfinished._save_in(folder)
