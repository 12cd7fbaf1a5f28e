"""What each choice is worth, for a kind of hand."""

from pathlib import Path

import numpy as np
import polars as pl
import pytest

import euchre_sim
from euchre_sim.analysis.decisions import sampling
from euchre_sim.simulation.contracts import ContractTable

PLAIN = {"strategy": "standard", "against": "aggressive", "play": "standard", "jobs": 1}


def options_of(result, group=0):
    return {option.choice: option for option in result.groups[group].options}


def forced(key, line, deals):
    """Team a's net points in a plain run, by deal, when team b deals."""
    Path("forced.toml").write_text(f'base = "standard"\n{key} = ["{line}"]')
    hands = euchre_sim.run(hands=2 * deals, **PLAIN | {"strategy": "forced.toml"}).scan_hands().collect()
    return hands.filter(dealer_team="b").select(pl.col("points_a").cast(int) - pl.col("points_b")).to_series()


@pytest.mark.usefixtures("cli")
@pytest.mark.parametrize(
    ("where", "lines"),
    [
        ("seat = 3 and round = 1 and trumps >= 2", {"pass": "pass", "call": "order", "alone": "order alone"}),
        ("seat = 3 and call = next and trumps >= 2", {"call": "call next", "alone": "call next alone"}),
    ],
)
def test_each_bid_scores_what_a_run_scores_when_that_bid_is_forced(where, lines):
    result = euchre_sim.decisions(where, hands=300, **PLAIN)
    rows = result.scan_decisions().collect()
    assert len(rows) == result.hands == 300
    for choice, line in lines.items():
        nets = forced("bids", f"{line} if {where}", rows["deal"].max() + 1)
        assert rows[f"net_{choice}"].to_list() == nets.gather(rows["deal"]).to_list()
        assert options_of(result)[choice].net_points.value == pytest.approx(rows[f"net_{choice}"].mean())


@pytest.mark.usefixtures("cli")
def test_each_lead_scores_what_a_run_scores_when_that_lead_is_forced():
    where = "seat = 1 and role = defender"
    result = euchre_sim.decisions(where, of="lead", hands=300, **PLAIN)
    rows = result.scan_decisions().collect()
    assert (rows["net_ace"].is_null() == (rows["aces"] == 0)).all()
    for kind in ("ace", "top_trump", "singleton"):
        held = rows.drop_nulls(f"net_{kind}")
        nets = forced("leads", f"{kind} if {where}", rows["deal"].max() + 1)
        assert held[f"net_{kind}"].to_list() == nets.gather(held["deal"]).to_list() != []
    both = rows.select(gap=pl.col(f"net_{result.groups[0].best}") - pl.col("net_top_trump")).drop_nulls()
    assert options_of(result)["top_trump"].behind.value == pytest.approx(both["gap"].mean())


@pytest.mark.usefixtures("cli")
def test_only_turns_that_come_count_and_chosen_is_what_the_strategy_did():
    rows = euchre_sim.decisions("seat = 3 and round = 1", hands=400, **PLAIN).scan_decisions().collect()
    hands = euchre_sim.run(hands=2 * rows["deal"].max() + 2, **PLAIN).scan_hands().filter(dealer_team="b").collect()
    early = (hands["round"].eq(1) & hands["maker"].lt(3)).fill_null(False)
    assert rows["deal"].to_list() == (~early).arg_true().to_list()
    ordered = (hands["round"].eq(1) & hands["maker"].eq(3)).fill_null(False)
    assert (rows["chosen"] != "pass").to_list() == ordered.gather(rows["deal"]).to_list()


def test_a_condition_that_pins_the_cards_agrees_with_hand():
    where = "seat = 2 and round = 1 and upcard in (9, 10) and trumps = 2 and trump_king and trump_queen and aces = 3"
    by_kind = options_of(euchre_sim.decisions(where, hands=150, no_save=True, **PLAIN))
    exact = euchre_sim.hand("KH QH AS AD AC", "9H", 2, **PLAIN)
    assert len(exact.options) == 3
    for option in exact.options:
        ours = by_kind[{"pass": "pass", "H": "call", "H alone": "alone"}[option.choice]].net_points
        assert abs(ours.value - option.net_points.value) < 1.5 * np.hypot(ours.margin, option.net_points.margin)


def test_intervals_cover_though_a_deal_gives_several_decisions():
    def passing(seed, hands):
        return options_of(euchre_sim.decisions("round = 2", hands=hands, seed=seed, no_save=True, **PLAIN))["pass"]

    truth, tries = passing(999, 30_000).net_points.value, [passing(seed, 400).net_points for seed in range(60)]
    assert sum(each.low <= truth <= each.high for each in tries) >= 52
    claimed = np.mean([each.standard_error for each in tries])
    assert claimed == pytest.approx(np.std([each.value for each in tries]), rel=0.25)


def test_a_rare_condition_plays_no_cards_on_other_deals(monkeypatch):
    played, play_each = [], ContractTable.play_each

    def counted(table, contracts, *rest):
        played.append(len(contracts))
        return play_each(table, contracts, *rest)

    monkeypatch.setattr(ContractTable, "play_each", counted)
    euchre_sim.decisions("seat = 1 and round = 1 and trumps = 5", hands=32, no_save=True, **PLAIN)
    assert 2 * 32 <= sum(played) <= 3 * 32


def test_groups_split_the_decisions_and_a_stuck_dealer_cannot_pass():
    result = euchre_sim.decisions("round = 2", by="dealer", hands=3000, stick_the_dealer=True, no_save=True, **PLAIN)
    assert [group.key for group in result.groups] == [{"dealer": False}, {"dealer": True}]
    assert sum(group.decisions for group in result.groups) == 3000
    assert options_of(result, 0)["pass"].net_points.value is not None
    assert options_of(result, 1)["pass"].net_points.value is None


def test_it_extends_and_exports_whatever_the_blocks(cli, monkeypatch):
    monkeypatch.setattr(sampling, "_LARGEST_CHUNK", 32)
    command = (
        "decisions",
        "--strategy",
        "standard",
        "--play",
        "standard",
        "--by",
        "trumps,aces",
        "--jobs",
        1,
        "--json",
    )
    whole = cli(*command, "--hands", 1500, "--no-save").json
    cli(*command, "--hands", 700, "--out", "saved")
    assert cli(*command, "--hands", 1500, "--out", "saved").json["groups"] == whole["groups"]
    assert cli("report", "saved", "--json").json["groups"] == whole["groups"]
    assert cli("export", "saved", "rows.csv").code == cli("export", "saved", "rows.parquet").code == 0
    assert cli("export", "saved", "rows.csv", "--open-hand").code == 2
    rows = pl.read_parquet("rows.parquet")
    cli(
        "export",
        "saved",
        "some.parquet",
        "--where",
        "call = next and upcard >= Q and right",
        "--first",
        2,
        "--hands",
        9,
    )
    fitting = rows.filter(pl.col("upcard").str.contains("[QKA]."), call="next", right=True)
    assert pl.read_parquet("some.parquet").equals(fitting[2:11])
    assert rows.shape == pl.read_csv("rows.csv").shape
    assert {"deal", "cards", "upcard", "trump", "chosen", "net_pass", "net_call", "net_alone"} <= {*rows.columns}
    assert rows.group_by("trumps", "aces").len().sort("trumps", "aces")["len"].to_list() == [
        group["decisions"] for group in whole["groups"]
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--where", "trumps = 5 and aces = 1"), "trumps = 5 and aces = 1"),
        (("--where", "trmps = 3"), "trumps"),
        (("--by", "role"), "role"),
        (("--of", "discard"), "bid"),
        (("--where", "round = 2", "--against", "standard:order=-1000,min_trumps=0"), "never came to"),
        (("--hands", "2B"), "1,000,000,000"),
    ],
)
def test_a_question_without_an_answer_says_why(cli, monkeypatch, arguments, words):
    monkeypatch.setattr(sampling, "_SECONDS_TO_LOOK", 0.001)
    refused = cli("decisions", "--strategy", "standard", "--play", "standard", *arguments)
    assert refused.code == 2
    assert words in refused.err
