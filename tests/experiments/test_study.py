import re

import polars as pl
import pytest

from results.study.__main__ import main


def test_the_study_writes_its_page_with_every_figure_and_table(tmp_path):
    main(["answers", "--size", "0.0002", "--jobs", "1", "--to", str(tmp_path)])
    page = (tmp_path / "README.md").read_text("utf-8")
    linked = {tmp_path / link for link in re.findall(r"\]\(((?:figures|tables)/.+?)\)", page)}
    assert linked == set(tmp_path.glob("*/*"))
    assert len(linked) == 7
    assert "built at 0.0002 of the full size" in page
    ranking = pl.read_csv(tmp_path / "tables" / "strategies-ranking.csv")
    assert f"point counts, `{ranking['strategy'][0]}` " in page


def test_the_crib_sheet_has_ten_lines_their_cost_and_its_pdfs(tmp_path):
    main(["crib-sheet", "--size", "0.0002", "--jobs", "1", "--to", str(tmp_path)])
    page = (tmp_path / "crib-sheet.md").read_text("utf-8")
    assert len(re.findall(r"^\d+\. ", page, re.MULTILINE)) == 10
    assert "points a hand" in page
    assert {tmp_path / link for link in re.findall(r"\((figures/.+?)\)", page)} == set(tmp_path.glob("*/*.pdf"))


@pytest.mark.parametrize("arguments", [["nonsense"], ["--size", "0"]])
def test_wrong_arguments_exit_2(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
