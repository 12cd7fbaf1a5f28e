"""What makes a function a command, and the arguments that commands share, checked in one place."""

import dataclasses
import functools
import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar, cast

from euchre_sim.api.commands import COMMANDS
from euchre_sim.api.options import Count, SavedWork, Work
from euchre_sim.api.result import plot_path
from euchre_sim.engine.rules import ABOUT, HOUSE_RULES, LIMITS, RuleOptions, Rules, hyphenated
from euchre_sim.errors import InputError, interrupt_unmasked, unknown, warn
from euchre_sim.formats.counts import parse_count, parse_score
from euchre_sim.formats.output_files import PathLike, user_path
from euchre_sim.formats.text_files import plain_key, read_settings
from euchre_sim.players.loading import PlayerLike, StrategyLike
from euchre_sim.players.settings import switch
from euchre_sim.simulation.cluster import check_cluster
from euchre_sim.simulation.workers import Workers, usable_cores
from euchre_sim.stats.precision import MAX_HANDS, Amount

MAX_GAMES = 10**10
MAX_JOBS = 256
MAX_SEED = 2**64 - 1

ScoreLike: TypeAlias = str | Sequence[int]
_Function = TypeVar("_Function", bound=Callable[..., Any])


class Teams(Work, total=False):
    """The keywords of any command in which two teams play hands."""

    partner: StrategyLike | None
    play: PlayerLike | None
    hands: Count | None


class AtScore(Teams, total=False):
    score: ScoreLike | None


class SavedTeams(Teams, SavedWork):
    """The same where the work is saved."""


class SavedAtScore(AtScore, SavedWork):
    """The same where the work is saved, and there may be a score."""


class Contest(SavedAtScore, total=False):
    """The keywords of a command that plays hands or whole games, to a count or to a precision."""

    games: Count | None
    precision: float | str | None


def command(function: _Function) -> _Function:
    """Lists the command's options in its signature and docstring, refuses others, and draws a shared `plot`."""
    options, signature = COMMANDS[function.__name__].options, inspect.signature(function)
    own = [each for each in signature.parameters.values() if each.kind is not each.VAR_KEYWORD]
    shared = [name for name in options if name not in [each.name for each in own]]

    @functools.wraps(function)
    def checked(*arguments: Any, **keywords: Any) -> Any:
        if strangers := [name for name in keywords if name not in options]:
            raise unknown(f"argument of {function.__name__}", strangers[0], options)
        picture = plot_path(keywords.get("plot")) if "plot" in shared else None
        with interrupt_unmasked():
            result = function(*arguments, **keywords)
            if picture:
                result.plot(picture)
        return result

    keywords = (inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in shared)
    checked.__signature__ = signature.replace(parameters=[*own, *keywords])  # type: ignore[attr-defined]
    listed = (f"    {name}: {option.meaning}" for name, option in options.items())
    checked.__doc__ = "\n".join([inspect.getdoc(function) or "", "", "Args:", *listed])
    return cast(_Function, checked)


def rules_from(options: RuleOptions) -> Rules:
    flags: dict[str, Any] = {name: value for name, value in options.items() if name in ABOUT}
    return _changed(_table(options.get("rules")), flags)


def _table(source: PathLike | Rules | Mapping[str, Any] | None) -> Rules:
    if source is None or isinstance(source, Rules):
        return source or Rules()
    if isinstance(source, Mapping):
        usual = vars(Rules())  # a summary spells out game_to even beside hands_per_game
        return _changed(Rules(), {key: value for key, value in source.items() if value != usual.get(key)})
    settings = read_settings(user_path(source))
    if not settings:
        warn(f"{source} sets no rule.")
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
    flag = hyphenated(name)
    if name in HOUSE_RULES:
        return name, switch(flag, value)
    if name in LIMITS:
        return name, parse_count(value, flag, LIMITS[name])
    if name == "first_dealer":
        return name, plain_key(str(value)).replace("_", "-").replace("blackjack", "black-jack")
    raise unknown("rule", key, ABOUT)


def warn_of_idle_game_rules(options: RuleOptions, reason: str) -> None:
    """A rules file may well describe games too, so only keywords earn the warning."""
    for name, about in ABOUT.items():
        if about.games_only and options.get(name) is not None:
            warn(f"--{hyphenated(name)} has no effect {reason}.")


def amount_from(options: Contest, default_hands: int, most: int = MAX_HANDS) -> Amount:
    hands, games, precision = options.get("hands"), options.get("games"), options.get("precision")
    margin = None if precision is None else positive(precision, "--precision", "0.001")
    if games is None:
        default = most if margin else default_hands
        return Amount(parse_count(default if hands is None else hands, "--hands", most), False, margin)
    if hands is not None:
        raise InputError("Give --hands or --games, not both.")
    return Amount(parse_count(games, "--games", MAX_GAMES), True, margin)


def positive(typed: float | str, name: str, example: str) -> float:
    try:
        number = float(typed)
    except ValueError:
        number = math.nan
    if not 1e-9 <= number < math.inf:
        raise InputError(f"{name} must be a number above zero, such as {example}, not {typed}.")
    return number


def optional_count(typed: Count | None, name: str, most: int, least: int = 1) -> int | None:
    return None if typed is None else parse_count(typed, name, most, least)


def seed_from(seed: Count | None) -> int:
    return parse_count(0 if seed is None else seed, "--seed", MAX_SEED, least=0)


def score_from(score: ScoreLike | None, rules: Rules) -> tuple[int, int] | None:
    """A typed score as our points and theirs, in a game that is not over yet."""
    if score is None:
        return None
    ours, theirs = parse_score(score)
    if rules.hands_per_game is None and max(ours, theirs) >= rules.game_to:
        raise InputError(f"At {ours}-{theirs} a game to {rules.game_to} is over. Give a lower score, or set --game-to.")
    return ours, theirs


def workers_from(jobs: Count | None, scheduler: str | None = None) -> Workers:
    count = usable_cores() if jobs is None else parse_count(jobs, "--jobs", MAX_JOBS)
    if scheduler is not None:
        check_cluster(scheduler)
    return Workers(count, scheduler)
