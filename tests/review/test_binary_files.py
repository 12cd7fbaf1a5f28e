"""Packed deals and binary files, written here bit by bit from the format's layout."""

import base64
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from euchre_sim import InputError
from euchre_sim.formats.recorded.files import read_games
from tests.support.recorded import HANDS, LONE_TRICKS, NAMES, TRICKS, deal, game, piles, saved

PACK = [rank + suit for rank in "9TJQKA" for suit in "shcd"]
ANNOTATED = f"1{1:08b}{3:08b}{1:08b}{2:016b}" + "01" * 8
SIDE_LINE = f"1{1:08b}{3:016b}0001" + "0100"
DUEL = "As Qh | Jh 9d | Jd Td | Ah Ks | Kh Ac"


def cards(names):
    return "".join(f"{PACK.index(card):05b}" for card in names)


def played(tricks):
    left, bits = list(PACK), ""
    for card in tricks.replace("|", " ").split():
        bits += format(left.index(card), f"0{(len(left) - 1).bit_length()}b")
        left.remove(card)
    return bits


def packed(*fields):
    bits = "".join(fields)
    bits += "0" * (-len(bits) % 8)
    return base64.urlsafe_b64encode(int(bits, 2).to_bytes(len(bits) // 8)).decode().rstrip("=")


UP, LISTED = cards(["Qh"]), "1" + "".join(f"0101{cards(hand)}" for hand in piles(HANDS))
PLAIN = packed("0001", "11", UP, "010", "0", "0001", "0", "0", "1101", played(TRICKS), "0", "0", "1010")
DEALS = [
    (packed("11", UP, "0001", "0", played(TRICKS)), deal()),
    (packed("00", UP, "0000", "0010", "0", played(TRICKS)), deal(dealer=0, calls="Pass " * 5 + "c")),
    (PLAIN, deal()),
    (
        packed(
            "0001",
            "11",
            UP,
            "010",
            "0",
            "0001",
            "1",
            ANNOTATED,
            "1101",
            played(LONE_TRICKS),
            ANNOTATED,
            SIDE_LINE,
            "1010",
        ),
        deal(LONE_TRICKS, isAlone=True),
    ),
    (packed("0001", "01", UP, "001", "0", "0" * 12, "0", "0", "0", "1010"), deal("", dealer=1, calls="Pass " * 8)),
    (
        packed(
            "0010", "011", "011", "00", UP, "010", "0", "0001", "1", "1000", "0", "1101", played(DUEL), "0", "0", "1010"
        ),
        deal(DUEL, isAlone=True, aloneDefender=0),
    ),
    (
        packed(
            "0011",
            "011",
            "011",
            "00",
            UP,
            LISTED,
            "010",
            "0",
            "0001",
            "0",
            "1",
            cards(["9c"]),
            "0",
            "1101",
            played(TRICKS),
            "001010",
        ),
        deal(hands=HANDS, discard="9c"),
    ),
]


def message(*fields):
    """Protobuf from pairs of a field's number and its value."""

    def varint(number):
        return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)

    def field(number, value):
        if isinstance(value, int):
            return varint(number << 3) + varint(value)
        data = value.encode() if isinstance(value, str) else value
        return varint(number << 3 | 2) + varint(len(data)) + data

    return b"".join(field(*each) for each in fields)


def binary_game(kind, one_deal):
    players = [(4, message((1, name))) for name in NAMES[:3]] + [
        (4, message((2, message((1, "Dee"), (2, message((1, "7"), (2, "club")))))))
    ]
    ruleset = message((1, 0), (5, 1), (8, 1), (17, 8))
    metadata = message((2, "Friday"), *players, (5, 2), (5, 3), (7, ruleset), (9, "Aces"), (9, "Bowers"))
    return kind + message((1, "Euchre Game Notation"), (2, "1.6"), (3, metadata), (4, one_deal))


def expanded_deal():
    state = message(
        (1, 3), (2, "Qh"), *((4, message(*((1, card) for card in hand))) for hand in [[], *piles(HANDS)[1:]])
    )
    bidding = message(*((2, call) for call in "pppo"), (3, 0), (4, 2**64 - 1), (5, "9c"))
    play = message(*((3, message(*((1, card) for card in trick))) for trick in piles(TRICKS)))
    return message((2, state), (3, message((1, bidding))), (3, message((2, play))))


def read(folder, content):
    (folder / "game.egnb").write_bytes(content)
    return read_games(folder / "game.egnb")


@pytest.mark.parametrize(("text", "plain"), DEALS)
def test_each_version_of_a_packed_deal(tmp_path, text, plain):
    assert read_games(saved(game(text), tmp_path / "a.egn")) == read_games(saved(game(plain), tmp_path / "b.egn"))


@pytest.mark.parametrize(
    "text", [PLAIN[:-3], PLAIN + "AQ", "", "é", packed("0010", "000", "011", "10", "0" * 9, "1010")]
)
def test_a_packed_deal_that_is_cut_or_for_another_pack_is_refused(tmp_path, text):
    with pytest.raises(InputError, match="packed deal at"):
        read_games(saved(game(text), tmp_path / "a.egn"))


@pytest.mark.parametrize(
    ("content", "plain"),
    [
        (binary_game(b"\1", PLAIN), deal()),
        (binary_game(b"", PLAIN), deal()),
        (binary_game(b"\0", expanded_deal()), deal(hands="|" + HANDS.partition("|")[2], discard="9c")),
    ],
    ids=["condensed", "without its first byte", "expanded"],
)
def test_a_binary_game_is_the_plain_one(tmp_path, content, plain):
    ruleset = {"std": False, "loner_lead": "LEFT_OF_LONER", "go_under": True, "num_deals": 8}
    (found,) = read(tmp_path, content)
    assert [found] == read_games(saved(game(plain, start=(2, 3), **ruleset), tmp_path / "game.egn"))
    assert (found.ids[3], found.team_names) == ({"club": "7"}, ("Aces", "Bowers"))


def test_a_binary_match(tmp_path):
    roster = message(*((4, message((1, name.lower()), (2, name))) for name in NAMES))
    entry = message(*((2, name.lower()) for name in NAMES[::-1]), (3, json.dumps(game(PLAIN))))
    (found,) = read(tmp_path, b"\2" + message((1, "Euchre Match Notation"), (3, roster), (4, entry)))
    assert [found] == read_games(saved(game(deal(), players=NAMES[::-1]), tmp_path / "game.egn"))


@settings(max_examples=80)
@given(
    st.sampled_from([binary_game(b"\1", PLAIN), binary_game(b"\0", expanded_deal())]),
    st.integers(0, 300),
    st.binary(max_size=2),
)
def test_any_damaged_file_is_read_or_refused(tmp_path, content, place, patch):
    try:
        assert read(tmp_path, content[:place] + patch + content[place + 1 :])
    except InputError as error:
        assert "game.egnb" in str(error)  # noqa: PT017 - either outcome is right
