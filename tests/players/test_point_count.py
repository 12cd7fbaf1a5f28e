import pytest

from euchre_sim.players.counting import UNIT
from euchre_sim.players.loading import load_strategy
from tests.support.positions import choice_of, table_with

ROUND_1 = ["pass"] * 4


def count(strategy, table):
    return load_strategy(strategy).point_count.appraise(table.view()).count[0] / UNIT


@pytest.mark.parametrize(
    ("strategy", "seat", "passes", "hand", "upcard", "expected"),
    [
        # right 10, left 8, nine 3, three trumps 6, ace 4, king 1, an ace to the other side -2
        ("fitz", 1, 0, "JH JD 9H AS KC", "AH", 30),
        # after dropping the 9C: right 10, queen 4, two trumps 2, ace 4, king 1
        ("fitz", 4, 3, "QH AS KS TS 9C", "JH", 21),
        # in next: right 1, king .5, ace .75 less .25, one void .25, seat .75, next .75
        ("ohio", 1, 4, "JD KD AS 9S 9C", "9H", 3.75),
        # right 1, left .75, ten .25, three trumps .5, two bowers .5, next ace .5 less .25, two voids .75, seat 1
        ("ohio", 2, 1, "JH JD TH AD 9D", "9H", 5),
        ("trump-count", 3, 2, "JD 9H TH AS AC", "AH", 3),
    ],
)
def test_counts_match_a_count_by_hand(strategy, seat, passes, hand, upcard, expected):
    assert count(strategy, table_with({seat: hand}, upcard, *["pass"] * passes)) == expected


@pytest.mark.parametrize(
    ("settings", "bid"),
    [
        ("order=30,order_alone=31", "H"),
        ("order=30.001,order_alone=31", "pass"),
        ("order=never,order_alone=30", "H alone"),
        ("order=0,order_alone=0,min_trumps=4", "pass"),
    ],
)
def test_a_count_that_reaches_the_threshold_bids(settings, bid):
    assert choice_of(f"fitz:{settings}", table_with({1: "JH JD 9H AS KC"}, "AH")) == bid


def test_standard_calls_next_on_a_hand_that_would_not_cross():
    hand = {1: "JD QD AS 9S 9C"}
    assert choice_of("standard", table_with(hand, "9H", *ROUND_1)) == "D"
    assert choice_of("standard", table_with(hand, "TC", *ROUND_1)) == "pass"


def test_a_stuck_dealer_calls_its_best_suit_even_below_min_trumps():
    table = table_with({4: "JS 9H TH 9D TD"}, "AH", *["pass"] * 7, stick_the_dealer=True)
    assert choice_of("standard:min_trumps=4", table) == "S"


def test_under_the_canadian_loner_seat_2_passes_a_hand_that_needs_its_partner():
    hand = {2: "JH KH 9H 9S TC"}
    assert choice_of("standard", table_with(hand, "TH", "pass")) == "H"
    assert choice_of("standard", table_with(hand, "TH", "pass", canadian_loner=True)) == "pass"


@pytest.mark.parametrize(("ours", "habit", "bid"), [(7, "on", "H alone"), (8, "on", "H"), (8, "off", "H alone")])
def test_no_loner_when_two_points_win(ours, habit, bid):
    table = table_with({1: "JH JD AH KH AS"}, "9H", score=(0, ours))
    assert choice_of(f"standard:score.no_needless_loner={habit}", table) == bid


@pytest.mark.parametrize(
    ("hand", "score", "bid"),
    [
        ("9S TS 9C TC QD", (6, 9), "H"),
        ("9S TS 9C TC QD", (7, 9), "H"),
        ("9S TS 9C TC QD", (8, 9), "pass"),
        ("9S TS 9C TC QD", (5, 9), "pass"),
        ("9S TS 9C TC QD", (6, 8), "pass"),
        ("JH TS 9C TC QD", (6, 9), "pass"),
    ],
)
def test_donating(hand, score, bid):
    table = table_with({1: hand}, "AH", score=score)
    assert choice_of("standard", table) == bid
    assert choice_of("standard:score.donate=off", table) == "pass"


def test_a_score_shift_acts_at_its_score_alone():
    strategy = "fitz:order=31,order_alone=never,score.they_need_two=-1"
    bids = [choice_of(strategy, table_with({1: "JH JD 9H AS KC"}, "AH", score=(them, 0))) for them in (7, 8, 9)]
    assert bids == ["pass", "H", "pass"]


def test_house_rule_decisions_follow_their_settings():
    farmer = table_with({1: "9H TH 9S TS 9C"}, "AH", farmers_hand=True)
    assert set(choice_of("standard", farmer).split()) == {"9S", "TS", "9C"}
    assert choice_of("standard:farmers_swap=no", farmer) == "pass"
    assert choice_of("standard:benny_suit=diamonds", table_with({}, "BB", benny=True)) == "D"
    defender = table_with({3: "JH JD AH AS AC"}, "9H", "pass", "H alone", defend_alone=True)
    assert choice_of("standard", defender) == "alone"
    assert choice_of("standard:defend_alone=never", defender) == "pass"
