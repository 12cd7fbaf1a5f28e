"""Decisions as a data set: a row for each, or for each of its legal cards."""

import itertools
from collections.abc import Sequence
from typing import TypeVar

import numpy as np
import polars as pl

from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.bits import index_of
from euchre_sim.engine.cards import CARD_NAMES, SUITS, Cards
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import SEATS
from euchre_sim.errors import InputError
from euchre_sim.formats.counts import score_text
from euchre_sim.players.facts import Moment, kinds_at
from euchre_sim.simulation.endings import UNPLAYED
from euchre_sim.stats.sums import Arrays
from euchre_sim.storage.reading import fact_series
from euchre_sim.storage.unpacking import card_list

_Frame = TypeVar("_Frame", pl.DataFrame, pl.LazyFrame)

# A saved row of a discard or a play lists its legal cards and their net points, and names the card that was chosen.
_OF_EACH_CARD = ("legal", "legal_nets", "card_chosen")


def decision_rows(
    columns: Arrays, moment: Moment, choices: Sequence[str], rules: Rules, score: tuple[int, int] | None
) -> pl.DataFrame:
    """The rows as they are saved. `chosen` is the first kind that fits the strategy's choice, if any does."""
    chosen, nets = columns["chosen"], np.where(columns["endings"] == UNPLAYED, np.nan, columns["nets"])
    first_chosen = np.where(chosen.any(axis=0), chosen.argmax(axis=0), len(choices))
    of_cards = "legal" in columns
    return pl.DataFrame(
        {
            "deal": columns["deal"],
            "cards": _card_sets(columns["cards"]),
            "upcard": _single_cards(columns["upcard"]),
            "trump": pl.Series([*SUITS]).gather(columns["trump"]),
            **(_position(columns, moment, rules, score) if of_cards else {}),
            **{name: fact_series(name, columns[name]) for name in kinds_at(moment)},
            "chosen": pl.Series([*choices, None]).gather(first_chosen),
            **{
                f"net_{name}": pl.Series(net, nan_to_null=True).cast(int)
                for name, net in zip(choices, nets, strict=True)
            },
            **(_each_card(columns) if of_cards else {}),
        }
    )


def by_decision(saved: _Frame) -> _Frame:
    return saved.drop(_OF_EACH_CARD, strict=False)


def by_card(saved: _Frame) -> _Frame:
    """A row for each legal card, from saved rows that have their number in `decision`."""
    if "legal" not in saved.collect_schema():
        raise InputError("Only decisions --of play or discard have a row for each card.")
    cards = saved.explode("legal", "legal_nets").filter(pl.col("legal").is_not_null())
    shared = pl.col("decision").cast(int), pl.exclude("decision", *_OF_EACH_CARD, "chosen", "^net_.*$")
    return cards.select(*shared, card="legal", chosen=pl.col("legal") == pl.col("card_chosen"), net="legal_nets")


def _position(columns: Arrays, moment: Moment, rules: Rules, score: tuple[int, int] | None) -> dict[str, pl.Series]:
    """The arguments of `hand` that are no facts, and the cards still held."""
    every_bidding = [
        f"{'pass,' * passes}{suit}{alone}"
        for passes, suit, alone in itertools.product(range(len(BID_TURNS)), SUITS, ("", " alone"))
    ]
    passes = (columns["round"].astype(np.intp) - 1) * len(SEATS) + columns["maker"] - 1
    played = pl.concat_str(map(_single_cards, columns["played"]), separator=" ", ignore_nulls=True)
    position = {
        "bids": pl.Series(every_bidding).gather((passes * len(SUITS) + columns["trump"]) * 2 + columns["alone"]),
        "discard": _single_cards(columns["discard"]),
        "played": pl.select(played).to_series().replace("", None),
    }
    if score:
        position["score"] = pl.Series([score_text(score)] * len(passes))
    if rules.swaps:
        position["farmer"] = pl.Series(columns["farmer"]).cast(int).replace(0, None)
        position |= {name: _card_sets(columns[name]).replace("", None) for name in ("gave", "took")}
    if rules.defend_alone and moment == "play":
        position["lone_defender"] = pl.Series(columns["lone_defender"]).cast(int)
    return position | {"held": _card_sets(columns["held"])}


def _each_card(columns: Arrays) -> dict[str, pl.Series]:
    legal = pl.select(pl.concat_list(map(_single_cards, columns["legal"]))).to_series()
    nets = pl.Series(columns["legal_nets"].T.astype(np.int64)).arr.to_list()
    return dict(zip(_OF_EACH_CARD, (legal, nets, _single_cards(columns["card_chosen"])), strict=True))


def _single_cards(cards: Cards) -> pl.Series:
    return pl.Series([CARD_NAMES.get(1 << index) for index in range(33)]).gather(index_of(cards))


def _card_sets(cards: Cards) -> pl.Series:
    return pl.DataFrame({"cards": cards}).select(card_list(pl.col("cards"))).to_series()
