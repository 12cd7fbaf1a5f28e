"""Saved parts as readable tables: a row for each hand, or for each card played."""

import functools
import operator
from collections.abc import Mapping, Sequence

import polars as pl

from euchre_sim.engine.cards import BENNY, CARD_BITS, PACK, SUITS, card_names, names_by_bit
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.scoring import TRICKS, TRICKS_TO_MAKE, Outcome
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.engine.tricks import PLACES
from euchre_sim.formats.card_text import next_suit
from euchre_sim.players.facts import CALLS
from euchre_sim.storage import packing
from euchre_sim.storage.packing import CARD_WIDTH, KITTY_PILE, PILE_COLUMNS, TRICK_COLUMNS

CARD_COLUMNS = ("trick", "seat", "team", "card", "is_trump", "led", "won")
OUTCOMES = tuple(outcome.name.lower() for outcome in Outcome)

_CARD_CODES = 1 << CARD_WIDTH
_SINGLE_CARDS = ("upcard", "discard")
_TRUMP_CODES = 24  # the first code of the ranked layout's top byte


def cards(parts: pl.LazyFrame, hand_columns: Mapping[str, pl.Expr]) -> pl.LazyFrame:
    """Each card in the order played, with those of its hand's columns that list no cards."""
    left_out = {*(f"seat{seat}" for seat in SEATS), "kitty", "plays", "farmer_gave", "farmer_took", "seat"}
    facts = {name: column for name, column in hand_columns.items() if name not in left_out}
    turn, word, code = pl.col("turn"), pl.col("word"), pl.col("code")
    place = turn % PLACES
    seat = (_bits(word, packing.LEADER_SHIFT, 2) + place) % PLACES + 1
    return (
        parts.select(*TRICK_COLUMNS, **facts, suit=_suit(), turn=pl.lit(list(range(TRICKS * PLACES))))
        .explode("turn")
        .with_columns(word=pl.coalesce(pl.when(turn // PLACES == n).then(name) for n, name in enumerate(TRICK_COLUMNS)))
        .with_columns(code=word // (pl.lit(_CARD_CODES, pl.Int64) ** place) % _CARD_CODES)
        .filter(code != packing.NO_CARD)
        .select(
            *facts,
            trick=turn // PLACES + 1,
            seat=seat,
            team=_team_of(seat),
            card=_looked_up(pl.col("suit") * _CARD_CODES + code, _ranked_names()),
            is_trump=code >= _TRUMP_CODES,
            led=place == 0,
            won=seat == _bits(word, packing.WINNER_SHIFT, 2) + 1,
        )
    )


def makers_cards(rules: Rules, *, in_games: bool) -> pl.Expr:
    """What the maker's facts follow from, as one struct of numbers."""
    maker, a_deals = pl.col("maker"), pl.col("dealer_team") == "a"
    dealt = pl.coalesce(*(pl.when(maker == seat).then(_pile(seat)) for seat in SEATS), 0).cast(pl.UInt32)
    if rules.swaps:
        swapped = dealt ^ pl.col("farmer_gave") ^ _pile(KITTY_PILE)
        dealt = pl.when((pl.col("farmer") == maker) & (maker > 0)).then(swapped).otherwise(dealt)
    bits = {name: pl.col(name).replace_strict(CARD_BITS | {"": 0}, return_dtype=pl.UInt32) for name in _SINGLE_CARDS}
    scores = {
        name: pl.when(is_a).then("score_a").otherwise("score_b").cast(pl.Int16)
        for name, is_a in (("dealers", a_deals), ("others", ~a_deals))
        if in_games
    }
    named = {"dealt": dealt, "trump": _suit().cast(pl.UInt8), "a_makes": _team_of(maker) == "a", **bits, **scores}
    plain = ["hand", "maker", "round", "alone", *(["game"] if in_games else [])]
    return pl.struct(*plain, *(each.alias(name) for name, each in named.items()))


@functools.lru_cache(maxsize=8)
def hand_columns(rules: Rules, *, in_games: bool) -> Mapping[str, pl.Expr]:
    """The exported columns of a hand, as expressions on a part's."""
    maker, tricks = pl.col("maker"), pl.col("maker_tricks")
    made = pl.when(maker > 0)
    its_next = pl.col("trump").replace({suit: next_suit(suit) for suit in SUITS})
    call = pl.when(pl.col("round") == 1).then(0).when(pl.col("upcard").str.ends_with(its_next)).then(1).otherwise(2)
    outcome = (maker > 0).cast(pl.UInt8) + (tricks >= TRICKS_TO_MAKE) + (tricks == TRICKS)
    columns = {
        **{name: pl.col(name) for name in ("hand", "deal", "dealer_team")},
        **{f"seat{seat}": card_list(_pile(seat)) for seat in SEATS},
        "upcard": pl.col("upcard"),
        "kitty": card_list(_pile(KITTY_PILE)),
        "round": made.then(_number("round")),
        "maker": made.then(_number("maker")),
        "trump": made.then("trump"),
        "alone": pl.col("alone"),
        "maker_team": made.then(_team_of(maker)),
        "call": made.then(_looked_up(call, CALLS)),
        "stuck": (maker == DEALER) & (pl.col("round") == 2) & rules.stick_the_dealer,
        "trumps": made.then(_number("trumps")),
        "discard": pl.when(pl.col("discard") != "").then("discard"),
        "plays": made.then(pl.concat_str(map(_trick, TRICK_COLUMNS), separator=" | ")),
        "maker_tricks": _number("maker_tricks"),
        "outcome": _looked_up(outcome, OUTCOMES),
        **{name: _number(name) for name in ("points_a", "points_b")},
    }
    if rules.benny:  # the fourth hidden card comes last, since a farmer takes the top three
        columns["kitty"] += " " + card_list(_pile(0) & int(PACK | BENNY))
    if in_games:
        columns |= {name: _number(name) for name in ("game", "score_a", "score_b")}
    if rules.defend_alone:
        columns["lone_defender"] = pl.when(pl.col("lone_defender") > 0).then(_number("lone_defender"))
    if rules.swaps:
        swapped = pl.when(pl.col("farmer") > 0)
        columns["farmer"] = swapped.then(_number("farmer"))
        columns["farmer_gave"] = swapped.then(card_list(pl.col("farmer_gave")))
        columns["farmer_took"] = swapped.then(card_list(_pile(KITTY_PILE)))
    return columns


def _number(name: str) -> pl.Expr:
    """A column made wide and signed, so that users' own sums and differences cannot wrap round."""
    return pl.col(name).cast(pl.Int64)


def _team_of(seat: pl.Expr) -> pl.Expr:
    return pl.when((seat % 2 == 0) == (pl.col("dealer_team") == "a")).then(pl.lit("a")).otherwise(pl.lit("b"))


def _pile(number: int) -> pl.Expr:
    planes = (pl.col(name) if number >> bit & 1 else ~pl.col(name) for bit, name in enumerate(PILE_COLUMNS))
    return functools.reduce(operator.and_, planes)


def card_list(printed: pl.Expr) -> pl.Expr:
    """A set of cards by name, two suits at a time."""
    halves = (_looked_up(_bits(printed, shift, 16), _half_names(shift)) for shift in (16, 0))
    return pl.concat_str(halves, separator=" ", ignore_nulls=True)


def _trick(name: str) -> pl.Expr:
    """A trick's cards by name, looked up two at a time."""
    pairs = (_suit() * _CARD_CODES**2 + _bits(pl.col(name), shift, 2 * CARD_WIDTH) for shift in (0, 2 * CARD_WIDTH))
    return pl.concat_str((_looked_up(pair, _pair_names()) for pair in pairs), separator=" ", ignore_nulls=True)


def _suit() -> pl.Expr:
    return pl.col("trump").cast(pl.Enum([*SUITS, ""])).to_physical().cast(pl.UInt32) % len(SUITS)


def _bits(word: pl.Expr, shift: int, width: int) -> pl.Expr:
    return word // (1 << shift) & (1 << width) - 1


def _looked_up(index: pl.Expr, names: Sequence[str | None] | pl.Series) -> pl.Expr:
    table = pl.Series(names, dtype=pl.String)
    return index.map_batches(table.gather, pl.String, is_elementwise=True)


@functools.cache
def _half_names(shift: int) -> pl.Series:
    def suit_names(at: int) -> pl.Series:
        real = sum(CARD_BITS.values())
        return pl.Series([" ".join(card_names(byte << at & real)) or None for byte in range(256)])

    return _joined(suit_names(shift + 8), suit_names(shift), high_first=True)


def _ranked_names() -> list[str | None]:
    """The names of ranked cards, by trump and then by code."""
    return [names_by_bit(trump).get(1 << code) for trump in range(len(SUITS)) for code in range(_CARD_CODES)]


@functools.cache
def _pair_names() -> pl.Series:
    names = pl.Series(_ranked_names())
    by_trump = (names.slice(trump * _CARD_CODES, _CARD_CODES) for trump in range(len(SUITS)))
    return pl.concat([_joined(each, each, high_first=False) for each in by_trump])


def _joined(high: pl.Series, low: pl.Series, *, high_first: bool) -> pl.Series:
    """The names for a number of two digits, from the names for each digit."""
    both = high.to_frame("high").join(low.to_frame("low"), how="cross", maintain_order="left_right")
    text = pl.concat_str(("high", "low") if high_first else ("low", "high"), separator=" ", ignore_nulls=True)
    return both.select(pl.when(text != "").then(text)).to_series()
