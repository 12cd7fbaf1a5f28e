"""Whole contracts with all cards face up: every one that a deal allows, and those of saved hands."""

from typing import TYPE_CHECKING

import numpy as np

from euchre_sim.analysis.open_hand.search import each_choice, open_tricks
from euchre_sim.engine.bidding import BID_TURNS, Bidding, legal_bids
from euchre_sim.engine.bits import Small, members
from euchre_sim.engine.cards import CARD_BITS, SUITS, Cards, ranked
from euchre_sim.engine.choices import ALONE, PASS, WITH_PARTNER
from euchre_sim.engine.contract import Contract
from euchre_sim.engine.dealing import Deal
from euchre_sim.engine.play import Play
from euchre_sim.engine.preparation import Preparation
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER, SEATS, same_team
from euchre_sim.players.holdings import best_discard

if TYPE_CHECKING:
    import polars as pl


def every_contract(opening: Bidding) -> Preparation:
    """A table for each call that one deal allows, in the order of the bidding."""
    offered = opening.offered | opening.benny_turned & (WITH_PARTNER | ALONE)
    calls = [
        members(int(legal_bids(turn, offered, opening.benny_turned, opening.rules)[0] & ~PASS)) for turn in BID_TURNS
    ]
    passes = np.repeat(np.arange(len(calls), dtype=np.uint8), [len(each) for each in calls])
    tables = opening.take(np.zeros(len(passes), np.intp))
    return tables.replace(call=np.array([call for each in calls for call in each], np.uint32), passes=passes).settled()


def first_lead(table: Preparation, discard: Cards) -> Play:
    """The tables at the first lead, after that discard. Only a seat that the contract names defends alone."""
    after = table.apply(discard)
    while isinstance(after, Preparation):
        after = after.apply(np.zeros_like(discard))
    return after


def best_discards(table: Preparation, among: Cards) -> tuple[Cards, Small]:
    """The discard that is best for the dealer's side, the usual one if that is as good, and the makers' tricks."""
    rows, cards = each_choice(among)
    tricks = open_tricks(first_lead(table.take(rows), cards))
    for_dealer = np.where(same_team(table.contract.maker[rows], DEALER), 1, -1) * tricks
    order = np.lexsort((cards != best_discard(table.legal)[rows], -for_dealer, rows))
    best = order[np.diff(rows[order], prepend=-1) != 0]
    return cards[best], tricks[best]


def with_open_tricks(hands: "pl.DataFrame", rules: Rules) -> "pl.DataFrame":
    """Exported hands, with the makers' tricks after perfect play from the first lead."""
    import polars as pl

    def cards(name: str) -> Cards:
        bits = pl.element().replace_strict(CARD_BITS, return_dtype=pl.UInt32)
        return hands[name].cast(pl.String).str.split(" ").list.eval(bits).list.sum().fill_null(0).to_numpy()

    def small(name: str) -> Small:
        return hands.get_column(name, default=pl.zeros(len(hands), eager=True)).fill_null(0).cast(pl.UInt8).to_numpy()

    trump = (
        hands["trump"].cast(pl.String).cast(pl.Enum(list(SUITS))).to_physical().fill_null(0).cast(pl.UInt8).to_numpy()
    )
    upcard, farmer = cards("upcard"), small("farmer")
    swapped = cards("farmer_gave") | cards("farmer_took") if rules.swaps else np.zeros_like(upcard)
    held = tuple(cards(f"seat{seat}") ^ swapped * (farmer == seat) for seat in SEATS)
    contract = Contract(
        rules, upcard, trump, small("maker"), small("round"), small("alone") > 0, small("lone_defender"), farmer
    )
    table = Preparation.start(Deal(held, upcard, swapped, swapped), held, swapped, contract, None)
    tricks = pl.Series(open_tricks(first_lead(table, ranked(cards("discard"), trump))), dtype=pl.Int64)
    return hands.with_columns(open_tricks=pl.when(pl.col("maker").is_not_null()).then(tricks))
