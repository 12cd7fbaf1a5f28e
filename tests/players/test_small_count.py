"""The small count: against a plain version, as a file, and as `tune --count` fits it."""

from pathlib import Path

import numpy as np
import pytest

import euchre_sim
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.cards import SUITS, card_names
from euchre_sim.engine.choices import BID_BITS
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.players.facts import Facts
from euchre_sim.players.lines.layering import counter_of
from euchre_sim.players.loading import load_strategy
from euchre_sim.players.small_count import small_count_of
from euchre_sim.players.user_code.plain_view import plain_views
from tests.support import oracle, plain_facts
from tests.support.agreement import agree

QUICK = {"jobs": 1, "no_save": True}


def plain_bid(count, view, held):
    """`held` is the hand after any pick-up and discard."""

    def appraised(suit):
        facts = plain_facts.facts(view.hand, held, suit, view.upcard, view.seat, view.round)
        trumps = [card in held for card in oracle.trumps_from_the_top(suit)]
        total = sum(value * facts[fact] for fact, value in count.values.items())
        return total, facts["call"] == "next", sum(trumps), trumps, facts["call"]

    suits = {bid[0] for bid in view.legal if bid != "pass"}
    best = max(map(appraised, suits))
    bids, alone = (least is not None and best[0] >= least for least in count.thresholds[best[-1], view.seat])
    tied = [suit for suit in suits if appraised(suit) == best]
    wanted = [f"{suit} alone" if alone else suit if bids or "pass" not in view.legal else "pass" for suit in tied]
    return best[0], {bid if bid in view.legal else "pass" for bid in wanted}


@pytest.mark.parametrize("rules", [Rules(), Rules(stick_the_dealer=True, canadian_loner=True)])
@pytest.mark.parametrize("name", ["easy", "easy:count.left=0,count.other_jacks=-3,thresholds.next=never"])
def test_it_bids_as_a_plain_version_does(name, rules):
    strategy, table = load_strategy(name), Bidding.start(deal(keys_for(0, np.arange(150)), rules), rules)
    for _ in range(8):
        view = table.view()
        bids, facts = strategy.policies["bid"](view), Facts.at_bid(view, view.suit, counter_of(strategy))
        for row, (plain, _) in enumerate(plain_views(view)):
            total, right = plain_bid(small_count_of(strategy), plain, card_names(int(facts.held[row]), view.suit[row]))
            assert bids[row] in {BID_BITS[bid] for bid in right}, plain
            assert view.round == 2 or facts["count"][row] == total
        table = table.apply(np.zeros_like(table.legal))


def test_advice_shows_its_count():
    found = euchre_sim.hand("JD QD AS KS 9C", "9H", 1, round=2, strategy="easy", play="standard", hands=8, jobs=1)
    assert (found.count.suit, found.count.count, found.count.threshold, found.usual_choice) == (SUITS[1], 17, 7, "D")


def test_easy_loses_little_to_the_expert():
    assert euchre_sim.run("easy", "expert", play="sharp", hands="1200k", seed=11, **QUICK).net_points.low > -0.027


def test_a_fitted_count_is_small_and_nets_what_it_claims(cli):
    found = cli(
        "tune", "--count", "--stick-the-dealer", "--hands", "16k", "--to", "mine.toml", "--jobs", 1, "--json"
    ).json
    count = small_count_of(load_strategy("mine.toml"))
    assert (found["count"], found["thresholds"]) == (count.values, count.rows)
    assert len(count.values) <= 5
    assert found["gain"]["low"] > 0
    fresh = euchre_sim.run("mine.toml", stick_the_dealer=True, hands="50k", seed=1, **QUICK)
    assert agree(fresh.net_points, euchre_sim.Estimate(**found["net_points"]))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("count.trumps = 2.5", "whole numbers"),
        ("count.trump = 2", "count.trumps"),
        ("thresholds.order = 3", "1 to 5 facts"),
        ('base = "easy"\ncount.kings = 1', "1 to 5 facts"),
        ("count.trumps = 1\nthresholds.order = [3, 3]", "four seats"),
    ],
)
def test_a_wrong_count_is_named(cli, text, words):
    Path("mine.toml").write_text(text)
    refused = cli("run", "--strategy", "mine.toml")
    assert (refused.code, words in refused.err) == (2, True)
