import polars as pl
import pytest

import euchre_sim
from euchre_sim.engine.rules import HOUSE_RULES
from tests.support.agreement import agree

QUICK = {"jobs": 1, "no_save": True}

pytestmark = pytest.mark.usefixtures("no_trial_games")


@pytest.mark.parametrize("rule", HOUSE_RULES)
def test_each_side_is_exactly_a_run_and_the_change_is_their_difference(rule):
    options = {"strategy": "random", "against": "standard", "hands": 8001, **QUICK}
    data = euchre_sim.effect(rule.replace("_", "-"), **options).to_dict()
    for side, is_on in (("without_rule", False), ("with_rule", True)):
        assert data[side] | {"finished": True} == euchre_sim.run(**options, **{rule: is_on}).to_dict()
    assert data["with_rule"]["rates"] != data["without_rule"]["rates"]
    for key, change in data["change"]["rates"].items():
        without, with_rule = (data[side]["rates"][key]["value"] for side in ("without_rule", "with_rule"))
        assert change["value"] == pytest.approx(with_rule - without)


def test_stuck_dealers_and_the_paired_interval_match_the_saved_hands():
    options = {"strategy": "cautious", "against": "cautious", "hands": 20_000, "jobs": 1}
    effect = euchre_sim.effect("stick-the-dealer", **options)
    runs = [euchre_sim.run(stick_the_dealer=is_on, **options) for is_on in (False, True)]
    without, with_rule = (run.scan_hands().collect().sort("hand") for run in runs)
    stuck = with_rule.filter("stuck")
    assert effect.stuck["share"].value == len(stuck) / 20_000
    for outcome in ("euchred", "made", "march"):
        assert effect.stuck[outcome].value == pytest.approx((stuck["outcome"] == outcome).mean())
    net = pl.col("points_a").cast(int) - pl.col("points_b").cast(int)
    edge = pl.when(dealer_team="a").then(net).otherwise(-net)
    changes = (with_rule.select(edge) - without.select(edge)).to_series()
    change = effect.change["dealer_net_points"]
    assert change.value == pytest.approx(changes.mean())
    assert change.margin == pytest.approx(1.96 * changes.std() / 20_000**0.5, rel=0.05)
    other_deals = euchre_sim.run(stick_the_dealer=True, seed=1, **options)
    assert agree(effect.with_rule["dealer_net_points"], other_deals.dealer_net_points)


def test_in_games_it_shows_their_length_and_the_first_dealers_chances():
    effect = euchre_sim.effect("stick-the-dealer", strategy="cautious", against="cautious", games=1000, **QUICK)
    assert effect.change["games"]["hands_per_game"].high < -1
    assert effect.with_rule["games"]["count"] == effect.games["count"] == 1000
    assert "First dealers win" in repr(effect)


@pytest.mark.parametrize(
    ("arguments", "key", "values"),
    [
        (["Farmer's hand"], "farmers_hand", [False, True]),
        (["benny", "--benny"], "benny", [False, True]),
        (["benny", "--loner-lead"], "loner_lead", [True, True]),
        (["loner-euchred-points"], "loner_euchred_points", [2, 4]),
        (["lone-march-points=6"], "lone_march_points", [4, 6]),
        (["lone-march-points", "--lone-march-points", 3], "lone_march_points", [4, 3]),
    ],
)
def test_the_rule_is_off_and_then_on_and_others_hold(cli, arguments, key, values):
    data = cli("effect", *arguments, "--hands", 100, "--json").json
    assert [data[side]["rules"][key] for side in ("without_rule", "with_rule")] == values


def test_a_setting_that_acts_on_one_side_earns_no_warning(cli):
    options = "--strategy", "standard:defend_alone=5", "--hands", 100, "--no-save"
    assert cli("effect", "defend-alone", *options).err == ""
    assert "defend_alone has no effect" in cli("effect", "benny", *options).err


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("stick-the-deeler", "Did you mean 'stick-the-dealer'"),
        ("benny=2", "takes no value"),
        ("lone-march-points=4", "without the rule too"),
        ("lone-march-points=99", "from 1 to 20"),
    ],
)
def test_a_wrong_rule_is_named(cli, rule, words):
    finished = cli("effect", rule)
    assert finished.code == 2
    assert words in finished.err


@pytest.mark.parametrize("amount", [{"hands": 6001}, {"games": 301}], ids=str)
def test_forced_dealers_are_those_whose_hand_was_thrown_in(amount):
    options = {"strategy": "cautious", "jobs": 1, **amount}
    effect = euchre_sim.effect("stick-the-dealer", **options)
    runs = (euchre_sim.run(stick_the_dealer=is_on, **options).scan_hands().collect() for is_on in (True, False))
    both = next(runs).join(next(runs), on=["hand", "deal", "dealer_team"], suffix="_without")
    forced = both.filter("stuck", outcome_without="thrown_in")
    assert effect.forced.share.value == pytest.approx(len(forced) / len(both))
    assert effect.forced.euchred.value == pytest.approx((forced["outcome"] == "euchred").mean())
    assert effect.forced.net_points.value < effect.stuck.net_points.value
    assert "Forced: those who pass without the rule" in str(effect)


@pytest.mark.parametrize("strategy", ["standard", "cautious"])
def test_each_upcards_change_is_that_of_its_saved_hands(strategy):
    options = {"strategy": strategy, "hands": 8001, "benny": True, "jobs": 1}
    effect = euchre_sim.effect("stick-the-dealer", by="upcard_rank", **options)
    edge = (pl.col("points_a") - pl.col("points_b")) * pl.when(dealer_team="a").then(1).otherwise(-1)
    without, with_rule = (euchre_sim.run(stick_the_dealer=is_on, **options) for is_on in (False, True))
    hands = with_rule.scan_hands(facts=True).collect()
    hands = hands.with_columns(change=edge - without.scan_hands().select(edge).collect().to_series())
    assert sum(group.with_rule.hands for group in effect.groups) == 8001
    for group in effect.groups:
        changes, found = hands.filter(**group.key)["change"], group.change.dealer_net_points
        assert found.value == pytest.approx(changes.mean())
        assert found.margin > 1.5 * changes.std() / len(changes) ** 0.5
    assert effect.table("groups")["upcard_rank"].n_unique() == len(effect.plot().axes[0].get_yticks()) == 7


@pytest.mark.filterwarnings("ignore:.*too few")
@pytest.mark.usefixtures("brief_fits")
def test_an_adapted_change_is_split_too():
    effect = euchre_sim.effect("stick-the-dealer", by="upcard", adapt="both", hands=1200, **QUICK)
    parts = [(group.change.dealer_net_points.value, group.with_rule.hands) for group in effect.groups]
    assert sum(change * hands for change, hands in parts) / 1200 == pytest.approx(effect.change.dealer_net_points.value)
