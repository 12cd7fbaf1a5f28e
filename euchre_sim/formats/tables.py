"""Tables as CSV that a spreadsheet opens safely, or as Parquet."""

import itertools
from collections.abc import Callable, Iterable
from pathlib import Path

import polars as pl

from euchre_sim.errors import warn
from euchre_sim.formats.output_files import output_file

SPREADSHEET_ROWS = 1_048_575  # under the header

# A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. Plain numbers are safe.
_FORMULA = r"^(\s*[=+\-@]|[\t\r])"
_NUMBER = r"^[+-]?\d+(\.\d+)?$"


def write_table(
    frames: pl.DataFrame | Iterable[pl.DataFrame],
    path: Path,
    is_export: Callable[[list[str]], bool] = lambda _: False,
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
            safe = frame.with_columns(
                _as_text(cells.name)
                for cells in frame
                if cells.dtype == pl.String and cells.str.contains(_FORMULA).any()
            )
            # Without a byte-order mark, Excel reads UTF-8 as a local code page.
            marked = index == 0 and not safe.write_csv().isascii()
            safe.write_csv(file, include_header=index == 0, include_bom=marked)
            rows += len(frame)
    return rows


def _as_text(name: str) -> pl.Expr:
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
