"""Rules in words."""

import pickle
import warnings
from pathlib import Path

import numpy as np
import pytest

from euchre_sim.engine import tape
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.choices import BID_BITS
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import play_hands
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score
from euchre_sim.errors import InputError
from euchre_sim.players import bid_tables
from euchre_sim.players.cautions import warn_of_idle_lines
from euchre_sim.players.lines.layering import deciding_line, layers_of, with_lines
from euchre_sim.players.lines.text import LEADS, lines_as_toml
from euchre_sim.players.loading import load_strategy, with_settings, without_base
from euchre_sim.players.user_code.plain_view import plain_views
from tests.support import oracle, plain_facts
from tests.support.positions import choice_of, table_with

# Each line, and the same for a plain player: what it bids, and when.
LINES = {
    "pass if round = 1 and seat = 3 and upcard = J": (
        "pass",
        lambda f: (f["call"], f["seat"], f["upcard_rank"]) == ("order", 3, "J"),
    ),
    "alone if bowers = 2 and trumps >= 3": ("alone", lambda f: f["bowers"] == 2 and f["trumps"] >= 3),
    "order if trumps >= 3 and aces >= 1": ("bid", lambda f: f["round"] == 1 and f["trumps"] >= 3 and f["aces"]),
    "pass if voids = 0": ("pass", lambda f: f["voids"] == 0),
    "call crossing alone if right and aces = 2": (
        "alone",
        lambda f: f["call"] == "crossing" and f["right"] and f["aces"] == 2,
    ),
    "call next if seat = 1 and trumps >= 3": (
        "bid",
        lambda f: (f["call"], f["seat"]) == ("next", 1) and f["trumps"] >= 3,
    ),
    "call if trumps >= 2 and seat != 1": ("bid", lambda f: f["round"] == 2 and f["trumps"] >= 2 and f["seat"] != 1),
}


def prefers_spades(view):
    return next(
        bid for bid in ("S", "H", "pass", *view.legal) if bid in view.legal and (view.round == 2 or len(bid) > 1)
    )


def plain_player(view):
    """The same lines over `prefers_spades`, as the docs tell it. The dealer's first turn is left out."""
    bids, still_open = [], list(view.legal)
    for suit in {bid[0] for bid in view.legal if bid != "pass"}:
        facts = plain_facts.facts(view.hand, view.hand, suit, view.upcard, view.seat, view.round)
        for place, (verb, fits) in enumerate(LINES.values()):
            bid = {"pass": "pass", "bid": suit, "alone": f"{suit} alone"}[verb]
            if fits(facts) and bid in view.legal:
                if bid == "pass":
                    still_open = [each for each in still_open if each[0] != suit]
                else:
                    trumps = [card in view.hand for card in oracle.trumps_from_the_top(suit)]
                    bids.append(((-place, sum(trumps), trumps, facts["call"] == "next"), bid))
                break
    if bids:
        return [bid for rank, bid in bids if rank == max(bids)[0]]
    view.legal = still_open
    return [prefers_spades(view)]


@pytest.mark.parametrize("rules", [Rules(), Rules(stick_the_dealer=True, canadian_loner=True)])
def test_lines_bid_as_a_plain_player_who_reads_them(rules):
    strategy = pickle.loads(pickle.dumps(with_lines(load_strategy(prefers_spades), LINES)))
    start, seen = Bidding.start(deal(keys_for(0, np.arange(300)), rules), rules), set()
    for step in (0, 1, 2, 4, 5, 6, 7):
        view = start.replace(step=step).view()
        for chosen, (plain, _) in zip(strategy.policies["bid"](view), plain_views(view), strict=True):
            assert chosen in [BID_BITS[bid] for bid in plain_player(plain)]
            seen.add(int(chosen))
    assert len(seen) == len(BID_BITS)


TWO_SUITS = {1: "JS AS KS JD AD"}
ROUND_2 = ["pass"] * 4


@pytest.mark.parametrize("base", ["standard:call=10,call_alone=never", "expert"])
def test_the_base_takes_its_next_best_suit_when_a_pass_line_rules_out_the_best(base):
    table = table_with(TWO_SUITS, "9H", *ROUND_2)
    strategy = with_lines(load_strategy(base), ["pass if call = crossing"])
    assert (choice_of(base, table)[0], choice_of(strategy, table)[0]) == ("S", "D")
    assert deciding_line(strategy, table.view()).text == "pass if call = crossing"
    assert deciding_line(with_lines(load_strategy(base), ["pass if call = next"]), table.view()) is None


def test_python_that_calls_a_suit_ruled_out_passes():
    table = table_with(TWO_SUITS, "9H", *ROUND_2)
    assert choice_of(with_lines(load_strategy(lambda view: "S"), ["pass if trumps = 3"]), table) == "pass"


def test_without_a_base_the_seat_passes_and_a_stuck_dealer_calls_as_standard_would():
    strategy, rules = with_lines(without_base("mine"), ["pass"]), Rules(stick_the_dealer=True)
    deals = deal(keys_for(0, np.arange(500)), rules)
    standard = load_strategy("standard:order=never,order_alone=never,call=never,call_alone=never,call_alone.seat4=30")
    mine, theirs = (play_hands(deals, [each] * 4, rules).contract for each in (strategy, standard))
    assert mine.stuck.all()
    assert np.array_equal([mine.trump, mine.alone], [theirs.trump, theirs.alone])


@pytest.mark.parametrize("base", ["standard", "expert", lambda view: "H" if "H" in view.legal else "pass"])
def test_the_first_lead_line_that_fits_and_is_held_leads_and_only_the_first_card(base):
    leads = ["top trump if role = maker", "singleton if role = defender", "low_trump", "ace"]
    strategy = with_lines(load_strategy(base), leads=leads)
    table = table_with({1: "AS KS 9H AH AC", 2: "9S"}, "TH", "pass", "H alone")
    assert (choice_of(strategy, table), deciding_line(strategy, table.view()).text) == ("9H", "low_trump")
    later = table_with({1: "AS KS 9H AH AC", 2: "9S TH QD KD AD"}, "QH", "pass", "H alone", "AC")
    assert choice_of(strategy, later) == choice_of(base, later)
    assert deciding_line(strategy, later.view()) is None


def test_leads_on_a_tape_are_the_same_leads(monkeypatch):
    leads = [
        "top_trump if role = maker and count >= 25.5 and them < 300",
        "singleton if call != order or upcard >= K or next_trumps + other_jacks > -1 and us < them",
        *(f"{kind} if suits - voids = {number} and not alone" for number, kind in enumerate(LEADS)),
    ]
    rules, seating = Rules(benny=True, loner_lead=True), [with_lines(load_strategy("standard"), leads=leads)] * 4
    deals, points = deal(keys_for(0, np.arange(1000)), rules), np.arange(1000, dtype=np.int16) % 10
    played = []
    for rows in (np.inf, 0):
        monkeypatch.setattr(tape, "ROWS_TO_RECORD", rows)
        played.append(play_hands(deals, seating, rules, Score(points, points[::-1])).tricks.cards)
    assert np.array_equal(*played)


@pytest.mark.parametrize(
    ("base", "more"), [(None, []), ("standard", []), ("fitz", ["pass if them = 9 and not right", "bid if count > 20"])]
)
def test_bids_in_games_from_tables_and_a_tape_are_the_same_bids(monkeypatch, base, more):
    strategy = with_lines(load_strategy(base) if base else without_base("mine"), [*more, *LINES])
    rules, points = Rules(stick_the_dealer=True, benny=True), np.arange(1200, dtype=np.int16) % 10
    opening = Bidding.start(deal(keys_for(0, np.arange(1200)), rules), rules, Score(points, np.sort(points)))
    ended = opening.replace(call=opening.offered & opening.benny_turned)  # Benny's hands never reach round 2
    views = [(opening if step < 5 else ended).replace(step=step).view() for step in range(1, 9)]
    plain = [strategy.policies["bid"](view) for view in views]
    monkeypatch.setattr(tape, "ROWS_TO_RECORD", 0)
    replays, replay = [], tape.Tape.replay
    monkeypatch.setattr(bid_tables, "ROWS_TO_FILL", 0)
    for view, bids in zip(views, plain, strict=True):
        assert np.array_equal(strategy.policies["bid"](view), bids)
    monkeypatch.setattr(tape.Tape, "replay", lambda *given: replays.append(replay(*given)) or replays[-1])
    for view, bids in zip(views, plain, strict=True):
        assert np.array_equal(tape.taped(strategy.policies["bid"], view), bids)
    assert sum(len(bids) == len(points) for bids in replays) == len(views)


def test_a_file_stands_on_its_bases_lines_and_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("club").mkdir()
    Path("first.toml").write_text(
        lines_as_toml({"bid": ["order if count >= 20"], "lead": ["ace"]}, "cautious", "beginner")
    )
    Path("club/mine.toml").write_text(lines_as_toml({"bid": ["pass if us = 9"]}, base="../first.toml:call=5"))
    strategy = with_settings(load_strategy("club/mine.toml"), {"order": 7})
    base, bids, leads, *_ = layers_of(strategy)
    assert [*map(str, bids + leads)] == ["pass if us = 9", "order if count >= 20", "ace"]
    assert base.definition == load_strategy("cautious:call=5,order=7,play=beginner").definition != strategy.definition
    assert strategy.play == "beginner"
    assert with_lines(load_strategy("never"), ["pass if us = 9"]).sees_score


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('bids = ["ordr if right"]', "Did you mean: order if right"),
        ('bids = ["pass alone"]', "both 'pass' and 'alone'"),
        ('bids = ["order if"]', "missing after 'if'"),
        ('bids = ["order if alone"]', "only once trump is named"),
        ('leads = ["top if right"]', "Choose from: top_trump"),
        ('play = ["lowest"]', "For a list of lines, write plays"),
        ("bids = [3]", "text in quotes"),
        ("bids = 3", "a list of lines"),
        ('bid = ["order"]', "Did you mean 'bids'?"),
        (f"bids = {['pass'] * 201}", "at most 200 lines"),
        ('base = ""', "base is ''"),
    ],
)
def test_a_bad_line_is_refused_by_file_and_cause(tmp_path, text, words):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=r"mine\.toml") as refusal:
        load_strategy(tmp_path / "mine.toml")
    assert words in str(refusal.value)


def test_each_line_that_can_never_act_is_named_with_the_reason():
    idle = {
        "order if trumps >= 4": "earlier lines, such as 'bid if trumps >= 3',",
        "order if round = 2": "no hand fits it",
        "order if seat = 2": "the rules forbid that bid",
        "pass if us = 9": "plain hands have no score",
        "ace if aces = 0": "no hand that fits it may play such a card",
    }
    bids = ["order alone if seat = 2 and trumps = 4", "bid if trumps >= 3", *list(idle)[:-1], "call if top_trumps = 2"]
    strategy = with_lines(without_base("mine"), bids, ["ace if aces = 0", "next if role = partner"])
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        warn_of_idle_lines(strategy, Rules(canadian_loner=True), in_games=False)
    assert len(caught) == len(idle)
    for warning, (line, reason) in zip(caught, idle.items(), strict=True):
        assert str(warning.message).startswith(f"{line!r} never acts in mine: {reason}")
