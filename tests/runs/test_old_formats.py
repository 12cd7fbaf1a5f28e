"""Runs saved in each released format stay readable. They are never played again, so strategies may change."""

import json
from pathlib import Path

import polars as pl
import pytest

import euchre_sim
from euchre_sim.runs.folders import FORMAT
from tests.support.oracle import check_hand


@pytest.mark.parametrize("name", ["hands", "games"])
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_saved_run_reads_as_it_did(version, name):
    folder = Path(__file__).parent / f"format-{version}" / name
    run, then = euchre_sim.load(folder), json.loads(folder.with_suffix(".json").read_text())
    for key in ("hands", "deals", "rules", "finished"):
        assert run.to_dict()[key] == then[key]
    assert vars(run.net_points) == pytest.approx(then["net_points"])
    for key, rate in then["rates"].items():
        assert vars(run.rates[key]) == pytest.approx(rate)
    hands = run.scan_hands().collect()
    assert hands.rows() == pl.read_csv(folder.with_suffix(".csv")).rows()
    for row in hands.to_dicts():
        check_hand(row, run.rules)


@pytest.mark.parametrize("command", ["compare", "sweep", "effect", "tune", "odds"])
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_saved_tables_read_as_they_did(cli, version, command):
    folder = Path(__file__).parent / f"format-{version}" / command
    (saved,) = folder.glob("result*.json")
    then, now = json.loads(saved.read_text()), cli("report", folder, "--json").json
    assert {key: now[key] for key in then} == then
    assert cli("export", folder, "table.csv", "--json").json["rows"] == len(pl.read_csv("table.csv")) > 0
