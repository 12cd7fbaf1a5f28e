"""The engine offers exactly what the rules allow, and refuses anything else."""

import itertools
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from euchre_sim import Rules, StrategyError
from euchre_sim.engine.bits import lowest
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import every_row, play_hands, seated
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import HOUSE_RULES
from euchre_sim.players.loading import load_strategy
from tests.support import oracle
from tests.support.exported import exported_hands

ALL_RULES = Rules(**dict.fromkeys(HOUSE_RULES, True))


def play(strategy, rules, hands):
    return play_hands(deal(keys_for(3, np.arange(hands)), rules), seated(strategy, strategy), rules)


class Inspector:
    """Holds every offer against the oracle, then chooses at random."""

    def __init__(self):
        self.asked = Counter()

    def choose(self, decision, view, allowed):
        assert sorted(view.legal) == sorted(allowed)
        self.asked[decision] += 1
        return view.rng.choice(view.legal)

    def swap(self, view):
        assert view.farmer is None
        threes = itertools.combinations(oracle.may_give(view.hand, view.rules), 3)
        return self.choose("swap", view, ["pass", *map(" ".join, threes)])

    def name_trump(self, view):
        assert (view.seat, view.upcard, view.hand) == (4, "BB", [])
        return self.choose("name_trump", view, "CDHS")

    def bid(self, view):
        if view.upcard == "BB":
            assert (view.seat, view.round, len(view.hand)) == (4, 1, 5)
            return self.choose("bid", view, [view.legal[0][0], view.legal[0][0] + " alone"])
        bid = self.choose("bid", view, oracle.allowed_bids(view.seat, view.round, view.upcard, view.rules))
        return "pass" if "pass" in view.legal and view.rng.random() < 0.6 else bid

    def discard(self, view):
        assert (view.seat, len(view.hand), view.upcard in view.hand) == (4, 6, True)
        return self.choose("discard", view, view.hand)

    def defend_alone(self, view):
        assert view.alone
        assert (view.seat % 2 != view.maker % 2, len(view.hand)) == (True, 5)
        return self.choose("defend_alone", view, ["pass", "alone"])

    def play(self, view):
        led = view.trick[0][1] if view.trick else None
        return self.choose("play", view, oracle.playable(view.hand, led, view.trump))


@pytest.mark.parametrize(
    ("rules", "decisions"),
    [
        (Rules(), {"bid", "discard", "play"}),
        (Rules(farmers_hand=True), {"swap", "bid", "discard", "play"}),
        (ALL_RULES, set(Decision)),
    ],
)
def test_the_choices_offered_are_those_of_the_oracle(rules, decisions):
    inspector = Inspector()
    play(load_strategy(inspector), rules, 1500)
    assert inspector.asked.keys() == decisions


def test_the_first_seat_that_wants_to_goes_under_with_its_weakest_three():
    rules, swaps = Rules(go_under=True, farmers_hand=True), 0
    for row in exported_hands("standard", "expert:play=standard", hands=1500, rules=rules):
        trump, hands = row["upcard"][1], {seat: row[f"seat{seat}"].split() for seat in oracle.SEATS}
        wanting = [
            seat
            for seat, hand in hands.items()
            if oracle.may_give(hand, rules) and sum(oracle.suit(card, trump) == trump for card in hand) <= 1
        ]
        assert row["farmer"] == min(wanting, default=None)
        if wanting:
            low = sorted((card[1] == trump, card[0] == "T") for card in oracle.may_give(hands[wanting[0]], rules))
            assert sorted((card[1] == trump, card[0] == "T") for card in row["farmer_gave"].split()) == low[:3]
            swaps += 1
    assert swaps > 300


CHEATS = {
    "nothing": lambda view: view.legal & 0,
    "everything": lambda view: view.legal,
    "something not offered": lambda view: lowest(~view.legal),
}


@pytest.mark.parametrize("decision", Decision)
@pytest.mark.parametrize("cheat", CHEATS)
@pytest.mark.parametrize("on_every_row", [False, True])
def test_an_illegal_choice_is_refused(decision, cheat, on_every_row):
    def policy(view):
        return CHEATS[cheat](view)

    policies = {**load_strategy("random").policies, decision: every_row(policy) if on_every_row else policy}
    with pytest.raises(StrategyError, match=f"cheat made an illegal {decision} choice .* in seat [1-4]"):
        play(SimpleNamespace(name="cheat", policies=policies), ALL_RULES, 2000)


def test_a_renege_is_refused():
    policies = {**load_strategy("standard").policies, Decision.PLAY: lambda view: lowest(view.hand)}
    with pytest.raises(StrategyError, match="illegal play"):
        play(SimpleNamespace(name="cheat", policies=policies), Rules(), 50)
