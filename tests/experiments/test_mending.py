"""A mend adds what it measured, says it in English, and undoes nothing else."""

from pathlib import Path

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import euchre_sim
from euchre_sim.analysis.lines import leaks
from euchre_sim.analysis.lines.bids import searches
from euchre_sim.analysis.lines.bids.gains import sum_in
from euchre_sim.analysis.lines.bids.searches import BidLeaks
from euchre_sim.analysis.lines.editing import tests_of as parts_of
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.cards import CARD_BITS
from euchre_sim.engine.choices import BID_BITS
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score
from euchre_sim.players.lines.layering import layers_of, with_lines
from euchre_sim.players.lines.text import parse_line, parse_lines
from euchre_sim.players.loading import load_strategy, without_base
from tests.support.agreement import agree

QUICK = {"jobs": 1, "no_save": True}
DONATION = "order if seat = 1 and us = 9 and them in (6, 7) and not right"
LONER, PLAIN = "alone if bowers = 2 and trumps >= 4", "bid if trumps >= 3"
NEW = ["pass if round = 1 and seat = 1 and trumps <= 2 unless going alone", "call if trumps >= 2 unless going alone"]
WEAK, LAY_DOWN = ("9S TS QC 9D TC", "KH", 0), ("JS JC AS KS AD", "9H", 6)


@pytest.fixture(autouse=True)
def few_hands_probed(monkeypatch):
    monkeypatch.setattr(searches, "_MOST_PROBED", 200)


def bid_of(strategy, position, score=None):
    """The position is a hand, an upcard and the number of a turn."""
    cards, upcard, turn = position
    dealt = deal(keys_for(0, np.arange(1)), Rules()).replace(upcard=np.uint32([CARD_BITS[upcard]]))
    view = Bidding.start(dealt, Rules()).replace(step=turn).view()
    points = score and Score(*np.int16([[score[1]], [score[0]]]))
    hand = np.uint32([sum(CARD_BITS[card] for card in cards.split())])
    bid = load_strategy(strategy).policies["bid"](view.replace(hand=hand, score=points))[0]
    return next(name for name, bit in BID_BITS.items() if bit == bid)


def mended(strategy, lines):
    return searches.mended(strategy, searches.guarded(parse_lines("bid", lines), strategy, Rules()), Rules())


def donating(view):
    return view.upcard[1] if view.round == 1 and view.seat == 1 and view.score == (9, 6) else "pass"


@pytest.mark.parametrize(
    "strategy",
    [
        with_lines(without_base("first"), [DONATION, LONER, PLAIN]),
        with_lines(without_base("last"), [LONER, PLAIN, DONATION]),
        load_strategy("standard"),
    ],
    ids=lambda strategy: strategy.name,
)
def test_a_donation_and_a_loner_outlive_lines_that_fit_them(strategy):
    careless = with_lines(strategy, [line.removesuffix(" unless going alone") for line in NEW])
    assert (bid_of(careless, WEAK, (9, 6)), bid_of(careless, LAY_DOWN)) == ("pass", "S")
    new = mended(strategy, NEW)
    assert (bid_of(new, WEAK, (9, 6)), bid_of(new, WEAK, (5, 6)), bid_of(new, LAY_DOWN)) == ("H", "pass", "S alone")


def test_a_line_stands_aside_only_at_the_scores_of_a_habit():
    def guard(line, strategy):
        return parts_of(searches.guarded(parse_lines("bid", [line]), strategy, Rules())[0].condition)[-1]

    assert guard("alone if trumps >= 4", load_strategy("standard")) == "not (us >= 8)"
    assert guard("alone if trumps >= 4", load_strategy("fitz")) == "trumps >= 4"
    assert guard(NEW[0], with_lines(without_base("last"), [PLAIN, DONATION])) == "not (us = 9 and them in (6, 7))"
    assert guard(NEW[0], load_strategy(donating)) == "not (us = 9 and them = 6)"


def test_dead_lines_are_gone():
    own = with_lines(without_base("mine"), [LONER, "call next if trumps >= 3", PLAIN])
    assert [line.text for line in layers_of(mended(own, NEW[1:])).bids] == [NEW[1], LONER, PLAIN]


def test_a_text_file_is_mended_into_one_list_that_gains_what_it_claims(cli, monkeypatch):
    monkeypatch.setattr(leaks, "MAX_LEAKS", 2)
    Path("mine.txt").write_text(f"{DONATION}\nGo alone with both bowers and 4 trumps.\n{PLAIN}\n")
    shown = cli("leaks", "--strategy", "mine.txt", "--hands", "20k", "--to", "new.toml", "--out", "saved", "--jobs", 1)
    found, new = euchre_sim.report("saved"), layers_of(load_strategy("new.toml"))
    assert (shown.err.count("never acts"), "base =" in Path("new.toml").read_text()) == (0, False)
    assert [line.text for line in new.bids[:3]] == [DONATION, *(leak.line for leak in found.leaks)]
    assert (bid_of("new.toml", WEAK, (9, 6)), bid_of("new.toml", LAY_DOWN)) == ("H", "S alone")

    assert max(map(len, shown.out.splitlines())) <= 100
    assert all(leak.sentence.split(",")[0][:40] in shown.out for leak in found.leaks)
    assert len({sum_in(test) for line in new.bids for test in parts_of(line.condition)} - {""}) == 1
    assert shown.out.count("Your count is") == 1
    assert any("your count" in leak.sentence for leak in found.leaks)

    after, before = (euchre_sim.run(each, games=4000, seed=1, **QUICK) for each in ("new.toml", "mine.txt"))
    assert found.win_gain.low > 0
    assert agree(found.win_gain, after.games["win_rate"].shifted(-before.games["win_rate"].value))


def test_a_reckless_loner_is_found_by_a_line_that_does_not_yield(monkeypatch):
    monkeypatch.setattr(leaks, "MAX_LEAKS", 1)
    (leak,) = euchre_sim.leaks("tuned:order_alone.seat2=20", hands=40_000, **QUICK).leaks
    assert (leak.now, leak.example.bid, leak.example.seat) == ("H alone", "H", 2)


def test_where_narrows_every_line(monkeypatch):
    monkeypatch.setattr(leaks, "MAX_LEAKS", 1)
    (leak,) = euchre_sim.leaks("cautious", where="round = 2 and (seat = 2 or right)", hands=20_000, **QUICK).leaks
    assert {"round = 2", "(seat = 2 or right)"} <= {*parts_of(parse_line("bid", leak.line).condition)}
    assert leak.example.round == 2


def test_a_learned_list_keeps_a_donation_that_plain_hands_cannot_value():
    found = euchre_sim.tune(strategy=with_lines(without_base("mine"), [PLAIN, DONATION]), lines=1, hands=600, **QUICK)
    assert found.lines[0] == DONATION


@pytest.mark.parametrize("command", ["leaks", "tune --lines 2", "effect benny --adapt a"])
@pytest.mark.parametrize("target", ["top.toml", "./middle.toml", "bottom.toml"])
def test_no_file_of_the_chain_is_replaced(cli, command, target):
    chain = {"top.toml": "middle.toml:order=20", "middle.toml": "bottom.toml", "bottom.toml": "standard"}
    for name, base in chain.items():
        Path(name).write_text(f'base = "{base}"')
    refused = cli(*command.split(), "--strategy", "top.toml", "--to", target, "--overwrite")
    assert (refused.code, "is read from" in refused.err) == (2, True)
    assert all(Path(name).read_text() == f'base = "{base}"' for name, base in chain.items())


def test_a_search_runs_on_one_thread(monkeypatch):
    threads = []
    monkeypatch.setattr(BidLeaks, "suspects", lambda *_: threads.extend(threadpool_info()) or [])
    with threadpool_limits(2):
        euchre_sim.leaks(hands=100, **QUICK)
    assert {pool["num_threads"] for pool in threads} == {1}
