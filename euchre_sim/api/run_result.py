"""A run's result: its summary, and its hands to ask questions of."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from euchre_sim.analysis.summary import Setup, Summary, summarise
from euchre_sim.api.result import Records, Result, frame_of
from euchre_sim.display import summary as words
from euchre_sim.display.document import Block, Text
from euchre_sim.display.progress import progress
from euchre_sim.errors import InputError, unknown
from euchre_sim.simulation import match
from euchre_sim.stats.estimates import Estimate
from euchre_sim.stats.sums import Sums
from euchre_sim.storage.folders import Folder
from euchre_sim.storage.parts import part_path

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl
    from matplotlib.figure import Figure

    from euchre_sim.storage.reading import SavedHands

Column: TypeAlias = "str | pl.Expr"
Per: TypeAlias = Literal["hand", "card"]

_ROWS_TO_SUM = 1 << 19  # few columns are read for a sum, so many rows fit


class Run(Result):
    """What `run` and `load` return."""

    def __init__(
        self,
        setup: Setup,
        tally: Sums,
        count: int,
        folder: Folder | None,
        parts: Sequence[match.Block],
        shortfall: str = "",  # why the run is not all there, if it is not
    ) -> None:
        self.folder = folder.path if folder else None
        self._setup, self._tally, self._count, self._shortfall = setup, tally, count, shortfall
        self._parts = {block: part_path(folder, block).absolute() for block in parts} if folder else {}

    @cached_property
    def summary(self) -> Summary:
        """The keys of `--json`, with each estimate as an `Estimate`."""
        return summarise(self._setup, self._tally) | {"finished": not self._shortfall}

    def scan_hands(self) -> "pl.LazyFrame":
        """A row for each hand, with the exported columns. Nothing is read until it is collected."""
        return self._saved.scan("hand")

    def scan_cards(self) -> "pl.LazyFrame":
        """A row for each card played."""
        return self._saved.scan("card")

    def to_pandas(self) -> "pd.DataFrame":
        """Every hand, in memory."""
        return self.scan_hands().collect().to_pandas(use_pyarrow_extension_array=True)

    def by(self, keys: str | Sequence[str]) -> "Breakdown":
        """The makers split up, as by `report --by`."""
        from euchre_sim.analysis.breakdown import keys_from, makers_by

        names = keys_from(keys)
        return Breakdown(self, names, makers_by(self._samples("hand"), names))

    def estimate(self, value: Column, where: "Column | None" = None, *, per: Per = "hand") -> Estimate:
        """The mean of a column or polars expression, with an interval that counts a duplicate pair once.

        Rows where it is empty are left out. `per="card"` asks of the cards played instead of the hands.
        """
        groups = self._means([], value, where, per)
        return groups[0]["mean"] if groups else Estimate()

    def estimate_by(
        self, by: "Column | Sequence[Column]", value: Column, where: "Column | None" = None, *, per: Per = "hand"
    ) -> "pl.DataFrame":
        """The same for each group: its keys, `rows`, `mean`, `mean_low` and `mean_high`."""
        return frame_of(self._means(list(by) if isinstance(by, list | tuple) else [by], value, where, per))

    def _means(self, by: Sequence[Any], value: Column, where: "Column | None", per: Per) -> list[dict[str, Any]]:
        import polars as pl

        from euchre_sim.analysis.breakdown import means_by

        table = self._saved.scan(per)

        def expression(column: Column) -> pl.Expr:
            if isinstance(column, str) and column not in table.collect_schema():
                raise unknown("column", column, table.collect_schema())
            return pl.col(column) if isinstance(column, str) else column

        kind = table.select(expression(value)).collect_schema().dtypes()[0]
        if not kind.is_numeric() and kind != pl.Boolean:
            raise InputError(
                f"Only numbers and conditions have a mean, and {value} is {kind}. Compare it with a value."
            )
        keys = {key.meta.output_name(): key for key in map(expression, by)}
        wanted = pl.lit(True) if where is None else expression(where)
        return means_by(self._samples(per), keys, expression(value), wanted, is_share=kind == pl.Boolean)

    @cached_property
    def _saved(self) -> "SavedHands":
        from euchre_sim.storage.reading import SavedHands

        if not self._parts:
            reason = "It has none saved yet" if self.folder else "They were not saved, so run it without no_save"
            raise InputError(f"That needs the run's hands. {reason}.")
        return SavedHands(self._parts, self._count, self._setup.rules, self._setup.in_games)

    def _pieces(
        self, per: Per, span: match.Block | None = None, rows_at_once: int = _ROWS_TO_SUM
    ) -> Iterator["pl.LazyFrame"]:
        span = span or match.Block(0, self._count)
        with progress("Reading", min(span.stop, self._count) - span.first) as advance:
            yield from self._saved.pieces(per, span, rows_at_once, advance)

    def _samples(self, per: Per) -> Iterator["pl.LazyFrame"]:
        import polars as pl

        from euchre_sim.analysis.breakdown import SAMPLE

        return (piece.with_columns((pl.col(self._saved.unit) // 2).alias(SAMPLE)) for piece in self._pieces(per))

    def _heading(self) -> list[Block]:
        return [*words.heading(self.summary), *([Text(self._shortfall, "warning")] if self._shortfall else [])]

    def _caption(self) -> str:
        return f"{words.title(self.summary)}. {words.conditions(self.summary)}"

    def _data(self) -> Mapping[str, Any]:
        return self.summary

    def _blocks(self) -> Sequence[Block]:
        return [*self._heading(), *words.summary_blocks(self.summary)]

    def _tables(self) -> Mapping[str, Records]:
        return {
            "teams": [{"team": side, **team} for side, team in self.summary["teams"].items()],
            "rates": [{"event": name, "rate": rate} for name, rate in self.summary["rates"].items()],
        }

    def _figure(self) -> "Figure":
        from euchre_sim.display.plots.summary import summary_figure

        return summary_figure(self.summary, self._caption())


@dataclass(repr=False)
class Breakdown(Result):
    """A run's makers, split up. Its JSON is the summary, with the keys under `by` and the groups under `rows`."""

    _run: Run
    _keys: Sequence[str]
    _rows: Records

    def _data(self) -> Mapping[str, Any]:
        return self._run.summary | {"by": self._keys, "rows": self._rows}

    def _blocks(self) -> Sequence[Block]:
        return [*self._run._heading(), *words.breakdown_blocks(self._keys, self._rows)]

    def _tables(self) -> Mapping[str, Records]:
        return {"rows": self._rows}

    def _figure(self) -> "Figure":
        from euchre_sim.display.plots.summary import breakdown_figure

        return breakdown_figure(self._keys, self._rows, self._run._caption())
