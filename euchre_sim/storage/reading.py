"""Reading a run's parts: all as one lazy frame, or piece by piece so that memory stays flat."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from polars.io.plugins import register_io_source

from euchre_sim.engine.rules import Rules
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import SEATS
from euchre_sim.engine.tricks import PLACES
from euchre_sim.errors import unknown
from euchre_sim.simulation.endings import endings_from
from euchre_sim.simulation.match import Block, GameResults, HandResults, Results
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
    duplicate: bool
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
                if most is not None:  # polars passes a limit only if it comes before the filter
                    first = piece.head(most).collect()
                    piece, most = first.lazy(), most - len(first)
                yield piece.filter(True if wanted is None else wanted).select(columns or pl.all()).collect()
                if most == 0:
                    return

        return register_io_source(cards, schema=rows.collect_schema())

    def games(self, span: Block | None = None) -> pl.LazyFrame:
        """A row for each game, or for those in the span."""
        final = {f"score_{team}": (pl.col(f"score_{team}") + pl.col(f"points_{team}")).last() for team in "ab"}
        lead = pl.col("score_a") - pl.col("score_b")
        return (
            self._rows_in(span or Block(0, self.count))
            .group_by("game", maintain_order=True)
            .agg(first_dealer_team=pl.col("dealer_team").first(), hands=pl.len().cast(int), **final)
            .with_columns(winner=pl.when(lead > 0).then(pl.lit("a")).when(lead < 0).then(pl.lit("b")))
        )

    def results(self, span: Block) -> Results:
        """How those hands or games ended, as the match that played them gave it."""
        maker, zero = pl.col("maker"), pl.col("hand") * 0
        digits = {
            "benny_turned": pl.col("upcard") == "BB",
            "swap": pl.col("farmer").is_not_null() if self.rules.swaps else zero,
            "turn": ((pl.col("round") - 1) * len(SEATS) + maker - 1).fill_null(0),
            "lone_players": pl.col("alone")
            + (pl.col("lone_defender").is_not_null() if self.rules.defend_alone else zero),
            "outcome": pl.col("outcome").cast(pl.Enum(unpacking.OUTCOMES)).to_physical(),
        }
        rows = self._rows_in(span).select("hand", place=pl.col(self.unit) - span.first, **digits).collect()
        endings = endings_from(*(rows[name].cast(pl.UInt8).to_numpy() for name in digits))
        if not self.in_games:
            a_dealing, b_dealing = np.pad(endings, (0, len(endings) % 2)).reshape(-1, 2).T
            return HandResults(a_dealing, b_dealing, self.duplicate)
        ends = self.games(span).collect()
        winners = (ends["score_a"] - ends["score_b"]).sign().cast(pl.Int8).to_numpy()
        numbers, games = rows["hand"].to_numpy(), rows["place"].to_numpy()
        by_number = np.zeros((numbers.max() + 1, len(ends)), endings.dtype)
        by_number[numbers, games] = endings
        return GameResults(by_number, winners, (ends["first_dealer_team"] == "a").to_numpy(), self.duplicate)

    def _rows_in(self, span: Block) -> pl.LazyFrame:
        parts = [part for part in self.parts if part.first < span.stop and span.first < part.stop]
        return self._unpacked(self._packed(parts, Block(span.first, min(span.stop, self.count))), "hand", False)

    def condition(self, typed: str | None, per: str = "hand") -> pl.Expr:
        """A test of the rows that have facts. Without a condition, every row passes."""
        if typed is None:
            return pl.lit(True)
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
        columns = dict(unpacking.hand_columns(self.rules, in_games=self.in_games))
        if facts:
            packed = packed.with_columns(unpacking.makers_cards(self.rules, in_games=self.in_games).alias(SOURCE))
            columns |= {
                name: column for name, column in fact_columns(self.counters, self.rules).items() if name not in columns
            }
        return packed.select(**columns) if per == "hand" else unpacking.cards(packed, columns)
