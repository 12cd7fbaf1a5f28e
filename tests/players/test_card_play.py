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


def test_beginner_wins_if_it_can_even_from_its_partner():
    table = table_with({1: "AS", 2: "9S", 3: "9H TH KD QC AC"}, "9C", *DEALER_CALLS_HEARTS, "AS", "9S")
    assert choice_of("standard:play=beginner", table) == "9H"


@pytest.mark.parametrize(("better", "worse"), [("standard", "beginner"), ("beginner", "random")])
def test_the_card_players_rank_as_named(better, worse):
    result = euchre_sim.run(f"standard:play={better}", f"standard:play={worse}", hands=20_000, jobs=1, no_save=True)
    assert result.net_points.low > 0.05
