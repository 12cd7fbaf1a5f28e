import re

import nbformat
import pytest

import euchre_sim
from notebooks.rebuild import NOTEBOOKS, execute

MAX_BYTES = 100_000
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def assert_shows_results(notebook):
    for cell in code_cells(notebook)[1:]:
        assert [output for output in cell.outputs if output.get("name") == "stderr" or "traceback" in output] == []
        shown = cell.outputs[-1].get("data", {})
        if cell.source.endswith(".plot()"):
            assert "image/png" in shown
        elif "text/plain" in shown and shown["text/plain"].count("\n") > 2:
            assert "text/html" in shown


def test_there_are_six_notebooks():
    assert len(NOTEBOOKS) == 6


@each_notebook
def test_a_stored_notebook_is_small_and_can_be_read_where_it_lies(path):
    notebook = nbformat.read(path, as_version=4)
    assert_shows_results(notebook)
    counts = [cell.execution_count for cell in code_cells(notebook)]
    assert counts == list(range(1, len(counts) + 1)), "Run make notebook-outputs"
    assert path.stat().st_size < MAX_BYTES
    words = re.sub(r'"image/png": ".*', "", path.read_text("utf-8"))
    assert not re.search(r"/(tmp|home|Users|var)/|\\Users\\|site-packages|\\u001b", words)


@each_notebook
def test_a_notebook_runs_on_the_public_api(path):
    notebook = nbformat.read(path, as_version=4)
    code = "\n".join(cell.source for cell in code_cells(notebook))
    assert set(re.findall(r"euchre_sim\.(\w+)", code)) <= set(dir(euchre_sim))
    assert not re.search(r"\._|from euchre_sim(?! import batched\n)", code)

    code_cells(notebook)[0].source += "\nHANDS, GAMES = 1000, 40"
    execute(notebook)
    assert_shows_results(notebook)
