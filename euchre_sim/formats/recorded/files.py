"""From the files and folders that a user names to their games."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from euchre_sim.errors import InputError
from euchre_sim.formats.egn import binary
from euchre_sim.formats.egn.reading import egn_games, parse_json
from euchre_sim.formats.egn.writing import egn_text
from euchre_sim.formats.output_files import PathLike, output_file, user_path
from euchre_sim.formats.plain_text import one_line
from euchre_sim.formats.recorded.game import RecordedGame
from euchre_sim.formats.recorded.paper_reading import paper_game
from euchre_sim.formats.recorded.paper_writing import paper_text
from euchre_sim.formats.recorded.players import with_one_name_each
from euchre_sim.formats.records import Record
from euchre_sim.formats.text_files import read_bytes, read_text

MAX_BYTES = 4 << 20

_JSON, _BINARY = (".egn", ".emn"), (".egnb", ".emnb")
_IN_FOLDERS = (*_JSON, *_BINARY, ".txt")
_COMPASS = r'"North\b.*\s*"East\b.*\s*"South\b.*\s*"West\b.*'
# How each kind of game begins when it comes from a simulation, and what shows that somebody has added to it.
_SIMULATED = {
    ".egn": (
        rf'{{\n  "fileType".*\n.*\n.*\n *"title": ".* against .*\s*"players": \[\s*{_COMPASS}',
        "(?i)annotation|alternative",
    ),
    ".txt": (".*\n# Simulated by euchre-sim", "#(?! Simulated)"),
}


class Skipped(Record):
    file: str
    reason: str


def gather_games(named: Iterable[PathLike | Iterable[PathLike]]) -> tuple[list[RecordedGame], list[Skipped]]:
    """Each game once. A file that cannot be read is skipped, unless no other can be."""
    paths: dict[str, Path] = {}
    for path in _paths(named):
        paths.setdefault(os.path.normcase(os.path.realpath(path)), path)
    games, skipped = [], []
    seen: dict[RecordedGame, Path] = {}
    for path in paths.values():
        try:
            found = read_games(path)
        except InputError as error:
            skipped.append(Skipped(file=str(path), reason=str(error)))
            continue
        for number, game in enumerate(found, 1):
            if game.deals and (first := seen.setdefault(game, path)) != path:
                which = f"Game {number} of {path}" if len(found) > 1 else path
                skipped.append(Skipped(file=str(path), reason=f"{which} repeats a game of {first}."))
            else:
                games.append(replace(game, file=str(path), title=game.title or one_line(path.stem)))
    if not games:
        nothing = "There is no game to review. Name an .egn or .txt file, or a folder that holds some."
        raise InputError("\n".join(each.reason for each in skipped) or nothing)
    return with_one_name_each(games), skipped


def read_games(path: Path) -> list[RecordedGame]:
    """The one game of a file, or those of a match."""
    data, suffix = read_bytes(path, MAX_BYTES), path.suffix.lower()
    is_binary = binary.SIGNATURE.match(data) or (suffix in _BINARY and b"{" not in data[:16])
    text = "" if is_binary else read_text(path, MAX_BYTES)
    if not is_binary and not text.strip():
        raise InputError(f"{path} is empty.")
    try:
        if is_binary:
            return egn_games(binary.decode(data), str(path))
        if suffix in _JSON or (text.lstrip().startswith("{") and not text.startswith("{\\rtf")):
            return egn_games(parse_json(text), str(path))
        return [paper_game(text)]
    except InputError as error:
        slips = (
            f"In {path}: {one_line(slip).removesuffix('.')}.".replace("?.", "?") for slip in str(error).split("\n")
        )
        raise InputError("\n".join(slips)) from None


def is_simulated(path: Path) -> bool:
    """Whether the file is a game as `export` wrote it, to which nobody has added."""
    opening, addition = _SIMULATED[path.suffix.lower()]
    try:
        text = read_text(path, MAX_BYTES)
    except InputError:
        return False
    return bool(re.match(opening, text)) and not re.search(addition, text)


def write_game(game: RecordedGame, path: Path, is_ours: Callable[[Path], bool] = is_simulated) -> None:
    with output_file(path, is_ours) as draft:
        draft.write_bytes((paper_text(game) if path.suffix.lower() == ".txt" else egn_text(game)).encode())


def _paths(named: Iterable[PathLike | Iterable[PathLike]]) -> Iterator[Path]:
    """A folder stands for its games, and so does a pattern, since not every shell expands one."""
    for typed in named:
        if not isinstance(typed, str | os.PathLike):
            yield from _paths(typed)
        elif os.path.isdir(path := user_path(typed)):  # noqa: PTH112 - Path's raises on an overlong name
            for folder, subfolders, files in os.walk(path):
                subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
                yield from _paths(Path(folder, name) for name in sorted(files) if name.lower().endswith(_IN_FOLDERS))
        elif os.path.lexists(path):
            if not path.name.startswith("._"):  # macOS keeps a file's attributes there
                yield path
        elif "*" in path.name and "**" not in path.name and (fitting := sorted(path.parent.glob(path.name))):
            yield from _paths(fitting)
        else:
            raise InputError(f"There is no file {path}.")
