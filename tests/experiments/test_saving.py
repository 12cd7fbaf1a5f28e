"""Long commands save, reopen, export and go on after an interruption."""

import csv
from pathlib import Path

import polars as pl
import pytest

import euchre_sim
from euchre_sim.analysis.chart import sheet
from euchre_sim.analysis.experiments.compare import RoundRobin
from euchre_sim.analysis.experiments.effect import RuleEffect
from euchre_sim.analysis.experiments.sweep import Sweeper
from euchre_sim.simulation import blocks, workers
from euchre_sim.storage.folders import Folder

COMMANDS = {
    "compare": ("compare", "standard", "fitz", "ohio"),
    "sweep": ("sweep", "--param", "order", "--values", "18,22,never"),
    "grid": ("sweep", "--param", "order,call", "--shift", "-1:1"),
    "effect": ("effect", "stick-the-dealer"),
    "tune": ("tune",),
}
PLAYERS = {"compare": RoundRobin, "sweep": Sweeper, "effect": RuleEffect}

pytestmark = pytest.mark.usefixtures("brief_fits")


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "_MAX_HANDS", 256)


@pytest.mark.parametrize("kind", COMMANDS)
def test_report_and_export_give_the_result_again(cli, kind):
    first = cli(*COMMANDS[kind], "--hands", 300, "--out", "saved")
    assert (first.code, first.err.strip()) == (0, "Saved in saved")
    assert cli("report", "saved").out == first.out
    assert max(len(line) for line in first.out.splitlines() if "  " in line) <= 100
    table = euchre_sim.load("saved").table()
    assert cli("export", "saved", "table.parquet").code == cli("export", "saved", "table.csv").code == 0
    assert pl.read_parquet("table.parquet").equals(table)
    assert pl.read_csv("table.csv").shape == table.shape


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("kind", PLAYERS)
def test_an_interrupted_run_goes_on_to_the_same_result(cli, monkeypatch, kind):
    command = (*COMMANDS[kind], "--hands", 2000, "--jobs", 1, "--json")
    undisturbed = cli(*command, "--no-save").json
    play, played = PLAYERS[kind].play, []

    def play_until_stopped(self, samples):
        played.append(samples.first)
        if len(played) == 3:
            raise KeyboardInterrupt
        return play(self, samples)

    monkeypatch.setattr(PLAYERS[kind], "play", play_until_stopped)
    stopped = cli(*command, "--out", "saved")
    assert stopped.code == 130
    assert "same command again" in stopped.err
    so_far = cli("report", "saved", "--json")
    assert "unfinished" in so_far.err
    assert not so_far.json["finished"]
    assert 0 < so_far.json["hands"] < 2000

    next(Path("saved/progress").glob("*-0-*")).write_bytes(b"damaged")
    assert cli(*command, "--out", "saved").json == undisturbed == cli("report", "saved", "--json").json
    assert (played.count(0), played.count(256)) == (2, 1)


@pytest.mark.usefixtures("small_blocks")
def test_more_hands_extend_a_result_and_other_settings_are_refused(cli):
    command = (*COMMANDS["sweep"], "--json", "--hands")
    assert cli(*command, 700, "--out", "saved").code == 0
    assert cli(*command, 1500, "--out", "saved").json == cli(*command, 1500, "--no-save").json
    refused = cli("sweep", "--param", "order", "--values", "18,23,never", "--out", "saved")
    assert refused.code == 2
    assert "values was [18, 22" in refused.err


def test_workers_and_block_sizes_change_nothing(monkeypatch):
    options = {"param": "order", "values": "18,22", "hands": 3000, "no_save": True}
    alone = euchre_sim.sweep(jobs=1, **options).to_dict()
    monkeypatch.setattr(blocks, "_MAX_HANDS", 256)
    monkeypatch.setattr(workers, "_SECONDS_TO_START", 0)
    assert euchre_sim.sweep(jobs=2, **options).to_dict() == alone


@pytest.mark.parametrize("damage", ["", "{}", '{"ranking": 3}'])
def test_a_damaged_result_is_named_and_running_again_repairs_it(cli, damage):
    command = (*COMMANDS["compare"], "--hands", 100, "--out", "saved")
    first = cli(*command)
    Path("saved/result.json").write_text(damage)
    refused = cli("report", "saved")
    assert refused.code == 2
    assert "result.json is damaged" in refused.err
    assert cli(*command).out == cli("report", "saved").out == first.out


def test_a_name_like_a_formula_stays_text_in_csv(cli):
    Path("=1+1.toml").write_text('base = "fitz"')
    assert cli("compare", "=1+1.toml", "ohio", "--hands", 100, "--out", "saved").code == 0
    assert cli("export", "saved", "ranking.csv").code == 0
    with Path("ranking.csv").open(encoding="utf-8-sig") as file:
        assert {row["strategy"] for row in csv.DictReader(file)} == {"'=1+1.toml", "ohio"}


@pytest.mark.parametrize("kind", [*PLAYERS, "tune", "odds"])
def test_a_smaller_count_gives_its_own_result_and_leaves_the_larger_saved(cli, kind):
    command = (*COMMANDS.get(kind, ("odds", "--score", "8-8")), "--json", "--hands")
    larger = cli(*command, 1000, "--out", "saved").json
    files = {path: path.read_bytes() for path in Path("saved").rglob("*.*") if path.name != "manifest.json"}
    smaller = cli(*command, 300, "--out", "saved").json
    assert smaller | {"file": None} == cli(*command, 300, "--no-save").json | {"file": None}
    assert cli("report", "saved", "--json").json == larger != smaller
    assert files == {path: path.read_bytes() for path in files}


@pytest.mark.parametrize("again", [("--hands", 300), ("--hands", 600), ("--hands", 300, "--seed", 1, "--overwrite")])
def test_an_edited_tuned_file_survives(cli, again):
    file = Path("saved/tuned.toml")
    assert cli("tune", "--hands", 300, "--out", "saved", "--json").json["file"] == str(file)
    file.write_text(edited := file.read_text() + "# mine\n")
    result = cli("tune", *again, "--out", "saved", "--json").json
    assert file.read_text() == edited
    assert euchre_sim.strategies(result["file"]).settings == result["settings"]


@pytest.mark.parametrize(
    "command",
    [
        "odds --against fitz --score 6-6 --hands 70k",
        "chart --strategy standard --against standard --play standard --hands 50k",
        "tune --strategy trump-count --hands 40k",
    ],
    ids=lambda command: command.split()[0],
)
def test_every_long_command_goes_on_after_ctrl_c(cli, monkeypatch, command):
    command, written, write = (*command.split(), "--jobs", 1, "--json"), [], Folder.write_checkpoint

    def write_until_stopped(folder, name, arrays):
        written.append(name)
        if len(written) == 3:
            raise KeyboardInterrupt
        write(folder, name, arrays)

    monkeypatch.setattr(sheet, "SITUATIONS", sheet.SITUATIONS[:4])
    monkeypatch.setattr(Folder, "write_checkpoint", write_until_stopped)
    assert cli(*command, "--out", "saved").code == 130
    resumed = cli(*command, "--out", "saved").json
    assert [written.count(name) for name in written[:3]] == [1, 1, 2]
    assert resumed | {"file": None} == cli(*command, "--no-save").json | {"file": None}
