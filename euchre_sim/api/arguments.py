"""The arguments that commands share, checked in one place."""

import dataclasses
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from euchre_sim.api.result import PLOT_SUFFIXES
from euchre_sim.engine.rules import HOUSE_RULES, LIMITS, Rules
from euchre_sim.engine.rules import RuleOptions as RuleOptions
from euchre_sim.errors import EuchreWarning, InputError, unknown
from euchre_sim.formats.counts import parse_count, parse_score
from euchre_sim.formats.output_files import PathLike, output_path, user_path
from euchre_sim.formats.text_files import plain_key, read_settings
from euchre_sim.players.settings import switch
from euchre_sim.simulation.cluster import check_cluster
from euchre_sim.simulation.workers import Workers, usable_cores

MAX_HANDS = 10**12
MAX_GAMES = 10**10
MAX_JOBS = 256
MAX_SEED = 2**64 - 1

Count: TypeAlias = int | float | str
ScoreLike: TypeAlias = str | Sequence[int]


def rules_from(options: RuleOptions) -> Rules:
    flags: dict[str, Any] = dict(options)
    for name in flags.keys() - RuleOptions.__annotations__.keys():
        raise unknown("argument", name, RuleOptions.__annotations__)
    return _changed(_table(flags.pop("rules", None)), flags)


def _table(source: PathLike | Rules | Mapping[str, Any] | None) -> Rules:
    if source is None or isinstance(source, Rules):
        return source or Rules()
    if isinstance(source, Mapping):
        usual = vars(Rules())  # a summary spells out game_to even beside hands_per_game
        return _changed(Rules(), {key: value for key, value in source.items() if value != usual.get(key)})
    settings = read_settings(user_path(source))
    if not settings:
        warnings.warn(f"{source} sets no rule.", EuchreWarning, stacklevel=4)
    try:
        return _changed(Rules(), {key.removeprefix("rules."): value for key, value in settings.items()})
    except InputError as error:
        raise InputError(f"In {source}: {error}") from None


def _changed(rules: Rules, typed: Mapping[str, Any]) -> Rules:
    changes = dict(_rule(key, value) for key, value in typed.items() if value is not None)
    if "game_to" in changes:
        if "hands_per_game" in changes:
            raise InputError("A game ends at a score or after fixed hands. Give game-to or hands-per-game, not both.")
        changes.setdefault("hands_per_game", None)
    return dataclasses.replace(rules, **changes)


def _rule(key: str, value: object) -> tuple[str, Any]:
    name = plain_key(key).replace("'", "").replace("’", "")
    flag = name.replace("_", "-")
    if name in HOUSE_RULES:
        return name, switch(flag, value)
    if name in LIMITS:
        return name, parse_count(value, flag, LIMITS[name])
    if name == "first_dealer":
        return name, plain_key(str(value)).replace("_", "-").replace("blackjack", "black-jack")
    raise unknown("rule", key, Rules.__dataclass_fields__)


def warn_of_idle_game_rules(options: RuleOptions) -> None:
    """For plain hands. A rules file may well describe games too, so only keywords earn the warning."""
    for name in ("game_to", "hands_per_game", "first_dealer"):
        if options.get(name) is not None:
            flag = name.replace("_", "-")
            warnings.warn(f"--{flag} has no effect on plain hands. Add --games.", EuchreWarning, stacklevel=3)


def hands_or_games(hands: Count | None, games: Count | None, default_hands: int) -> tuple[int, bool]:
    """How many to play, and whether they are games."""
    if games is None:
        return parse_count(default_hands if hands is None else hands, "--hands", MAX_HANDS), False
    if hands is not None:
        raise InputError("Give --hands or --games, not both.")
    return parse_count(games, "--games", MAX_GAMES), True


def seed_from(seed: int | str) -> int:
    return parse_count(seed, "--seed", MAX_SEED, least=0)


def score_from(score: ScoreLike | None, rules: Rules) -> tuple[int, int] | None:
    """Ours, then theirs, in a game that is not over yet."""
    if score is None:
        return None
    ours, theirs = parse_score(score)
    if rules.hands_per_game is None and max(ours, theirs) >= rules.game_to:
        raise InputError(f"At {ours}-{theirs} a game to {rules.game_to} is over. Give a lower score, or set --game-to.")
    return ours, theirs


def workers_from(jobs: int | str | None, scheduler: str | None = None) -> Workers:
    count = usable_cores() if jobs is None else parse_count(jobs, "--jobs", MAX_JOBS)
    if scheduler is not None:
        check_cluster(scheduler)
    return Workers(count, scheduler)


def plot_path(plot: PathLike | None) -> Path | None:
    return None if plot is None else output_path(plot, PLOT_SUFFIXES)
