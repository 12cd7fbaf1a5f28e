"""However a run is cut up or cut short, it ends with the hands of one left alone."""

import errno
import json
import shutil
from collections import namedtuple
from pathlib import Path

import polars as pl
import pytest
from filelock import FileLock

import euchre_sim
from euchre_sim.storage.checkpoints import SavedBlocks
from tests.support.saved_runs import contents, parts, stamps

pytestmark = pytest.mark.usefixtures("small_blocks")

RUN = ("run", "--strategy", "random:play=random", "--jobs", 1, "--json")


@pytest.fixture
def whole(cli):
    assert cli(*RUN, "--hands", 1001, "--out", "whole").code == 0
    return contents("whole")


@pytest.mark.parametrize("unit", [("--hands", 1001), ("--games", 101)])
def test_jobs_and_block_sizes_change_nothing(cli, monkeypatch, unit):
    cli(*RUN, *unit, "--out", "two", "--jobs", 2)
    monkeypatch.setattr("euchre_sim.simulation.blocks._MAX_HANDS", 1 << 18)
    monkeypatch.setattr("euchre_sim.simulation.match.BATCH_ROWS", 38)
    cli(*RUN, *unit, "--out", "one")
    assert len(parts("two")) > len(parts("one"))
    assert contents("two") == contents("one")
    assert cli(*RUN, *unit, "--no-save").json == contents("one")[0]


def test_asking_for_more_extends_and_replays_no_part(cli, whole):
    for count in (1, 301, 600):
        assert cli(*RUN, "--hands", count, "--out", "grown").json["hands"] == count
    before = stamps("grown")
    cli(*RUN, "--hands", 1001, "--out", "grown")
    assert before.items() < stamps("grown").items()
    assert contents("grown") == whole
    assert pl.read_parquet("grown/hands")["hand"].to_list() == list(range(1001))


def test_asking_for_fewer_removes_nothing(cli, whole):
    before = stamps("whole")
    assert cli(*RUN, "--hands", 301, "--out", "whole").json == cli(*RUN, "--hands", 301, "--no-save").json
    fewer = euchre_sim.run("random:play=random", hands=301, out="whole", jobs=1)
    assert fewer.scan_hands().collect().rows() == whole[1][:301]
    assert sum(row["hands"] for row in fewer.by("seat").rows) <= 301
    assert (stamps("whole"), contents("whole")) == (before, whole)


@pytest.mark.parametrize("writes", [2, 3, 4, 7])
@pytest.mark.parametrize(("mishap", "code"), [(OSError(errno.ENOSPC, "No space left"), 1), (KeyboardInterrupt(), 130)])
def test_a_full_disk_or_ctrl_c_in_any_write(cli, monkeypatch, whole, writes, mishap, code):
    real, seen = Path.write_bytes, []

    def failing(path, content):
        seen.append(path)
        real(path, content[: len(content) // 2] if len(seen) > writes else content)
        if len(seen) > writes:
            raise type(mishap)(*mishap.args)

    with monkeypatch.context() as patched:
        patched.setattr(Path, "write_bytes", failing)
        stopped = cli(*RUN, "--hands", 1001, "--out", "cut")
    assert (stopped.code, stopped.out) == (code, "")
    assert "Run the same command again" in stopped.err
    assert not list(Path("cut").rglob("*.unfinished"))
    cli(*RUN, "--hands", 1001, "--out", "cut")
    assert contents("cut") == whole


def test_report_on_an_unfinished_run(cli, monkeypatch):
    real = SavedBlocks.write

    def stop_at_the_third(folder, block, *rest):
        if block.first == 512:
            raise KeyboardInterrupt
        real(folder, block, *rest)

    monkeypatch.setattr(SavedBlocks, "write", stop_at_the_third)
    cli(*RUN, "--hands", 1001, "--out", "cut")
    report = cli("report", "cut", "--json")
    assert "unfinished: it has 512 of its 1,001 hands" in report.err
    assert report.json == cli(*RUN, "--hands", 512, "--no-save").json | {"finished": False}
    assert "unfinished" in cli("report", "cut").out


def flip_a_bit(part):
    content = bytearray(part.read_bytes())
    content[len(content) // 2] ^= 1
    part.write_bytes(content)


@pytest.mark.parametrize(
    "harm",
    [
        flip_a_bit,
        Path.unlink,
        lambda part: part.write_bytes(b""),
        lambda part: shutil.copy(parts("whole")[0], part),
        lambda _: flip_a_bit(sorted(Path("whole/progress").iterdir())[1]),
    ],
)
def test_a_harmed_part_is_named_and_repaired(cli, whole, harm):
    part = parts("whole")[1]
    others = {name: stamp for name, stamp in stamps("whole").items() if name != part.name}
    harm(part)
    report = cli("report", "whole", "--json")
    assert part.name in report.err
    assert (report.json["hands"], report.json["finished"]) == (1001 - 256, False)
    assert part.name in cli("export", "whole", "some.csv").err
    assert part.name in cli(*RUN, "--hands", 1001, "--out", "whole").err
    assert contents("whole") == whole
    assert others.items() < stamps("whole").items()


def test_other_settings_are_refused_and_named(cli, whole):
    refused = cli(*RUN, "--out", "whole", "--seed", 3, "--benny")
    assert refused.code == 2
    assert "seed was 0 and is now 3; rules.benny was false and is now true" in refused.err
    assert contents("whole") == whole


def test_another_strategy_is_named_before_its_settings(cli):
    cli("run", "--strategy", "fitz", "--hands", 10, "--out", "mine")
    refused = cli("run", "--strategy", "ohio", "--hands", 10, "--out", "mine")
    assert "other settings: it was fitz against standard, and is now ohio against standard;" in refused.err


def test_an_edited_strategy_file_is_other_settings(cli):
    for threshold, code in ((22, 0), (22, 0), (23, 2)):
        Path("mine.toml").write_text(f'base = "standard"\norder.seat1 = {threshold}')
        finished = cli("run", "--strategy", "mine.toml", "--hands", 10, "--out", "mine")
        assert finished.code == code
    assert "strategy.order.seat1 was 22 and is now 23" in finished.err


def test_overwrite_spares_the_users_files(cli, whole):
    own = [
        Path("whole", name)
        for name in ("notes.txt", ".lock", ".mine.unfinished", "hands/mine.parquet", "progress/plan.npz")
    ]
    for file in own:
        file.write_text("mine")
    assert cli(*RUN, "--hands", 10, "--seed", 1, "--out", "whole", "--overwrite").code == 0
    assert [file.read_text() for file in own] == ["mine"] * len(own)
    assert cli("report", "whole", "--json").json["hands"] == 10


def test_overwrite_with_a_failing_strategy_loses_nothing(cli, whole):
    Path("bad.py").write_text("def bid(view): return 'nonsense'")
    assert cli("run", "--strategy", "bad.py", "--out", "whole", "--overwrite").code == 2
    assert contents("whole") == whole


def test_a_run_that_fails_at_once_does_not_hide_the_latest(cli):
    cli(*RUN, "--hands", 10)
    Path("bad.py").write_text("def bid(view): return 'nonsense'")
    assert cli("run", "--strategy", "bad.py", "--hands", 20).code == 2
    assert cli("report", "--json").json["hands"] == 10


@pytest.mark.parametrize("name", ["manifest.json", "hands/notes.txt"])
def test_a_folder_with_files_of_the_same_names_is_left_alone(cli, name):
    file = Path("theirs", name)
    file.parent.mkdir(parents=True)
    file.write_text("{}")
    assert cli(*RUN, "--hands", 10, "--out", "theirs", "--overwrite").code == 2
    assert file.read_text() == "{}"


def test_two_runs_cannot_write_one_folder(cli, whole):
    with FileLock("whole/.euchre-sim.lock"):
        refused = cli(*RUN, "--hands", 2000, "--out", "whole")
    assert refused.code == 2
    assert "Another run" in refused.err


@pytest.mark.parametrize("amount", [("--hands", "10M"), ("--games", "1M"), ("--precision", 0.001)])
def test_a_run_that_cannot_fit_is_refused(cli, monkeypatch, amount):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("usage", "free")(5_000_000))
    refused = cli(*RUN, *amount, "--out", "big")
    assert refused.code == 2
    assert "5 MB free" in refused.err


def test_a_newer_format_gets_a_clear_message(cli, whole):
    manifest = Path("whole/manifest.json")
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 2}))
    for command in (("report", "whole"), (*RUN, "--out", "whole", "--overwrite")):
        refused = cli(*command)
        assert refused.code == 2
        assert "newer euchre-sim" in refused.err


def test_stopping_when_sure_repeats_and_equals_a_plain_run(cli):
    sure = cli(*RUN, "--precision", 0.04, "--out", "sure").json
    before = stamps("sure")
    assert sure["net_points"]["high"] - sure["net_points"]["value"] <= 0.04
    assert sure == cli(*RUN, "--precision", 0.04, "--out", "sure").json
    assert sure == cli(*RUN, "--hands", sure["hands"], "--no-save").json
    assert stamps("sure") == before


def test_a_count_is_the_ceiling_of_precision(cli):
    capped = cli(*RUN, "--precision", 0.001, "--games", 50, "--no-save")
    assert capped.json["games"]["count"] == 50
    assert "before reaching" in capped.err


def test_opening_a_run_never_runs_its_strategy(cli):
    Path("mine.py").write_text("open('ran', 'w').close()\ndef bid(view): return view.legal[0]")
    assert cli("run", "--strategy", "mine.py", "--hands", 4, "--out", "own").code == 0
    Path("ran").unlink()
    for command in (("report", "own", "--by", "seat"), ("show", "own", 0), ("export", "own", "own.csv")):
        assert cli(*command).code == 0
    assert not Path("ran").exists()
