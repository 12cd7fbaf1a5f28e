import csv
import errno
import io
import json
import re
import sys
from pathlib import Path

import polars as pl
import pytest

import euchre_sim
from euchre_sim.cli.app import COMMANDS, main
from euchre_sim.engine.rules import HOUSE_RULES
from euchre_sim.formats import tables
from euchre_sim.players.catalogue import BIDDERS
from euchre_sim.players.loading import load_strategy

COLUMNS = (
    "hand deal dealer_team seat1 seat2 seat3 seat4 upcard kitty round maker trump alone maker_team call stuck trumps "
    "discard plays maker_tricks outcome points_a points_b"
)


@pytest.fixture
def saved(cli):
    assert cli("run", "--strategy", "fitz", "--hands", 200, "--out", "saved").code == 0
    return "saved"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_and_a_function(cli, command):
    text = cli(command, "--help").out
    assert f"Usage: euchre-sim {command}" in text
    assert not {*"<{…"} & {*text}
    assert callable(getattr(euchre_sim, command))


def test_help_comes_in_panels(cli):
    assert re.findall(r"╭─ (\w+)", cli("run", "--help").out) == ["Options", "Who", "How", "Output", "House"]
    assert re.search(r"(?s)Improve your game.*leaks.*Use saved results.*report", cli().out)


@pytest.mark.parametrize(
    ("typed", "offered"), [("run --against tu", "tuned"), ("hand --play sh", "sharp"), ("compare fitz oh", "ohio")]
)
def test_the_shell_completes_strategy_names(cli, capsys, monkeypatch, typed, offered):
    assert "--install-completion" in cli().out
    monkeypatch.setenv("_EUCHRE_SIM_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"euchre-sim {typed}")
    monkeypatch.setenv("COMP_CWORD", "3")
    with pytest.raises(SystemExit):
        main([])
    assert capsys.readouterr().out.split() == [offered]


@pytest.mark.parametrize("code", [errno.EPIPE, errno.EINVAL], ids=["posix", "windows"])
def test_a_closed_pipe_is_no_failure(cli, tmp_path, monkeypatch, code):
    def closed(*_):
        raise OSError(code, "closed")

    with (tmp_path / "out").open("w") as stdout, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stdout)
        patch.setattr("euchre_sim.display.console.print_blocks", closed)
        assert main(["strategies"]) == 0


def test_version(cli):
    assert cli("--version").out == f"euchre-sim {euchre_sim.__version__}\n"


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("rnu", "Did you mean 'run'"),
        ("run --hand 5", "--hands"),
        ("run --strategy agressive", "Did you mean 'aggressive'"),
        ("run --strategy standard:order.seat5=2", "order.seat4"),
        ("run --strategy sharp", "Use --play sharp"),
        ("run --play begginer", "Did you mean 'beginner'"),
        ("run --hands -5", "from 1 to"),
        ("run --hands 2.5", "whole number"),
        ("run --hands nan", "whole number"),
        ("run --hands 1e30", "1,000,000,000,000"),
        ("run --hands 5 --games 5", "not both"),
        ("run --jobs 0", "--jobs must be from 1"),
        ("run --seed -1", "--seed must be from 0"),
        ("run --precision 0", "above zero"),
        ("run --precision nan", "above zero"),
        ("run --precision 1e-8 --no-save", "past the limit"),
        ("run --score 8-9", "Add --games"),
        ("run --games 2 --score 10-3", "is over"),
        ("run --games 2 --game-to 5 --hands-per-game 8", "not both"),
        ("run --games 2 --first-dealer low", "low-cut"),
        ("run --games 2 --strategy never --against never", "cannot end"),
        ("run --rules absent.toml", "no file absent.toml"),
        ("run --plot picture.bmp", ".png or .svg or .pdf"),
        ("run --out here --no-save", "not both"),
        ("run --out=", "empty name"),
        pytest.param(f"report {'x' * 300}", "not a saved run", id="overlong"),
        ("report", "Nothing is saved"),
        ("report .", "not a saved run"),
        ("strategies fits", "Did you mean 'fitz'"),
    ],
)
def test_wrong_input_exits_2_with_the_fix_and_leaves_nothing(cli, monkeypatch, typed, hint):
    monkeypatch.setattr("euchre_sim.simulation.runner.MAX_THROW_INS_IN_A_ROW", 20)
    refused = cli(*typed.split())
    assert (refused.code, refused.out) == (2, "")
    assert hint in refused.err
    assert len(refused.err.splitlines()) == 1
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("report saved --by seats", "Did you mean 'seat'"),
        ("report saved saved --plot both.png", "one folder"),
        ("show saved 200", "0 to 199"),
        ("show saved 0 --game 1", "plain hands"),
        ("export saved hands.xlsx", ".csv or .parquet or .egn"),
        ("export saved hands.csv --first 200", "nothing to export"),
        ("export saved hands.egn --hands 101", "at most 100"),
        ("export saved saved/hands/all.parquet", "another folder"),
        ("export saved saved/manifest.json/hands.csv", "is a file"),
        ("run --out saved/manifest.json", "is a file"),
    ],
)
def test_wrong_input_about_a_saved_run(cli, saved, typed, hint):
    refused = cli(*typed.split())
    assert refused.code == 2
    assert hint in refused.err
    assert list(Path().iterdir()) == [Path(saved)]


def test_one_hand_gives_nulls(cli):
    summary = cli("run", "--strategy", "fitz", "--hands", 1, "--json").json
    assert (summary["hands"], summary["deals"]) == (1, 1)
    assert summary["net_points"] == {"value": None, "low": None, "high": None}
    assert "Too few hands" in cli("report").out


@pytest.mark.parametrize(
    ("options", "verdict"),
    [
        ("--strategy random --hands 500", "standard is better than random, by"),
        ("--against random --games 50", "standard is better than random: it wins"),
        ("--strategy standard:min_trumps=1 --hands 100", "Too close to call"),
        ("--hands 100", "Both teams play alike"),
        ("--games 50 --score 9-0", "From 9-0, standard (team a) wins"),
    ],
)
def test_the_verdict(cli, options, verdict):
    assert verdict in cli("run", "--no-save", *options.split()).out


def test_the_default_folder_ignores_the_count_and_report_finds_the_latest(cli):
    for options in ("--hands 10", "--hands 20", "--hands 30 --seed 1", "--hands 40"):
        said = cli("run", "--strategy", "fitz", *options.split()).err
    assert len(list(Path("results/runs").glob("fitz-vs-standard-*"))) == 2
    assert cli("report").err == said.splitlines(keepends=True)[-1]
    cli("run", "--hands", 50, "--out", "elsewhere")
    assert cli("report", "--json").json["hands"] == 50


def test_python_saves_in_a_temporary_folder(cli):
    assert (euchre_sim.run(hands=2).folder / "hands").is_dir()
    assert not list(Path().iterdir())


def test_several_reports_a_plot_and_a_page(cli, saved):
    assert [each["hands"] for each in cli("report", saved, saved, "--json").json["reports"]] == [200, 200]
    assert cli("report", saved, "--by", "seat,call", "--plot", "a/by.svg", "--html", "page.html").code == 0
    assert "<svg" in Path("a/by.svg").read_text()
    assert "fitz against standard" in Path("page.html").read_text("utf-8")


def test_idle_settings_earn_a_warning(cli):
    said = cli("run", "--hands", 2, "--no-save", "--game-to", 5, "--strategy", "standard:defend_alone=1").err
    assert "--game-to has no effect" in said
    assert "defend_alone has no effect" in said


def test_exports_agree_with_load(cli, saved, monkeypatch):
    monkeypatch.setattr("euchre_sim.api.export._ROWS_AT_ONCE", 64)
    hands = euchre_sim.load(saved).scan_hands().collect()
    assert hands.columns == COLUMNS.split()
    for name, read in (("out.csv", pl.read_csv), ("out.parquet", pl.read_parquet)):
        assert cli("export", saved, name, "--json").json["rows"] == 200
        assert read(name).equals(hands)
    cli("export", saved, "some.csv", "--first", 50, "--hands", 99)
    assert pl.read_csv("some.csv").equals(hands[50:149])
    cli("export", saved, "cards.parquet", "--table", "cards")
    assert pl.read_parquet("cards.parquet").equals(euchre_sim.load(saved).scan_cards().collect())


def test_choosing_from_games(cli):
    hands = euchre_sim.run("fitz", games=9, out="games [1]").scan_hands().collect()
    cli("export", "games [1]", "one.parquet", "--game", 3, "--first", 2)
    assert pl.read_parquet("one.parquet").equals(hands.filter(game=3)[2:])
    assert "of game 0" in cli("export", "games [1]", "one.egn").err
    assert cli("export", "games [1]", "one.egn", "--game", 3).err == ""
    assert len(json.loads(Path("one.egn").read_text())["deals"]) == len(hands.filter(game=3))
    assert cli("show", "games [1]", 2, "--game", 3, "--json").json == hands.filter(game=3).row(2, named=True)
    assert f"0 to {len(hands.filter(game=3)) - 1}." in cli("show", "games [1]", 99, "--game", 3).err
    assert "games are 0 to 8" in cli("show", "games [1]", 0, "--game", 9).err


def test_csv_is_safe_in_a_spreadsheet(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "SPREADSHEET_ROWS", 5)
    with pytest.warns(euchre_sim.EuchreWarning, match="a spreadsheet holds only 5"):
        tables.write_table(pl.DataFrame({"name": ["=1+1", " @x", "-4", "+a", "José", 'a,"b"']}), tmp_path / "t.csv")
    rows = list(csv.reader((tmp_path / "t.csv").read_text("utf-8").splitlines()))
    assert rows == [["\ufeffname"], ["'=1+1"], ["' @x"], ["-4"], ["'+a"], ["José"], ['a,"b"']]


def test_a_failed_export_leaves_the_old_file(tmp_path):
    def frames():
        yield pl.DataFrame({"x": [1]})
        raise KeyboardInterrupt

    (tmp_path / "t.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        tables.write_table(frames(), tmp_path / "t.csv")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_show_tells_of_every_house_rule():
    run = euchre_sim.run("cautious", "cautious:defend_alone=0", hands=4000, **dict.fromkeys(HOUSE_RULES, True))
    for happened, words in [
        ((pl.col("farmer") == 1) & ~pl.col("seat1").str.contains("[JQKAB]"), "has a farmer's hand, and swaps"),
        ((pl.col("farmer") == 1) & pl.col("seat1").str.contains("A"), "goes under, and swaps"),
        (pl.col("upcard") == "BB", "before looking"),
        (pl.col("stuck"), "seat 4 is stuck and calls"),
        (pl.col("lone_defender") > 0, "defends alone"),
    ]:
        number = run.scan_hands().filter(happened).collect()["hand"][0]
        assert words in str(euchre_sim.show(run.folder, number))
    assert "thrown in" in str(euchre_sim.show(euchre_sim.run("never", "never", hands=1).folder, 0))


@pytest.mark.parametrize("name", [*BIDDERS, "standard:order=20,play=beginner"])
def test_a_printed_strategy_loads_as_it_stands(cli, name):
    Path("mine.toml").write_text(cli("strategies", name).out, "utf-8")
    assert load_strategy("mine.toml").definition == load_strategy(name).definition
    assert name.partition(":")[0] in cli("strategies").out


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_console_without_suits_gets_letters(cli, saved, monkeypatch, encoding):
    console = io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setattr(sys, "stdout", console)
    assert main(["show", saved, "0"]) == main(["report", saved]) == 0
    printed = console.buffer.getvalue().decode(encoding)
    assert "Upcard: KD." in printed
    assert "?" not in printed


@pytest.mark.skipif(sys.platform == "win32", reason="no such file name there")
def test_names_stay_text(cli):
    Path("[bold]é\x1b[31m.toml").write_text('base = "fitz"')
    printed = cli("run", "--strategy", "[bold]é\x1b[31m.toml", "--hands", 2).out
    assert "[bold]é[31m.toml against standard" in printed
    assert "\x1b" not in printed


def test_the_examples_in_the_docs_run(cli, capsys):
    docs = Path(__file__).parents[2] / "docs"
    exec("".join(re.findall(r"```python\n(.*?)```", (docs / "python.md").read_text("utf-8"), re.DOTALL)), {})
    assert "aggressive against standard" in capsys.readouterr().out
    Path("friday.toml").write_text(re.search(r"```toml\n(.*?)```", (docs / "runs.md").read_text("utf-8"), re.DOTALL)[1])
    assert cli("run", "--rules", "friday.toml", "--games", 2, "--json").json["rules"]["game_to"] == 15
