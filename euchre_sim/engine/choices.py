"""Every decision has one form: `legal` is a set of bits, and the choice is one of them.

A card is its own bit. The bits of the other choices are defined here.
"""

import itertools
from enum import StrEnum

import numpy as np

from euchre_sim.engine.bits import Bits, Flags, bit_at, index_of, lowest, when
from euchre_sim.engine.cards import SUITS, Cards, Suits
from euchre_sim.engine.dealing import HAND_SIZE


class Decision(StrEnum):
    """What a seat can be asked, in the order of a hand."""

    SWAP = "swap"
    NAME_TRUMP = "name_trump"
    BID = "bid"
    DISCARD = "discard"
    DEFEND_ALONE = "defend_alone"
    PLAY = "play"


WITH_PARTNER = np.uint32(0x0F)  # a bit for each suit
ALONE = np.uint32(0xF0)
PASS = np.uint32(1 << 10)  # also: keep a farmer's hand, or defend with a partner
DEFEND_ALONE = np.uint32(1)

_SWAPPED_PLACES = tuple(itertools.combinations(range(HAND_SIZE), 3))
ANY_SWAP = np.uint32((1 << len(_SWAPPED_PLACES)) - 1)

BID_BITS = (
    {"pass": int(PASS)}
    | {letter: 1 << suit for suit, letter in enumerate(SUITS)}
    | {f"{letter} alone": 16 << suit for suit, letter in enumerate(SUITS)}
)
DEFENCE_BITS = {"pass": int(PASS), "alone": int(DEFEND_ALONE)}


def calls_of(suit: Suits) -> Bits:
    """Both ways to call a suit: with a partner and alone."""
    return bit_at(suit) * np.uint32(0x11)


def call(suit: Suits, alone: Flags) -> Bits:
    return bit_at(suit + alone.view(np.uint8) * 4)


def suit_called(bid: Bits) -> Suits:
    return index_of(bid) & np.uint8(3)


def or_pass(choice: Bits | np.uint32, wanted: Flags) -> Bits:
    """The choice where it is wanted, and a pass elsewhere."""
    return PASS ^ ((choice ^ PASS) & when(wanted))


def swaps(hand: Cards) -> Cards:
    """The ten ways to give three of five cards. Row i is what the choice `1 << i` gives."""
    held = []
    for _ in range(HAND_SIZE):
        held.append(lowest(hand))
        hand = hand ^ held[-1]
    return np.array([held[first] | held[second] | held[third] for first, second, third in _SWAPPED_PLACES])
