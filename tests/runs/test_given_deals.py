"""`--deals`: a user's own deals, whole or in part."""

from pathlib import Path

import numpy as np
import polars as pl
import pytest

import euchre_sim
from euchre_sim.storage import deal_files
from tests.support.oracle import check_hand

QUICK = {"jobs": 1, "no_save": True}
ONE_HAND = pl.DataFrame({"seat1": ["JH AH 9H AS 10C"], "upcard": ["KH"]})
TWO_DEALS = [
    ["seat1", "seat2", "seat3", "seat4", "upcard"],
    ["JH AH 9H AS TC", "JD QD KS 9C QC", "KD AD TS JS KC", "QH TH 9S QS AC", "KH"],
    ["JD QD KS 9C QC", "KD AD TS JS KC", "QH TH 9S QS AC", "JH AH 9H AS TC", "9D"],
]


def as_csv(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("strategy", "rules", "file"),
    [("standard", {}, "a.csv"), ("fitz", {"benny": True, "go_under": True}, "a.parquet"), ("random", {}, "a.csv")],
)
def test_an_export_replayed_with_its_own_players_gives_the_same_hands(tmp_path, monkeypatch, strategy, rules, file):
    monkeypatch.setattr("euchre_sim.formats.tables._ROWS_AT_ONCE", 101)  # which splits pairs
    monkeypatch.setattr(deal_files, "MAX_IN_MEMORY", 100)
    first = euchre_sim.run(strategy, hands=600, jobs=1, **rules)
    euchre_sim.export(first.folder, tmp_path / file)
    again = euchre_sim.run(strategy, deals=tmp_path / file, jobs=1, **rules)
    assert again.scan_hands().collect().equals(first.scan_hands().collect())
    assert (again.net_points, again.deals) == (first.net_points, first.deals)
    assert euchre_sim.load(again.folder).given_deals == again.given_deals


def test_rows_that_share_a_number_and_cards_are_one_deal_wherever_they_stand(monkeypatch):
    monkeypatch.setattr("euchre_sim.formats.tables._ROWS_AT_ONCE", 50)
    monkeypatch.setattr(deal_files, "_RECORDS_AT_ONCE", 16)
    hands = euchre_sim.run("fitz", games=20, jobs=1).scan_hands().collect()
    shuffled = hands.sample(fraction=1, shuffle=True, seed=0)
    assert euchre_sim.run(deals=shuffled.to_pandas(), **QUICK).hands == hands["deal"].n_unique() < len(hands)
    renumbered = hands.unique("deal").with_columns(deal=pl.lit("table 1"))
    assert euchre_sim.run(deals=renumbered, **QUICK).hands == len(renumbered)


@pytest.mark.parametrize("benny", [False, True])
def test_cards_left_out_fall_evenly_and_the_given_ones_stay(benny):
    run = euchre_sim.run(deals=ONE_HAND, hands=20_000, jobs=1, benny=benny)
    hands = run.scan_hands().collect()
    assert (set(hands["seat1"][0].split()), hands["seat1"].n_unique()) == ({"JH", "AH", "9H", "AS", "TC"}, 1)
    for row in hands.head(50).to_dicts():
        check_hand(row, run.rules)
    for column, places in (("seat2", 5), ("seat4", 5), ("kitty", 3 + benny)):
        shares = hands[column].str.split(" ").explode().value_counts()["count"] / len(hands)
        assert np.allclose(shares, places / (18 + benny), atol=0.013)
        assert len(shares) == 18 + benny
    assert "holds for those rows alone" in str(run)


@pytest.mark.parametrize("rows", [2, 3, 4])
def test_each_row_is_dealt_by_both_teams_and_meets_both_partners_equally_often(rows):
    deals = pl.DataFrame({"upcard": ["9H", "TH", "JH", "QH"][:rows]})
    alike = euchre_sim.run(deals=deals, hands=4 * rows, jobs=1).scan_hands().collect()
    assert alike.group_by("upcard", "dealer_team").len()["len"].to_list() == [2] * 2 * rows
    always = "standard:order=-1000,min_trumps=0"
    mixed = euchre_sim.run(always, "never", partner="never", deals=deals, hands=4 * rows, jobs=1).scan_hands().collect()
    assert mixed.group_by("upcard", "maker").len()["len"].to_list() == [1] * 4 * rows


def test_a_row_may_give_the_kitty_alone():
    deals = pl.DataFrame({"seat1": [None, "9C"], "kitty": ["JH JD AH", None]})
    hands = euchre_sim.run(deals=deals, jobs=1).scan_hands().collect()
    assert (len(hands), set(hands["kitty"][0].split())) == (2, {"JH", "JD", "AH"})


def test_the_interval_of_a_fixed_hand_covers():
    runs = [euchre_sim.run("fitz", deals=ONE_HAND, hands=200, seed=seed, **QUICK) for seed in range(60)]
    edges = [run.dealer_net_points for run in runs]
    truth = np.mean([edge.value for edge in edges])
    assert sum(edge.low <= truth <= edge.high for edge in edges) >= 53
    assert np.mean([edge.standard_error for edge in edges]) == pytest.approx(np.std([*map(float, edges)]), rel=0.25)


@pytest.mark.parametrize(
    "content",
    [
        as_csv(TWO_DEALS, ";").encode("utf-16"),
        ("Friday night\n\n" + as_csv([["Seat 1", "SEAT_2", " seat3", "seat4", "Up card"], *TWO_DEALS[1:]])).encode(),
        as_csv([TWO_DEALS[0], [""] * 5, *TWO_DEALS[1:], [""] * 5], "\t").replace("TC", "10♣").encode("utf-8-sig"),
    ],
)
def test_a_spreadsheets_ways_change_nothing(cli, content):
    Path("plain.csv").write_text(as_csv(TWO_DEALS))
    Path("saved.csv").write_bytes(content)
    plain, saved = (cli("compare", "fitz", "never", "--deals", file, "--json") for file in ("plain.csv", "saved.csv"))
    assert (plain.json["hands"], saved.json["pairs"]) == (4, plain.json["pairs"])
    assert "Reusing" in saved.err


@pytest.mark.parametrize(
    ("old", "new", "options", "words"),
    [
        ("9D", "JD", "", "row 2: JD is in both seat1 and upcard"),
        ("QH TH 9S QS AC,KH", "QH TH 9S QS 8C,KH", "", "row 1, seat4: '8C' is not a card"),
        ("9D", "9D TD", "", "room for 1"),
        ("9D", "BB", "", "Add --benny"),
        ("seat", "chair", "--games 2", "Leave out --games"),
        ("", "", "--hands 3", "make 2 hands"),
        ("9D", "TD", "--out saved", "deals has changed"),
    ],
)
def test_a_fault_is_named(cli, old, new, options, words):
    Path("deals.csv").write_text(as_csv(TWO_DEALS))
    assert cli("run", "--deals", "deals.csv", "--out", "saved").code == 0
    Path("deals.csv").write_text(as_csv(TWO_DEALS).replace(old, new))
    refused = cli("run", "--deals", "deals.csv", *options.split())
    assert (refused.code, words in refused.err) == (2, True), refused.err
