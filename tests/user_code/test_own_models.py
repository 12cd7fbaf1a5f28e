"""Facts and choices by name, named strategies, and a user's card play under any bidder."""

import copy
import pickle
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

import euchre_sim
from euchre_sim import EuchreWarning, InputError, StrategyError, batched
from euchre_sim.api.strategy_files import write_strategy
from euchre_sim.display import progress
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import play_hands
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.players.facts import HAND_FACTS
from euchre_sim.players.lines.layering import with_lines
from euchre_sim.players.loading import load_strategy
from euchre_sim.players.user_code.plain_view import plain_views
from tests.support import plain_facts
from tests.support.positions import table_with

QUICK = {"jobs": 1, "no_save": True, "hands": 200}
LOWEST = "def play(view):\n    return view.legal[-1]\n"


def cards_played(strategy, size=300):
    play = play_hands(deal(keys_for(0, np.arange(size)), Rules()), [strategy] * 4, Rules())
    return np.array([play.contract.maker, play.contract.trump, play.contract.alone, play.discard, *play.tricks.cards])


def test_a_view_gives_the_facts_that_the_data_set_has():
    names = [name for name, fact in HAND_FACTS.items() if not fact.after_bidding]
    rows = euchre_sim.decisions(
        strategy="standard", against="standard", play="standard", hands=400, jobs=1
    ).scan_decisions()
    for row in rows.collect().sample(60, seed=0).iter_rows(named=True):
        passes = ["pass"] * (4 * (row["round"] - 1) + row["seat"] - 1)
        view = table_with({row["seat"]: row["cards"]}, row["upcard"], *passes).view()
        ((one, _),) = plain_views(view)
        assert isinstance(one, euchre_sim.PlainView)
        plain = {name: one.fact(name, row["trump"]) for name in names}
        assert [(value, type(value)) for value in plain.values()] == [(row[name], type(row[name])) for name in names]
        together = pl.DataFrame({name: batched.fact(view, name, row["trump"]) for name in names}).fill_nan(None)
        assert together.row(0, named=True) == plain


def test_a_plain_view_gives_its_own_tables_facts_at_every_card_and_so_does_a_copy():
    asked = []

    def play(view):
        expected = plain_facts.in_play(view)
        asked.append({name: view.fact(name) for name in expected} == expected)
        if len(asked) % 50 == 0:
            copies = copy.deepcopy(view), pickle.loads(pickle.dumps(view))
            assert [each.fact("trumps_out") for each in copies] == [expected["trumps_out"]] * 2
            assert len(copies[1]._facts._view) == 1
        return view.legal[0]

    cards_played(load_strategy("standard", play), 30)
    assert len(asked) > 200
    assert all(asked)


@pytest.mark.parametrize(
    ("bid", "words"),
    [
        (lambda view: view.fact("trmps"), "Did you mean 'trumps'"),
        (lambda view: view.fact("trumps_out"), "trumps_out is known only at a card"),
        (lambda view: view.fact("trumps", "hearts"), "a trump is one of"),
        (lambda view: (view.fact("seat") and view.fact("aces") * 0) or "pass", "in round 2, aces depends on the suit"),
        (batched.batched(lambda view: batched.choose(view, {"hearts": 1})), "Unknown choice 'hearts'"),
    ],
)
def test_a_wrong_name_says_what_is_wrong(bid, words):
    with pytest.raises(StrategyError, match=words):
        cards_played(load_strategy(bid), 5)


def test_a_model_that_chooses_by_name_plays_as_the_same_lines_do():
    @batched.batched
    def bid(view):
        worth = {suit: (batched.fact(view, "trumps", suit) >= 3) - 0.5 for suit in "CDSH" if view.round == 1}
        return batched.choose(view, {"pass": 0, **worth})

    @batched.batched
    def play(view):
        return batched.choose(view, {"top_trump": batched.fact(view, "role") == "maker", "lowest": 0.5})

    lines = {"bids": ["order if trumps >= 3", "pass"], "plays": ["top_trump if role = maker", "lowest"]}
    model = load_strategy(SimpleNamespace(bid=bid, play=play))
    assert np.array_equal(cards_played(model), cards_played(with_lines(load_strategy("standard"), **lines)))


def test_a_card_is_chosen_by_name_where_it_is_legal():
    view = table_with({1: "AS KS JD AH AC"}, "TH", "H", "TH").view()
    assert batched.choose(view, {"9C": 2, "JD": 1, "AH": 0}).tolist() == [batched.LEFT_BOWER]


class Counter:
    def __init__(self, least):
        self.least = least

    def bid(self, view):
        return next((bid for bid in view.legal if len(bid) == 1 and view.fact("trumps", bid) >= self.least), "pass")


def test_strategies_are_compared_under_given_names_or_numbered():
    named = euchre_sim.compare({"wild": Counter(1), "sound": Counter(3), "club/ours": "standard"}, **QUICK)
    numbered = euchre_sim.compare(Counter(1), Counter(3), "standard", **QUICK)
    assert [each.strategy for each in named.strategies] == ["wild", "sound", "club/ours"]
    assert (named.ranking[-1].strategy, numbered.ranking[-1].strategy) == ("wild", "Counter 1")
    assert [pair.net_points for pair in named.pairs] == [pair.net_points for pair in numbered.pairs]
    with pytest.raises(InputError, match="named twice"):
        euchre_sim.compare({"fitz": Counter(1)}, "fitz", **QUICK)


def test_a_users_card_play_goes_under_any_bidder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("club").mkdir()
    Path("club/Low.py").write_text(LOWEST + "def bid(view):\n    raise SystemExit\n")
    Path("club/mine.toml").write_text('base = "fitz"\nplay = "Low.py"')
    Path("alone.py").write_text(LOWEST)
    same = [("fitz", "club/Low.py"), ("fitz", lambda view: view.legal[-1]), ("club/mine.toml", "sharp")]
    played = [cards_played(load_strategy(*each)) for each in same]
    assert all(np.array_equal(played[0], each) for each in played)
    usual = cards_played(load_strategy("fitz"))
    assert np.array_equal(played[0][:4], usual[:4])
    assert not np.array_equal(played[0], usual)
    assert np.array_equal(cards_played(load_strategy("standard", "alone.py")), cards_played(load_strategy("alone.py")))
    run = euchre_sim.run("ten-rules", "never", play="club/Low.py", **QUICK)
    assert run.teams["b"].play == "club/Low.py"


@pytest.mark.parametrize("lines", ["", 'bids = ["order if right"]'], ids=["a point count", "lines"])
@pytest.mark.parametrize("extended", [False, True], ids=["spelled out", "as a base"])
def test_a_file_written_to_another_folder_still_finds_its_card_player(tmp_path, monkeypatch, lines, extended):
    monkeypatch.chdir(tmp_path)
    Path("club").mkdir()
    Path("new").mkdir()
    Path("club/low.py").write_text(LOWEST)
    Path("club/mine.toml").write_text(f'base = "fitz"\nplay = "low.py"\n{lines}')
    mine = load_strategy("club/mine.toml:order=5")
    write_strategy(Path("new/mine.toml"), mine, "", None, start=mine if extended else None)
    named = 'base = "../club/mine.toml:order=5"' if extended else 'play = "../club/low.py"'
    assert named in Path("new/mine.toml").read_text()
    assert np.array_equal(cards_played(load_strategy("new/mine.toml")), cards_played(mine))


def test_a_users_card_play_is_part_of_the_definition_and_is_checked(tmp_path):
    file, definitions = tmp_path / "mine.py", set()
    for text in (LOWEST, "import random\ndef play(view):\n    return random.choice(view.legal)\n"):
        file.write_text(text)
        definitions.add(repr(load_strategy("tuned", file).definition))
    assert len(definitions) == 2
    with pytest.warns(EuchreWarning, match="two answers to the same play"):
        euchre_sim.run(play=file, **QUICK)
    with pytest.raises(InputError, match="Counter plays no cards"):
        load_strategy("tuned", Counter(3))
    with pytest.raises(InputError, match="Give it as --strategy"):
        load_strategy("tuned", "mine.toml")
    with pytest.raises(InputError, match=r"base is no setting.*use tuned:play=.*mine\.py"):
        load_strategy(f"{file}:base=tuned")


def test_long_work_shows_its_progress_under_a_notebooks_cell(monkeypatch):
    shown = []
    handle = SimpleNamespace(**dict.fromkeys(("display", "update"), lambda data, raw: shown.append(data["text/html"])))
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: SimpleNamespace(kernel=1)))
    monkeypatch.setitem(sys.modules, "IPython.display", SimpleNamespace(DisplayHandle=lambda: handle))
    for seconds in (60, 0):
        monkeypatch.setattr(progress, "_SECONDS_BETWEEN_UPDATES", seconds)
        with progress.progress("<b>", 4) as advance:
            advance(1)
    assert shown == ['&lt;b&gt; <progress value="0.250"></progress> 25%', ""]
