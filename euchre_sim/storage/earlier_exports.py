"""An export replaces an earlier export. Any other file of that name is somebody's work, and is kept."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from euchre_sim.engine.rules import HOUSE_RULES, Rules
from euchre_sim.errors import EuchreError, warn
from euchre_sim.formats.output_files import unused_path
from euchre_sim.formats.recorded.files import MAX_BYTES
from euchre_sim.formats.tables import write_table
from euchre_sim.formats.text_files import read_text
from euchre_sim.players.facts import HAND_FACTS
from euchre_sim.storage import unpacking

_EVERY_RULE = Rules(**dict.fromkeys(HOUSE_RULES, True))  # type: ignore[arg-type]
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


def export_table(table: pl.DataFrame, path: Path) -> int:
    """Returns the number of rows."""
    with keeping_other_work(path, table.columns):
        return write_table(table, path)


@contextmanager
def keeping_other_work(path: Path, columns: Sequence[str] = ()) -> Iterator[None]:
    """For writing `path`. `columns` are those of the table to be written, unless it is of hands or cards."""
    if not path.is_file() or not path.stat().st_size or _is_export(path, columns):
        yield
        return
    kept = path.rename(unused_path(path.with_stem(f"{path.stem}-kept")))
    try:
        yield
    except BaseException:
        if not path.exists():
            kept.rename(path)
        raise
    warn(f"{path} was already there, and did not look like an earlier export. It is kept as {kept}.")


def _is_export(path: Path, columns: Sequence[str]) -> bool:
    suffix = path.suffix.lower()
    try:
        if suffix in _GAMES:
            text, (opening, addition) = read_text(path, MAX_BYTES), _GAMES[suffix]
            return bool(re.match(opening, text)) and not re.search(addition, text)
        header = _HEADERS[suffix](path)
    except (EuchreError, OSError, pl.exceptions.PolarsError):
        return False
    known = {*unpacking.hand_columns(_EVERY_RULE, in_games=True), *unpacking.CARD_COLUMNS, *HAND_FACTS, "open_tricks"}
    return header == list(columns) or (header[:3] == ["hand", "deal", "dealer_team"] and known.issuperset(header))
