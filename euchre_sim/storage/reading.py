"""Reading a run's parts: all as one lazy frame, or piece by piece so that memory stays flat."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl
from polars.io.plugins import register_io_source

from euchre_sim.engine.rules import Rules
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.tricks import PLACES
from euchre_sim.errors import unknown
from euchre_sim.simulation.match import Block
from euchre_sim.storage import unpacking
from euchre_sim.storage.saved_facts import SOURCE, Counters, condition_on, fact_columns

_ROWS_A_HAND = {"hand": 1, "card": TRICKS * PLACES}
_CARDS_AT_ONCE = 1 << 18


@dataclass(frozen=True)
class SavedHands:
    parts: Mapping[Block, Path]
    count: int  # the last part may hold more
    rules: Rules
    in_games: bool
    counters: Counters

    @property
    def unit(self) -> str:
        """The column that blocks count."""
        return "game" if self.in_games else "hand"

    def scan(self, per: str, *, facts: bool = False) -> pl.LazyFrame:
        """A row for each `hand`, or for each `card`, and perhaps a column for each of the maker's facts."""
        whole = Block(0, self.count)
        rows = self._unpacked(self._packed(list(self.parts), whole), per, facts)
        if per == "hand":
            return rows

        def cards(
            columns: list[str] | None, wanted: pl.Expr | None, most: int | None, _: Any
        ) -> Iterator[pl.DataFrame]:
            # Left to itself, polars would unpack every card of the run even to show the first few.
            for piece in self.pieces(per, whole, _CARDS_AT_ONCE, lambda _: None, facts=facts):
                frame = piece.filter(True if wanted is None else wanted).select(columns or pl.all()).collect()
                yield frame if most is None else frame.head(most)
                if most is not None and (most := most - len(frame)) <= 0:
                    return

        return register_io_source(cards, schema=rows.collect_schema())

    def condition(self, typed: str, per: str = "hand") -> pl.Expr:
        """A test of the rows that have facts."""
        return condition_on(self.scan(per, facts=True).collect_schema(), typed, self.rules, in_games=self.in_games)

    def pieces(
        self, per: str, span: Block, most_rows: int, advance: Callable[[float], None], *, facts: bool = False
    ) -> Iterator[pl.LazyFrame]:
        """The rows of those hands or games, in pieces that split no pair."""
        span = Block(span.first, min(span.stop, self.count))
        for part in self.parts:
            wanted = Block(max(part.first, span.first), min(part.stop, span.stop))
            if wanted.size <= 0:
                continue
            packed = self._packed([part], wanted)
            rows = packed.select(pl.len()).collect().item() * _ROWS_A_HAND[per]
            if rows <= most_rows:
                yield self._unpacked(packed, per, facts)
            else:
                step = 2 * max(wanted.size * most_rows // rows // 2, 1)
                for _, piece in packed.collect().group_by(pl.col(self.unit) // step, maintain_order=True):
                    yield self._unpacked(piece.lazy(), per, facts)
            advance(wanted.size)

    def _packed(self, parts: Sequence[Block], span: Block) -> pl.LazyFrame:
        packed = pl.scan_parquet([self.parts[part] for part in parts], glob=False, hive_partitioning=False)
        if span.first <= parts[0].first and parts[-1].stop <= span.stop:
            return packed
        return packed.filter(pl.col(self.unit).is_between(*span, closed="left"))

    def _unpacked(self, packed: pl.LazyFrame, per: str, facts: bool) -> pl.LazyFrame:
        if per not in _ROWS_A_HAND:
            raise unknown("kind of row", per, _ROWS_A_HAND)
        columns = unpacking.hand_columns(self.rules, in_games=self.in_games)
        if facts:
            packed = packed.with_columns(unpacking.makers_cards(self.rules, in_games=self.in_games).alias(SOURCE))
            columns |= {
                name: column for name, column in fact_columns(self.counters, self.rules).items() if name not in columns
            }
        return packed.select(**columns) if per == "hand" else unpacking.cards(packed, columns)
