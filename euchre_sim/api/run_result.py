"""A run's result: its summary, and its hands to ask questions of."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, TypeAlias

from euchre_sim.analysis.summary import Setup, Summary, summarise
from euchre_sim.api.result import Records, Result, frame_of
from euchre_sim.display import summary as words
from euchre_sim.display.document import Block, Text
from euchre_sim.display.progress import progress
from euchre_sim.errors import InputError
from euchre_sim.players.catalogue import count_in
from euchre_sim.simulation import match
from euchre_sim.simulation.measures import run_measures
from euchre_sim.stats.estimates import Estimate
from euchre_sim.stats.metrics import Tally
from euchre_sim.stats.sums import Arrays, Sums
from euchre_sim.storage.checkpoints import SavedBlocks
from euchre_sim.storage.folders import Folder

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl
    from matplotlib.figure import Figure

    from euchre_sim.storage.reading import SavedHands

Column: TypeAlias = "str | pl.Expr"
Per: TypeAlias = Literal["hand", "card"]

_ROWS_TO_SUM = 1 << 19  # few columns are read for a sum, so many rows fit


class RunSummary(Result, Summary):
    """A run's figures, without its hands."""

    finished: bool

    _plot_name = "summary"

    def _heading(self) -> list[Block]:
        shortfall = vars(self).get("_shortfall")
        warning = [Text(shortfall, "warning")] if shortfall else []
        return [Text(words.title(self), "heading"), Text(words.conditions(self)), *warning]

    def _blocks(self) -> Sequence[Block]:
        return [*self._heading(), *words.summary_blocks(self)]

    def _tables(self) -> Mapping[str, Records]:
        return {
            "teams": [
                {"team": side, "strategy": team.strategy, "play": team.play}
                | team
                | ({"partner": team.partner.strategy} if team.partner else {})
                | {"net_points": self.net_points if side == "a" else -self.net_points}
                for side, team in self.teams.items()
            ],
            "rates": [{"event": name, "rate": rate} for name, rate in self.rates.items()],
        }


class Run(RunSummary):
    """What `run` and `load` return."""

    @classmethod
    def _of_tally(
        cls,
        setup: Setup,
        tally: Arrays,
        count: int,
        folder: Folder | None,
        parts: Sequence[match.Block],
        shortfall: str = "",  # why the run is not all there, if it is not
    ) -> Self:
        names = run_measures(setup.rules).names
        counted = Tally(names, Sums.from_arrays(tally) if tally else Sums.empty(len(names)))
        paths = {block: SavedBlocks(folder).part_path(block).absolute() for block in parts} if folder else {}
        settings = folder and folder.manifest.settings
        run = cls.of(summarise(setup, counted), finished=not shortfall)._saved_in(folder)._with(_shortfall=shortfall)
        return run._with(_setup=setup, _tally=counted, _count=count, _parts=paths, _settings=settings)

    if TYPE_CHECKING:
        _count: ClassVar[int]  # of hands, or games
        _setup: ClassVar[Setup]
        _tally: ClassVar[Tally]
        _parts: ClassVar[Mapping[match.Block, Path]]
        _settings: ClassVar[Mapping[str, Any]]

    @property
    def summary(self) -> dict[str, Any]:
        """The keys of `--json`, with each estimate as an `Estimate`."""
        return self._plain

    def scan_hands(self, *, facts: bool = False) -> "pl.LazyFrame":
        """A row for each hand, with the exported columns and perhaps the maker's `facts`. It is read when collected."""
        return self._saved.scan("hand", facts=facts)

    def scan_cards(self) -> "pl.LazyFrame":
        """A row for each card played."""
        return self._saved.scan("card")

    def scan_games(self) -> "pl.LazyFrame":
        """A row for each game: `game`, `first_dealer_team`, `hands`, its last `score_a` and `score_b`, `winner`."""
        if not self.games:
            raise InputError("This run is of plain hands. Play it with games= for a row for each game.")
        return self._saved.games()

    def to_pandas(self) -> "pd.DataFrame":
        """Every hand, in memory."""
        return self.scan_hands().collect().to_pandas(use_pyarrow_extension_array=True)

    def by(self, keys: str | Sequence[str] | None = None, where: str | None = None) -> "Breakdown":
        """The makers split up by `keys`, and only those that fit `where`, as by `report --by --where`."""
        from euchre_sim.analysis.breakdown import keys_from, makers_by

        names = [] if keys is None else keys_from(keys)
        rows = makers_by(self._saved, self._pieces("hand", facts=True), names, where)
        if where is not None and not rows:
            raise InputError(f"No maker in this run fits {where!r}. Loosen the condition, or run more hands.")
        return Breakdown.of(self, by=names, where=where, rows=rows)._with(_shortfall=vars(self)["_shortfall"])

    def estimate(self, value: Column, where: "Column | None" = None, *, per: Per = "hand") -> Estimate:
        """The mean of a column, fact, condition or polars expression, with an interval that counts a pair once.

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
        from euchre_sim.analysis.breakdown import means_by

        return means_by(self._saved, per, self._pieces(per, facts=True), by, value, where)

    @cached_property
    def _saved(self) -> "SavedHands":
        from euchre_sim.storage.reading import Counters, SavedHands

        if not self._parts:
            reason = "It has none saved yet" if self.folder else "They were not saved, so run it without no_save"
            raise InputError(f"That needs the run's hands. {reason}.")
        a, b = count_in(self._settings["strategy"]), count_in(self._settings["against"])
        counters = Counters(a, b, count_in(self._settings["partner"]) if "partner" in self._settings else a, self.seed)
        return SavedHands(self._parts, self._count, self.rules, self.games is not None, self.duplicate, counters)

    def _pieces(
        self, per: Per, span: match.Block | None = None, rows_at_once: int = _ROWS_TO_SUM, *, facts: bool = False
    ) -> Iterator["pl.LazyFrame"]:
        span = span or match.Block(0, self._count)
        with progress("Reading", min(span.stop, self._count) - span.first) as advance:
            yield from self._saved.pieces(per, span, rows_at_once, advance, facts=facts)


class Breakdown(RunSummary):
    """A run's makers, split up: its summary, with the keys under `by` and the groups under `rows`."""

    by: list[str]
    where: str | None = None
    rows: list[dict[str, Any]]

    def _tables(self) -> Mapping[str, Records]:
        return {"rows": self.rows}

    def _blocks(self) -> Sequence[Block]:
        return [*self._heading(), *words.breakdown_blocks(self.by, self.where, self.rows)]

    def _figure(self) -> "Figure":
        from euchre_sim.display.plots.summary import breakdown_figure

        return breakdown_figure(self.by, self.where, self.rows, self)
