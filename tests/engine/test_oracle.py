"""Exported hands, replayed by a plain oracle and by OpenSpiel."""

import functools

import polars as pl
import pytest

from euchre_sim import Rules
from euchre_sim.engine.rules import HOUSE_RULES
from euchre_sim.players.catalogue import STRONGEST_BIDDER
from tests.support import oracle
from tests.support.exported import exported_hands

RANDOM = "random:play=random"
SHY = "never:play=random"
MATCHES = [(RANDOM, RANDOM), (RANDOM, SHY), ("standard", "cautious:play=beginner"), (STRONGEST_BIDDER, "fitz")]

ALWAYS = {"order", "next", "crossing", "made", "march", "euchred", "lone made", "lone march", "lone euchred"}
ALWAYS |= {"upcard discarded", "left bower led", "seat 2 orders alone"}
BROUGHT_BY = {
    "stick_the_dealer": {"stuck"},
    "defend_alone": {"first defender alone", "second defender alone", "euchred by a lone defender"},
    "farmers_hand": {"farmer swaps", "farmer keeps"},
    "go_under": {"goes under", "farmer swaps", "farmer keeps"},
    "benny": {"Benny played", "Benny turned", "Benny turned, alone"},
    "loner_lead": {"loner's left leads"},
}
ENDED_BY = {"stick_the_dealer": {"thrown in"}, "canadian_loner": {"seat 2 orders with a partner"}}

TABLES = {
    "no house rules": Rules(),
    **{name: Rules(**{name: True}) for name in HOUSE_RULES},
    "other points": Rules(lone_march_points=5, loner_euchred_points=3),
    "all together": Rules(**dict.fromkeys(HOUSE_RULES, True), lone_march_points=6, loner_euchred_points=3),
}


@functools.cache
def hands_at(table):
    rules = TABLES[table]
    rows = [row for match in MATCHES for row in exported_hands(*match, hands=600, rules=rules)]
    if rules.swaps:  # farmers are too rare to leave to chance
        has_a_farmer = pl.any_horizontal(~pl.col(f"seat{seat}").str.contains("[JQKAB]") for seat in oracle.SEATS)
        rows += exported_hands(RANDOM, RANDOM, where=has_a_farmer, hands=15_000, rules=rules, seed=1)
    return rows


@pytest.mark.parametrize("table", TABLES)
def test_every_hand_passes_the_oracle_and_each_rule_is_seen_to_happen(table):
    rules = TABLES[table]
    expected = ALWAYS.union(
        *(events for rule, events in BROUGHT_BY.items() if getattr(rules, rule)),
        *(events for rule, events in ENDED_BY.items() if not getattr(rules, rule)),
    )
    assert set().union(*(oracle.check_hand(row, rules) for row in hands_at(table))) == expected


@pytest.mark.parametrize("table", ["no house rules", "stick_the_dealer", "defend_alone", "farmers_hand", "go_under"])
def test_openspiel_allows_every_move_and_gives_the_same_points(table):
    pytest.importorskip("pyspiel")
    from tests.support.referee import dealers_net_points

    rows, refereed = hands_at(table), 0
    for row in rows:
        if (points := dealers_net_points(row, TABLES[table])) is not None:
            refereed += 1
            assert points == (row["points_a"] - row["points_b"]) * (1 if row["dealer_team"] == "a" else -1), row
    assert refereed > 0.97 * len(rows)


def _swap_first_two_cards(row):
    first, second, rest = row["plays"].split(" ", 2)
    return {"plays": f"{second} {first} {rest}"}


@pytest.mark.parametrize(
    "tamper",
    [
        _swap_first_two_cards,
        lambda row: {"points_a": row["points_a"] + 1},
        lambda row: {"maker_tricks": (row["maker_tricks"] + 1) % 6},
        lambda row: {"alone": not row["alone"]},
        lambda row: {"upcard": row["seat1"][:2]},
    ],
)
def test_the_oracle_catches_a_wrong_record(tamper):
    for row in [row for row in hands_at("no house rules") if row["maker"]][:20]:
        with pytest.raises((AssertionError, ValueError)):
            oracle.check_hand(row | tamper(row), Rules())
