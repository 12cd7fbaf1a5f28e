"""Each strategy runs its own helpers, as they are now, and says so if it cannot be repeated."""

import hashlib
import os
import pickle
import random
import sys
import warnings
from pathlib import Path

import pytest

from euchre_sim import EuchreWarning, Rules
from euchre_sim.players.cautions import caution
from euchre_sim.players.loading import load_strategy
from tests.support.positions import choice_of, table_with

HERE = "import pathlib, sys\nhere = pathlib.Path(__file__).parent\n"
ANSWERS = "\ndef bid(view):\n    return params.BID\n"
# Where the helper lies, and a strategy that bids as it says.
LAYOUTS = {
    "beside": ("params.py", f"import params{ANSWERS}"),
    "inside the function": ("params.py", "def bid(view):\n    from params import BID\n    return BID\n"),
    "in a package": ("kit/params.py", f"from kit import params{ANSWERS}"),
    "by name": ("params.py", f"import importlib\nparams = importlib.import_module('params'){ANSWERS}"),
    "on an added path": ("lib/params.py", f"{HERE}sys.path.insert(0, str(here / 'lib'))\nimport params{ANSWERS}"),
}


def written(folder, layout, bid):
    helper, text = LAYOUTS[layout]
    (folder / helper).parent.mkdir(parents=True, exist_ok=True)
    (folder / helper).write_text(f"BID = {bid!r:<9}")
    os.utime(folder / helper, (0, 0))  # the same size and time, as after a quick edit
    (folder / "bot.py").write_text(text)
    return load_strategy(folder / "bot.py")


def bids(*strategies):
    return [choice_of(strategy, table_with({}, "9H")) for strategy in strategies]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_strategy_has_its_own_helpers_as_they_were_when_it_was_loaded(tmp_path, monkeypatch, layout):
    (tmp_path / "params.py").write_text("BID = 'of the working folder'")
    monkeypatch.syspath_prepend(tmp_path)
    path = sys.path.copy()
    first, second = written(tmp_path / "v1", layout, "H"), written(tmp_path / "v2", layout, "pass")
    edited = written(tmp_path / "v1", layout, "H alone")
    strategies = first, second, edited
    assert bids(*strategies) == bids(*pickle.loads(pickle.dumps(strategies))) == ["H", "pass", "H alone"]
    assert len({repr(strategy.definition) for strategy in strategies}) == 3
    assert (sys.path, "params" in sys.modules) == (path, False)


def test_a_notebooks_own_import_of_the_helper_is_neither_used_nor_disturbed(tmp_path, monkeypatch):
    written(tmp_path, "beside", "H")
    monkeypatch.syspath_prepend(tmp_path)
    import params

    try:
        strategy = written(tmp_path, "beside", "pass")
        assert (bids(strategy), params.BID, sys.modules["params"]) == (["pass"], "H", params)
    finally:
        del sys.modules["params"]
    digest = hashlib.sha256((tmp_path / "params.py").read_bytes()).hexdigest()
    assert strategy.definition["code"]["imports"] == {"params": digest}


def test_a_neighbour_never_hides_a_library(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    for name in ("colorsys", "numpy"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit")
    (tmp_path / "bot.py").write_text("import colorsys, numpy\ndef bid(view):\n    return 'pass'\n")
    assert bids(tmp_path / "bot.py") == ["pass"]


def warnings_of(text):
    Path("mine.py").write_text(text)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", EuchreWarning)
        caution([load_strategy("mine.py")], Rules(), in_games=False)
    return " ".join(str(warning.message) for warning in caught)


PLAY = "def play(view):\n    return view.legal[0]\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("import random\ndef bid(view):\n    return random.choice(view.legal)\n", "the same bid decision"),
        ("n = [0]\ndef play(view):\n    n[0] += 1\n    return view.legal[-(n[0] % 7 == 0)]\n", "the same play"),
        ("def bid(view):\n    return view.rng.choice(view.legal)\n", ""),
        (f"def Bid(view): ...\n{PLAY}", "defines Bid, which is never called. If it is a decision, name it bid."),
        (f"def discrad(view): ...\n{PLAY}", "name it discard"),
        (f"def chooseBid(view): ...\n{PLAY}", "name it bid"),
        ("def bids(view):\n    return 0\ndef play(view):\n    return view.legal[bids(view)]\n", ""),
    ],
)
def test_chance_state_and_misnamed_decisions_are_warned_of(tmp_path, monkeypatch, text, words):
    monkeypatch.setattr("euchre_sim.players.user_code.repeating._SECONDS", 60)  # however busy the machine is
    monkeypatch.chdir(tmp_path)
    said = warnings_of(text)
    assert words in said if words else not said


def test_the_repeat_leaves_the_strategy_and_the_random_module_as_they_were():
    asked = []

    def bid(view):
        asked.append(view.seat)
        return random.choice(view.legal)

    before = random.getstate()
    with pytest.warns(EuchreWarning, match="view.rng"):
        caution([load_strategy(bid)], Rules(), in_games=True)
    assert (asked, random.getstate()) == ([], before)
