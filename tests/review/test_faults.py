"""Reneges, misdeals and the rest, and the ways that real files write a clean deal."""

import pytest

from euchre_sim import EuchreWarning
from tests.support.recorded import HANDS, LONE_TRICKS, TRICKS, deal, game, quickly

BOB_RENEGES = TRICKS.replace("As Js", "As Qd").replace("9d Qd", "9d Js")
CY_RENEGES = LONE_TRICKS.replace("As 9s", "As Tc").replace("9d Tc", "9d 9s")
EIGHT_PASSES = "Pass " * 8


def outcome(tmp_path, recorded, ruleset=None, **options):
    (found,) = quickly(game(recorded, **ruleset or {}), tmp_path, **options)["deals"]
    return found["points"], [
        (fault["kind"], fault["player"], fault["trick"], fault["card"]) for fault in found["faults"]
    ]


@pytest.mark.parametrize(
    ("recorded", "points"),
    [
        (deal(), [0, 2]),
        (deal(hands=HANDS, discard="9c"), [0, 2]),
        (deal(hands=HANDS.replace("9c", "Qh"), discard="9c"), [0, 2]),  # listed after the pick-up
        (deal(hands="As Xx | | Ts"), [0, 2]),
        (deal(TRICKS.replace("Qh", "9c").replace("As Js 9s 9c | Jh 9d Qd Tc", "As Js 9s Jh | 9h 9d Qd Tc")), [0, 2]),
        (deal(TRICKS.replace("9", "N").replace("Jh", "R").replace("Jd", "L").replace("Ah", "At")), [0, 2]),
        (deal(TRICKS.replace("T", "10").replace("h", "♥").replace("s", "♠\ufe0f"), upcard="Q♥"), [0, 2]),
        (deal(TRICKS.replace("Kd Ad", "Xx Xx").replace("Kh Ac", "Kh Xx")), [0, 2]),
        (deal(calls="Pass Pass Pass h"), [0, 2]),
        (deal(calls="Order"), [0, 2]),
        (deal(LONE_TRICKS, isAlone=True, aloneDefender=-1), [0, 4]),
        (deal(LONE_TRICKS.replace("As", "As Xx"), isAlone=True), [0, 4]),
        (deal(calls="Pass Pass Pass Pass Pass Pass Pass h", upcard="Xx"), [0, 2]),
    ],
)
def test_clean_deals(tmp_path, recorded, points):
    assert outcome(tmp_path, recorded) == (points, [])


def test_going_alone_may_stand_in_either_phase_and_pays_what_the_file_says(tmp_path):
    recorded = deal(LONE_TRICKS)
    recorded["phases"][1]["isAlone"] = True
    assert outcome(tmp_path, recorded, {"loner_march_score": 5}) == ([0, 5], [])


def test_the_first_renege_is_named_and_pays_the_penalty(tmp_path):
    both = BOB_RENEGES.replace("9s Qh", "Tc Qh").replace("Js Tc", "Js 9s")
    for tricks in (BOB_RENEGES, both):
        assert outcome(tmp_path, deal(tricks)) == ([2, 0], [("renege", 1, 1, "QD")])
    assert outcome(tmp_path, deal(BOB_RENEGES), renege_points=3)[0] == [3, 0]
    assert outcome(tmp_path, deal("As Qd", HANDS)) == ([2, 0], [("renege", 1, 1, "QD")])
    assert outcome(tmp_path, deal(CY_RENEGES, isAlone=True)) == ([0, 4], [("renege", 2, 1, "TC")])
    assert outcome(tmp_path, deal(CY_RENEGES, isAlone=True), lone_renege_points=6)[0] == [0, 6]


def test_a_loners_own_renege_pays_the_plain_penalty(tmp_path):
    tricks = "Ac Qc Jh | Jd 9d Tc | 9c"
    assert outcome(tmp_path, deal(tricks, isAlone=True)) == ([2, 0], [("renege", 3, 1, "JH")])


def test_the_left_bower_is_a_trump_and_an_unknown_discard_is_no_renege(tmp_path):
    assert outcome(tmp_path, deal("9d Qd Ad Jh", HANDS, discard="9c"))[1][0][0] == "unfinished"
    assert outcome(tmp_path, deal("Ac Kc Qc Jh", HANDS))[1][0][0] == "unfinished"
    assert outcome(tmp_path, deal("Ac Kc Qc Jh", HANDS, discard="Kh"))[1][0][0] == "renege"


@pytest.mark.parametrize(
    ("recorded", "words"),
    [
        (deal(TRICKS.replace("Ad", "As")), "AS is played twice"),
        (deal("Qh Js 9s Jh"), "Ann plays QH in trick 1, but it is the upcard"),
        (deal(calls="Pass Pass Pass Pass Pass Pass Pass d"), "QH in trick 1, but it is the upcard"),
        (deal(discard="Jh"), "JH in trick 2, but it was discarded"),
        (deal("Js As 9s Qh", HANDS), "Ann plays JS in trick 1, but it is not in that hand"),
        (deal("Jc", HANDS), "not in that hand"),
        (deal(hands=HANDS.replace("Kd", "As")), "AS is dealt twice"),
        (deal(hands=HANDS.replace("Kd", "Kd 9h")), "Bob holds too many cards"),
        (deal(hands=HANDS, discard="9h"), "Dee holds too many cards"),
        (deal(hands=HANDS + "| 9h"), "more than four hands"),
        (deal(TRICKS.replace("Ad", "7d")), "no 7D"),
        (deal(TRICKS.replace("Ad", "B")), "no BB"),
        (deal(LONE_TRICKS), "trick 1 has 3 of its 4 cards"),
        (deal(isAlone=True), "trick 1 has 4 of its 3 cards"),
        (deal(TRICKS + "| 9h"), "6 tricks"),
        (deal(calls="Pass Order Order"), "named twice"),
        (deal(calls="Pass Pass"), "nobody named trump"),
        (deal(LONE_TRICKS, isAlone=True, aloneDefender=0), "Ann cannot defend alone"),
    ],
)
def test_a_misdeal_scores_nothing_and_the_review_goes_on(tmp_path, recorded, words):
    found = quickly(game(recorded, deal()), tmp_path)
    (fault,) = found["deals"][0]["faults"]
    assert (fault["kind"], found["final_score"]) == ("misdeal", [0, 2])
    assert words in fault["message"]


@pytest.mark.parametrize(
    ("recorded", "points"),
    [
        (deal("", calls="Pass"), [0, 0]),
        (deal(""), [0, 0]),
        (deal(TRICKS.rsplit("|", 2)[0]), [0, 0]),  # one point or two is still open
        (deal(TRICKS.rsplit(" ", 1)[0]), [0, 0]),
        (deal(TRICKS.rsplit("|", 2)[0], calls="Order"), [0, 2]),  # euchred already
    ],
)
def test_an_unfinished_deal_scores_only_if_its_result_was_certain(tmp_path, recorded, points):
    assert outcome(tmp_path, recorded) == (points, [("unfinished", None, None, None)])


def test_bids_against_the_files_rules_are_reported_and_stand(tmp_path):
    illegal = [("illegal_bid", 3, None, None)]
    assert outcome(tmp_path, deal("", calls=EIGHT_PASSES)) == ([0, 0], illegal)
    assert outcome(tmp_path, deal("", calls=EIGHT_PASSES), {"std": False}) == ([0, 0], [])
    assert outcome(tmp_path, deal(calls="Pass Order"), {"canadian": True}) == ([0, 2], [("illegal_bid", 1, None, None)])
    assert outcome(tmp_path, deal(calls="Pass " * 7 + "h", upcard="9h")) == ([0, 2], illegal)


@pytest.mark.parametrize(
    ("tricks", "upcard"),
    [
        ("As Xs Xs Qh | Jh Xn Xn Xc | Jd Xn Xs Xs | Ah Xs Xc Xc | Kh Xc Xd Xd", "Qh"),
        ("As Js 9s Xt | R 9n Qd Tc | L Td Qs Ts | Ah Ks Kc Qc | Kh Ac Kd Ad", "Qh"),
        (TRICKS.replace("Ks Kc", "Kx Kx").replace("Qs", "Qg"), "Qh"),
        (TRICKS.translate(str.maketrans("hdsc", "tngh")), "Qt"),  # no suit is named at all
        (TRICKS.translate(str.maketrans("hdsc", "tngh")), "Qd"),  # and `h` is not always hearts
    ],
)
def test_partly_known_cards_and_generic_suits_settle_a_deal(tmp_path, tricks, upcard):
    assert outcome(tmp_path, deal(tricks, upcard=upcard)) == ([0, 2], [])


def test_cards_of_one_suit_in_any_order_are_not_taken_as_known(tmp_path):
    (found,) = quickly(game(deal("As Js 9s Qh | Jh Xn Xn Tc | Jd Td Qs Ts | Ah Ks Kc Qc | Kh Ac Kd Ad")), tmp_path)[
        "deals"
    ]
    assert ([len(trick) for trick in found["plays"]], [len(hand) for hand in found["hands"]]) == ([4, 1], [4, 4, 5, 4])


def test_a_swap_that_is_not_recorded_is_no_fault(tmp_path):
    cy_dealt = HANDS.replace("Ts 9s Qc Ad Tc", "Th 9h Qc Ad 9s")
    went_under = deal(
        TRICKS.replace("Js 9s", "Js Jc").replace("Qs Ts", "Qs Tc").replace("Qd Tc", "Qd 9c"), cy_dealt.rsplit("|", 1)[0]
    )
    assert outcome(tmp_path, went_under)[1][0][0] == "misdeal"
    assert outcome(tmp_path, went_under, {"go_under": True}) == ([0, 2], [])
    assert outcome(tmp_path, deal(BOB_RENEGES, HANDS), {"go_under": True}) == ([2, 0], [("renege", 1, 1, "QD")])


def test_an_unknown_trump_is_not_guessed(tmp_path):
    assert outcome(tmp_path, deal(upcard="Xx")) == ([0, 0], [("unknown_cards", None, None, None)])


@pytest.mark.parametrize(
    ("terms", "after_the_end"),
    [
        ({"start": (0, 7)}, [False, False, False, True]),
        ({"winning_score": 2}, [False, True, True, True]),
        ({"num_deals": 2}, [False, False, False, True]),
        ({"num_deals": 8, "winning_score": 4}, [False, False, False, True]),
        ({"start": (10, 0)}, [True] * 4),
    ],
)
def test_play_after_the_end_counts_and_earns_a_warning(tmp_path, terms, after_the_end):
    with pytest.warns(EuchreWarning, match="already won"):
        found = quickly(game(deal(), deal("Qh"), deal(), deal(), **terms), tmp_path)
    assert [each["after_the_end"] for each in found["deals"]] == after_the_end
    assert found["final_score"][1] == found["initial_score"][1] + 6


def test_a_final_score_that_the_deals_contradict_earns_a_warning(tmp_path):
    data = game(deal())
    data["metadata"]["finalScore"] = [0, 1]
    with pytest.warns(EuchreWarning, match="0-1, but its deals come to 0-2"):
        quickly(data, tmp_path)
