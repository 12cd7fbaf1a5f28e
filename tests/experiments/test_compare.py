from dataclasses import astuple
from itertools import combinations

import pytest

import euchre_sim
from tests.support.agreement import agree

NAMES = ["cautious", "standard", "random"]
QUICK = {"jobs": 1, "no_save": True}


@pytest.fixture(scope="module")
def three():
    return euchre_sim.compare(NAMES, hands=20_000, **QUICK)


def test_each_pair_is_exactly_a_run_on_the_same_deals(three):
    assert [(pair["a"], pair["b"]) for pair in three.pairs] == list(combinations(NAMES, 2))
    for pair in three.pairs:
        run = euchre_sim.run(pair["a"], pair["b"], hands=20_000, **QUICK)
        assert astuple(pair["net_points"]) == pytest.approx(astuple(run.net_points))


def test_pairs_agree_with_runs_on_other_deals(three):
    for pair in three.pairs:
        assert agree(pair["net_points"], euchre_sim.run(pair["a"], pair["b"], hands=20_000, seed=1, **QUICK).net_points)


def test_the_ranking_is_the_mean_of_the_pairs_best_first(three):
    assert [row["strategy"] for row in three.ranking] == ["standard", "cautious", "random"]
    assert (three.best, three.clearly_best) == ("standard", True)
    assert [row["clear_of_next"] for row in three.ranking] == [True, True, None]
    for row in three.ranking:
        sides = [(pair["a"] == row["strategy"]) - (pair["b"] == row["strategy"]) for pair in three.pairs]
        mean = sum(side * pair["net_points"].value for side, pair in zip(sides, three.pairs, strict=True)) / 2
        assert row["net_points"].value == pytest.approx(mean)
        assert row["as_makers"].value + row["as_defenders"].value == pytest.approx(mean)


def test_habits_are_those_of_a_run():
    options = {"hands": 5000, "defend_alone": True, "benny": True, **QUICK}
    ranking = {row["strategy"]: row for row in euchre_sim.compare("fitz", "ohio", **options).ranking}
    for team in euchre_sim.run("fitz", "ohio", **options).teams.values():
        for key in ("calls", "euchred", "march", "alone"):
            assert astuple(ranking[team["strategy"]][key]) == pytest.approx(astuple(team[key]))


@pytest.mark.parametrize("rules", [{}, {"hands_per_game": 3}])
def test_games_agree_with_a_run(rules):
    (pair,) = euchre_sim.compare("cautious", "standard", games=3000, **rules, **QUICK).pairs
    run = euchre_sim.run("cautious", "standard", games=3000, seed=1, **rules, **QUICK)
    assert pair["win_rate"].high < 0.5
    assert pair["real"]
    assert agree(pair["win_rate"], run.games["win_rate"])
    assert agree(pair["net_points"], run.net_points)


def test_equal_strategies_show_no_real_gap():
    result = euchre_sim.compare("standard", "standard:play=standard", hands=2000, **QUICK)
    assert (result.pairs[0]["net_points"].value, result.pairs[0]["real"], result.clearly_best) == (0, False, False)
    assert "No strategy is clearly best" in repr(result)


def test_a_gap_is_real_only_once_all_comparisons_are_allowed_for():
    pairs = euchre_sim.compare([f"standard:order={value}" for value in range(14, 26)], hands=4000, **QUICK).pairs
    errors = [abs(pair["net_points"].value) / pair["net_points"].margin * 1.96 for pair in pairs]
    assert [pair["real"] for pair in pairs] == [error > 3.37 for error in errors]  # the normal quantile for 66
    assert any(1.96 < error < 3.37 for error in errors)


def test_json_has_the_strings_as_typed(cli):
    data = cli("compare", "Standard", "fitz:order=20", "--hands", 1001, "--json").json
    assert (data["pairs"][0]["a"], data["pairs"][0]["b"], data["hands"]) == ("Standard", "fitz:order=20", 1002)
    assert data["ranking"][0]["net_points"].keys() == {"value", "low", "high"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["standard"], "2 to 24 strategies"),
        ([f"standard:order={value}" for value in range(25)], "2 to 24 strategies"),
        (["fitz", "fitz"], "named twice"),
        (["standard", "fits"], "Did you mean 'fitz'"),
        (["never", "never:play=random", "--games", 10], "cannot end"),
        (["standard", "fitz", "--plot", "ranking.gif"], ".png"),
    ],
)
def test_wrong_input_is_named(cli, monkeypatch, arguments, words):
    monkeypatch.setattr("euchre_sim.simulation.runner.MAX_THROW_INS_IN_A_ROW", 20)
    finished = cli("compare", *arguments)
    assert (finished.code, finished.out) == (2, "")
    assert words in finished.err


@pytest.mark.usefixtures("no_trial_games")
@pytest.mark.parametrize("amount", [{"hands": 3000}, {"games": 400}, {"games": 400, "hands_per_game": 3}])
def test_every_experiment_gives_a_runs_figure_for_the_same_question(amount):
    options = {"seed": 3, **amount, **QUICK}
    run = euchre_sim.run("fitz", "standard", **options)
    (pair,) = euchre_sim.compare("fitz", "standard", **options).pairs
    (point,) = euchre_sim.sweep("order", shift=[0], strategy="fitz", **options).points
    side = euchre_sim.effect("benny", strategy="fitz", **options).without_rule
    assert (side.net_points, side.games) == (run.net_points, run.games)
    for row in (pair, point):
        assert astuple(row.net_points) == pytest.approx(astuple(run.net_points))
        assert row.win_rate == (run.games and run.games.win_rate)
