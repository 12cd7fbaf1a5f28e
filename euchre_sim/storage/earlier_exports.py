"""An export replaces an earlier export. Any other file of that name is somebody's work, and is kept."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from euchre_sim.engine.rules import HOUSE_RULES, Rules
from euchre_sim.errors import EuchreError, warn
from euchre_sim.formats.recorded.files import MAX_BYTES
from euchre_sim.formats.text_files import read_text
from euchre_sim.players.facts import FACTS
from euchre_sim.storage import unpacking

_COMPASS = r'"North\b.*\s*"East\b.*\s*"South\b.*\s*"West\b.*'
# How each kind of game begins when it comes from a simulation, and what shows that somebody has added to it.
_GAMES = {
    ".egn": (
        rf'{{\n  "fileType".*\n.*\n.*\n *"title": ".* against .*\s*"players": \[\s*{_COMPASS}',
        "(?i)annotation|alternative",
    ),
    ".txt": (".*\n# Simulated by euchre-sim", "#(?! Simulated)"),
}
_HEADERS: dict[str, Callable[[Path], Sequence[str]]] = {
    ".csv": lambda path: pl.scan_csv(path, glob=False, infer_schema=False).collect_schema().names(),
    ".parquet": lambda path: list(pl.read_parquet_schema(path)),
}


@contextmanager
def keeping_other_work(path: Path, columns: Sequence[str] = ()) -> Iterator[None]:
    """For writing `path`. `columns` are those of the table to be written, unless it is of hands or cards."""
    if not path.is_file() or not path.stat().st_size or _is_export(path, columns):
        yield
        return
    names = (path.with_stem(f"{path.stem}-kept{f'-{number}' * (number > 1)}") for number in itertools.count(1))
    kept = path.rename(next(name for name in names if not name.exists()))
    try:
        yield
    except BaseException:
        if not path.exists():
            kept.rename(path)
        raise
    message = f"{path} was already there, and did not look like an earlier export. It is kept as {kept}."
    warn(message)


def _is_export(path: Path, columns: Sequence[str]) -> bool:
    suffix = path.suffix.lower()
    try:
        if suffix in _GAMES:
            text, (opening, addition) = read_text(path, MAX_BYTES), _GAMES[suffix]
            return bool(re.match(opening, text)) and not re.search(addition, text)
        header = _HEADERS[suffix](path)
    except (EuchreError, OSError, pl.exceptions.PolarsError):
        return False
    known = {*unpacking.column_names(Rules(**dict.fromkeys(HOUSE_RULES, True))), *FACTS}  # type: ignore[arg-type]
    return header == list(columns) or (header[:3] == ["hand", "deal", "dealer_team"] and known.issuperset(header))
