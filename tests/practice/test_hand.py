"""The one hand that every front end steps through."""

import random

import numpy as np
import pytest

from euchre_sim import InputError, Rules
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.rng import keys_for
from euchre_sim.formats.card_text import card_set
from euchre_sim.simulation.hand import FACE_DOWN, Hand, known_deal

ALL_RULES = Rules(go_under=True, benny=True, defend_alone=True, loner_lead=True, canadian_loner=True)
HANDS = ["JH AH 9S AC KC", "9H TH AS KS 9C", "JD KH QS TC QC", "9D TD QD KD TS"]


def typed(*known_seats):
    hands = [card_set(hand.split()) if seat in known_seats else 0 for seat, hand in enumerate(HANDS, 1)]
    return Hand.start(known_deal(hands, card_set(["QH"])), Rules())


@pytest.mark.parametrize("rules", [Rules(), ALL_RULES], ids=["plain", "house rules"])
def test_a_seat_that_sees_only_its_own_cards_has_the_same_choices_and_allows_all_that_happened(rules):
    dice = random.Random(1)
    for number in range(12):
        hand = Hand.start(deal(keys_for(1, np.array([number]), "test"), rules), rules)
        while not hand.finished:
            if dice.random() < 0.2:
                seen = hand.seen_by(hand.seat)
                assert (seen.seat, seen.legal, seen.trump) == (hand.seat, hand.legal, hand.trump)
                assert [seen.knows(seat) for seat in (1, 2, 3, 4)].count(True) == 1
                assert not any(before.refusal(choice) for before, choice in seen.moves)
            hand = hand.after(dice.choice(list(hand.legal)))


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ("AC AC", "Seat 2 cannot have played AC to trick 1: it was played already"),
        ("AC KC", "it is in your hand"),
        ("AC QH", "the dealer took it"),
        ("AC 9H TC TS QC", "it did not follow clubs earlier"),
        ("AC 9H TC TS AS QS 9D KC", "You cannot have played KC to trick 2: you had to follow suit with 9S"),
        ("AS", "you did not hold it"),
    ],
)
def test_a_card_that_cannot_have_been_played_is_refused_with_the_cause(choices, cause):
    with pytest.raises(InputError, match=cause):
        typed(1).after("H", FACE_DOWN, *choices.split(), you=1)


def test_a_renege_is_refused_by_the_checked_step_and_replayed_by_the_other():
    led = typed(1, 2, 3, 4).after("H", "9D", "AC")
    with pytest.raises(InputError, match="it had to follow suit with 9C"):
        led.after("9H")
    reneged = led.after_unchecked("9H").after("TC", "TS")
    assert (reneged.seat, reneged.choices) == (2, ("H", "9D", "AC", "9H", "TC", "TS"))


def test_the_cards_of_a_swap_may_come_in_any_order():
    deal = known_deal([card_set(HANDS[3].split()), 0, 0, 0], card_set(["QH"]), card_set(["AC", "AS", "AH"]))
    hand = Hand.start(deal, Rules(go_under=True))
    assert set(hand.after("9D TS TD").held(1)) == {"AC", "AS", "AH", "QD", "KD"}
    assert hand.refusal("9D TS QD")
