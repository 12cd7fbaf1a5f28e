"""Estimates from saved hands, group by group. The hands of a pair stay one sample, wherever they fall."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import polars as pl
from polars.testing import assert_series_equal

from euchre_sim.errors import InputError, unknown
from euchre_sim.players.facts import HAND_FACTS, NOT_SAVED, names_in
from euchre_sim.stats.estimates import rate, ratio
from euchre_sim.stats.sums import Sums
from euchre_sim.storage.reading import SavedHands

Column: TypeAlias = str | pl.Expr
Pieces: TypeAlias = Iterable[pl.LazyFrame]

SAMPLE = "_sample"
MAX_GROUPS = 100_000

KEYS = {name: pl.col(name) for name in (*HAND_FACTS, "stuck")} | {
    "team": pl.col("maker_team"),
    "seat": pl.col("maker"),  # this and the next are facts too, but here they need no cards unpacked
    "upcard": pl.when(pl.col("upcard") == "BB").then("upcard").otherwise(pl.col("upcard").str.head(1)),
}
_USUAL_ORDER = ("BB", "J", "A", "K", "Q", "T", "9", "order", "next", "crossing")
_ROWS_TO_CHECK, _SAMPLES_TO_ISOLATE = 100_000, 12


def keys_from(by: str | Sequence[str]) -> list[str]:
    keys = names_in(by)
    for key in keys:
        if key in NOT_SAVED:
            raise InputError(f"{key} {NOT_SAVED[key]}.")
        if key not in KEYS:
            raise unknown("--by key", key, KEYS)
    return keys


def makers_by(hands: SavedHands, pieces: Pieces, keys: Sequence[str], where: str | None) -> list[dict[str, Any]]:
    """How often the makers of each kind call, and how they fare."""
    a_net = pl.col("points_a") - pl.col("points_b")
    values = {
        "net_points": pl.when(pl.col("maker_team") == "a").then(a_net).otherwise(-a_net),
        "euchred": pl.col("outcome") == "euchred",
        "march": pl.col("outcome") == "march",
    }
    wanted = hands.condition(where) & pl.col("maker").is_not_null()
    groups = _grouped(_numbered(hands, pieces), {key: KEYS[key] for key in keys}, values, wanted)
    everything, calls, net_points, euchred, march = np.eye(5)
    return [
        dict(zip(keys, group, strict=True))
        | {
            "hands": round(sums.total(calls)),
            "share": rate(sums, calls, everything),
            "net_points": ratio(sums, net_points, calls, step=1),
            "euchred": rate(sums, euchred, calls),
            "march": rate(sums, march, calls),
        }
        for group, sums in groups.items()
        if sums.total(calls)
    ]


def means_by(
    hands: SavedHands, per: str, pieces: Pieces, by: Sequence[Column], value: Column, where: Column | None
) -> list[dict[str, Any]]:
    """The mean of a value in each group, over the rows where it is not empty."""
    table = hands.scan(per, facts=True)
    columns = table.collect_schema().names()

    def expression(column: Column | None) -> pl.Expr:
        if column is None or (isinstance(column, str) and not column.isidentifier()):
            return hands.condition(column, per).alias(str(column))
        chosen = pl.col(column) if isinstance(column, str) else column
        for name in chosen.meta.root_names():
            if name not in columns and name.isidentifier():
                raise unknown("column", name, columns)
        return chosen

    kind = table.select(measured := expression(value)).collect_schema().dtypes()[0]
    if not kind.is_numeric() and kind != pl.Boolean:
        raise InputError(f"Only numbers and conditions have a mean, and {value} is {kind}. Compare it with a value.")
    keys, wanted = {key.meta.output_name(): key for key in map(expression, by)}, expression(where)
    parts = _checked(_numbered(hands, pieces), [measured, wanted, *keys.values()])
    groups = _grouped(parts, keys, {"value": measured}, wanted & measured.cast(pl.Float64).is_finite())
    (_, rows, total), mean = np.eye(3), rate if kind == pl.Boolean else ratio
    return [
        dict(zip(keys, group, strict=True)) | {"rows": round(sums.total(rows)), "mean": mean(sums, total, rows)}
        for group, sums in groups.items()
    ]


def _numbered(hands: SavedHands, pieces: Pieces) -> Pieces:
    """The pieces with the number of each row's sample, which is a pair of hands or of games."""
    return (piece.with_columns((pl.col(hands.unit) // 2).alias(SAMPLE)) for piece in pieces)


def _checked(parts: Pieces, expressions: Sequence[pl.Expr]) -> Iterator[pl.LazyFrame]:
    """The same parts, once the first of them have shown that no expression looks beyond its own sample."""
    unchecked = _ROWS_TO_CHECK
    for part in parts:
        if unchecked > 0:
            samples = part.select(SAMPLE).collect().to_series()
            first_rows = part.filter(pl.col(SAMPLE) <= samples.head(unchecked).max()) if len(samples) else part
            unchecked -= len(samples)
            for expression in [each for each in expressions if not (each.meta.is_column() or each.meta.is_literal())]:
                if not _stays_within_samples(first_rows, expression):
                    raise InputError(
                        f"{expression} looks beyond one hand, as windows, aggregates, shifts and ranks do, so it has "
                        "no honest interval. Split with estimate_by, or work on scan_hands(). A window on one hand is "
                        'fine: .over("hand"), or in games .over("game", "hand").'
                    )
        yield part


def _stays_within_samples(part: pl.LazyFrame, expression: pl.Expr) -> bool:
    """Whether a sample's values are the same among all the others, among half of them, and alone."""
    named = set(expression.meta.root_names())
    rows = part.select(named | {SAMPLE} if named and named <= {*part.collect_schema()} else pl.all()).collect()
    samples = rows[SAMPLE].unique(maintain_order=True)
    alone = samples.gather_every(max(len(samples) // _SAMPLES_TO_ISOLATE, 1))
    rows.select(expression)  # an expression that is simply wrong gets polars' own message
    try:
        whole = rows.with_columns(_value=expression)["_value"]
        for chosen in (rows[SAMPLE] % 2 == 0, *(rows[SAMPLE] == sample for sample in alone)):
            assert_series_equal(rows.filter(chosen).with_columns(_value=expression)["_value"], whole.filter(chosen))
    except (AssertionError, pl.exceptions.PolarsError):
        return False
    return True


def _grouped(
    parts: Pieces, keys: Mapping[str, pl.Expr], values: Mapping[str, pl.Expr], where: pl.Expr
) -> dict[tuple[Any, ...], Sums]:
    """Each group's sums of these measures: a sample's rows, its rows in the group, and their total of each value."""
    names = [f"key{index}" for index in range(len(keys))]
    measures = ["everything", "rows", *values]
    products = [(pl.col(x) * pl.col(y)).sum().alias(f"{x} {y}") for x, y in itertools.product(measures, repeat=2)]
    everything, groups = Sums.empty(1), dict[tuple[Any, ...], Any]()
    for part in parts:
        numbers = {name: value.cast(pl.Float64) for name, value in values.items()}
        rows = part.select(SAMPLE, **dict(zip(names, keys.values(), strict=True)), **numbers, wanted=where).collect()
        sizes = rows.group_by(SAMPLE).agg(everything=pl.len().cast(pl.Float64))
        everything += Sums.of(sizes.select("everything").to_numpy())
        sums = (
            rows.lazy()
            .filter("wanted")
            .group_by(SAMPLE, *names)
            .agg(pl.col(*values).sum(), rows=pl.len().cast(pl.Float64))
            .join(sizes.lazy(), on=SAMPLE)
            .group_by(pl.lit(0), *names)
            .agg(pl.col(measures).sum(), *products)
        )
        for _, *row in sums.collect().iter_rows():
            group = tuple(row[: len(names)])
            groups[group] = groups.get(group, 0) + np.array(row[len(names) :])
        if len(groups) > MAX_GROUPS:
            raise InputError(f"That makes more than {MAX_GROUPS:,} groups. Split by something coarser.")
    return {group: _completed(groups[group], len(measures), everything) for group in sorted(groups, key=_order)}


def _completed(flat: Any, measures: int, everything: Sums) -> Sums:
    """The samples in which a group never occurs count too."""
    totals, products = flat[:measures], flat[measures:].reshape(measures, measures)
    totals[0], products[0, 0] = everything.totals[0], everything.products[0, 0]
    return Sums(everything.count, totals, products)


def _order(group: tuple[Any, ...]) -> list[tuple[int, Any]]:
    last = len(_USUAL_ORDER)
    return [(_USUAL_ORDER.index(key) if key in _USUAL_ORDER else last + (key is None), key) for key in group]
