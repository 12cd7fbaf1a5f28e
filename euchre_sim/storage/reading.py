"""Reading a run's parts, with the makers' facts: all as one lazy frame, or piece by piece so that memory stays flat."""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from polars.io.plugins import register_io_source

from euchre_sim.engine.bits import when
from euchre_sim.engine.cards import CARD_BITS, SUITS, ranked
from euchre_sim.engine.games import first_dealer
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import DEALER, PLAYERS, SEATS
from euchre_sim.engine.tricks import PLACES
from euchre_sim.errors import unknown
from euchre_sim.formats.condition_text import parse_condition
from euchre_sim.formats.conditions import Kind
from euchre_sim.players.catalogue import standard_count
from euchre_sim.players.facts import FACTS, HAND_FACTS, NOT_SAVED, SCORE_FACTS, Facts
from euchre_sim.players.point_count import PointCount
from euchre_sim.players.situations import check_can_fit
from euchre_sim.simulation.endings import endings_from
from euchre_sim.simulation.match import Block, GameResults, HandResults, Results
from euchre_sim.storage import unpacking

_ROWS_A_HAND = {"hand": 1, "card": TRICKS * PLACES}
_CARDS_AT_ONCE = 1 << 18
_SOURCE = "_makers"  # the column that facts are worked out from: `unpacking.makers_cards`
_DTYPES = {bool: pl.Boolean(), int: pl.Int64(), float: pl.Float64(), str: pl.String()}
_KINDS = {
    **{name: fact.kind for name, fact in HAND_FACTS.items()},
    **dict.fromkeys(("dealer_team", "maker_team", "team"), Kind(str, ("a", "b"))),
    **dict.fromkeys(("upcard", "discard", "card"), Kind(str, tuple(CARD_BITS))),
    **dict.fromkeys(("lone_defender", "farmer"), FACTS["maker"].kind),
    "trump": Kind(str, tuple(SUITS)),
    "outcome": Kind(str, unpacking.OUTCOMES),
    "plays": Kind(str, ordered=True),
}
_OF_THE_MAKER = frozenset({*HAND_FACTS, "maker_team", "trump"} - SCORE_FACTS)


class Counters(NamedTuple):
    """The point count of each of a run's players, and the seed that says where the partner sits."""

    a: PointCount
    b: PointCount
    partner: PointCount
    seed: int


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
        """A typed condition as a filter. What it says of the maker, even with `not`, is untrue of a hand thrown in."""
        if typed is None:
            return pl.lit(True)
        schema, plain = self.scan(per, facts=True).collect_schema(), {pl.Boolean(): Kind(bool), pl.String(): Kind(str)}
        kinds = {name: _KINDS.get(name, plain.get(schema[name], Kind(int))) for name in schema}
        condition = parse_condition(typed, kinds, NOT_SAVED)
        provable = HAND_FACTS.keys() - {"count"} - ({"seat"} if "card" in schema else set())
        if on_facts := condition.about(provable):
            check_can_fit(on_facts, "made", self.rules, standard_count(), in_games=self.in_games)
        return condition.expression(unknown=_OF_THE_MAKER)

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
            packed = packed.with_columns(unpacking.makers_cards(self.rules, in_games=self.in_games).alias(_SOURCE))
            for name, fact in HAND_FACTS.items():
                values = functools.partial(_fact, name, self.counters, self.rules)
                column = pl.col(_SOURCE).map_batches(values, _DTYPES[fact.kind.type], is_elementwise=True)
                columns.setdefault(name, column)
        return packed.select(**columns) if per == "hand" else unpacking.cards(packed, columns)


def _fact(name: str, counters: Counters, rules: Rules, source: pl.Series) -> pl.Series:
    """One fact of the maker. A hand thrown in has no maker, and only its upcard is a fact."""
    given = {column.name: column.to_numpy() for column in source.struct.unnest()}
    dealt, trump, upcard, maker, round_ = (given[key] for key in ("dealt", "trump", "upcard", "maker", "round"))
    held = ranked(dealt ^ (upcard ^ given["discard"]) & when((maker == DEALER) & (round_ == 1)), trump)
    score = Score(given["dealers"], given["others"]) if "dealers" in given else None
    facts = Facts(dealt, held, trump, upcard, maker, round_, counters.a, score, maker, given["alone"])
    values = facts[name]
    if name == "count":
        theirs, partners = (replace(facts, counter=counter)[name] for counter in (counters.b, counters.partner))
        if counters.partner is not counters.a:
            values = np.where(_by_partner(given, counters, rules), partners, values)
        values = np.where(given["a_makes"], values, theirs)
    # Not `pl.when` round the expression, under which polars 2.0 and 2.1 hand this function empty rows.
    return fact_series(name, values).scatter(np.flatnonzero((maker == 0) & (name != "upcard_rank")), None)


def fact_series(name: str, values: NDArray[Any]) -> pl.Series:
    kind = FACTS[name].kind
    return pl.Series(kind.words).gather(values) if kind.words else pl.Series(values, nan_to_null=True).cast(kind.type)


def _by_partner(given: Mapping[str, Any], counters: Counters, rules: Rules) -> Any:
    """Whether team a's maker is its second player. In plain hands the two change places on every other deal."""
    if "game" not in given:
        return (given["maker"] > 2) ^ (given["hand"] // 2 % 2 == 1)
    pairs, swapped = np.divmod(given["game"], 2)
    dealer = first_dealer(keys_for(counters.seed, pairs, "games"), rules) - swapped + given["hand"]
    return (dealer + given["maker"]) % PLAYERS != 0
