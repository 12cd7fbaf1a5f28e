"""What every command returns."""

import importlib
import io
import json
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias

import msgspec

from euchre_sim.display.document import Block
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.output_files import PathLike, output_path, write_output
from euchre_sim.formats.records import Record, plain
from euchre_sim.stats.estimates import Estimate
from euchre_sim.storage.folders import Folder

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from rich.console import Console, ConsoleOptions, RenderableType

Records: TypeAlias = Sequence[Mapping[str, Any]]


class Result(Record, dict=True):
    """An answer. Print it, read its JSON keys as `result.key` or `result["key"]`, or ask for a table or a plot."""

    # Its picture is `NAME_figure`, and any `NAME_panel`, in `display/plots/NAME.py`, which loads only to draw.
    _plot_name: ClassVar[str | None] = None
    _table_keys: ClassVar[Sequence[str]] = ()  # those of its keys that hold rows, the main table first

    @abstractmethod
    def _blocks(self, /) -> Sequence[Block]:
        """The text and tables that it prints."""

    def _tables(self) -> Mapping[str, Records]:
        """Rows for analysts, the main table first."""
        return {key: getattr(self, key) for key in self._table_keys}

    def _figure(self) -> "Figure | None":
        draw = self._plotter("figure")
        return draw(self) if draw else None

    def _panel(self, axes: "Axes") -> None:
        if (draw := self._plotter("panel")) is None:
            raise InputError("This result's picture has several panels, so it needs its own figure. Leave out ax.")
        draw(axes, self)

    def _plotter(self, kind: str) -> Callable[..., "Figure"] | None:
        module = self._plot_name and importlib.import_module(f"euchre_sim.display.plots.{self._plot_name}")
        return getattr(module, f"{self._plot_name}_{kind}", None)

    def _with(self, **private: object) -> Self:
        """This result, after setting private attributes that stay out of its JSON."""
        vars(self).update(private)
        return self

    def _saved_in(self, folder: Folder | None) -> Self:
        return self._with(_folder=folder and folder.path)

    @property
    def folder(self) -> Path | None:
        """The folder in which it is saved, if any."""
        return vars(self).get("_folder")

    def to_dict(self) -> dict[str, Any]:
        """Exactly what `--json` prints."""
        return dict(json.loads(json.dumps(msgspec.to_builtins(self, enc_hook=_builtin), allow_nan=False)))

    def table(self, name: str | None = None) -> "pl.DataFrame":
        """The main table, or the one named. An estimate `x` becomes the columns `x`, `x_low` and `x_high`."""
        tables = self._tables()
        if not tables:
            raise InputError("This result has no table.")
        if name is not None and name not in tables:
            raise unknown("table", name, tables)
        return frame_of(tables[name or next(iter(tables))])

    def plot(self, file: PathLike | None = None, *, ax: "Axes | None" = None) -> "Figure":
        """The result as a matplotlib figure, also saved if a .png, .svg or .pdf `file` is named.

        With `ax`, it draws its main panel into those axes and returns their figure.
        """
        from euchre_sim.display.plots.style import add_fallback_fonts, image, styled

        path = plot_path(file)
        if ax is not None:
            with styled():
                self._panel(ax)
                add_fallback_fonts(ax)
        figure = self._figure() if ax is None else ax.get_figure(root=True)
        if figure is None:
            raise InputError("This result has no plot.")
        if path:
            write_output(path, image(figure, path.suffix[1:].lower()))
        return figure

    @cached_property
    def _plain(self) -> dict[str, Any]:
        return dict(plain(self))

    def __getitem__(self, key: str) -> Any:
        return self._plain[key]

    def __reduce__(self) -> tuple[Any, ...]:
        return *super().__reduce__()[:2], vars(self)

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


def plot_path(plot: PathLike | None) -> Path | None:
    return None if plot is None else output_path(plot, (".png", ".svg", ".pdf"))


def page_path(html: PathLike | None) -> Path | None:
    return None if html is None else output_path(html, (".html", ".htm"))


def _builtin(item: Any) -> Any:
    """A path or a NumPy number as a value that JSON can hold."""
    return str(item) if isinstance(item, Path) else item.tolist()


def _cells(row: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, cell in row.items():
        if isinstance(cell, Estimate):
            yield from ((name, cell.value), (f"{name}_low", cell.low), (f"{name}_high", cell.high))
        else:
            yield name, cell
