"""Whatever a release stored opens whole, and goes on where it stopped. Commit d7f3ecd wrote format 1."""

import json
import shutil
from pathlib import Path

import polars as pl
import pytest

import euchre_sim
from euchre_sim.storage.folders import FORMAT
from tests.support.oracle import check_hand

FORMAT_1 = Path(__file__).parent / "format-1"
INTERRUPTED = {
    "run": "run --strategy fitz --hands 400",
    "compare": "compare standard fitz ohio --hands 2000",
    "sweep": "sweep --param order --values 18,22 --hands 2000",
    "effect": "effect benny --strategy fitz --hands 2000",
}


def holds(now, then):
    """Whether all that was there still is. Keys may have been added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], item) for key, item in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("name", ["hands", "games"])
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_saved_run_reads_as_it_did(version, name):
    folder = Path(__file__).parent / f"format-{version}" / name
    run, then = euchre_sim.load(folder), json.loads(folder.with_suffix(".json").read_text())
    for key in ("hands", "deals", "rules", "finished"):
        assert holds(run.to_dict()[key], then[key])
    assert vars(run.net_points) == pytest.approx(then["net_points"], abs=1e-6)  # 1.0.0 had t to six places
    for key, rate in then["rates"].items():
        assert vars(run.rates[key]) == pytest.approx(rate)
    hands = run.scan_hands().collect()
    assert hands.rows() == pl.read_csv(folder.with_suffix(".csv")).rows()
    for row in hands.to_dicts():
        check_hand(row, run.rules)


@pytest.mark.parametrize("command", ["compare", "compare-games", "sweep", "effect", "tune", "odds"])
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_saved_tables_read_as_they_did(cli, version, command):
    folder = Path(__file__).parent / f"format-{version}" / command
    (saved,) = folder.glob("result*.json")
    then, now = json.loads(saved.read_text()), cli("report", folder, "--json").json
    assert holds(now, then)
    assert cli("export", folder, "table.csv", "--json").json["rows"] == len(pl.read_csv("table.csv")) > 0


def test_a_saved_chart_reads_as_it_did(cli):
    shutil.unpack_archive(FORMAT_1 / "chart.tar.xz", filter="data")
    assert holds(cli("report", "chart", "--json").json, json.loads(Path("chart/result-50000.json").read_text()))
    assert "The least you need to bid" in cli("report", "chart").out


@pytest.mark.parametrize("kind", INTERRUPTED)
def test_interrupted_work_goes_on_from_its_blocks(cli, kind):
    shutil.copytree(FORMAT_1 / f"interrupted-{kind}", "saved")
    so_far = cli("report", "saved", "--json")
    assert "unfinished" in so_far.err
    assert so_far.json["hands"] > 0
    blocks = {path: path.stat().st_mtime_ns for path in Path("saved/progress").iterdir()}
    command = (*INTERRUPTED[kind].split(), "--json")
    assert cli(*command, "--out", "saved").json == cli(*command, "--no-save").json
    assert blocks == {path: path.stat().st_mtime_ns for path in blocks}
    starts = [path.name.rpartition("-")[0] for path in Path("saved/progress").iterdir()]
    assert len(starts) == len(set(starts))  # none was played again


def test_a_trained_folder_plays_as_it_did():
    run = euchre_sim.run(FORMAT_1 / "trained", hands=2000, benny=True, no_save=True)
    assert (run.net_points.value, run.teams["a"]["calls"].value) == (0.1455, 0.5085)


def test_a_tuned_file_loads_with_its_settings():
    settings = json.loads((FORMAT_1 / "tune/result.json").read_text())["settings"]
    assert holds(euchre_sim.strategies(FORMAT_1 / "tune/tuned.toml").settings, settings)


def test_an_experiment_in_games_is_played_again_whole_when_it_is_extended(cli):
    shutil.copytree(FORMAT_1 / "compare-games", "saved")
    command = "compare", "standard", "fitz", "--games", 80, "--seed", 3, "--json"
    assert (
        cli(*command, "--out", "saved").json == cli(*command, "--no-save").json == cli("report", "saved", "--json").json
    )


def test_the_same_command_finds_its_default_folder(cli):
    assert "fitz-vs-standard-edfbb3e6" in cli("run", "--strategy", "fitz", "--hands", 2).err
