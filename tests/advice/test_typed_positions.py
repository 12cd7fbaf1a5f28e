import pytest

from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.advice.typed_position import TypedPosition
from euchre_sim.engine.rules import Rules
from euchre_sim.errors import InputError
from euchre_sim.simulation.hand import Hand
from tests.support.positions import table_with

HAND = ["hand", "AS KS QD 9H TC", "--upcard", "KH", "--strategy", "standard", "--against", "standard", "--hands", 50]
HAND += ["--play", "standard"]
FARMER = "9S TS 9D 9H TC"


@pytest.mark.parametrize(
    ("arguments", "decision", "choices"),
    [
        ("--seat 3", "bid", "pass,H,H alone"),
        ("--seat 2 --canadian-loner", "bid", "pass,H alone"),
        ("--seat 4 --round 2 --stick-the-dealer", "bid", "C,D,S,C alone,D alone,S alone"),
        ("--seat 1 --bids p,p,p,p", "bid", "pass,C,D,S,C alone,D alone,S alone"),
        ("--seat Dealer --bids H", "discard", "AS,KS,QD,9H,TC,KH"),
        ("--seat 4 --bids H --discard TC --played JD,AH,TH", "play", "9H,KH"),
        ("--seat 3 --bids p,p,p,H --played 9S,QS", "play", "AS,KS"),
        ("--seat 2 --bids p,p,alone", "play", "AS,KS,QD,9H,TC"),
        ("--seat 2 --bids alone --defend-alone", "defend_alone", "pass,alone"),
        ("--seat 4 --bids alone --defend-alone --discard TC", "defend_alone", "pass,alone"),
        ("--seat 4 --bids alone --defend-alone --discard TC --lone-defender 4 --played AD", "play", "QD"),
        ("--seat 1 --bids p,p,p,alone --defend-alone --lone-defender 0", "play", "AS,KS,QD,9H,TC"),
        ("--seat 4 --benny --upcard BB", "name_trump", "C,D,S,H"),
        ("--seat 4 --benny --upcard BB --trump spades", "bid", "S,S alone"),
        ("--seat 4 --benny --upcard BB --bids S", "discard", "AS,KS,QD,9H,TC,BB"),
        ("--seat 1 --benny --upcard BB --bids p,p,p,S", "play", "AS,KS,QD,9H,TC"),
    ],
)
def test_the_advice_is_for_whatever_the_seat_must_decide(cli, arguments, decision, choices):
    found = cli(*HAND, *arguments.split(), "--json").json
    assert found["decision"] == decision
    assert {option["choice"] for option in found["options"]} == set(choices.split(","))
    assert cli(*HAND, *arguments.split()).code == 0


def test_bowers_go_by_the_upcard_and_then_by_trump():
    def read(cards, **options):
        position = TypedPosition(cards, "Nh", 1, **options).read(Rules())
        return position.cards, position.hand.choices

    assert read("R L AKQs") == read("JH JD AS KS QS")
    assert read("R AKQNs", bids="p,p,p,p,next") == read("JD AKQ9s", bids="p,p,p,p,D")
    clubs = {"bids": "p,p,p,p,C"}
    assert read("AKQNs R", **clubs, played="R L 9C TC") == read("AKQ9s JC", **clubs, played="JC JS 9C TC")
    for options in ({"round": 2}, {"bids": "p,p,p,p"}):
        with pytest.raises(InputError, match="no suit is trump here"):
            read("R L AKQs", **options)


def test_three_nines_and_tens_may_go_under_unless_an_earlier_seat_has():
    rules, cards = Rules(go_under=True), "9S TS 9D AH KC"
    assert set(TypedPosition(cards, "KH", 2).read(rules).choices) == {"pass", "TS 9S 9D"}
    assert TypedPosition(cards, "KH", 2, farmer=1).read(rules).decision == "bid"
    assert TypedPosition("9S TS JD AH KC", "KH", 2).read(rules).decision == "bid"
    swapped = TypedPosition(cards, "KH", 1, gave="9S TS 9D", took="JH JD QH", bids="H").read(rules)
    assert set(swapped.choices) == {"JH", "JD", "QH", "AH", "KC"}


def test_a_farmer_decides_on_the_swap_and_then_bids_with_the_new_cards():
    rules = Rules(farmers_hand=True)
    assert len(TypedPosition(FARMER, "KH", 2).read(rules).choices) == 11
    assert TypedPosition(FARMER, "KH", 2, round=1).read(rules).decision == "bid"
    swapped = TypedPosition(FARMER, "KH", 1, gave="9S TS 9D", took="JH JD AH", bids="H").read(rules)
    assert set(swapped.choices) == {"JH", "JD", "AH", "9H", "TC"}


def test_typing_a_position_gives_the_one_at_the_table():
    hands = {1: "AS KS QD 9H TC", 3: "9S 9C", 4: "QS JH AC"}
    hand = Hand(table_with(hands, "KH")).after("pass", "pass", "pass", "H alone", "AC", "AS", "9S", "QS")
    typed = TypedPosition(hands[1], "KH", 1, bids="pass,pass,pass,H alone", played="AS 9S QS")
    assert typed.read(Rules()).actions == Position.of(hand).actions


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--seat 5", "--seat must be from 1 to 4"),
        ("--seat 1 --round 3", "--round"),
        ("JH --seat 1", "five cards"),
        ("AS --seat 1", "AS twice"),
        ("--seat 1 --upcard AS", "AS is both the upcard"),
        ("--seat 1 --upcard 8H", "'8H'"),
        ("--seat 1 --upcard BB", "--benny"),
        ("--seat 1 --upcard BB --benny", "only the dealer bids"),
        ("--seat 1 --trump H", "turned-up Benny"),
        ("--seat 3 --bids pass", "seat 2's turn"),
        ("--seat 1 --bids pass,S", "Seat 2 cannot bid 'S' in round 1"),
        ("--seat 1 --bids p,p,p,p,H", "Seat 1 cannot bid 'H' in round 2"),
        ("--seat 1 --bids p,H --canadian-loner", "Seat 2 cannot bid 'H'"),
        ("--seat 1 --bids H,pass", "over before"),
        ("--seat 1 --bids p,p,p,p,p,p,p,p", "thrown in"),
        ("--seat 1 --bids p,p,p,p,p,p,p,p --stick-the-dealer", "Seat 4 cannot bid 'pass'"),
        ("--seat 1 --bids p,H --round 2", "end in round 1"),
        ("--seat 1 --bids p,p,alone", "sits out"),
        ("--seat 1 --played AS", "AS cannot be played before"),
        ("--seat 1 --bids H --discard AS", "--discard is for a dealer"),
        ("--seat 4 --bids H --played 9S", "--discard"),
        ("--seat 4 --bids H --discard JS", "cannot have discarded JS"),
        ("--seat 4 --bids H --discard AS --played AS", "you put it down"),
        ("--seat 2 --bids H --played AS", "AS to trick 1: it is in your hand"),
        ("--seat 2 --bids H --played KH", "KH to trick 1: the dealer took it"),
        ("--seat 2 --bids p,p,p,p,S --played KH", "nobody took the upcard"),
        ("--seat 1 --bids H --played JS", "JS to trick 1: you did not hold it"),
        ("--seat 2 --bids H --played 9S,QD", "QD to trick 1: you had to follow suit"),
        ("--seat 4 --bids H --discard TC --played 9S,9S", "played already"),
        ("--seat 1 --bids H --played AS,9C,9S,TS,KS,QS", "QS to trick 2: it did not follow spades"),
        ("--seat 1 --bids H --played 9H,9C,9D,9S", "Seat 4 cannot have played 9S"),
        ("--seat 1 --bids H --played AS", "seat 2's turn"),
        ("--seat 1 --bids H --lone-defender 2", "cannot defend alone"),
        ("--seat 1 --farmer 2", "--farmers-hand"),
        ("--seat 1 --go-under --gave AS,KS,QD --took JH,JD,AH", "Only nines and tens may go under"),
        ("--seat 1 --farmers-hand --gave AS,KS,QD --took JH,JD,AH", "nines and tens"),
        ("--seat 1 --score 10-3", "is over"),
    ],
)
def test_an_impossible_position_is_refused_naming_the_fault(cli, arguments, message):
    finished = cli(*HAND, *arguments.split())
    assert finished.code == 2
    assert message in finished.err
