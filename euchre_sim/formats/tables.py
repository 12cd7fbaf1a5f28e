"""Tables: read as a user brings them, and written as Parquet or as CSV that a spreadsheet opens safely."""

import csv
import itertools
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import polars as pl

from euchre_sim.errors import InputError, warn
from euchre_sim.formats.output_files import PathLike, output_file, user_path
from euchre_sim.formats.text_files import read_text

if TYPE_CHECKING:
    import pandas as pd

TableLike: TypeAlias = "PathLike | pl.DataFrame | pl.LazyFrame | pd.DataFrame"

ROW = "_row"  # the column that numbers the rows under the header, from 1

_MAX_DECODED_BYTES = 1 << 23  # a larger file is streamed, and so must be UTF-8
_MAX_TITLE_LINES = 30
_ROWS_AT_ONCE = 1 << 17

SPREADSHEET_ROWS = 1_048_575  # under the header

# A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. Plain numbers are safe.
_FORMULA = r"^(\s*[=+\-@]|[\t\r])"
_NUMBER = r"^[+-]?\d+(\.\d+)?$"


def name_of(source: TableLike) -> str:
    return str(source) if isinstance(source, str | os.PathLike) else "the table"


def read_table(source: TableLike, known: Collection[str]) -> Iterator[pl.DataFrame]:
    """The rows that are not blank, some at a time, with `ROW` added.

    The `known` columns are found in any letter case or spacing, and come as trimmed text, or null where empty.
    """
    try:
        table = _scan(source, known)
        columns = table.collect_schema()
        found = {name: wanted for name in columns for wanted in known if _squeezed(name) == _squeezed(wanted)}
        if not found:
            raise InputError(f"{name_of(source)} has none of the columns {', '.join(known)}. Name them in a header.")
        if len(set(found.values())) < len(found):
            raise InputError(f"{name_of(source)} has two columns of one name among {', '.join(found)}. Keep one.")
        texts = (_as_text(pl.col(name), columns[name]) for name in found)
        table = table.with_columns(texts).rename(found).with_row_index(ROW, 1)
        filled = table.filter(pl.any_horizontal(pl.col(found.values()).is_not_null()))
        yield from filled.collect_batches(chunk_size=_ROWS_AT_ONCE)
    except pl.exceptions.PolarsError as error:
        raise InputError(f"Cannot read {name_of(source)} as a table: {str(error).splitlines()[0]}") from None


def _scan(source: TableLike, known: Collection[str]) -> pl.LazyFrame:
    if isinstance(source, pl.DataFrame | pl.LazyFrame):
        return source.lazy()
    if not isinstance(source, str | os.PathLike):
        return pl.from_pandas(source).lazy()
    path = user_path(source)
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise InputError(f"{path} is a workbook. Save its sheet as CSV.")
    if path.suffix.lower() == ".parquet" and path.is_file():
        return pl.scan_parquet(path, glob=False)
    content: Path | bytes = path
    if path.is_file() and path.stat().st_size > _MAX_DECODED_BYTES:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            top = file.read(1 << 16)
    else:
        top = read_text(path, _MAX_DECODED_BYTES)
        content = top.encode()
    titles, separator = _header(top.split("\n", _MAX_TITLE_LINES)[:_MAX_TITLE_LINES], known)
    return pl.scan_csv(
        content, separator=separator, skip_lines=titles, infer_schema=False, glob=False, encoding="utf8-lossy"
    )


def _header(lines: list[str], known: Collection[str]) -> tuple[int, str]:
    """How many lines stand above the header, and the separator: those that reveal the most known columns."""
    wanted = set(map(_squeezed, known))

    def matches(guess: tuple[int, str]) -> int:
        cells = next(csv.reader([lines[guess[0]][:10_000]], delimiter=guess[1]), [])
        return len(wanted.intersection(map(_squeezed, cells)))

    return max(((number, separator) for number in range(len(lines)) for separator in ",;\t|"), key=matches)


def _squeezed(name: str) -> str:
    """`Seat 1` as `seat1`. Polars marks a repeated name, and that mark goes too."""
    return re.sub(r"_duplicated_\d+$|[\W_]", "", name.lower())


def _as_text(column: pl.Expr, kind: pl.DataType) -> pl.Expr:
    text = column.cast(pl.List(pl.String)).list.join(" ") if kind.is_nested() else column.cast(pl.String)
    trimmed = text.str.strip_chars().str.replace(r"^(\d+)[.,]0+$", "$1")  # a spreadsheet's or pandas' 4.0
    return pl.when(trimmed != "").then(trimmed)


def write_table(
    frames: pl.DataFrame | Iterable[pl.DataFrame], path: Path, is_export: Callable[[list[str]], bool] = lambda _: False
) -> int:
    """Writes a frame, or a stream of like frames, as the suffix says. Returns the number of rows.

    A file there counts as our own if it has the same columns, or if `is_export` says so of its columns.
    """
    stream = [frames] if isinstance(frames, pl.DataFrame) else frames
    is_csv = path.suffix.lower() == ".csv"

    def is_ours(earlier: Path) -> bool:
        columns = _columns(earlier, is_csv)
        return columns == _columns(draft, is_csv) or is_export(columns)

    with output_file(path, is_ours) as draft:
        rows = _write_csv(stream, draft) if is_csv else _write_parquet(stream, draft)
    if is_csv and rows > SPREADSHEET_ROWS:
        warn(
            f"{path} has {rows:,} rows, and a spreadsheet holds only {SPREADSHEET_ROWS:,}. "
            "Export fewer with --hands, or use .parquet."
        )
    return rows


def _columns(path: Path, is_csv: bool) -> list[str]:
    try:
        table = pl.scan_csv(path, glob=False, infer_schema=False) if is_csv else pl.scan_parquet(path, glob=False)
        return table.collect_schema().names()
    except (OSError, pl.exceptions.PolarsError):
        return []


def _write_csv(frames: Iterable[pl.DataFrame], path: Path) -> int:
    rows = 0
    with path.open("wb") as file:
        for index, frame in enumerate(frames):
            risky = [each.name for each in frame if each.dtype == pl.String and each.str.contains(_FORMULA).any()]
            safe = frame.with_columns(map(_never_a_formula, risky))
            # Without a byte-order mark, Excel reads UTF-8 as a local code page.
            marked = index == 0 and not safe.write_csv().isascii()
            safe.write_csv(file, include_header=index == 0, include_bom=marked)
            rows += len(frame)
    return rows


def _never_a_formula(name: str) -> pl.Expr:
    cell = pl.col(name)
    risky = cell.str.contains(_FORMULA) & ~cell.str.contains(_NUMBER)
    return pl.when(risky).then("'" + cell).otherwise(cell).alias(name)


def _write_parquet(frames: Iterable[pl.DataFrame], path: Path) -> int:
    import pyarrow.parquet as pq

    tables = (frame.to_arrow() for frame in frames)
    first, rows = next(tables), 0
    with pq.ParquetWriter(path, first.schema, compression="zstd") as writer:
        for table in itertools.chain([first], tables):
            writer.write_table(table)
            rows += len(table)
    return rows
