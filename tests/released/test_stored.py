"""Whatever a release stored opens whole, and goes on where it stopped.

Commit d7f3ecd wrote format 1, and a111fc2 the kinds of folder that release 1.1.0 added to it.
"""

import json
import shutil
from pathlib import Path

import polars as pl
import pytest

import euchre_sim
from euchre_sim.storage.folders import FORMAT
from tests.support.oracle import check_hand

FORMAT_1 = Path(__file__).parent / "format-1"
ADDED = FORMAT_1 / "added-in-1.1.0"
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


@pytest.mark.parametrize("kind", ["bids", "leads", "leaks", "lines", "sweep-by", "effect", "adapt-a", "adapt-both"])
def test_a_later_kind_of_folder_reads_as_it_did(cli, kind):
    (saved,) = (ADDED / kind).glob("result*.json")
    assert holds(cli("report", ADDED / kind, "--json").json, json.loads(saved.read_text()))
    assert cli("report", ADDED / kind).code == 0
    assert cli("export", ADDED / kind, "table.csv", "--json").json["rows"] == len(pl.read_csv("table.csv")) > 0


@pytest.mark.parametrize("kind", ["bids", "leads", "mixed-team"])
def test_saved_rows_read_as_they_did(cli, kind):
    then = pl.read_csv(ADDED / f"{kind}.csv")
    cli("export", ADDED / kind, "now.csv", "--hands", len(then))
    assert pl.read_csv("now.csv").select(then.columns).equals(then)


def test_saved_decisions_go_on_to_a_larger_count(cli):
    shutil.copytree(ADDED / "leads", "saved")
    players = "--strategy", "standard", "--against", "standard", "--play", "standard"
    command = "decisions", "--of", "lead", *players, "--hands", 3000, "--json"
    assert cli(*command, "--out", "saved").json == cli(*command, "--no-save").json


@pytest.mark.parametrize(("file", "net_points"), [("mended.toml", 0.009), ("lines/tuned.toml", 0.0285)])
def test_a_written_list_of_lines_plays_as_it_did(file, net_points):
    assert euchre_sim.run(ADDED / file, hands=2000, no_save=True).net_points.value == net_points
