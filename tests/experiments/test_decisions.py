"""What each choice is worth, for a kind of hand."""

from pathlib import Path

import numpy as np
import polars as pl
import pytest

import euchre_sim
from euchre_sim.analysis.decisions import sampling, values
from euchre_sim.simulation.contracts import ContractTable

PLAIN = {"strategy": "standard", "against": "aggressive", "play": "standard", "jobs": 1}


def options_of(result, group=0):
    return {option.choice: option for option in result.groups[group].options}


def forced(key, line, deals, dealers="b"):
    """Team a's net points in a plain run, by deal, when that team deals."""
    Path("forced.toml").write_text(f'base = "standard"\n{key} = ["{line}"]')
    hands = euchre_sim.run(hands=2 * deals, **PLAIN | {"strategy": "forced.toml"}).scan_hands().collect()
    return hands.filter(dealer_team=dealers).select(pl.col("points_a").cast(int) - pl.col("points_b")).to_series()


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
@pytest.mark.parametrize(
    ("of", "where", "kinds"),
    [
        ("lead", "seat = 1 and role = defender", ("ace", "top_trump", "singleton")),
        ("discard", "trumps >= 2", ("ace", "long_suit")),
        ("play", "seat = 3 and trick = 2 and role != maker and place != 1", ("highest_winner", "lowest")),
    ],
)
def test_each_kind_of_card_scores_what_a_run_scores_when_a_line_forces_it(of, where, kinds):
    result = euchre_sim.decisions(where, of=of, hands=300, **PLAIN)
    rows = result.scan_decisions().collect()
    assert of == "play" or (rows["net_ace"].is_null() == (rows["aces"] == 0)).all()
    for kind in kinds:
        held = rows.drop_nulls(f"net_{kind}")
        nets = forced(f"{of}s", f"{kind} if {where}", rows["deal"].max() + 1, "a" if of == "discard" else "b")
        assert options_of(result)[kind].net_points.value == pytest.approx(held[f"net_{kind}"].mean())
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


@pytest.mark.usefixtures("cli")
def test_a_condition_on_plays_picks_just_the_rows_that_fit_it():
    every = euchre_sim.decisions(of="play", hands=2000, **PLAIN).scan_decisions().collect()
    where = "role = defender and trick in (2, 3) and (trumps > 0 or can_win) and call != next"
    fitting = every.filter(pl.col("trick").is_in([2, 3]), (pl.col("trumps") > 0) | pl.col("can_win"), role="defender")
    fitting = fitting.filter(pl.col("call") != "next")
    assert euchre_sim.decisions(where, of="play", hands=100, **PLAIN).scan_decisions().collect().equals(fitting[:100])


@pytest.mark.parametrize("of", ["discard", "play"])
def test_the_table_of_cards_has_positions_that_hand_reads_and_each_legal_card(cli, of):
    rules = {"go_under": True, "defend_alone": True, "benny": True}
    result = euchre_sim.decisions(of=of, hands=1500, out="saved", **PLAIN, **rules)
    cli("export", "saved", "cards.parquet", "--table", "cards")
    cards, decisions = pl.read_parquet("cards.parquet"), result.scan_decisions().collect()
    assert cards.equals(result.scan_cards().collect())
    assert cards.filter("chosen")["decision"].to_list() == list(range(1500))
    hands = euchre_sim.run(hands=2 * decisions["deal"].max() + 2, **PLAIN, **rules).scan_hands().collect()
    real = cards.filter("chosen").with_columns(dealer_team=pl.Series(["a", "b"]).gather(decisions["seat"] % 2))
    real = real.join(hands.select("deal", "dealer_team", "points_a", "points_b"), on=["deal", "dealer_team"])
    assert (len(real), (real["net"] == real["points_a"] - real["points_b"]).all()) == (1500, True)
    odd = [pl.col("gave").is_not_null(), pl.col("upcard") == "BB", pl.col("alone"), pl.col("round") == 2]
    odd += [pl.col("trick") == 4, pl.col("discard").is_not_null(), pl.col("farmer") != pl.col("seat")]
    for number in {*(number for each in odd for number in cards.filter(each)["decision"][:1]), 0}:
        rows = cards.filter(decision=number)
        names = ("cards", "upcard", "seat", "round", "bids", "discard", "played", "farmer", "gave", "took")
        position = rows.select(*names, pl.selectors.starts_with("lone_defender")).row(0, named=True)
        advice = euchre_sim.hand(**position, hands=2, no_read_play=True, **PLAIN, **rules)
        assert sorted(option.choice for option in advice.options) == sorted(rows["card"])


def test_kinds_that_name_the_same_card_do_not_spoil_a_clear_answer():
    where = "place = 4 and can_win and not partner_winning and not can_follow and trumps = 1"
    (group,) = euchre_sim.decisions(where, of="play", hands=1000, no_save=True, **PLAIN).groups
    assert group.clear
    assert {group.best, *group.same} == {"top_trump", "low_trump", "cheapest_winner", "highest_winner"}


@pytest.mark.usefixtures("cli")
def test_kinds_that_are_always_legal_are_ranked_too_when_the_best_is_rarer():
    result = euchre_sim.decisions(
        "place = 1 and trick = 1 and trumps = 2 and role = defender", of="play", hands=500, **PLAIN
    )
    rows, ranking = result.scan_decisions().collect(), result.groups[0].always_legal
    means = {name[4:]: rows[name].mean() for name in rows.columns if name[:4] == "net_" and not rows[name].has_nulls()}
    assert result.groups[0].best not in means
    assert ranking.best == max(means, key=means.get)
    behind = {kind: means[ranking.best] - mean for kind, mean in means.items() if kind != ranking.best}
    assert {kind: gap.value for kind, gap in ranking.behind.items()} == pytest.approx(behind)


def test_a_best_choice_is_clear_only_after_allowing_for_all_three_pairs():
    result = euchre_sim.decisions("round = 1", by="count,seat", hands=30_000, no_save=True, **PLAIN)
    verdicts = [
        (
            min(each.behind.value / each.behind.standard_error for each in group.options if each.choice != group.best),
            group.clear,
        )
        for group in result.groups
        if group.decisions > 100
    ]
    assert any(2 < errors_ahead < 2.35 for errors_ahead, _ in verdicts)  # enough for one pair alone
    assert all(clear == (errors_ahead > 2.4) for errors_ahead, clear in verdicts if not 2.35 < errors_ahead < 2.45)


@pytest.mark.usefixtures("cli")
def test_at_a_score_the_players_see_it_and_the_chance_of_winning_ranks_the_choices(monkeypatch):
    monkeypatch.setattr(values, "_SECONDS_FOR_CHANCES", 0.001)
    Path("donor.toml").write_text('base = "standard"\nbids = ["order if us = 9 and them = 6"]')
    where = "round = 1 and seat in (1, 2) and trumps = 1 and not right and aces = 0"
    asked = {"where": where, "by": "seat", "hands": 2000, **PLAIN | {"strategy": "donor.toml"}}
    result = euchre_sim.decisions(score="9-6", **asked)
    rows, odds = (
        result.scan_decisions().collect(),
        euchre_sim.odds("donor.toml", "aggressive", play="standard", hands=4000, jobs=1),
    )
    chances = {(row.us, row.them, row.dealing): row.win.value for row in odds.odds}
    assert {*rows["chosen"]} == {"call"}
    for number, group in enumerate(result.groups):
        after = {-lost: chances[9, 6 + lost, not number] for lost in (1, 2)}
        nets = rows.filter(seat=number + 1)["net_call"]
        wins = nets.replace_strict(after | {1: 1.0, 2: 1.0}, return_dtype=float)
        call, best = options_of(result, number)["call"], options_of(result, number)[group.best]
        assert call.win.low < wins.mean() < call.win.high
        assert call.win.margin > 1.1 * 1.96 * wins.std() / len(wins) ** 0.5  # the chances are in doubt too
        assert best.win.value == max(option.win.value for option in group.options)
        assert call.behind.value == pytest.approx(best.win.value - call.win.value)


def test_when_the_game_is_already_decided_points_rank_the_choices(monkeypatch):
    monkeypatch.setattr(values, "_SECONDS_FOR_CHANCES", 0.001)
    asked = {"where": "dealer and round = 1 and trumps = 5", "hands": 64, "no_save": True, **PLAIN}
    result = euchre_sim.decisions(score="12-3", hands_per_game=1, **asked)
    assert {option.win.value for option in result.groups[0].options} == {1}
    assert result.groups[0].best == "alone"


def test_a_condition_that_pins_the_cards_agrees_with_hand():
    where = "seat = 2 and round = 1 and upcard in (9, 10) and trumps = 2 and trump_king and trump_queen and aces = 3"
    by_kind = options_of(euchre_sim.decisions(where, hands=64, no_save=True, **PLAIN))
    exact = euchre_sim.hand("KH QH AS AD AC", "9H", 2, hands=1000, **PLAIN)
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
    whole = cli(*command, "--hands", 300, "--no-save").json
    cli(*command, "--hands", 140, "--out", "saved")
    assert cli(*command, "--hands", 300, "--out", "saved").json["groups"] == whole["groups"]
    assert cli("report", "saved", "--json").json["groups"] == whole["groups"]
    assert cli("export", "saved", "rows.csv").code == cli("export", "saved", "rows.parquet").code == 0
    assert cli("export", "saved", "rows.csv", "--open-hand").code == 2
    rows = pl.read_parquet("rows.parquet")
    cli(
        "export",
        "saved",
        "some.parquet",
        "--where",
        "round = 2 and upcard >= Q and trumps > 0",
        "--first",
        2,
        "--hands",
        9,
    )
    fitting = rows.filter(pl.col("upcard").str.contains("[QKA]."), pl.col("trumps") > 0, round=2)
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
        (("--of", "plays"), "Did you mean 'play'"),
        (("--where", "round = 2", "--against", "standard:order=-1000,min_trumps=0"), "never came to"),
        (("--of", "play", "--where", "trick = 5"), "never came to"),
        (("--hands", "2B"), "1,000,000,000"),
    ],
)
def test_a_question_without_an_answer_says_why(cli, monkeypatch, arguments, words):
    monkeypatch.setattr(sampling, "_PILOT_SECONDS", 0.001)
    refused = cli("decisions", "--strategy", "standard", "--play", "standard", *arguments)
    assert refused.code == 2
    assert words in refused.err
