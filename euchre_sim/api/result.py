"""What every command returns."""

import dataclasses
import io
import json
import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from euchre_sim.display.document import Block
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.output_files import PathLike, output_path
from euchre_sim.stats.estimates import Estimate

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure
    from rich.console import Console, ConsoleOptions, RenderableType

Records: TypeAlias = Sequence[Mapping[str, Any]]

PLOT_SUFFIXES = (".png", ".svg", ".pdf")


class Result(ABC):
    """An answer. Print it, read its JSON keys as `result.key` or `result["key"]`, or ask for a table or a plot."""

    folder: Path | None = None  # where it is saved

    @abstractmethod
    def _data(self) -> Mapping[str, Any]:
        """What `--json` prints, with estimates and other dataclasses left as they are."""

    @abstractmethod
    def _blocks(self) -> Sequence[Block]:
        """What people read."""

    def _tables(self) -> Mapping[str, Records]:
        """Rows for analysts, the main table first."""
        return {}

    def _figure(self) -> "Figure | None":
        return None

    def to_dict(self) -> dict[str, Any]:
        """Exactly what `--json` prints."""
        return dict(json.loads(json.dumps(self._data(), default=_plain, allow_nan=False)))

    def table(self, name: str | None = None) -> "pl.DataFrame":
        """The main table, or the one named. An estimate `x` becomes the columns `x`, `x_low` and `x_high`."""
        tables = self._tables()
        if not tables:
            raise InputError("This result has no table.")
        if name is not None and name not in tables:
            raise unknown("table", name, tables)
        return frame_of(tables[name or next(iter(tables))])

    def plot(self, file: PathLike | None = None) -> "Figure":
        """The result as a matplotlib figure, also saved if a .png, .svg or .pdf file is named."""
        from euchre_sim.display.plots.files import save_plot

        path = None if file is None else output_path(file, PLOT_SUFFIXES)
        figure = self._figure()
        if figure is None:
            raise InputError("This result has no plot.")
        if path:
            save_plot(figure, path)
        return figure

    def __getitem__(self, key: str) -> Any:
        return self._data()[key]

    if not TYPE_CHECKING:

        def __getattr__(self, key):
            if key.startswith("_") or hasattr(type(self), key) or key not in self._data():
                return object.__getattribute__(self, key)
            return self[key]

    def __repr__(self) -> str:
        from euchre_sim.display.console import print_blocks

        text = io.StringIO()
        print_blocks(self._blocks(), text)
        return text.getvalue().rstrip()

    def __rich_console__(self, console: "Console", options: "ConsoleOptions") -> Iterator["RenderableType"]:
        from euchre_sim.display.console import renderables

        return renderables(self._blocks(), options.encoding)

    def _repr_html_(self) -> str:
        from euchre_sim.display.html.page import fragment

        return fragment(self._blocks())


def frame_of(records: Records) -> "pl.DataFrame":
    import polars as pl

    return pl.DataFrame([dict(_cells(row)) for row in records], infer_schema_length=None)


def _plain(item: object) -> object:
    if dataclasses.is_dataclass(item):
        return {field.name: getattr(item, field.name) for field in dataclasses.fields(item)}
    if isinstance(item, np.generic | np.ndarray):
        return item.tolist()
    if isinstance(item, Mapping):
        return dict(item)
    if isinstance(item, Path):
        return os.fspath(item)
    raise TypeError(f"{type(item).__name__} has no JSON form")


def _cells(row: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, cell in row.items():
        if isinstance(cell, Estimate):
            yield from ((name, cell.value), (f"{name}_low", cell.low), (f"{name}_high", cell.high))
        else:
            yield name, cell
