"""`report` on several results: lists, differences and pools."""

from pathlib import Path

import numpy as np
import polars as pl
import pytest

import euchre_sim
from euchre_sim import InputError, report

pytestmark = pytest.mark.usefixtures("no_trial_games")


def saved(strategy="standard", **options):
    return euchre_sim.run(strategy, jobs=1, **options).folder


def test_a_folder_is_listed_with_what_differs(cli):
    Path("mine.toml").write_text('base = "fitz"')
    cli("run", "--strategy", "mine.toml", "--hands", 200, "--out", "all/first")
    Path("mine.toml").write_text('base = "ohio"')
    cli("run", "--strategy", "mine.toml", "--hands", 200, "--out", "all/more/edited")
    table = report("all").table()
    assert table.columns == ["folder", "command", "variant", "headline", "figure", "figure_low", "figure_high"]
    assert table["figure"][0] == euchre_sim.load("all/first", "run").net_points.value
    cli("run", "--games", 20, "--benny", "--out", "all/games")
    assert report("all").table()["benny"].to_list() == [False, True, False]
    assert len(cli("report", "all", "--json").json["reports"]) == 3
    assert "games won" in cli("report", "all").out
    with pytest.raises(InputError, match="saved by run, not by sweep"):
        euchre_sim.load("all/first", "sweep")


def test_a_partner_is_listed_whichever_command_had_it(tmp_path):
    euchre_sim.odds(partner="fitz", game_to=1, hands=128, jobs=1, out=tmp_path / "odds")
    saved(partner="ohio", hands=2, out=tmp_path / "run")
    assert report(tmp_path).table()["partner"].to_list() == ["fitz", "ohio"]


def test_every_stored_kind_is_listed_with_a_headline():
    with pytest.warns(euchre_sim.EuchreWarning) as warned:
        table = report(Path(__file__).parents[1] / "released/format-1").table()
    assert any("Left out" in str(each.message) for each in warned)  # the trained folder
    assert {*table["command"]} == {"run", "compare", "sweep", "effect", "tune", "odds", "decisions", "leaks"}
    assert [Path(folder).name for folder in table.filter(pl.col("headline").is_null())["folder"]] == ["bids"]


@pytest.mark.parametrize("amount", [{"hands": 3001}, {"games": 201}], ids=str)
@pytest.mark.parametrize("strategy", ["cautious", "standard"])
def test_a_paired_difference_is_the_effect_of_the_rule(strategy, amount):
    rules = {"benny": True, "defend_alone": True, "go_under": True, **amount}
    found = report(saved(strategy, stick_the_dealer=True, **rules), saved(strategy, **rules), difference=True)
    effect = euchre_sim.effect("stick-the-dealer", strategy=strategy, jobs=1, **rules)
    assert found.paired
    for key in ("figure", "difference"):
        assert found.table()[key].to_list() == pytest.approx(
            effect.table()[key.replace("difference", "change")].to_list()
        )
    assert found.difference.dealer_net_points.margin == pytest.approx(effect.change.dealer_net_points.margin, rel=0.15)
    assert "are paired" in str(found)


def test_the_intervals_of_differences_and_pools_cover():
    """The pairs are hard ones: of unlike lengths, and with one run on duplicate deals."""
    runs = [(saved("fitz", hands=600, seed=seed), saved(hands=200, seed=seed)) for seed in range(30)]
    others = [b for _, b in runs[1:] + runs[:1]]
    for found in (
        [report(a, b, difference=True).difference for a, b in runs],
        [report(a, b, difference=True).difference for (a, _), b in zip(runs, others, strict=True)],
        [report(a, b, pool=True) for (a, _), (b, _) in zip(runs[::2], runs[1::2], strict=True)],
    ):
        edges = [each.dealer_net_points for each in found]
        values = [edge.value for edge in edges]
        assert np.mean([edge.low <= np.mean(values) <= edge.high for edge in edges]) >= 0.85
        assert np.mean([edge.standard_error for edge in edges]) == pytest.approx(np.std(values, ddof=1), rel=0.3)


def test_a_pool_is_all_its_hands_together():
    runs = [euchre_sim.run("fitz", hands=hands, seed=seed, jobs=1) for seed, hands in ((1, 200), (2, 600))]
    pooled = report(*(run.folder for run in runs), pool=True)
    assert (pooled.hands, pooled.seeds) == (800, [1, 2])
    assert pooled.net_points.value == pytest.approx(np.average([float(run.net_points) for run in runs], weights=[1, 3]))
    assert pooled.table()["net_points"].to_list() == [pooled.net_points.value, -pooled.net_points.value]


@pytest.mark.parametrize(
    ("other", "question", "words"),
    [
        ({"hands": 40}, "pool", "count twice"),
        ({"hands": 20, "seed": 1, "benny": True}, "pool", "rules.benny was false"),
        ({"games": 2}, "difference", "the other of games"),
        ({"deals": pl.DataFrame({"upcard": ["JH"]})}, "difference", "same --deals"),
    ],
)
def test_what_cannot_be_done_honestly_is_refused(other, question, words):
    with pytest.raises(InputError, match=words):
        report(saved(hands=20), saved(**other), **{question: True})


def test_a_row_for_each_game_agrees_with_the_summary():
    run = euchre_sim.run("fitz", games=101, hands_per_game=2, score="1-0", jobs=1)
    games = run.scan_games().collect()
    assert games["game"].to_list() == list(range(101))
    assert games["hands"].sum() == run.hands
    assert games["winner"].null_count() > 0
    assert (games["winner"] == "a").cast(float).fill_null(0.5).mean() == pytest.approx(run.games.win_rate.value)


def test_a_limit_and_a_filter_on_cards_keep_their_order():
    cards = euchre_sim.run(hands=100, jobs=1).scan_cards()
    whole, won = cards.collect(), pl.col("won")
    assert cards.head(100).filter(won).collect().equals(whole.head(100).filter(won))
    assert cards.filter(won).head(100).collect().equals(whole.filter(won).head(100))


def test_several_breakdowns_have_no_table_of_results():
    with pytest.raises(InputError, match="has no table"):
        report(saved(hands=20), saved(hands=40), by="seat").table()
