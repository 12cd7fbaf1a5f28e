"""The summary is tallied as hands are played. Here it is worked out again from the exported rows."""

import polars as pl
import pytest

import euchre_sim
from euchre_sim.engine.rules import HOUSE_RULES

ALL_RULES = dict.fromkeys(HOUSE_RULES, True)
A_NET = pl.col("points_a") - pl.col("points_b")
DEALER_NET = pl.when(pl.col("dealer_team") == "a").then(A_NET).otherwise(-A_NET)
EUCHRED, MARCH = pl.col("outcome") == "euchred", pl.col("outcome") == "march"
EVENTS = {
    "thrown_in": pl.col("outcome") == "thrown_in",
    "euchred": EUCHRED,
    "march": MARCH,
    "alone": pl.col("alone"),
    "lone_march": MARCH & pl.col("alone"),
    "dealer_team_scores": DEALER_NET > 0,
    "stuck": pl.col("stuck"),
    "lone_defender": pl.col("lone_defender").is_not_null(),
    "farmer": pl.col("farmer").is_not_null(),
    "benny_turned": pl.col("upcard") == "BB",
}
CASES = {
    "self-play": {"hands": 3001},
    "duplicate": {"strategy": "cautious", "hands": 3001, "lone_march_points": 5, "loner_euchred_points": 4},
    "all rules": {"strategy": "random", "against": "cautious", "hands": 6000, **ALL_RULES},
    "games": {"strategy": "fitz", "games": 301, "score": "3-5", **ALL_RULES},
    "fixed games": {"games": 200, "hands_per_game": 4, "first_dealer": "low-cut"},
}


@pytest.fixture(scope="module", params=CASES)
def run(request):
    return euchre_sim.run(**CASES[request.param], jobs=1)


def same(estimate, other):
    return vars(estimate) == pytest.approx(vars(other))


def test_the_summary_agrees_with_the_rows(run):
    rows = run.scan_hands().collect()
    assert (run.hands, run.deals) == (len(rows), rows["deal"].n_unique())
    assert run.net_points.value == pytest.approx(rows.select(A_NET.mean()).item())
    assert same(run.net_points, run.estimate(A_NET))
    assert same(run.dealer_net_points, run.estimate(DEALER_NET))
    for name, rate in run.rates.items():
        assert same(rate, run.estimate(EVENTS[name])), name
    for side, team in run.teams.items():
        own = pl.col("maker_team").eq_missing(side)
        assert same(team["points"], run.estimate(f"points_{side}"))
        assert same(team["calls"], run.estimate(own))
        for name in ("euchred", "march", "alone"):
            assert same(team[name], run.estimate(EVENTS[name], where=own))


def test_a_deal_has_the_same_cards_for_both_teams(run):
    deals = (
        run.scan_hands().group_by("deal").agg(pl.len(), pl.col("dealer_team", "seat1", "upcard").n_unique()).collect()
    )
    assert deals["len"].max() == 1 + run.duplicate
    assert (deals["dealer_team"] == deals["len"]).all()
    assert deals["seat1"].max() == deals["upcard"].max() == 1


def test_loading_gives_the_same_summary(run):
    assert euchre_sim.load(run.folder).to_dict() == run.to_dict()


def test_the_cards_table_retells_the_plays(run):
    keys = ["game", "hand"] if "games" in run.summary else ["hand"]
    won_by_makers = pl.col("won") & (pl.col("team") == pl.col("maker_team"))
    retold = (
        run.scan_cards()
        .group_by(keys, maintain_order=True)
        .agg(plays=pl.col("card").str.join(" "), maker_tricks=won_by_makers.sum())
    )
    played = (
        run.scan_hands().drop_nulls("maker").select(*keys, pl.col("plays").str.replace_all(r" \|", ""), "maker_tricks")
    )
    assert retold.collect().rows() == played.collect().rows()
    assert run.scan_cards().head(3).collect()["led"].to_list()[:2] == [True, False]


def test_splitting_by_team_gives_the_teams_own_rates(run):
    for row in run.by("team").rows:
        team = run.teams[row["team"]]
        assert same(row["share"], team["calls"])
        assert same(row["euchred"], team["euchred"])
        assert same(row["march"], team["march"])


@pytest.mark.parametrize("case", ["games", "fixed games"])
def test_games_are_won_as_the_rows_say(case):
    run = euchre_sim.run(**CASES[case], jobs=1)
    lead = (pl.col("score_a") - pl.col("score_b") + A_NET).last()
    games = run.scan_hands().group_by("game").agg(lead=lead, first=pl.col("dealer_team").first()).collect()
    wins = (games["lead"].sign() + 1) / 2
    assert run.games["count"] == len(games) == CASES[case]["games"]
    assert run.games["win_rate"].value == pytest.approx(wins.mean())
    assert run.games["first_dealer_win_rate"].value == pytest.approx((wins - (games["first"] == "b")).abs().mean())
    assert run.games["hands_per_game"].value == pytest.approx(run.hands / len(games))


def test_every_key_splits_the_calls_without_losing_one():
    run = euchre_sim.run("cautious", hands=4000, stick_the_dealer=True, benny=True, jobs=1)
    table = run.by("team,seat,round,upcard,call,stuck,alone,trumps").table()
    assert table["hands"].sum() == 4000
    assert set(table["upcard"]) == {"BB", *"9TJQKA"}
    stuck = run.scan_hands().filter("stuck").select(DEALER_NET.mean()).collect().item()
    assert run.by("stuck").rows[1]["net_points"].value == pytest.approx(stuck)


def test_users_questions():
    run = euchre_sim.run("fitz", hands=2000, jobs=1)
    rows = run.to_pandas()
    by_seat = run.estimate_by("maker", "maker_tricks", where=pl.col("maker") > 0)
    assert by_seat["mean"].to_list() == pytest.approx(rows.groupby("maker")["maker_tricks"].mean().to_list())
    assert run.estimate("trumps").value == pytest.approx(rows["trumps"].mean())
    assert run.estimate("won", per="card", where=~pl.col("alone")).value == 0.25
    assert run.estimate("alone", where=pl.col("maker") == 9) == euchre_sim.Estimate()
    with pytest.raises(euchre_sim.InputError, match="Did you mean 'trumps'"):
        run.estimate("trumpss")
    with pytest.raises(euchre_sim.InputError, match="Only numbers"):
        run.estimate("outcome")
    with pytest.raises(euchre_sim.InputError, match="not saved"):
        euchre_sim.run(hands=2, no_save=True).scan_hands()
