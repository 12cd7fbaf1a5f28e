"""A program written against a release keeps working. An improvement gets a new name, not a new checksum."""

import json
import pickle
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

import euchre_sim
from euchre_sim import Estimate, Rules
from tests.released import promises

RELEASED = {path.stem: json.loads(path.read_text("utf-8")) for path in sorted(Path(__file__).parent.glob("*.json"))}


def pinned(kind):
    return [(release, name) for release, promised in RELEASED.items() for name in promised.get(kind, ())]


@pytest.mark.usefixtures("no_trial_games")
@pytest.mark.filterwarnings("ignore:.*never acts")
@pytest.mark.parametrize(("release", "match"), pinned("hands"))
def test_a_strategy_keeps_its_choices_and_a_seed_its_deals(release, match):
    assert promises.checksum(release, match) == RELEASED[release]["hands"][match]


@pytest.mark.parametrize(("release", "command"), pinned("flags"))
def test_a_command_keeps_its_flags(release, command):
    assert promises.takes(command, RELEASED[release]["flags"][command].split())


def test_a_lost_flag_would_be_noticed():
    assert not promises.takes("run", ["--hands", "--handz"])


@pytest.mark.parametrize(("release", "command"), pinned("parameters"))
def test_a_function_keeps_its_parameters(release, command):
    by_position, _, by_name = RELEASED[release]["parameters"][command].partition("*")
    now = promises.parameters(command)
    assert now.startswith(by_position)
    assert set(by_name.split()) <= set(now.split())


@pytest.mark.usefixtures("brief_fits")
@pytest.mark.parametrize("release", RELEASED)
def test_json_keeps_its_keys_and_tables_their_columns(release, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    now = promises.keys_and_columns(release)
    for line, keys in RELEASED[release]["keys"].items():
        # A list that happened to be empty may have items now, and an estimate may stand where nothing did.
        lost = [key for key in keys.split() if key not in now["keys"][line] and not key.endswith("[]")]
        assert not lost, line
    for table, columns in RELEASED[release]["columns"].items():
        assert f"{now['columns'][table]},".startswith(f"{columns},"), table


def test_a_script_on_runs(tmp_path):
    rules = Rules(stick_the_dealer=True)
    run = euchre_sim.run("aggressive", "standard", hands="2k", seed=1, jobs=1, rules=rules, benny=None, out=tmp_path)
    assert (run.hands, run["deals"], run.folder, run.rules) == (2000, 1000, tmp_path, rules)
    assert isinstance(run.net_points, Estimate)
    assert (
        run.net_points == run["net_points"] == run.summary["net_points"] == pickle.loads(pickle.dumps(run)).net_points
    )
    assert run.net_points.margin == pytest.approx((run.net_points.high - run.net_points.low) / 2)
    assert Estimate(**run.to_dict()["net_points"]) == run.net_points
    assert json.loads(json.dumps(run.to_dict())) == euchre_sim.load(tmp_path).to_dict()
    assert isinstance(run.summary, dict)
    assert isinstance(run["teams"]["a"], dict)
    assert "games" not in run.summary
    assert [team["strategy"] for team in run.teams.values()] == ["aggressive", "standard"]
    assert {**run.rates}["stuck"] == run.rates.get("stuck") == dict(run.summary["rates"].items())["stuck"]
    assert run.table().columns[:4] == ["team", "strategy", "play", "points"]
    assert len(run.to_pandas()) == len(run.scan_hands().collect()) == run.hands
    assert run.estimate(pl.col("outcome") == "euchred").value == run.rates["euchred"].value
    assert run.estimate_by("alone", "won", where="led", per="card").columns[:3] == ["alone", "rows", "mean"]
    assert [row["seat"] for row in run.by("seat").rows] == [1, 2, 3, 4]
    assert euchre_sim.report(tmp_path, by=["seat"]).by == ["seat"]
    assert euchre_sim.show(tmp_path, 3).hand == 3
    assert euchre_sim.export(tmp_path, tmp_path / "some.csv", hands=5).rows == 5
    assert "aggressive against standard" in str(run)
    assert "<table" in run._repr_html_()
    with pytest.raises(euchre_sim.InputError):
        euchre_sim.run(hands=0)
    with pytest.raises(KeyError):
        run["games"]


def test_a_script_on_experiments_and_advice():
    small = {"hands": 2000, "jobs": 1, "no_save": True}
    comparison = euchre_sim.compare(["standard", "never"], "random", **small)
    assert comparison.best == comparison["ranking"][0]["strategy"] == comparison.ranking[0]["strategy"] == "standard"
    assert list(pd.DataFrame(comparison.pairs)["a"]) == ["standard", "standard", "never"]
    assert (comparison.pairs[0] | {"a": "mine"})["b"] == "never"
    assert comparison.strategies[0] == {"strategy": "standard", "play": "standard"}
    assert comparison.plot().axes
    sweep = euchre_sim.sweep("order.seat1", values=[10, 24], **small)
    assert (sweep.best, sweep.params[0]["values"], sweep.best_settings) == (24, [10, 24], {"order.seat1": 24})
    assert pl.DataFrame(sweep.typical_hands)["threshold"][0] == "order.seat1"
    assert json.loads(json.dumps(sweep["params"]))[0]["name"] == "order.seat1"
    effect = euchre_sim.effect("stick-the-dealer", strategy="cautious", **small)
    assert effect.change["rates"]["thrown_in"].high < 0 == effect.with_rule["rates"]["thrown_in"].value
    odds = euchre_sim.odds("standard", "fitz", score=(9, 9), **small)
    assert [(row["us"], row["them"], row["dealing"]) for row in odds.odds] == [(9, 9, True), (9, 9, False)]
    advice = euchre_sim.hand("JH JD AH KH QH", "9H", 1, strategy="standard", play="standard", hands=100)
    assert advice.best == advice.options[0]["choice"] == "H alone"
    assert advice.options[0]["outcomes"]["we_march_alone"].value == 1
    assert "win" not in advice.options[0]
    assert advice.count["threshold"] == euchre_sim.strategies("standard").settings["order.seat1"]
    assert "tuned" in [bidder["name"] for bidder in euchre_sim.strategies().bidders]
