"""Functions and objects as strategies, as a notebook has them."""

import functools
import os
import pickle
import subprocess
import sys
import threading
from types import ModuleType, SimpleNamespace

import pytest

from euchre_sim import InputError, StrategyError
from euchre_sim.engine.choices import Decision
from euchre_sim.players.loading import load_strategy
from tests.support.exported import exported_hands

NOTEBOOK = """
import dataclasses, functools
import numpy as np

LEAST = 3
WEIGHTS = np.ones(3)

@functools.cache
def needed(seat):
    return LEAST + (seat in {"x", "y", "z"}) * WEIGHTS[0]

def bid(view):
    return next((bid for bid in view.legal if len(bid) == 1 and len(view.trumps(bid)) >= needed(view.seat)), "pass")

@dataclasses.dataclass
class Player:
    place: int = 0

    @property
    def index(self):
        return self.place * 1

    def bid(self, view):
        return bid(view)

    def play(self, view):
        return view.legal[self.index]
"""


def notebook(text=NOTEBOOK):
    names = {"__name__": "__main__"}
    exec(text, names)
    return SimpleNamespace(**names)


def definition(strategy):
    return load_strategy(strategy).definition


def decisions(strategy):
    return set(load_strategy(strategy).user_code.policies)


def test_a_function_decides_what_its_name_says_and_otherwise_bids():
    def play(view, index=0):
        return view.legal[index]

    module = ModuleType("mine")
    module.discard = play
    assert decisions(play) == decisions(functools.partial(play, index=-1)) == {Decision.PLAY}
    assert decisions(lambda view: "pass") == {Decision.BID}
    assert decisions(notebook().Player()) == {Decision.BID, Decision.PLAY}
    assert decisions(module) == {Decision.DISCARD}
    assert "return view.legal[index]" in definition(play)["code"]["text"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("LEAST = 3", "LEAST = 2"), ("ones", "zeros"), (">=", ">"), ("int = 0", "int = -1"), ("* 1", "* -1")],
)
def test_the_definition_follows_whatever_the_code_reaches(old, new):
    assert definition(notebook().Player()) == definition(notebook("\n\n" + NOTEBOOK).Player())
    assert definition(notebook().Player()) != definition(notebook(NOTEBOOK.replace(old, new)).Player())


def test_the_definition_ignores_globals_that_the_code_does_not_read():
    assert definition(notebook().bid) == definition(notebook(NOTEBOOK + "legal = seat = 7").bid)


def test_the_definition_follows_closures_attributes_and_partials():
    def at(index):
        return lambda view: view.legal[index]

    def choose(index, view):
        return view.legal[index]

    for make in (at, notebook().Player, lambda index: functools.partial(choose, index)):
        assert definition(make(0)) == definition(make(0)) != definition(make(-1))


def test_a_notebook_strategy_works_on_several_workers_and_keeps_its_definition_between_sessions():
    script = NOTEBOOK + (
        "import numpy as np, operator\n"
        "from euchre_sim.engine import dealing, hand, rng, rules\n"
        "from euchre_sim.players.loading import load_strategy\n"
        "from euchre_sim.simulation.workers import Workers\n"
        "strategy = load_strategy(Player(-1))\n"
        "print(strategy.definition['code']['fingerprint'])\n"
        "deals = dealing.deal(rng.keys_for(0, np.arange(200)), rules.Rules())\n"
        "play = functools.partial(hand.play_hands, seating=[strategy] * 4, rules=rules.Rules())\n"
        "plays = [play(deals), *Workers(int(__import__('sys').argv[1])).map(play, [deals] * 2)]\n"
        "assert len({each.net_points(4).tobytes() for each in plays}) == 1\n"
    )
    printed = [
        subprocess.check_output([sys.executable, "-c", script, jobs], env=os.environ | {"PYTHONHASHSEED": jobs})
        for jobs in "12"
    ]
    assert printed[0] == printed[1] != b""


def test_an_imported_module_travels_as_it_is_now(tmp_path, monkeypatch):
    (tmp_path / "my_tweaked_module.py").write_text("INDEX = 0\ndef bid(view):\n    return view.legal[INDEX]\n")
    monkeypatch.syspath_prepend(tmp_path)
    import my_tweaked_module

    my_tweaked_module.INDEX = -1
    pickled = pickle.dumps(load_strategy(my_tweaked_module))
    my_tweaked_module.INDEX = 0
    assert all(row["alone"] for row in exported_hands(pickle.loads(pickled), pickle.loads(pickled), hands=10))


def test_an_object_that_cannot_travel_says_so_and_still_plays_on_one_worker():
    lock = threading.Lock()

    def bid(view):
        with lock:
            return "pass"

    assert len(exported_hands(bid, "standard", hands=4)) == 4
    with pytest.raises(InputError, match="cannot be sent to workers"):
        pickle.dumps(load_strategy(bid))


def test_an_exception_names_its_line_and_keeps_its_cause():
    def bid(view):
        raise KeyError(view.upcard)

    place = f"test_own_objects.py, line {bid.__code__.co_firstlineno + 1}: bid raised KeyError"
    with pytest.raises(StrategyError, match=place) as raised:
        exported_hands(bid, "standard", hands=2)
    assert isinstance(raised.value.__cause__, KeyError)


@pytest.mark.parametrize(
    ("value", "words"),
    [(7, "This int is none"), (None, "is none"), (notebook().Player, "instance")],
)
def test_what_is_no_strategy_is_refused(value, words):
    with pytest.raises(InputError, match=words):
        load_strategy(value)
