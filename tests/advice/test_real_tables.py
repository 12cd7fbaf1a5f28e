import shlex

import pytest

import euchre_sim
from euchre_sim.analysis.advice.advise import Consultation, advise
from euchre_sim.analysis.advice.typed_position import TypedPosition
from euchre_sim.engine.rules import Rules
from euchre_sim.players.loading import load_strategy

PLAYERS = {"strategy": "standard", "against": "standard", "play": "standard"}
LONER = {"cards": "KH AD 9H TS QS", "upcard": "JC", "seat": 3, "bids": "p,p,p,alone"}


def test_a_loner_that_fails_against_the_master_is_best_at_a_club_table():
    found = euchre_sim.hand("JH AH 9H AS TC", "KH", 1, jobs=1)
    assert (found.best, found.holds, found.club.best, found.club.clear) == ("H", False, "H alone", True)
    assert "But at a club table, order hearts alone: there it is better by 0.3" in str(found)


def test_the_club_table_has_standard_in_the_other_seats_and_is_asked_only_if_nobody_is_named():
    position = {"cards": "AS KS QD 9H TC", "upcard": "KH", "seat": 1, "bids": "p,p,p,H", "hands": 300}
    found = euchre_sim.hand(**position, play="beginner")
    club = euchre_sim.hand(**position, **PLAYERS | {"strategy": "standard:play=sharp", "partner": "standard"})
    assert found.club.options == club.options != found.options
    assert not {"club", "holds"} & set(club)


def test_a_mistake_must_be_one_at_both_tables():
    position = TypedPosition("JH AH 9H AS TC", "KH", 1).read(Rules())
    rules, beginners = (
        advise(position, [load_strategy("never", play)] * 4, layouts=2000) for play in ("sharp", "random")
    )
    assert (rules.best, beginners.best) == ("H alone", "H")
    both = Consultation(rules, beginners)
    assert [both.is_mistake(choice) for choice in ("H", "H alone", "pass")] == [False, False, True]
    assert not both.is_mistake("pass", slack=2)
    assert not both.holds


@pytest.mark.parametrize(
    ("cards", "more", "equal"),
    [
        ("JH JD AH QH 9C", {}, "AH JD JH"),
        ("AH QH JS TS 9C", {"bids": "p,p,p,p,C"}, "QH AH"),  # the king was turned down
        ("AS QS 9S AD 9C", {"played": "AD KD KS QD"}, "QS AS"),
        ("AS QS 9S AD 9C", {"played": "AD KD ?S QD"}, ""),
        ("AS QS 9S AD 9C", {"seat": 2, "played": "KS"}, ""),
        ("KS QS AC AD 9H", {"seat": 4}, "QS KS"),
    ],
)
def test_cards_are_equal_with_nothing_unseen_or_on_the_table_between_them(cards, more, equal):
    position = TypedPosition(cards, "KH", **{"seat": 1, "bids": "H"} | more).read(Rules())
    assert {" ".join(same) for same in position.equals.values() if len(same) > 1} == {equal} - {""}


def test_equal_cards_have_one_value_though_learned_defenders_answer_them_differently():
    found = euchre_sim.hand("AH KH TH AS QC", "9H", 3, bids="p,p,H", played="KS 9S AS TS", play="expert", hands=300)
    options = {option.choice: option for option in found.options}
    assert options["AH"] | {"choice": "KH"} == options["KH"]


def test_tied_chances_of_winning_go_by_points():
    found = euchre_sim.hand("JH AH KH AS TC", "QH", 4, hands_per_game=1, score="12-3", hands=300, **PLAYERS)
    assert {option.win.value for option in found.options} == {1}
    assert (found.close, found.clear) == (["H alone"], True)
    assert "Best: pick up hearts alone, by 1." in str(found)


@pytest.mark.parametrize(("bids", "who"), [(None, "master"), ("p,p,p,H", "sharp")])
def test_the_usual_choice_is_named_after_the_part_that_makes_it(bids, who):
    assert f"Left to itself, {who} would" in str(
        euchre_sim.hand("AS KS QD 9H TC", "KH", 1, bids=bids, play="sharp", hands=200)
    )


def test_the_reason_says_that_the_partner_donates():
    donating = euchre_sim.hand("AH 9H AS KC TD", "QH", 1, score="9-7", hands=3000, jobs=1)
    assert "This rests on your partner, who, if you pass, donates" in donating.reason
    assert "partner" not in euchre_sim.hand("9S TS 9C TC 9D", "QH", 1, hands=1000, **PLAYERS).reason


def test_the_reason_names_a_partner_who_takes_the_trick():
    found = euchre_sim.hand("JH AH KS TS 9D", "KH", 2, bids="p,H", played="TC", hands=2000, **PLAYERS)
    assert "This rests on your partner, who, if you play 9♦, takes this trick" in found.reason


def test_total_points_ranks_by_own_points():
    position = {"cards": "QH TH 9H KS 9C", "upcard": "JH", "seat": 1, "hands": 3000, **PLAYERS}
    usual, total = (euchre_sim.hand(**position, total_points=flag) for flag in (False, True))
    owns = [option.own_points.value for option in total.options]
    assert owns == sorted(owns, reverse=True)
    assert total.options[1].behind.value == pytest.approx(owns[0] - owns[1])
    assert [option.choice for option in total.options] != [option.choice for option in usual.options]
    for option in total.options:
        scoring = {"we_march_alone": 4, "we_march": 2, "we_make": 1, "they_are_euchred": 2}
        assert option.own_points.value == pytest.approx(
            sum(option.outcomes[name].value * n for name, n in scoring.items())
        )
    assert "the stand-ins still play for net points" in str(total)


def test_the_text_and_the_picture_show_the_position_and_a_command_that_makes_them_again(cli, tmp_path):
    played = "9S TS AS JC x 9H JS xD QS AC ?"
    found = euchre_sim.hand(**LONER, played=played, score="7-5", stick_the_dealer=True, hands=200, seed=3, **PLAYERS)
    assert cli(*shlex.split(found.command)[1:], "--json", "--plot", "hand.svg").json == found.to_dict()
    told = ["at 7-5", "Upcard J♣", "pass, pass, pass, pick up clubs alone", "seat 1 ?♦, you Q♠; seat 4 took it"]
    for page in (str(found), (tmp_path / "hand.svg").read_text("utf-8")):
        assert [words for words in [*told, "euchre-sim hand KH"] if words not in page] == []


@pytest.mark.parametrize(
    ("played", "winners"),
    [("9S TS ? JC ?", [4]), ("? TS 9S ?D", [1]), ("9S QS ?D", [3])],
)
def test_who_took_a_half_remembered_trick_follows_from_the_askers_place_in_the_next(played, winners):
    position = TypedPosition(**LONER, played=played).read(Rules())
    assert [trick[0][0] if trick else 3 for trick in position.tricks[1:]] == winners


@pytest.mark.parametrize(
    ("played", "message"),
    [
        ("9S ? AS JC 9C", "Your own card in trick 1"),
        ("?", "Give that suit at least"),
        ("?S AD", "had to follow suit"),
        ("9S TS AS JC ?D 9H JS ?C", "Seat 1 cannot have played .C to trick 3"),
        ("? " * 9, "at most 8"),
    ],
)
def test_a_position_that_cannot_be_valued_for_a_forgotten_card_says_why(played, message):
    with pytest.raises(euchre_sim.InputError, match=message):
        euchre_sim.hand(**LONER, played=played, **PLAYERS)
