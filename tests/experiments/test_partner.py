"""A player beside a partner who plays otherwise."""

from pathlib import Path

import polars as pl
import pytest

import euchre_sim

ALWAYS = "standard:order=-1000,min_trumps=0,order_alone=never"
ALONE_BESIDE_A_MUTE = {"strategy": ALWAYS, "against": "never", "partner": "never", "jobs": 1}

pytestmark = pytest.mark.usefixtures("no_trial_games")


def test_they_take_each_seat_equally_often():
    run = euchre_sim.run(hands=401, **ALONE_BESIDE_A_MUTE)
    hands = run.scan_hands().collect()
    assert hands["hand"].to_list() == list(range(401))
    assert hands["maker"].to_list() == [2, 1, 4, 3] * 100 + [2]
    assert euchre_sim.load(run.folder).teams["a"].partner == {"strategy": "never", "play": "standard"}
    assert f"{ALWAYS} and never against never" in str(run)


def test_in_games_the_player_stays_put_as_the_deal_goes_round():
    hands = euchre_sim.run(games=60, **ALONE_BESIDE_A_MUTE).scan_hands().collect()
    assert set(hands["maker_team"]) == {"a"}
    players = hands.group_by("game").agg(((pl.col("maker") + pl.col("hand")) % 4).n_unique())
    assert set(players["maker"]) == {1}
    assert set(hands.filter(hand=0)["maker"]) == {1, 2, 3, 4}


@pytest.mark.parametrize("amount", [{"hands": 2000}, {"games": 100}])
def test_experiments_agree_with_a_run_and_vary_only_the_player(amount):
    options = {"partner": "cautious:play=beginner", "jobs": 1, "no_save": True, **amount}
    run = euchre_sim.run("standard:order=18", **options)
    point = euchre_sim.sweep("order", values="18,30", **options).points[0]
    assert vars(point.net_points) == pytest.approx(vars(run.net_points))
    assert euchre_sim.effect("benny", strategy="standard:order=18", **options).without_rule.net_points == run.net_points
    assert run.net_points != euchre_sim.run("standard:order=18", **options | {"partner": None}).net_points


def test_a_caption_names_the_partners_own_card_play():
    effect = euchre_sim.effect("benny", partner="fitz:play=beginner", hands=2, jobs=1, no_save=True)
    assert "and fitz:play=beginner (beginner card play) against standard (standard card play);" in str(effect)


@pytest.mark.usefixtures("brief_fits")
def test_another_partner_is_other_settings_and_tune_names_it(cli):
    assert cli("run", "--hands", 10, "--out", "saved").code == 0
    assert "other settings" in cli("run", "--hands", 10, "--out", "saved", "--partner", "fitz").err
    assert cli("tune", "--hands", 100, "--partner", "fitz", "--to", "mine.toml").code == 0
    assert "--partner fitz" in Path("mine.toml").read_text().splitlines()[0]
