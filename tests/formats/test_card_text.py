import pytest
from hypothesis import given
from hypothesis import strategies as st

from euchre_sim.engine.cards import CARD_BITS, card_names
from euchre_sim.engine.choices import BID_BITS
from euchre_sim.errors import InputError
from euchre_sim.formats.card_text import MAX_CHARACTERS, parse_bids, parse_cards, parse_suit, possible_cards

SYMBOLS = {"C": "♣♧", "D": "♦♢", "S": "♠♤", "H": "♥♡❤"}


@st.composite
def typed_cards(draw):
    cards = draw(st.lists(st.sampled_from(list(CARD_BITS)), max_size=8))
    text = draw(st.sampled_from(["", " ", "\ufeff", "["]))
    for card in cards:
        word = card
        if card != "BB":
            rank = draw(st.sampled_from(["T", "10"])) if card[0] == "T" else card[0]
            symbol = draw(st.sampled_from(SYMBOLS[card[1]])) + draw(st.sampled_from(["", "\ufe0f"]))
            parts = draw(st.permutations([rank, draw(st.sampled_from([card[1], symbol]))]))
            word = draw(st.sampled_from(["", "-"])).join(parts)
        text += "".join(draw(st.sampled_from([letter.lower(), letter])) for letter in word)
        text += draw(st.sampled_from(["", " ", ",", ", ", "\t", "\r\n", "\u00a0", " | "]))
    return cards, text


@given(typed_cards())
def test_any_spelling_of_any_cards_reads_back_in_order(example):
    cards, text = example
    assert parse_cards(text) == cards


@given(st.text(max_size=30) | st.text("9TJQKA10CDSHB♥-, ", max_size=12))
def test_any_text_gives_real_cards_and_bids_or_a_clear_error(text):
    for parse, valid in ((parse_cards, CARD_BITS), (parse_bids, BID_BITS)):
        try:
            found = parse(text)
        except InputError:
            continue
        assert set(found) <= set(valid)
        assert parse(found) == found


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("10h Th J♦ HJ 10-H", "TH TH JD JH TH"),
        ("JHJDAH", "JH JD AH"),
        ("jack of hearts, Ace of Spades and ten of clubs", "JH AS TC"),
        ("🂻🃋🂡 joker", "JH JD AS BB"),
        ("ＪＨ 10–s", "JH TS"),
        ("['JH', 'TS']", "JH TS"),
        (["jh", "10 s"], "JH TS"),
        ("AK109h", "AH KH TH 9H"),
        ("AKsJ9hQd", "AS KS JH 9H QD"),
        ("♠AK ♥J9 ♦Q", "AS KS JH 9H QD"),
        ("♠️AK♥️J9♦️Q♣️-", "AS KS JH 9H QD"),
        ("S: A K  H: J 9  D: Q", "AS KS JH 9H QD"),
        ("A K ♠, J 9 of hearts, Qd", "AS KS JH 9H QD"),
        ("AKs ♥J9 QD", "AS KS JH 9H QD"),
        ("Q.AQ.Q.J", "QS AH QH QD JC"),
        (".AK10.-.Nq", "AH KH TH 9C QC"),
        ("BB AKQJ…", "BB AS KS QS JS"),
        ("Nh sN", "9H 9S"),
        ("R L Ah", "JH JD AH"),
        ("RLAKh left bower", "JH JD AH KH JD"),
        ("♥RLA ♠K", "JH JD AH KS"),
        ("♠AK ♥RL", "AS KS JH JD"),
        ("RLh AKs", "JH JD AS KS"),
        ("right bower, ace of spades", "JH AS"),
        ("♠AK♥", "AS KH"),  # pairs of a rank and a suit come first
        ("H A...", "AH"),
        ("Q corazones, as de picas y diez de tréboles", "QH AS TC"),
        ("Jota derecha, jota izquierda, jota de diamantes, comodín", "JH JD JD BB"),
        ("the ace of hearts → AS > KS!", "AH AS KS"),
    ],
)
def test_cards_as_people_paste_them(typed, cards):
    assert parse_cards(typed, trump="H") == cards.split()


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        *(("JH 8h AS", "'8h'"), ("JH, 1S", "'1S'"), ("JH QX", "'QX'"), ("JH AS K", "'K'"), ("2♥", "'2♥'")),
        *(("JH K AS", "'K'"), ("AK♠Q", "'AK♠Q'"), ("AK.QJ.9", "'AK.QJ.9'"), ("JH ?", "'[?]'"), ("JH S", "'S'")),
        *(("R AH", "no suit is trump here"), ("H", "'H'"), ("JH xC", "'xC'")),
    ],
)
def test_an_unreadable_card_is_named(typed, named):
    with pytest.raises(InputError, match=named):
        parse_cards(typed)


@pytest.mark.parametrize(
    ("typed", "bids"),
    [
        ("pass,pass,H", ["pass", "pass", "H"]),
        ("P p ♥️ alone", ["pass", "pass", "H alone"]),
        ("Pass; Spades-Alone", ["pass", "S alone"]),
        ("pass, order it up", ["pass", "D"]),
        ("pass pass pass pick up alone", ["pass", "pass", "pass", "D alone"]),
        ("alone", ["D alone"]),
        ("p o", ["pass", "D"]),
        ("p,p,p,p,call next alone", ["pass"] * 4 + ["H alone"]),
        ("passed, passes, ordered him up, alone", ["pass", "pass", "D alone"]),
        ("pass x3, picked it up and went alone", ["pass"] * 3 + ["D alone"]),
        ("3 passes, turned it down, called clubs", ["pass"] * 4 + ["C"]),
        ("pass, all pass, pass, alone in spades", ["pass"] * 5 + ["S alone"]),
        ("order diamonds (alone)", ["D alone"]),
        ("paso, ¡La pido!", ["pass", "D"]),
        ("todos pasan; canto vecino solo", ["pass"] * 4 + ["H alone"]),
    ],
)
def test_bids_as_people_say_them(typed, bids):
    assert parse_bids(typed, offered="D") == bids


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("JS xD ?♣ QS", "JS ?D ?C QS"),
        ("AS x ? ??", "AS ? ? ? ?"),
        ("♣? some heart, x of spades", "?C ?H ?S"),
        ("♠AKx ♥J9", "AS KS ?S JH 9H"),
        ("9C? ?SA ? HJ", "9C ? ? AS ? JH"),
    ],
)
def test_forgotten_cards(typed, cards):
    assert parse_cards(typed, unknown=True) == cards.split()


def test_a_forgotten_card_has_the_suit_that_it_plays_as():
    assert card_names(possible_cards("?D", "H")) == ["AD", "KD", "QD", "TD", "9D"]
    assert card_names(possible_cards("?H", "H")) == ["BB", "AH", "KH", "QH", "JH", "TH", "9H", "JD"]
    assert [possible_cards(name, "H").bit_count() for name in ("?", "?C", "AC")] == [25, 6, 1]


def test_other_mistakes_are_refused():
    with pytest.raises(InputError, match="'pas' is not a bid"):
        parse_bids("pass,pas")
    with pytest.raises(InputError, match="either suit"):
        parse_bids("p,p,p,p,cross", "D")
    with pytest.raises(InputError, match="round 2"):
        parse_bids("p,next", "D")
    with pytest.raises(InputError, match="trump is hearts, not diamonds"):
        parse_cards("Ld", "H")
    with pytest.raises(InputError, match="not a suit"):
        parse_suit("JH")
    with pytest.raises(InputError, match="at most"):
        parse_cards("JH" * MAX_CHARACTERS)
