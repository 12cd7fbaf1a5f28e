"""From what a user types or passes to a `Strategy`: a name, settings, a TOML file, Python code or a trained folder."""

import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeAlias

from euchre_sim.errors import EuchreWarning, InputError, unknown
from euchre_sim.formats.text_files import plain_key, read_settings
from euchre_sim.game.rules import Rules
from euchre_sim.players import catalogue, settings
from euchre_sim.players.point_count import PointCount
from euchre_sim.players.strategy import Part, Strategy

MOST_BASES = 16

StrategyLike: TypeAlias = str | os.PathLike[str] | Strategy | object  # or a user's function, object or module


@dataclass(frozen=True)
class _Recipe:
    """A strategy whose bases and settings are still being gathered."""

    bidder: str = "point-count"
    values: Mapping[str, settings.Value] = field(default_factory=lambda: settings.DEFAULTS)
    preset: Mapping[str, settings.Value] = field(default_factory=lambda: settings.DEFAULTS)  # before the user's changes
    play: str | None = None
    own_code: Part | None = None


def load_strategy(source: StrategyLike, play: str | None = None, default_play: str = "standard") -> Strategy:
    """`play` is the card player unless the strategy names its own. Without either, it is `default_play`."""
    if isinstance(source, Strategy):
        return source
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        recipe = _from_text(name, Path(), ())
    else:
        from euchre_sim.players import own_code  # type: ignore[attr-defined]

        name, code = own_code.from_object(source)
        recipe = replace(_from_name("standard"), own_code=code)
    shared_player = _player(play or default_play)  # a wrong --play is an error even where it is overridden
    player = _player(recipe.play) if recipe.play else shared_player
    if recipe.bidder in catalogue.FIXED_BIDDERS:
        return Strategy(name, catalogue.FIXED_BIDDERS[recipe.bidder], player)
    point_count = PointCount(recipe.values)
    chosen = frozenset(key for key, value in recipe.values.items() if value != recipe.preset[key])
    return Strategy(name, catalogue.point_count_bidder(point_count), player, recipe.own_code, point_count, chosen)


def with_settings(strategy: Strategy, changes: Mapping[str, object], name: str | None = None) -> Strategy:
    """A point-count strategy with some settings changed."""
    if strategy.point_count is None:
        raise InputError(f"{strategy.name} has no point-count settings. Try one of: {', '.join(catalogue.PRESETS)}.")
    changed = settings.checked(changes)
    point_count = PointCount({**strategy.point_count.settings, **changed})
    spelled_out = ",".join(f"{key}={value}" for key, value in changes.items())
    return replace(
        strategy,
        name=name or f"{strategy.name}{',' if '=' in strategy.name else ':'}{spelled_out}",
        bidder=catalogue.point_count_bidder(point_count),
        point_count=point_count,
        chosen_settings=strategy.chosen_settings | changed.keys(),
    )


def warn_of_idle_settings(name: str, keys: Iterable[str], rules: Rules, *, in_games: bool) -> None:
    """Warns of each setting that was chosen or is varied, but cannot act."""
    keys = sorted(keys)
    for key in keys:
        other_seats_act = ".seat" in key and sum(other.startswith(key[:-1]) for other in keys) > 1
        if not other_seats_act and (reason := settings.why_idle(key, rules, in_games=in_games)):
            warnings.warn(f"{key} has no effect in {name}: {reason}.", EuchreWarning, stacklevel=3)


def _from_text(text: str, folder: Path, bases: tuple[Path, ...]) -> _Recipe:
    """`folder` is where a relative path starts, and `bases` are the files that led here."""
    head, changes = _split(text.strip(), folder)
    name = head.lower().replace("_", "-")
    path = folder / os.path.expanduser(head)  # noqa: PTH111 - unlike Path's, it leaves an unknown user alone
    if name in catalogue.BIDDERS:
        recipe = _from_name(name)
    elif path.suffix.lower() == ".py":
        from euchre_sim.players import own_code  # type: ignore[attr-defined]

        recipe = replace(_from_name("standard"), own_code=own_code.from_file(path))
    elif path.suffix.lower() == ".toml" or os.path.isfile(path):  # noqa: PTH113 - Path's raises on an overlong name
        recipe = _from_toml(path, bases)
    else:
        raise unknown("strategy", head, catalogue.BIDDERS)
    return _changed(recipe, changes, head)


def _split(text: str, folder: Path) -> tuple[str, dict[str, object]]:
    """`standard:order=22,play=expert` as its head and its settings. A path may hold colons of its own."""
    head, colon, tail = text.rpartition(":")
    is_path = os.path.exists(folder / text) or ("=" not in tail and any(mark in tail for mark in "/\\"))  # noqa: PTH110
    if not colon or is_path:
        return text, {}
    changes: dict[str, object] = {}
    for item in filter(str.strip, tail.split(",")):
        key, equals, value = item.partition("=")
        if not equals:
            raise InputError(
                f"{item.strip()!r} in {text!r} has no value. Write settings as in standard:order.seat1=22."
            )
        if plain_key(key) in changes:
            raise InputError(f"{text!r} sets {key.strip()} twice. Keep one.")
        changes[plain_key(key)] = value.strip()
    return head.strip(), changes


def _from_name(name: str) -> _Recipe:
    if name not in catalogue.PRESETS:
        return _Recipe(bidder=name)
    recipe = _from_toml(catalogue.preset_path(name), ())
    return replace(recipe, preset=recipe.values)


def _from_toml(path: Path, bases: tuple[Path, ...]) -> _Recipe:
    changes = read_settings(path)
    if path.resolve() in bases:
        raise InputError(f"{path} is its own base. Start the chain from a built-in name, such as standard.")
    if len(bases) >= MOST_BASES:
        raise InputError(f"{path} is more than {MOST_BASES} bases deep.")
    if not changes:
        raise InputError(f'{path} has no settings. Start it with: base = "standard"')
    base = changes.pop("base", None)
    try:
        recipe = _Recipe() if base is None else _from_text(str(base), path.parent, (*bases, path.resolve()))
        recipe = _changed(recipe, changes, str(base))
    except InputError as error:
        if str(error).startswith(("In ", str(path))):
            raise
        raise InputError(f"In {path}: {error}") from None
    # A file without a base spells out a whole system, so none of its settings is singled out.
    return replace(recipe, preset=recipe.values) if base is None else recipe


def _changed(recipe: _Recipe, changes: dict[str, object], name: str) -> _Recipe:
    play = str(changes.pop("play")) if "play" in changes else recipe.play
    if changes and recipe.bidder != "point-count":
        raise InputError(f"{name} has no setting {next(iter(changes))!r}; only play can be set.")
    return replace(recipe, values={**recipe.values, **settings.checked(changes)}, play=play)


def _player(name: str) -> Part:
    if name.strip().lower() not in catalogue.PLAYERS:
        raise unknown("card player", name, catalogue.PLAYERS)
    return catalogue.FIXED_PLAYERS[name.strip().lower()]
