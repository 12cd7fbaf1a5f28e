import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import euchre_sim

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))


def test_there_are_five_notebooks():
    assert len(NOTEBOOKS) == 5


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebook_runs_on_the_public_api_and_shows_its_results(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    code = "\n".join(cell.source for cell in cells)
    assert set(re.findall(r"euchre_sim\.(\w+)", code)) <= set(dir(euchre_sim))
    assert not re.search(r"\._|from euchre_sim", code)

    cells[0].source += "\nHANDS, GAMES = 1000, 40"
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()

    for cell in cells[1:]:
        assert [output for output in cell.outputs if output.get("name") == "stderr"] == []
        shown = cell.outputs[-1].get("data", {})
        if cell.source.endswith(".plot()"):
            assert "image/png" in shown
        elif "text/plain" in shown and shown["text/plain"].count("\n") > 2:
            assert "text/html" in shown
    assert list(tmp_path.iterdir()) == []
