from dataclasses import astuple

import polars as pl
import pytest

import euchre_sim
from euchre_sim.players.loading import load_strategy
from tests.support.agreement import agree

QUICK = {"jobs": 1, "no_save": True}


def settings_tried(**options):
    return [point["setting"] for point in euchre_sim.sweep(hands=2, **options, **QUICK).points]


@pytest.fixture(scope="module")
def seat1():
    return euchre_sim.sweep("order.seat1", values="10:30:4,never", hands=20_000, **QUICK)


def test_each_point_is_exactly_a_run_on_the_same_deals_and_agrees_with_one_on_others(seat1):
    assert [point["setting"] for point in seat1.points] == [10, 14, 18, 22, 26, 30, "never"]
    for point in seat1.points[::3]:
        same, other = (
            euchre_sim.run(f"standard:order.seat1={point['setting']}", hands=20_000, seed=seed, **QUICK)
            for seed in (0, 1)
        )
        assert astuple(point["net_points"]) == pytest.approx(astuple(same.net_points))
        assert agree(point["net_points"], other.net_points)


def test_rates_and_paired_steps_match_the_saved_hands(seat1):
    earlier, later = (
        euchre_sim.run(f"standard:order.seat1={value}", hands=20_000, jobs=1).scan_hands().collect().sort("hand")
        for value in (14, 18)
    )
    point, seated = seat1.points[2], later.filter(dealer_team="b")
    orders = seated.filter(maker=1, round=1)
    assert point["calls"].value == pytest.approx(len(orders) / len(seated))
    assert point["euchred"].value == pytest.approx((orders["outcome"] == "euchred").mean())
    net = pl.col("points_a").cast(int) - pl.col("points_b").cast(int)
    steps = (later.select(net) - earlier.select(net)).to_numpy().reshape(-1, 2).mean(axis=1)
    assert point["over_previous"].value == pytest.approx(steps.mean())
    assert point["over_previous"].margin == pytest.approx(1.96 * steps.std(ddof=1) / len(steps) ** 0.5, rel=1e-3)
    assert seat1.points[0]["over_previous"].value is None


def test_the_best_is_the_highest_and_poor_values_are_told_from_it(seat1):
    assert seat1.best == max(seat1.points, key=lambda point: point["net_points"].value)["setting"]
    assert seat1.best in seat1.as_good_as_best
    assert 10 not in seat1.as_good_as_best


def test_the_gain_is_confirmed_on_other_deals():
    result = euchre_sim.sweep("order", values=[20, 40], strategy="standard:order=40", hands=10_000, **QUICK)
    picked_on, fresh = result.points[1]["behind_best"], result.fresh["gain"]
    assert (result.best, result.clearly_best, result.points[1]["current"]) == (20, True, True)
    assert fresh.low > 0
    assert fresh.value != picked_on.value
    assert agree(fresh, picked_on)


@pytest.mark.parametrize(
    ("param", "value", "bid"), [("order", 3, "H"), ("call", 3, "H"), ("order_alone", 4, "H alone")]
)
def test_typical_hands_lie_either_side_of_the_threshold(param, value, bid):
    options = {"strategy": "trump-count", "against": "never", "hands": 2, **QUICK}
    rows = euchre_sim.sweep(f"{param}.seat3", values=value, **options).typical_hands
    assert {row["above"] for row in rows} == {True, False}
    for row in rows:
        trumps = sum(card[1] == "H" or card == "JD" for card in row["hand"].split())
        assert trumps == row["count"] == (value if row["above"] else value - 1)
        assert (row["bid"] == bid) == row["above"]
        assert (row["upcard"][1] == "H") == (param != "call")


def test_a_shift_adds_to_each_seat_and_leaves_never_alone():
    result = euchre_sim.sweep("order", shift=[-2], strategy="fitz", hands=2, **QUICK)
    assert list(result.best_settings.values()) == [24, "never", 29, 14]


@pytest.mark.parametrize(("strategy", "step"), [("standard", 1), ("ohio", 0.25), ("trump-count", 1)])
def test_the_default_range_suits_the_scale(strategy, step):
    shifts = settings_tried(param="order", strategy=strategy)
    reach = len(shifts) // 2
    assert shifts == [step * index for index in range(-reach, reach + 1)]
    assert 0.25 < max(shifts) / load_strategy(strategy).point_count.settings["order.seat1"] < 0.7


def test_other_defaults():
    assert settings_tried(param="min_trumps") == [0, 1, 2, 3, 4, 5]
    assert {20, "never"} < set(settings_tried(param="order.seat2", strategy="fitz"))


def test_a_grid_larger_than_one_chunk_matches_runs(cli):
    ranges = "--param", "order.seat4", "--values", "14:25", "--param", "trump.right", "--values", "8,11,14"
    data = cli("sweep", *ranges, "--hands", 2000, "--defend-alone", "--json").json
    assert [point["setting"] for point in data["points"]] == [[a, b] for a in range(14, 26) for b in (8, 11, 14)]
    run = euchre_sim.run("standard:order.seat4=25,trump.right=14", hands=2000, defend_alone=True, **QUICK)
    assert data["points"][-1]["net_points"]["value"] == pytest.approx(run.net_points.value)
    assert len(data["best"]) == 2


def test_a_switch_is_swept_in_games_from_a_score():
    options = {"games": 4000, "score": "9-6", **QUICK}
    off, on = euchre_sim.sweep("score.donate", **options).points
    assert (off["setting"], on["setting"]) == (False, True)
    assert on["calls"].low > off["calls"].high
    assert agree(off["win_rate"], euchre_sim.run("standard:score.donate=false", **options).games["win_rate"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["score.donate"], "use --games"),
        (["defend_alone"], "--defend-alone is off"),
        (["call.seat4", "--stick-the-dealer"], "the dealer always calls"),
    ],
)
def test_varying_a_setting_that_cannot_act_earns_a_warning(cli, arguments, words):
    finished = cli("sweep", "--hands", 200, "--param", *arguments)
    assert finished.code == 0
    assert finished.err.count(words) == 1
    assert "Every value gave the same result" in finished.out


def test_a_setting_that_acts_earns_none(cli):
    assert cli("sweep", "--param", "call", "--stick-the-dealer", "--hands", 200, "--no-save").err == ""


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("ordr", "Did you mean 'order'? Choose from: order, order_alone"),
        ("order.seat5", "order.seat4"),
        ("play", "not a number"),
        ("order --values 30:16", "is empty"),
        ("order --values 0:1e9", "limit of 1,000"),
        ("order --values 990:1010", "from -1000 to 1000"),
        ("order --shift 990", "from -1000 to 1000"),
        ("order --values nan", "Cannot read"),
        ("trump.right --values never", "must be a number"),
        ("order --shift never", "takes numbers"),
        ("order --values 1:2 --shift 1:2", "not both"),
        ("order,call --values 0:40", "1,681 points"),
        ("order,order.seat1", "both set order.seat1"),
        ("order,call,next", "use tune"),
        ("order,call --values 1 --values 2 --values 3", "once for each"),
        ("score.donate --shift 0:1", "is a switch"),
        ("order.seat2 --strategy fitz --shift 0:1", "Use --values"),
        ("order --strategy random", "no point-count settings"),
        ("order --score 9-6", "Add --games"),
    ],
)
def test_wrong_input_is_named_before_any_work(cli, tmp_path, arguments, words):
    finished = cli("sweep", "--hands", "1e12", "--param", *arguments.split())
    assert (finished.code, finished.out) == (2, "")
    assert words in finished.err
    assert list(tmp_path.iterdir()) == []


def test_a_default_range_grows_until_the_best_is_inside_it():
    result = euchre_sim.sweep("order.seat4", strategy="standard:order.seat4=34", hands=20_000, **QUICK)
    shifts = result.params[0]["values"]
    assert shifts[0] < result.best < -max(shifts)
    assert "edge of the range" not in str(result)
    assert euchre_sim.sweep("order.seat4", shift="0:2", hands=2000, **QUICK).params[0]["values"] == [0, 1, 2]


def test_a_strategy_against_its_mirror_image_is_exactly_level():
    result = euchre_sim.sweep("order", shift=[0], hands=2000, **QUICK)
    assert astuple(result.points[0].net_points) == astuple(result.fresh.gain) == (0, 0, 0)
    from_behind = euchre_sim.sweep("order", shift=[0], games=200, score="5-8", **QUICK).points[0].win_rate
    assert from_behind.low < from_behind.high < 0.5


def test_a_value_applies_only_where_the_condition_fits(tmp_path):
    (tmp_path / "mine.toml").write_text(
        'base = "standard:order_alone.seat2=never"\nbids = ["pass if round = 1 and seat = 2 and upcard = J"]'
    )
    options = {"hands": 4000, "jobs": 1, "no_save": True}
    swept = euchre_sim.sweep(
        "order.seat2", values="never", where="upcard = J", strategy="standard:order_alone.seat2=never", **options
    )
    assert vars(swept.points[0].net_points) == pytest.approx(
        vars(euchre_sim.run(tmp_path / "mine.toml", **options).net_points)
    )


def test_groups_differ_only_where_they_really_do():
    options = {"values": "0,never", "strategy": "standard:min_trumps=0", "hands": 6000, "jobs": 1, "no_save": True}
    by_trumps = euchre_sim.sweep("order.seat4", by="trumps", **options)
    best = {group.key["trumps"]: group.best for group in by_trumps.groups}
    assert (best[1], best[3], by_trumps.groups_differ) == ("never", 0, True)
    assert not euchre_sim.sweep("order.seat4", by="trump_nine", where="trumps = 3", **options).groups_differ


def test_a_condition_that_fits_no_swept_turn_is_refused(cli):
    refused = cli("sweep", "--param", "order.seat4", "--where", "seat = 1")
    assert (refused.code, "never came to a swept turn that fits" in refused.err) == (2, True)


def test_a_groups_rates_are_of_its_own_hands_and_an_edge_is_pointed_out():
    options = {"against": "fitz", "hands": 6000, "jobs": 1}
    sweep = euchre_sim.sweep("order.seat4", values=[21, 24, 27], by="upcard_rank", **options)
    hands = euchre_sim.run(**options).scan_hands(facts=True).filter(dealer_team="a").collect()
    for group in sweep.groups:
        (point,) = (point for point in group.points if point.current)
        dealt = hands.filter(**group.key)
        calls = dealt.filter(maker=4, round=1)
        assert point.calls.value == pytest.approx(len(calls) / len(dealt))
        assert point.euchred.value == pytest.approx((calls["outcome"] == "euchred").mean())
    assert "K and A is at the edge of the range" in str(sweep)
    in_games = euchre_sim.sweep("order.seat4", values=[21, 24], where="right", games=20, jobs=1)
    assert (in_games.points[0].calls.value, len(in_games.plot().axes)) == (None, 1)
