import pytest

import euchre_sim
from tests.support.positions import choice_of, table_with

CALL_HEARTS = ["pass"] * 4 + ["H"]
PARTNER_CALLS_HEARTS = ["pass"] * 6 + ["H"]
DEALER_CALLS_HEARTS = ["pass"] * 7 + ["H"]

HABITS = {
    "draws trump before cashing an ace": ({1: "JH KH 9H AS TC"}, CALL_HEARTS, "JH"),
    "stops drawing once the defenders have none": (
        {1: "JH JD 9H KS TC", 2: "9S TS JS QC KC", 3: "TH QH", 4: "9D TD QD KD AD"},
        [*CALL_HEARTS, "JH", "9S", "TH", "9D"],
        "TC",
    ),
    "leads its top trump to a partner who called": ({1: "KH 9H AS TC TD"}, PARTNER_CALLS_HEARTS, "KH"),
    "cashes the ace of the suit with most cards out": ({1: "AS KS QS AC 9D"}, DEALER_CALLS_HEARTS, "AC"),
    "does not trump its partner's ace": (
        {1: "AS", 2: "9S", 3: "9H TH KD QC AC"},
        [*DEALER_CALLS_HEARTS, "AS", "9S"],
        "KD",
    ),
    "wins as cheaply as it can in last place": (
        {1: "JS", 2: "9S", 3: "TS", 4: "AS QS JH JD AH"},
        [*DEALER_CALLS_HEARTS, "JS", "9S", "TS"],
        "QS",
    ),
    "keeps a loner's loser for last": ({1: "JH JD AH KH 9S"}, ["pass"] * 4 + ["H alone"], "JH"),
}


@pytest.mark.parametrize("habit", HABITS)
def test_standard(habit):
    hands, choices, card = HABITS[habit]
    assert choice_of("standard", table_with(hands, "9C", *choices)) == card


@pytest.mark.parametrize(
    ("hand", "discard"), [("JH AH 9S TS KC", "KC"), ("JH AH 9S TS AC", "9S"), ("JH JD AH KH QH", "9H")]
)
def test_standard_discards_to_make_a_void_but_keeps_aces(hand, discard):
    assert choice_of("standard", table_with({4: hand}, "9H", "H")) == discard


SHARPER = {
    "leads a low trump to a partner who called": ({1: "KH 9H AS TC TD"}, "9C", PARTNER_CALLS_HEARTS, "9H"),
    "keeps its only ace from a loner": ({1: "AC 9S QS TD 9H"}, "9C", [*["pass"] * 7, "H alone"], "QS"),
    "sets up a long suit before its boss trump": ({1: "JH QH 9H KS TS"}, "9C", CALL_HEARTS, "TS"),
    "does not draw its partner's trumps": (
        {1: "JH JD QH AS TC", 2: "9S TS JS QC KC", 3: "TH KH", 4: "9D TD QD KD AD"},
        "9C",
        [*CALL_HEARTS, "JH", "9S", "TH", "9D"],
        "AS",
    ),
    "trumps high when it can draw the rest": (
        {1: "9S", 2: "JD JH AD KD 9D"},
        "TD",
        ["pass", "D alone", "9S"],
        "KD",
    ),
    "does not spend the right bower in second place": (
        {1: "TH", 2: "JH KH 9S TS 9D"},
        "9C",
        [*CALL_HEARTS, "TH"],
        "KH",
    ),
    "throws off so as to keep a king guarded": (
        {1: "JH", 2: "KS 9S TC QC TD"},
        "9C",
        [*CALL_HEARTS, "JH"],
        "TC",
    ),
    "discards an ace for a void when it plays after a loner": (
        {4: "AS 9C KD QD 9D"},
        "TC",
        ["pass", "pass", "C alone"],
        "AS",
    ),
}


@pytest.mark.parametrize("habit", SHARPER)
def test_sharp_where_standard_differs(habit):
    hands, upcard, choices, card = SHARPER[habit]
    table = table_with(hands, upcard, *choices)
    assert choice_of("standard:play=sharp", table) == card != choice_of("standard", table)


def test_sharp_beats_standard():
    result = euchre_sim.run("standard:play=sharp", "standard", hands=100_000, jobs=1, no_save=True)
    assert result.net_points.low > 0.015


def test_beginner_wins_if_it_can_even_from_its_partner():
    table = table_with({1: "AS", 2: "9S", 3: "9H TH KD QC AC"}, "9C", *DEALER_CALLS_HEARTS, "AS", "9S")
    assert choice_of("standard:play=beginner", table) == "9H"


@pytest.mark.parametrize(("better", "worse"), [("standard", "beginner"), ("beginner", "random")])
def test_the_card_players_rank_as_named(better, worse):
    result = euchre_sim.run(f"standard:play={better}", f"standard:play={worse}", hands=20_000, jobs=1, no_save=True)
    assert result.net_points.low > 0.05
