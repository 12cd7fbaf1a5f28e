"""The makers' facts as columns of a saved run, and conditions on any of its columns."""

import functools
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from euchre_sim.engine.bits import when
from euchre_sim.engine.cards import CARD_BITS, SUITS, ranked
from euchre_sim.engine.first_dealer import first_dealer
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score
from euchre_sim.engine.seats import DEALER, PLAYERS
from euchre_sim.formats.condition_text import parse_condition
from euchre_sim.formats.conditions import Kind
from euchre_sim.players.catalogue import standard_count
from euchre_sim.players.facts import FACTS, HAND_FACTS, NOT_SAVED, SCORE_FACTS, Facts
from euchre_sim.players.point_count import PointCount
from euchre_sim.players.situations import check_can_fit
from euchre_sim.storage.unpacking import OUTCOMES

SOURCE = "_makers"  # the column that facts are worked out from: `unpacking.makers_cards`

_DTYPES = {bool: pl.Boolean(), int: pl.Int64(), float: pl.Float64(), str: pl.String()}
_KINDS = {
    **{name: fact.kind for name, fact in HAND_FACTS.items()},
    **dict.fromkeys(("dealer_team", "maker_team", "team"), Kind(str, ("a", "b"))),
    **dict.fromkeys(("upcard", "discard", "card"), Kind(str, tuple(CARD_BITS))),
    **dict.fromkeys(("lone_defender", "farmer"), FACTS["maker"].kind),
    "trump": Kind(str, tuple(SUITS)),
    "outcome": Kind(str, OUTCOMES),
    "plays": Kind(str, ordered=True),
}
_OF_THE_MAKER = frozenset({*HAND_FACTS, "maker_team", "trump"} - SCORE_FACTS)


class Counters(NamedTuple):
    """The point count of each of a run's players, and the seed that says where the partner sits."""

    a: PointCount
    b: PointCount
    partner: PointCount
    seed: int


def fact_columns(counters: Counters, rules: Rules) -> dict[str, pl.Expr]:
    """An expression for each fact of the maker. A hand thrown in has no maker, and only its upcard is a fact."""
    return {
        name: pl.col(SOURCE).map_batches(
            functools.partial(_fact, name, counters, rules), _DTYPES[fact.kind.type], is_elementwise=True
        )
        for name, fact in HAND_FACTS.items()
    }


def _fact(name: str, counters: Counters, rules: Rules, source: pl.Series) -> pl.Series:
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


def condition_on(schema: Mapping[str, pl.DataType], typed: str, rules: Rules, *, in_games: bool) -> pl.Expr:
    """A typed condition as a filter. What it says of the maker, even with `not`, is untrue of a hand thrown in."""
    plain = {pl.Boolean(): Kind(bool), pl.String(): Kind(str)}
    kinds = {name: _KINDS.get(name, plain.get(schema[name], Kind(int))) for name in schema}
    condition = parse_condition(typed, kinds, NOT_SAVED)
    provable = HAND_FACTS.keys() - {"count"} - ({"seat"} if "card" in schema else set())
    if on_facts := condition.about(provable):
        check_can_fit(on_facts, "made", rules, standard_count(), in_games=in_games)
    return condition.expression(unknown=_OF_THE_MAKER)
