"""The strategy file that `leaks`, `tune` and `effect` write with `--to`."""

import os
import shlex
from pathlib import Path

from euchre_sim.api.options import SavedWork
from euchre_sim.engine.rules import Rules, hyphenated
from euchre_sim.errors import InputError
from euchre_sim.formats.output_files import PathLike, is_replaceable, output_path, write_output
from euchre_sim.formats.plain_text import without_controls
from euchre_sim.players import catalogue
from euchre_sim.players.lines.layering import layers_of
from euchre_sim.players.lines.text import lines_as_toml
from euchre_sim.players.loading import PlayerLike, load_strategy
from euchre_sim.players.settings import as_toml
from euchre_sim.players.small_count import small_count_of
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.match import Match


def strategy_file(to: PathLike | None, start: Strategy, options: SavedWork) -> Path | None:
    """The path of `--to`. It is refused if `start` was read from it, or if a user has written there."""
    if to is None:
        return None
    file = output_path(to, [".toml"])
    if file.exists() and any(map(file.samefile, start.files)):
        raise InputError(
            f"{start.name} is read from {file}, so the new strategy cannot replace it. Choose another --to."
        )
    if not options.get("overwrite") and not is_replaceable(file):
        raise InputError(f"{file} was written or edited by hand. Choose another --to, or add --overwrite.")
    return file


def command_line(command: str, match: Match, **options: object) -> str:
    """The shell command that writes the same strategy file again."""
    usual = {**vars(Rules()), "seed": 0}
    words = ["--strategy", match.a.name, "--against", match.b.name]
    partner = match.partner and match.partner.name
    for name, value in {**options, "partner": partner, "seed": match.seed, **vars(match.rules)}.items():
        if value != usual.get(name):
            words += [f"--{hyphenated(name)}", *([] if value is True else [str(getattr(value, "__name__", value))])]
    return shlex.join(["euchre-sim", *shlex.split(command), *words])


def write_strategy(
    file: Path, strategy: Strategy, heading: str, play: PlayerLike | None, *, start: Strategy | None = None
) -> None:
    """Writes a strategy as TOML. If it only gives `start` lists that it lacked, the file names that as its base."""
    heading, lists = without_controls(heading), layers_of(strategy).lists
    if start is None or not (old := layers_of(start).lists).items() <= lists.items():
        return write_output(file, _spelled_out(strategy, heading, play, file.parent))
    new = {moment: lines for moment, lines in lists.items() if moment not in old}
    return write_output(file, lines_as_toml(new, _seen_from(file.parent, start.name), heading=heading))


def _seen_from(folder: Path, typed: str) -> str:
    """A strategy or card player as typed here, with any relative path rewritten for a file in that folder."""
    head = typed if Path(typed).exists() else typed.rpartition(":")[0]
    if not head or not Path(head).exists() or Path(head).is_absolute():
        return typed
    return Path(os.path.relpath(head, folder)).as_posix() + typed.removeprefix(head)


def _spelled_out(strategy: Strategy, heading: str, play: PlayerLike | None, folder: Path) -> str:
    """Every line, and what lies under them. The card player is named unless `--play` gives it anyway."""
    layers, small_count = layers_of(strategy), small_count_of(strategy)
    player = layers.base.player.definition["name"]
    own_player = player if player != load_strategy(strategy.root or "never", play).player.definition["name"] else None
    if own_player and layers.base.player.is_users:
        own_player = _seen_from(folder, own_player)
    counted = strategy.point_count.settings if strategy.point_count and not strategy.root else None
    if counted and not layers.lists:
        return as_toml(counted, heading, own_player)
    presets = (name for name in catalogue.PRESETS if load_strategy(name).bidder.definition.get("settings") == counted)
    base = next(presets, None) if counted else strategy.root or None
    text = lines_as_toml(layers.lists, base and _seen_from(folder, base), own_player, heading)
    if small_count:
        return text.replace("bids = [\n]\n", "") + small_count.as_toml()
    return text + as_toml(counted, "") if counted and not base else text
