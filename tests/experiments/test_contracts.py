"""The shortcut must give exactly the hands that plain play gives."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import highest, lowest
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import play_hands, play_out, seated
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import HOUSE_RULES, Rules
from euchre_sim.players.loading import load_strategy
from euchre_sim.players.strategy import PolicySet
from euchre_sim.simulation import contracts
from euchre_sim.simulation.endings import ended, endings_of
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.runner import MatchRunner

EVERY_RULE = Rules(**dict.fromkeys(HOUSE_RULES, True), lone_march_points=5, loner_euchred_points=3)
TABLES = [Rules(), *(Rules(**{rule: True}) for rule in HOUSE_RULES), EVERY_RULE]
NAMES = [
    "standard",
    "standard:order=15,call_alone=20",
    "standard:trump.right=20,defend_alone=10,farmers_swap=false,benny_suit=H",
    "fitz:play=beginner",
    "random",
    "never:play=random",
]
KEYS = keys_for(3, np.arange(3000))


def shared(pairs, rules, deals=3000):
    matches = [Match(a, b, rules, 3, always_duplicate=True) for a, b in pairs]
    return list(MatchRunner(matches, Block(0, 2 * deals)).results())


@pytest.mark.parametrize("rules", TABLES, ids=["plain", *HOUSE_RULES, "every rule"])
def test_shared_play_equals_plain_play(rules):
    matches = list(itertools.combinations(map(load_strategy, NAMES), 2))
    cards = deal(KEYS, rules)
    for (a, b), results in zip(matches, shared(matches, rules), strict=True):
        assert np.array_equal(results.a_dealing, endings_of(play_hands(cards, seated(a, b), rules))), (a, b)
        assert np.array_equal(results.b_dealing, endings_of(play_hands(cards, seated(b, a), rules))), (a, b)


@pytest.mark.parametrize("turn", [0, 3, 5])
def test_what_if_a_seat_had_bid_otherwise(turn):
    rules, seating = Rules(stick_the_dealer=True), seated(load_strategy("fitz"), load_strategy("cautious"))
    tables = Bidding.start(deal(KEYS, rules), rules)
    for _ in range(turn):
        tables = tables.apply(np.zeros_like(tables.legal))
    bids = lowest(tables.legal), highest(tables.legal)
    for bid, endings in zip(bids, contracts.after_each_bid(tables, bids, seating), strict=True):
        assert np.array_equal(endings, endings_of(play_out(tables.apply(bid), seating)))


def test_the_expert_plays_the_same_when_shared():
    expert, standard = load_strategy("expert"), load_strategy("standard", "expert")
    (duel,) = shared([(expert, standard)], Rules(), 300)
    plain = play_hands(deal(KEYS[:300], Rules()), seated(expert, standard), Rules())
    assert np.array_equal(duel.a_dealing, endings_of(plain))


def test_card_players_of_one_name_are_told_apart():
    standard, beginner = load_strategy("standard"), load_strategy("standard", "beginner")
    namesake = replace(beginner, player=PolicySet({"name": "standard", "weights": "other"}, beginner.player.policies))
    _, duel = shared([(standard, standard), (namesake, namesake)], Rules())
    plain = play_hands(deal(KEYS, Rules()), seated(beginner, beginner), Rules())
    assert np.array_equal(duel.a_dealing, endings_of(plain))


def test_an_ending_says_what_happened():
    bidder = load_strategy("random")
    play = play_hands(deal(KEYS, EVERY_RULE), seated(bidder, bidder), EVERY_RULE)
    each = ended(EVERY_RULE)
    facts = each.maker, each.round, each.lone_players > 0, each.outcome, each.net_points(4)
    said = [fact[endings_of(play)] for fact in facts]
    real = [play.contract.maker, play.contract.round, play.contract.alone, play.outcome, play.net_points(4)]
    assert np.array_equal(said, real)


def test_twenty_thresholds_play_few_contracts_a_deal(monkeypatch):
    played = []

    def counting(table, seating, **options):
        played.append(len(table.deal))
        return play_out(table, seating, **options)

    monkeypatch.setattr(contracts, "play_out", counting)
    standard = load_strategy("standard")
    matches = [(load_strategy(f"standard:order={value}"), standard) for value in range(14, 34)]
    assert len(shared(matches, Rules())) == 20
    assert len(KEYS) < sum(played) < 5 * len(KEYS)  # plain play takes 40


def test_user_code_is_asked_only_about_turns_that_come():
    asked = []

    def bid(view):
        asked.append(view.round)
        return view.legal[0]

    always_orders = load_strategy("standard:order=-1000,min_trumps=0")
    shared([(load_strategy(bid), always_orders)], Rules(), 20)
    assert asked == [1] * 20
