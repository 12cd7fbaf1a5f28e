"""Loading a `Strategy` from a name, settings, a file, Python code or a trained folder."""

import functools
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from euchre_sim.engine.choices import Decision
from euchre_sim.errors import InputError, unknown, warn
from euchre_sim.formats.output_files import user_path
from euchre_sim.formats.text_files import plain_key, read_settings
from euchre_sim.players import catalogue, settings
from euchre_sim.players.expert.model import BY_NAME, Model, expert_bidder, expert_player, read_model
from euchre_sim.players.lines.layering import LISTS, layers_of, with_lines
from euchre_sim.players.point_count import PointCount
from euchre_sim.players.strategy import PLAYERS_DECISIONS, PolicySet, Strategy

if TYPE_CHECKING:
    from euchre_sim.players.lines.text import Line

Lines: TypeAlias = tuple["Line", ...]

MAX_BASES = 16

_LEARNED_PLAYERS: dict[str, PolicySet] = {}

StrategyLike: TypeAlias = str | os.PathLike[str] | Strategy | object  # or a user's function, object or module
PlayerLike: TypeAlias = str | os.PathLike[str] | object  # likewise


class _InFileError(InputError):
    """An error that already names the file at fault, which may be a base."""


@dataclass(frozen=True)
class _Recipe:
    """A strategy whose bases and settings are still being gathered."""

    fixed_bidder: PolicySet | None = None  # without this or a trained one, the bidder is a point count
    values: Mapping[str, settings.Value] = field(default_factory=lambda: settings.DEFAULTS)
    chosen: frozenset[str] = frozenset()  # the settings that the user singled out
    play: str | None = None
    user_code: PolicySet | None = None
    trained: Path | None = None  # a learned bidder's folder
    sees_score: bool = True
    root: str = ""
    files: frozenset[Path] = frozenset()
    small_count: Mapping[str, object] = field(default_factory=dict)  # its settings, if the bidder is one
    lists: Mapping[str, Lines] = field(default_factory=dict)  # by their keys in a file


def load_strategy(source: StrategyLike, play: PlayerLike | None = None, default_play: str = "standard") -> Strategy:
    """The strategy that `source` stands for. Its card player is its own, or else `play`, or else `default_play`."""
    if isinstance(source, Strategy):
        return source
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        recipe = _from_text(name, Path(), ())
    else:
        name, code = _users_code(source)
        recipe = replace(_from_name("standard"), user_code=code)
    return with_lines(_built(name, recipe, play, default_play), name=name, **recipe.lists)


def without_base(name: str) -> Strategy:
    """The strategy under lines that have no base. It passes, and otherwise does as `standard` would."""
    from euchre_sim.players.lines.policies import PassUnlessStuck

    standard = catalogue.standard_count()
    policies = standard.policies | {Decision.BID: PassUnlessStuck(standard.bid)}
    bidder = PolicySet({"name": "passing"}, policies, sees_score=True, only_passes=True)
    return Strategy(name, bidder, catalogue.FIXED_PLAYERS["standard"])


def _built(name: str, recipe: _Recipe, play: PlayerLike | None, default_play: str) -> Strategy:
    # A wrong --play is an error even where it is overridden.
    shared_player = load_player(play or recipe.trained or default_play, sees_score=recipe.sees_score)
    player = load_player(recipe.play, sees_score=recipe.sees_score) if recipe.play else shared_player
    bidder, count = recipe.fixed_bidder, None
    if recipe.trained:
        bidder = expert_bidder(read_model(recipe.trained), catalogue.standard_count(), sees_score=recipe.sees_score)
    elif bidder is None:
        bidder = catalogue.point_count_bidder(count := PointCount(recipe.values))
    root = recipe.root if recipe.sees_score else f"{recipe.root}:score=false"
    return Strategy(name, bidder, player, recipe.user_code, count, recipe.chosen, root, recipe.files)


def _users_code(source: object, usual: Decision = Decision.BID) -> tuple[str, PolicySet]:
    from euchre_sim.players.user_code.loading import load_code

    return load_code(source, usual)


def expert_from(model: Model, name: str = "expert") -> Strategy:
    return Strategy(name, expert_bidder(model, catalogue.standard_count()), expert_player(model))


def with_settings(strategy: Strategy, changes: Mapping[str, object], name: str | None = None) -> Strategy:
    """A point-count strategy with some settings changed."""
    if strategy.point_count is None:
        raise InputError(f"{strategy.name} has no point-count settings. Try one of: {', '.join(catalogue.PRESETS)}.")
    changed = settings.checked(changes)
    point_count = PointCount({**strategy.point_count.settings, **changed})
    spelled_out = ",".join(f"{key}={value}" for key, value in changes.items())
    layers = layers_of(strategy)
    base = replace(
        layers.base,
        name=name or f"{strategy.name}{',' if '=' in strategy.name else ':'}{spelled_out}",
        bidder=catalogue.point_count_bidder(point_count),
        point_count=point_count,
        chosen_settings=strategy.chosen_settings | changed.keys(),
    )
    return with_lines(*layers._replace(base=base))


def _from_text(text: str, folder: Path, bases: tuple[Path, ...]) -> _Recipe:
    """The recipe for a name or a path. A relative path starts at `folder`, and `bases` are the files that led here."""
    head, changes = _split(text.strip(), folder)
    name = head.lower().replace("_", "-")
    path = folder / user_path(head)
    if name in catalogue.BIDDERS:
        recipe = _from_name(name)
    elif _is_python(head):
        recipe = replace(_from_name("standard"), user_code=_users_code(path)[1], root=str(path))
    elif path.suffix.lower() in (".toml", ".txt") or os.path.isfile(path):  # noqa: PTH113 - Path's raises on long names
        recipe = _from_file(path, bases)
        recipe = replace(recipe, files=recipe.files | {path.resolve()})
    elif head and os.path.isdir(path):  # noqa: PTH112
        recipe = _Recipe(trained=path, root=str(path))
    elif name in catalogue.PLAYERS:
        raise InputError(f"{name} plays cards, but does not bid. Use --play {name}, or standard:play={name}.")
    else:
        raise unknown("strategy", head, catalogue.BIDDERS)
    return _changed(recipe, changes, head)


def _split(text: str, folder: Path) -> tuple[str, dict[str, object]]:
    """The head and the settings of text such as `standard:order=22`. A path may hold colons of its own."""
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
    if not catalogue.preset_path(name).exists():
        return _Recipe(catalogue.FIXED_BIDDERS.get(name), trained=BY_NAME.get(name), root=name)
    recipe = _from_file(catalogue.preset_path(name), ())
    lists = {key: _without_warnings(each) for key, each in recipe.lists.items()}
    return replace(recipe, chosen=frozenset(), lists=lists)


def _from_file(path: Path, bases: tuple[Path, ...]) -> _Recipe:
    if path.suffix.lower() == ".txt":
        from euchre_sim.players.lines.text import read_strategy_text

        changes = read_strategy_text(path)
    else:
        changes = read_settings(path)
    if path.resolve() in bases:
        raise InputError(f"{path} is its own base. Start the chain from a built-in name, such as standard.")
    if len(bases) >= MAX_BASES:
        raise InputError(f"{path} is more than {MAX_BASES} bases deep.")
    if not changes:
        raise InputError(f'{path} has no settings. Start it with: base = "standard"')
    base = changes.pop("base", None)
    if _is_python(play := str(changes.get("play", ""))):
        changes["play"] = str(path.parent / user_path(play))
    only_lines = "bids" in changes and changes.keys() <= {*LISTS, "play"}
    try:
        if base is None:
            recipe = _Recipe(without_base(path.name).bidder) if only_lines else _Recipe()
        elif isinstance(base, str) and base.strip():
            recipe = _from_text(base, path.parent, (*bases, path.resolve()))
        else:
            raise InputError(f'base is {base!r}. Name a strategy, as in base = "standard", or leave the line out.')
        recipe = _changed(recipe, changes, str(base))
    except InputError as error:
        if isinstance(error, _InFileError):
            raise
        raise _InFileError(f"In {path}: {error}") from None
    if base is not None:
        return recipe
    has_bids = recipe.lists.get("bids") or recipe.small_count
    if not (bases or has_bids) and (lack := settings.why_incomplete(recipe.values)):
        warn(f'{path} has no base, and {lack}. To change a built-in strategy, start it with: base = "standard"')
    return replace(recipe, chosen=frozenset())  # it spells out a whole system, so no setting is singled out


def _changed(recipe: _Recipe, changes: dict[str, object], name: str) -> _Recipe:
    if (base := changes.get("base")) is not None:
        hint = f" For its bidding under this card play, use {base}:play={name}." if _is_python(name) else ""
        raise InputError(f'base is no setting. Only a TOML file has one, as in base = "{base}".{hint}')
    is_blank = recipe == _Recipe()
    if isinstance(changes.get("play"), list):
        raise InputError('play names a card player, as in play = "sharp". For a list of lines, write plays.')
    play = str(changes.pop("play")) if "play" in changes else recipe.play
    for key in [key for key in LISTS if key in changes]:
        from euchre_sim.players.lines.text import parse_lines

        # To overrule a base's line is no mistake, so those get no warning of being idle.
        new, old = parse_lines(LISTS[key], changes.pop(key)), recipe.lists.get(key, ())
        lines = new + _without_warnings(old) if new else old
        recipe = replace(recipe, lists={**recipe.lists, key: lines})
    if recipe.trained and "score" in changes:
        recipe = replace(recipe, sees_score=settings.switch("score", changes.pop("score")), chosen=frozenset(["score"]))
    if recipe.small_count or (is_blank and any(key.startswith(("count.", "thresholds.")) for key in changes)):
        from euchre_sim.players.small_count import SmallCount

        count = {**recipe.small_count, **changes}
        return replace(recipe, fixed_bidder=SmallCount.from_settings(count).bidder, small_count=count, play=play)
    if changes and (recipe.fixed_bidder or recipe.trained):
        valid = ", ".join(LISTS) + (", play and score" if recipe.trained else " and play")
        raise InputError(f"{name} has no setting {next(iter(changes))!r}; only {valid} can be set.")
    changed = settings.checked(changes)
    return replace(recipe, values={**recipe.values, **changed}, chosen=recipe.chosen | changed.keys(), play=play)


def _without_warnings(lines: Lines) -> Lines:
    return tuple(replace(line, is_users=False) for line in lines)


def _is_python(path: str) -> bool:
    return path.strip().lower().endswith(".py")


def load_player(source: PlayerLike, *, sees_score: bool = True) -> PolicySet:
    """The card player that a name, a trained folder or a user's Python stands for."""
    if not isinstance(source, str | os.PathLike) or _is_python(os.fspath(source)):
        return _users_player(source)
    typed = os.fspath(source)
    name = typed.strip().lower()
    if name in catalogue.FIXED_PLAYERS:
        return catalogue.FIXED_PLAYERS[name]
    if name in catalogue.PLAYERS and catalogue.preset_path(name).exists():
        return _preset_player(name)
    folder = BY_NAME.get(name) or user_path(typed)
    if not (name and os.path.isdir(folder)):  # noqa: PTH112
        if folder.suffix.lower() in (".toml", ".txt"):
            raise InputError(f"{typed} is a whole strategy, and no card player. Give it as --strategy.")
        raise unknown("card player", typed, catalogue.PLAYERS)
    player = expert_player(read_model(folder), sees_score=sees_score)
    # Seats with the very same policy are asked in one batch.
    return _LEARNED_PLAYERS.setdefault(repr(player.definition), player)


def _users_player(source: PlayerLike) -> PolicySet:
    """The discard and the play of a user's code. Whichever it leaves out is `standard`'s."""
    file = user_path(os.fspath(source).strip()) if isinstance(source, str | os.PathLike) else None
    name, code = _users_code(file or source, Decision.PLAY)
    own = {decision: policy for decision, policy in code.policies.items() if decision in PLAYERS_DECISIONS}
    if not own:
        raise InputError(f"{name} plays no cards. Define play(view) or discard(view), or give it as --strategy.")
    policies = {**catalogue.FIXED_PLAYERS["standard"].policies, **own}
    return replace(code, definition={"name": name, "code": dict(code.definition)}, policies=policies)


@functools.cache
def _preset_player(name: str) -> PolicySet:
    """A built-in card player that is a file of lines. They are part of it, so `layers_of` leaves them on."""
    player = load_strategy(catalogue.preset_path(name)).player
    return PolicySet({"name": name, "lines": dict(player.definition)}, player.policies, player.sees_score)


def lined_player_file(source: StrategyLike) -> Path | None:
    """The file of a built-in card player that is made of lines, if that is what `source` names."""
    name = source.strip().lower().replace("_", "-") if isinstance(source, str) else ""
    is_lined = name in catalogue.PLAYERS and name not in catalogue.BIDDERS and catalogue.preset_path(name).exists()
    return catalogue.preset_path(name) if is_lined else None


def built_in_name(strategy: Strategy) -> str | None:
    """The name of the built-in bidder that makes the strategy's bids, if one does."""
    bidder = strategy.decider(Decision.BID).definition
    return next((name for name in catalogue.BIDDERS if load_strategy(name).bidder.definition == bidder), None)
