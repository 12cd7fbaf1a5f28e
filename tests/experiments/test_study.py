import ast
import re
from pathlib import Path

import polars as pl
import pytest

import euchre_sim
from euchre_sim import Estimate
from results.study import card_play, examples, lore, short_lists
from results.study.__main__ import main
from results.study.setting import Study


def test_the_study_writes_its_page_with_every_figure_and_table(tmp_path, monkeypatch):
    monkeypatch.setattr(short_lists, "LENGTHS", (1,))
    monkeypatch.setattr("euchre_sim.analysis.experiments.adapting.FITS", 2)
    monkeypatch.setattr("euchre_sim.analysis.experiments.adapting._ROUNDS", 1)
    main(["answers", "--size", "0.0002", "--jobs", "1", "--to", str(tmp_path)])
    page = (tmp_path / "README.md").read_text("utf-8")
    linked = {tmp_path / link for link in re.findall(r"\]\(((?:figures|tables)/.+?)\)", page)}
    assert linked == {*tmp_path.glob("figures/*"), *tmp_path.glob("tables/*")}
    assert len(linked) == 8
    assert "built at 0.0002 of the full size" in page
    assert len(re.findall(r"^\d+\. ", page, re.MULTILINE)) == 10


def test_the_study_uses_only_the_public_api():
    nodes = [
        node for file in Path(lore.__file__).parent.glob("*.py") for node in ast.walk(ast.parse(file.read_bytes()))
    ]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert {module for module in modules if module.startswith("euchre_sim")} == {"euchre_sim"}
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "euchre_sim"}
    assert used <= set(euchre_sim.__all__)


def test_the_lore_page_has_every_saying_at_every_table(tmp_path, monkeypatch):
    monkeypatch.setattr(lore, "CASES", [lore.CASES[0], lore.CASES[2], lore.CASES[-1]])
    main(["lore", "--size", "0.0002", "--jobs", "1", "--to", str(tmp_path)])
    assert len(pl.read_csv(tmp_path / "tables" / "lore.csv")) == 3 * len(lore.TABLES)
    page = (tmp_path / "lore.md").read_text("utf-8")
    assert all(f"`{line}`" in page for _, case in lore.CASES for line in (*case.follow, *case.refuse))


@pytest.mark.parametrize(
    ("gains", "verdict"),
    [
        ((1, 1, 0), "right"),
        ((-1, 0, 0), "wrong at a"),
        ((1, -1, -1), "right at a; wrong at b and c"),
        ((0, 0, 0), "too"),
    ],
)
def test_a_verdict_follows_from_its_figures(gains, verdict):
    estimates = {name: Estimate(gain, gain - 0.1, gain + 0.1) for name, gain in zip("abc", gains, strict=True)}
    assert lore.verdict(estimates, 18).removesuffix(" close to call") == verdict


def test_an_example_that_hand_contradicts_stops_the_build(tmp_path, monkeypatch):
    monkeypatch.setattr(examples, "LAYOUTS", 500)
    assert examples.checked(Study(tmp_path), "JH JD AD KD KC", "KH", 1, bids=False).startswith("pass, by ")
    with pytest.raises(SystemExit, match="seat 1 should bid JH JD AD KD KC"):
        examples.checked(Study(tmp_path), "JH JD AD KD KC", "KH", 1, bids=True)


def test_the_card_play_page_has_its_players_habits_and_sayings(tmp_path, monkeypatch):
    monkeypatch.setattr(card_play, "PLAYERS", {"beginner": 1, "by-the-book": 1})
    monkeypatch.setattr(card_play, "HABITS", dict(list(card_play.HABITS.items())[-2:]))
    monkeypatch.setattr(card_play, "CASES", card_play.CASES[-4:-2])
    main(["card-play", "--size", "0.0002", "--jobs", "1", "--to", str(tmp_path)])
    assert [len(pl.read_csv(tmp_path / "tables" / name)) for name in ("habits.csv", "card-lore.csv")] == [2, 4]
    page = (tmp_path / "card-play.md").read_text("utf-8")
    assert all(f"`{line}`" in page for _, case in card_play.CASES for line in (*case.follow, *case.refuse))


def test_the_crib_sheet_has_the_count_the_card_rules_their_cost_and_its_pdfs(tmp_path):
    main(["crib-sheet", "--size", "0.0002", "--jobs", "1", "--to", str(tmp_path)])
    page = (tmp_path / "crib-sheet.md").read_text("utf-8")
    assert len(re.findall(r"^\d+\. ", page, re.MULTILINE)) == 15
    assert "Your count is" in page
    assert "points a hand" in page
    assert {tmp_path / link for link in re.findall(r"\((figures/.+?)\)", page)} == set(tmp_path.glob("*/*.pdf"))


@pytest.mark.parametrize("arguments", [["nonsense"], ["--size", "0"]])
def test_wrong_arguments_exit_2(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
