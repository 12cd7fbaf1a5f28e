"""Strategies in Python files."""

import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

from euchre_sim.players.loading import load_strategy
from tests.support.exported import exported_hands

PASSER = 'def bid(view):\n    return "pass"\n'
BATCHED = "from euchre_sim.batched import *\n\n@batched\n"


def run(cli, text, *options):
    Path("mine.py").write_text(text)
    return cli("run", "--strategy", "mine.py", "--hands", 40, "--jobs", 1, *options)


def test_what_a_file_leaves_out_is_decided_as_standard_would(tmp_path):
    (tmp_path / "mine.py").write_text(PASSER)
    assert exported_hands(tmp_path / "mine.py", "standard", hands=200) == exported_hands("never", "standard", hands=200)


def test_a_file_is_a_module_with_neighbours_and_its_prints_stay_out_of_the_json(cli):
    Path("my_neighbour.py").write_text("WORD = 'pass'\n")
    text = (
        "from __future__ import annotations\n"
        "import dataclasses, pathlib, my_neighbour\n"
        "@dataclasses.dataclass\nclass Note:\n    text: str\n"
        "print('loaded', pathlib.Path(__file__).name)\n"
        "def bid(view):\n    print('asked')\n    return my_neighbour.WORD\n"
        "if __name__ == '__main__':\n    raise SystemExit(3)\n"
    )
    finished = run(cli, text, "--json")
    assert finished.json["teams"]["a"]["calls"]["value"] == 0
    assert "loaded mine.py" in finished.err
    assert "asked" in finished.err
    before = load_strategy("mine.py").definition
    Path("my_neighbour.py").write_text("WORD = 'PASS'.lower()\n")
    assert load_strategy("mine.py").definition != before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_loads_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "mine.py").write_bytes(f"# café\n{PASSER}".replace("\n", "\r\n").encode(encoding))
    assert load_strategy(tmp_path / "mine.py").definition["code"] == {"text": f"# café\n{PASSER}"}


def test_a_file_travels_as_text(tmp_path):
    (tmp_path / "mine.py").write_text("def bid(view):\n    return view.legal[-1]\n")
    pickled = pickle.dumps(load_strategy(tmp_path / "mine.py"))
    (tmp_path / "mine.py").unlink()
    script = (
        "import pickle, sys, numpy as np\n"
        "from euchre_sim.engine import dealing, hand, rng, rules\n"
        "seats = [pickle.loads(sys.stdin.buffer.read())] * 4\n"
        "deals = dealing.deal(rng.keys_for(0, np.arange(9)), rules.Rules())\n"
        "print(hand.play_hands(deals, seats, rules.Rules()).contract.alone.sum())"
    )
    assert subprocess.run([sys.executable, "-c", script], input=pickled, capture_output=True).stdout.strip() == b"9"


def test_a_saved_run_keeps_the_text_and_opening_it_runs_nothing(cli):
    text = f"open('ran', 'w').close()\n{PASSER}"
    assert run(cli, text, "--out", "saved").code == 0
    Path("ran").unlink()
    for command in (["report", "saved"], ["show", "saved", 0], ["export", "saved", "hands.csv"]):
        assert cli(*command).code == 0
    assert not Path("ran").exists()
    assert any(json.dumps(text) in file.read_text() for file in Path("saved").glob("*.json"))
    assert run(cli, text + "# changed\n", "--out", "saved").code == 2


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("def bid(view):\n    if view.seat:\n        return 'hearts'\n    return 'pass'\n", 3, "returned 'hearts'"),
        ("def play(view):\n    view.legal[0]\n", 2, "returned None"),
        ("def play(view):\n    return view.legal\n", 2, "not legal"),
        ("def play(view):\n    view.legal.append('ZZ')\n    return 'ZZ'\n", 3, "not legal"),
        ("def half(n):\n    return 1 / n\ndef discard(view):\n    return half(0)\n", 2, "ZeroDivisionError"),
        ("import sys\ndef bid(view):\n    sys.exit(0)\n", 3, "SystemExit"),
        ("def bid(view):\n    return view.hands\n", 2, "no attribute 'hands'"),
        ("def bid(view):\n    return view.trumps()\n", 2, "name a suit"),
        (BATCHED + "def play(view):\n    return view.hand\n", 5, "not legal"),
        (BATCHED + "def play(view):\n    view.legal[:] = 1 << 7\n    return view.legal\n", 6, "not legal"),
        (BATCHED + "def bid(view):\n    return view.trump\n", 5, "AttributeError"),
    ],
)
def test_a_fault_names_the_file_the_line_the_seat_and_the_cards(cli, text, line, words):
    finished = run(cli, text)
    message = " ".join(finished.err.split())
    assert finished.code == 2
    assert f"mine.py, line {line}:" in message
    assert words in message
    assert re.search(r"Seat [1-4] held( [9TJQKA][CDHS]){2,6} \(upcard", message)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("def bid(view)\n", "mine.py, line 1: the file does not load. SyntaxError"),
        ("\nimport no_such_module\n", "mine.py, line 2: the file does not load. ModuleNotFoundError"),
        ("", "defines no decision"),
        ("def bids(view): pass\n", "Define bid(view)"),
        ("play = 'expert'\n", "play must be a function"),
        ("def bid(hand, upcard): pass\n", "one argument"),
        (BATCHED + "def bid(view):\n    return 'pass'\n", "line 5: bid returned an array"),
    ],
)
def test_a_file_that_is_no_strategy_is_refused(cli, text, words):
    finished = run(cli, text)
    assert finished.code == 2
    assert words in " ".join(finished.err.split())
