"""The shortcut must give exactly the hands that plain play gives."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from euchre_sim.analysis.experiments import shared_play
from euchre_sim.analysis.experiments.duels import Trial
from euchre_sim.analysis.experiments.endings import endings_of, facts
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import play_hands, seated
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import HOUSE_RULES, Rules
from euchre_sim.players.loading import load_strategy
from euchre_sim.players.strategy import PolicySet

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


@pytest.mark.parametrize("rules", TABLES, ids=["plain", *HOUSE_RULES, "every rule"])
def test_shared_play_equals_plain_play(rules):
    matches = list(itertools.combinations(map(load_strategy, NAMES), 2))
    cards = deal(KEYS, rules)
    for (a, b), duel in zip(matches, Trial(rules, 3).duels(KEYS, matches), strict=True):
        for leg in duel.legs:
            plain = play_hands(cards, seated(a, b) if leg.a_deals else seated(b, a), rules)
            assert np.array_equal(leg.endings, endings_of(plain)), (a, b)


def test_the_expert_plays_the_same_when_shared():
    expert, standard = load_strategy("expert"), load_strategy("standard", "expert")
    (duel,) = Trial(Rules(), 3).duels(KEYS[:300], [(expert, standard)])
    plain = play_hands(deal(KEYS[:300], Rules()), seated(expert, standard), Rules())
    assert np.array_equal(duel.legs[0].endings, endings_of(plain))


def test_card_players_of_one_name_are_told_apart():
    standard, beginner = load_strategy("standard"), load_strategy("standard", "beginner")
    namesake = replace(beginner, player=PolicySet({"name": "standard", "weights": "other"}, beginner.player.policies))
    _, duel = Trial(Rules(), 3).duels(KEYS, [(standard, standard), (namesake, namesake)])
    plain = play_hands(deal(KEYS, Rules()), seated(beginner, beginner), Rules())
    assert np.array_equal(duel.legs[0].endings, endings_of(plain))


def test_an_ending_says_what_happened():
    bidder = load_strategy("random")
    play = play_hands(deal(KEYS, EVERY_RULE), seated(bidder, bidder), EVERY_RULE)
    said = [fact[endings_of(play)] for fact in facts(EVERY_RULE)]
    real = [play.contract.maker, play.contract.round, play.contract.alone, play.outcome, play.net_points(4)]
    assert np.array_equal(said, real)


def test_twenty_thresholds_play_few_contracts_a_deal(monkeypatch):
    played, play_out = [], shared_play.play_out

    def counting(table, seating):
        played.append(len(table.deal))
        return play_out(table, seating)

    monkeypatch.setattr(shared_play, "play_out", counting)
    standard = load_strategy("standard")
    matches = [(load_strategy(f"standard:order={value}"), standard) for value in range(14, 34)]
    assert len(list(Trial(Rules(), 3).duels(KEYS, matches))) == 20
    assert len(KEYS) < sum(played) < 5 * len(KEYS)  # plain play takes 40


def test_user_code_is_asked_only_about_turns_that_come():
    asked = []

    def bid(view):
        asked.append(view.round)
        return view.legal[0]

    always_orders = load_strategy("standard:order=-1000,min_trumps=0")
    list(Trial(Rules(), 3).duels(KEYS[:20], [(load_strategy(bid), always_orders)]))
    assert asked == [1] * 20
