"""Lines for the play and the discard."""

import json
import warnings
from pathlib import Path

import numpy as np
import pytest

from euchre_sim.engine import tape
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import decide
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score
from euchre_sim.players.card_kinds import CARD_KINDS
from euchre_sim.players.cautions import warn_of_idle_lines
from euchre_sim.players.facts import FACTS
from euchre_sim.players.lines import idle
from euchre_sim.players.lines.layering import deciding_line, layers_of, with_lines
from euchre_sim.players.loading import load_strategy
from euchre_sim.players.user_code.plain_view import plain_views
from tests.support import plain_facts
from tests.support.positions import choice_of, table_with

HOUSE = Rules(benny=True, go_under=True, loner_lead=True, defend_alone=True)
# Each line, and its condition for a plain player.
LEADS = {"ace if trumps_out > 5": lambda f: f["trumps_out"] > 5}
PLAYS = {
    "lowest if partner_winning and boss_winning": lambda f: f["partner_winning"] and f["boss_winning"],
    "top_trump if place = 1 and their_tricks < 2": lambda f: f["place"] == 1 and f["their_tricks"] < 2,
    "highest_winner if place = 2": lambda f: f["place"] == 2,
    "boss if place = 1 or trumped": lambda f: f["place"] == 1 or f["trumped"],
    "cheapest_winner if not place < 4": lambda f: f["place"] == 4,
    "long_suit if trumps = 0": lambda f: f["trumps"] == 0,
}
DISCARDS = {"singleton if trumps >= 2": lambda f: f["trumps"] >= 2, "high_side if alone": lambda f: f["alone"]}


def last_card(view):
    return view.legal[-1]


def opening(size, rules=HOUSE):
    points = np.arange(size, dtype=np.int16) % 10
    return deal(keys_for(0, np.arange(size)), rules), rules, Score(points, points[::-1])


def random_lines(seed):
    """A line for each kind, which between them name every fact."""
    tests = {bool: "not {}", int: "{} != 1", float: "{} > 9", str: "{} != {}"}
    rng = np.random.default_rng(seed)
    said = [tests[fact.kind.type].format(name, *fact.kind.words) for name, fact in FACTS.items()]
    groups = np.array_split(rng.permutation(said), len(CARD_KINDS))
    conditions = [f"{' and '.join(group[:-2])} and ({' or '.join(group[-2:])})" for group in groups]
    return [f"{kind} if {conditions.pop()}" for kind in rng.permutation(list(CARD_KINDS))]


@pytest.mark.parametrize("player", ["sharp", last_card])
def test_lines_play_as_a_plain_player_who_reads_them(player):
    base = load_strategy("random", player)
    strategy, acted = with_lines(base, leads=LEADS, plays=PLAYS, discards=DISCARDS), set()
    table = Bidding.start(*opening(70))
    while not (isinstance(table, Play) and table.finished):
        chosen = decide(table, [strategy] * 4)
        if table.decision in (Decision.DISCARD, Decision.PLAY):
            rows, usual = np.flatnonzero(np.bitwise_count(table.legal) > 1), decide(table, [base] * 4)
            lines = DISCARDS if table.decision is Decision.DISCARD else PLAYS if table.tricks.cards else LEADS | PLAYS
            for row, (view, bits) in zip(rows, plain_views(table.view().take(rows)), strict=True):
                facts = plain_facts.in_play(view)
                named = {line: plain_facts.cards_of_kind(line.split()[0], view) for line in lines if lines[line](facts)}
                line = next((line for line in named if named[line]), None)
                assert chosen[row] in ([bits[card] for card in named[line]] if line else [usual[row]])
                if line not in acted:
                    assert str(deciding_line(strategy, table.view().take(np.array([row])))) == str(line)
                    acted.add(line)
        table = table.apply(chosen)
    assert acted == {*LEADS, *PLAYS, *DISCARDS, None}


@pytest.mark.parametrize("seed", range(2))
def test_any_lines_go_on_a_tape_and_play_the_same_legal_cards_there(monkeypatch, seed):
    """Off the tape the engine checks every card, so the same cards on it are no reneges either."""
    seating = [with_lines(load_strategy("standard"), plays=random_lines(seed), discards=random_lines(seed + 9))] * 4
    table = Bidding.start(*opening(1500, HOUSE if seed else Rules()))
    while table.decision is not Decision.DISCARD:
        table = table.apply(decide(table, [load_strategy("random")] * 4))

    def played(table):
        while not (isinstance(table, Play) and table.finished):
            table = table.apply(decide(table, seating))
        return table.discard, *table.tricks.cards

    plain, replays, replay = played(table), [], tape.Tape.replay
    monkeypatch.setattr(tape, "ROWS_TO_RECORD", 0)
    monkeypatch.setattr(tape.Tape, "replay", lambda *given: replays.append(replay(*given)) or replays[-1])
    assert np.array_equal(tape.taped(played, table), plain)
    assert np.array_equal(replays[-1], plain)


def test_no_line_sees_a_hidden_card():
    strategy, table = with_lines(load_strategy("standard"), plays=random_lines(2)), Bidding.start(*opening(500))
    while not (isinstance(table, Play) and table.finished):
        chosen = decide(table, [strategy] * 4)
        if isinstance(table, Play):
            place, others = table.tricks.place, np.arange(500)[::-1]
            hands = tuple(hand if at == place else hand[others] for at, hand in enumerate(table.hands))
            shuffled = table.replace(
                hands=hands,
                deal=table.deal.take(others),
                discard=np.where(table.seat == 4, table.discard, table.discard[others]),
                farmer_gave=np.where(table.seat == table.contract.farmer, table.farmer_gave, table.farmer_gave[others]),
            )
            assert np.array_equal(decide(shuffled, [strategy] * 4), chosen)
        table = table.apply(chosen)


def test_a_files_card_lines_come_before_its_bases(tmp_path):
    (tmp_path / "first.toml").write_text('base = "fitz"\nplays = ["lowest"]\ndiscards = ["ace"]')
    (tmp_path / "mine.toml").write_text('base = "first.toml"\nplays = ["top_trump if trick = 1"]')
    strategy = load_strategy(tmp_path / "mine.toml")
    lists = {moment: [*map(str, lines)] for moment, lines in layers_of(strategy).lists.items()}
    assert lists == {"play": ["top_trump if trick = 1", "lowest"], "discard": ["ace"]}
    assert strategy.definition != load_strategy(tmp_path / "first.toml").definition
    assert choice_of(strategy, table_with({1: "AS KS 9H JD AC"}, "TH", "H", "TH")) == "JD"
    assert with_lines(load_strategy("never"), discards=["ace if us = 9"]).sees_score


@pytest.mark.parametrize(
    ("position", "line"),
    [
        ("AS KS 9H JD AC --seat 1 --bids H", "low_trump if place = 1"),
        ("AS KS 9H JD 9C --seat 4 --bids H", "singleton if trumps >= 2"),
        ("AS KS 9H JD 9C --seat 2 --bids H --played 9S", "highest_winner"),
    ],
)
def test_hand_says_which_line_decided(cli, position, line):
    lists = {"plays": ["low_trump if place = 1", "highest_winner"], "discards": ["singleton if trumps >= 2"]}
    Path("mine.toml").write_text(
        'base = "standard"\n' + "\n".join(f"{key} = {json.dumps(lists[key])}" for key in lists)
    )
    players = "--strategy mine.toml --against standard --play standard"
    said = cli("hand", *f"{position} --upcard TH {players} --hands 200 --jobs 1".split())
    assert f'by its line "{line}"' in " ".join(said.out.split()), said.err


def test_each_card_line_that_never_acts_in_a_sample_is_named_with_the_reason(monkeypatch):
    monkeypatch.setattr(idle, "_SAMPLES", (200, 800))
    never = {
        "ace if trump_led and place = 1": "no hand fits it",
        "cheapest_winner if place = 1": "no hand that fits it may play such a card",
        "ace if partner_winning and place = 4": "earlier lines, such as 'lowest if partner_winning',",
        "singleton if trick = 5": "no hand fits it",
        "highest_winner": "no hand that fits it may play such a card",
    }
    plays = ["lowest if partner_winning", *list(never)[:-1], "boss if they_lack_trump and trick = 4", "ace if us = 9"]
    strategy = with_lines(load_strategy("standard"), [], ["boss if trumps_out = 3"], plays, ["highest_winner", "ace"])
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        warn_of_idle_lines(strategy, Rules(), in_games=True)
    assert len(caught) == len(never)
    for warning, (line, reason) in zip(caught, never.items(), strict=True):
        assert str(warning.message).startswith(f"{line!r} never acts in standard: at any choice of cards in 2,000")
        assert reason in str(warning.message)
