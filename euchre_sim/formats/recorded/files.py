"""From the files and folders that a user names to their games, with one name for each person."""

import itertools
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from euchre_sim.errors import InputError
from euchre_sim.formats.egn.reading import BINARY_SIGNATURE, egn_games, parse_binary, parse_json
from euchre_sim.formats.egn.schema import MAX_BYTES
from euchre_sim.formats.output_files import PathLike, user_path
from euchre_sim.formats.plain_text import one_line
from euchre_sim.formats.recorded.game import EVERYONE, RecordedGame, name_key
from euchre_sim.formats.recorded.paper import paper_game
from euchre_sim.formats.records import Record
from euchre_sim.formats.text_files import read_bytes, read_text

_JSON, _BINARY = (".egn", ".emn"), (".egnb", ".emnb")
_IN_FOLDERS = (*_JSON, *_BINARY, ".txt")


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
    is_binary = BINARY_SIGNATURE.match(data) or (suffix in _BINARY and b"{" not in data[:16])
    text = "" if is_binary else read_text(path, MAX_BYTES)
    if not is_binary and not text.strip():
        raise InputError(f"{path} is empty.")
    try:
        if is_binary:
            return egn_games(parse_binary(data), str(path))
        if suffix in _JSON or (text.lstrip().startswith("{") and not text.startswith("{\\rtf")):
            return egn_games(parse_json(text), str(path))
        return [paper_game(text)]
    except InputError as error:
        slips = (one_line(slip).removesuffix(".") for slip in str(error).split("\n"))
        raise InputError("\n".join(f"In {path}: {slip}.".replace("?.", "?") for slip in slips)) from None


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


@dataclass(eq=False)
class _Person:
    """Somebody who plays in one game or more, under any of these names and ids."""

    names: set[str] = field(default_factory=set)
    ids: dict[str, str] = field(default_factory=dict)
    games: set[int] = field(default_factory=set)


def with_one_name_each(games: Sequence[RecordedGame]) -> list[RecordedGame]:
    """The games with each person under the name first seen. A namesake gets a number, as in `Ann (2)`."""
    seats = list(itertools.product(range(len(games)), EVERYONE))
    people: list[_Person] = []
    seated = {}
    for number, player in sorted(seats, key=lambda seat: -len(games[seat[0]].ids[seat[1]])):  # best known first
        name, ids = name_key(games[number].players[player]), games[number].ids[player]
        if (person := _recognised([each for each in people if number not in each.games], name, ids)) is None:
            people.append(person := _Person())
        person.names.add(name)
        person.ids |= ids
        person.games.add(number)
        seated[number, player] = person
    labels: dict[_Person, str] = {}
    taken = set()
    for number, player in seats:
        if seated[number, player] not in labels:
            name = games[number].players[player]
            numbered = (f"{name} ({count})" if count > 1 else name for count in itertools.count(1))
            labels[seated[number, player]] = label = next(each for each in numbered if name_key(each) not in taken)
            taken.add(name_key(label))
    return [
        replace(game, players=tuple(labels[seated[number, player]] for player in EVERYONE))
        for number, game in enumerate(games)
    ]


def _recognised(people: Sequence[_Person], name: str, ids: Mapping[str, str]) -> _Person | None:
    """The person with that id, or else that name, unless a source gives them other ids or knows several so named."""
    same_id = [each for each in people if each.ids.items() & ids.items()]
    namesakes = [each for each in people if name in each.names and not each.ids.keys() & ids.keys()]
    if len(namesakes) > 1:
        namesakes = [each for each in namesakes if not each.ids]
    return next(iter(same_id + namesakes), None)
