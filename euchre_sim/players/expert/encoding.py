"""Small tools for turning sets of cards and facts into a network's input bytes."""

from collections.abc import Sequence

import numpy as np

from euchre_sim.engine.bits import Bits, Flags, Small
from euchre_sim.engine.cards import Cards


def by_suit(cards: Cards) -> Small:
    """One row a table and one column a suit, trump last."""
    return np.ascontiguousarray(cards, "<u4").view(np.uint8).reshape(-1, 4)


def as_flags(bits: Bits) -> Small:
    """32 columns of 0 or 1."""
    return np.unpackbits(by_suit(bits), axis=1, bitorder="little")


def as_bits(flags: Flags) -> Bits:
    return np.packbits(flags.ravel(), bitorder="little").view("<u4")


def byte_of(flags: Sequence[Flags | bool], size: int) -> Small:
    """Up to eight facts, the first in the lowest bit."""
    byte = np.zeros(size, np.uint8)
    for flag in reversed(flags):
        byte += byte
        byte |= flag
    return byte


def one_hot(index: Small) -> Small:
    return np.left_shift(np.uint8(1), index)


def thermometer(count: Small) -> Small:
    """As many low bits as the count, so that near counts look alike."""
    return one_hot(count) - np.uint8(1)
