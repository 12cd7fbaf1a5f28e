"""No command costs a file that somebody made, and leaves nothing behind."""

import os
import subprocess
import sys
from pathlib import Path

import matplotlib.image
import polars as pl
import pytest
from matplotlib.figure import Figure

import euchre_sim


@pytest.fixture(scope="module")
def saved():
    return euchre_sim.run("fitz", hands=20, jobs=1).folder


def with_a_column(path):
    read, write = (pl.read_csv, "write_csv") if path.suffix == ".csv" else (pl.read_parquet, "write_parquet")
    getattr(read(path).with_columns(my_note=1), write)(path)


def edited(old, new):
    return lambda path: path.write_text(path.read_text().replace(old, new, 1))


ADDITIONS = {
    "friday.csv": with_a_column,
    "friday.parquet": with_a_column,
    "friday.egn": edited("North (fitz)", "Ann"),
    "friday.txt": edited("\nbids", "\n# Ann had to leave\nbids"),
}


@pytest.mark.parametrize("name", ADDITIONS)
def test_an_earlier_export_is_replaced_and_any_other_file_is_kept(cli, saved, name):
    path, kept = Path(name), {}
    path.touch()
    for hands in (2, 20):
        assert cli("export", saved, name, "--hands", hands).err == ""
    export = path.read_bytes()
    for number, change in (("", ADDITIONS[name]), ("-2", lambda path: path.write_bytes(b"\xff\x00mine"))):
        change(path)
        kept[f"friday-kept{number}{path.suffix}"] = path.read_bytes()
        assert cli("export", saved, name, "--first", 20).code == 2
        assert f"kept as friday-kept{number}." in " ".join(cli("export", saved, name, "--hands", 20).err.split())
    assert {file.name: file.read_bytes() for file in Path().iterdir()} == {name: export, **kept}


WRITERS = {
    "mine.png": "report {} --plot",
    "mine.svg": "report {} --plot",
    "mine.pdf": "report {} --plot",
    "mine.html": "report {} --html",
    "card.md": "strategies ten-rules --play standard --hands 100 --card",
}


@pytest.mark.parametrize("name", WRITERS)
def test_our_own_page_or_picture_is_replaced_and_any_other_is_kept(cli, saved, monkeypatch, name):
    monkeypatch.setattr("euchre_sim.display.plots.summary.summary_figure", lambda _: Figure((1, 1)))
    path, command = Path(name), [*WRITERS[name].format(saved).split(), name]
    path.write_text("my own")
    assert f"kept as {path.stem}-kept{path.suffix}" in " ".join(cli(*command).err.split())
    assert "kept" not in cli(*command).err
    path.write_bytes(edited := path.read_bytes().replace(b"e", b"E", 1))
    cli(*command)
    kept = [file.read_bytes() for file in Path().glob("*-kept*")]
    assert sorted(kept) == sorted([b"my own", edited])
    if path.suffix == ".png":
        assert matplotlib.image.imread(path).ndim == 3


def test_a_file_that_windows_holds_open_stays_and_the_new_one_lies_beside_it(cli, saved, monkeypatch):
    def held_open(*_):
        raise PermissionError

    cli("export", saved, "hands.csv", "--hands", 2)
    monkeypatch.setattr(Path, "replace", held_open)
    failed = cli("export", saved, "hands.csv")
    assert (failed.code, "hands-2.csv" in failed.err) == (1, True)
    assert [len(pl.read_csv(name)) for name in ("hands.csv", "hands-2.csv")] == [2, 20]


def test_the_draft_of_a_killed_export_goes_at_the_next_and_a_live_one_stays(cli, saved):
    script = (
        "import pathlib; from euchre_sim.formats.output_files import output_file\n"
        "with output_file(pathlib.Path('x.csv'), bool) as draft:\n"
        "    draft.touch(); print(flush=True); input()"
    )
    environment = {"PYTHONPATH": str(Path(euchre_sim.__file__).parents[1])}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], env=os.environ | environment, **pipes) as writer:
        writer.stdout.readline()
        cli("export", saved, "hands.csv")
        assert len(list(Path().iterdir())) == 2
        writer.kill()
    cli("export", saved, "hands.csv")
    assert list(Path().iterdir()) == [Path("hands.csv")]
