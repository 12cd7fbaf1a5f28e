"""A table gives the bids of the policy that it was filled from."""

import itertools

import numpy as np
import pytest

from euchre_sim import Rules
from euchre_sim.engine.bidding import BID_TURNS, Bidding, turns
from euchre_sim.engine.bits import bit_at, index_of
from euchre_sim.engine.choices import PASS, Decision, calls_of
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import decide, play_out
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import HOUSE_RULES
from euchre_sim.engine.score import Score
from euchre_sim.players import bid_tables
from euchre_sim.players.lines.layering import with_lines
from euchre_sim.players.loading import load_strategy

EVERY_RULE = Rules(**dict.fromkeys(HOUSE_RULES, True))
LINES = [
    "pass if call = next and aces = 0",
    "alone if bowers = 2",
    "bid if trumps + singletons >= 4 and next_trumps < 2",
]


def opening(rules, in_game=False, rows=20_000):
    score = Score(*np.random.default_rng(1).integers(5, 10, (2, rows), np.int16)) if in_game else None
    table = Bidding.start(deal(keys_for(2, np.arange(rows)), rules), rules, score)
    while table.decision is not Decision.BID:
        table = table.apply(decide(table, [load_strategy("random")] * 4))
    return table


def at(table, turn):
    return table.replace(step=turns(table.rules).index(turn))


@pytest.fixture(autouse=True)
def _no_tables_yet(monkeypatch):
    bid_tables._demand.cache_clear()
    monkeypatch.setattr(bid_tables, "ROWS_TO_FILL", np.inf)


@pytest.mark.parametrize(
    ("lines", "rules", "in_game"), [([], Rules(), True), ([], EVERY_RULE, False), (LINES, Rules(), False)]
)
def test_tables_change_no_bid(monkeypatch, lines, rules, in_game):
    seating, table = [with_lines(load_strategy("standard"), lines)] * 4, opening(rules, in_game)

    def bids():
        contract = play_out(table, seating).contract
        return [
            *(decide(at(table, turn), seating) for turn in BID_TURNS),
            contract.maker,
            contract.trump,
            contract.alone,
        ]

    asked = bids()
    monkeypatch.setattr(bid_tables, "ROWS_TO_FILL", 0)
    monkeypatch.setattr("euchre_sim.engine.tape.ROWS_TO_RECORD", 0)
    assert np.array_equal(bids(), asked)
    play_out(table, seating)  # records the tape, for which the tables must be filled
    monkeypatch.delattr("euchre_sim.engine.hand._check")  # so that only a tape can do it
    assert np.array_equal(play_out(table, seating).contract.maker, asked[-3])


@pytest.mark.parametrize("name", ["expert", "tuned"])
def test_a_bidder_that_says_it_treats_the_suits_alike_does(name):
    bidder, table = load_strategy(name).policies[Decision.BID], opening(Rules(), rows=500)
    for turn, step in zip(bidder.suits_alike, itertools.cycle([1, 2, 3]), strict=False):
        hands = tuple(bid_tables._exchanged(hand, step) for hand in table.hands)
        other = table.deal.replace(hands=hands, upcard=bid_tables._exchanged(table.deal.upcard, step))
        bids, others = (bidder.policy(at(each, turn).view()) for each in (table, Bidding.start(other, Rules())))
        assert np.array_equal(others, np.where(bids == PASS, PASS, bit_at(index_of(bids) ^ step)))


def test_a_table_is_not_asked_about_fewer_bids_than_usual(monkeypatch):
    policy, view = load_strategy("aggressive").policies[Decision.BID], at(opening(Rules()), BID_TURNS[4]).view()
    view = view.replace(legal=view.legal & ~calls_of(view.suits_on_offer()[0]))
    asked = policy(view)
    monkeypatch.setattr(bid_tables, "ROWS_TO_FILL", 0)
    assert np.array_equal(policy(view), asked)
