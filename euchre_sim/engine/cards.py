"""Cards as bits. A set of cards is one `uint32`, with a byte for each suit, and a higher bit is a higher card.

There are two layouts. As *printed*, the bytes are clubs, diamonds, spades and hearts, each 9 T J Q K A from its
lowest bit. Once trump is named, cards are *ranked*: the top byte is trump (9 T Q K A, left, right, Benny), byte 1 is
"next" without its jack, and bytes 0 and 2 are the other colour.
"""

import functools
from typing import TypeAlias

import numpy as np

from euchre_sim.engine.bits import ONE, Bits, Flags, Small, index_of, members

Cards: TypeAlias = Bits
Suits: TypeAlias = Small

SUITS = "CDSH"
RANKS = "9TJQKA"
SAME_COLOUR = np.uint8(2)  # suit ^ SAME_COLOUR is the other suit of its colour
OTHER_COLOUR = np.uint8(1), np.uint8(3)

NINES, TENS, JACKS, QUEENS, KINGS, ACES = (np.uint32(0x0101_0101 << rank) for rank in range(len(RANKS)))
PACK = NINES | TENS | JACKS | QUEENS | KINGS | ACES
BENNY = np.uint32(1 << 31)  # the same bit in both layouts

TRUMP = np.uint32(0xFF00_0000)
SIDE = ~TRUMP
NEXT = np.uint32(0x0000_FF00)
RIGHT_BOWER = np.uint32(1 << 30)
LEFT_BOWER = np.uint32(1 << 29)
RANKED_PACK = (PACK & SIDE & ~(JACKS & NEXT)) | (TRUMP & ~BENNY)

_TRUMP_JACK, _NEXT_JACK = JACKS & TRUMP, JACKS & NEXT
_TRUMP_HONOURS = (QUEENS | KINGS | ACES) & TRUMP
_MOVED, _ARRIVED = _TRUMP_JACK | _NEXT_JACK | _TRUMP_HONOURS, RIGHT_BOWER | LEFT_BOWER | _TRUMP_HONOURS >> ONE
_UNMOVED = PACK & ~_MOVED
_RIGHT_RISES, _LEFT_RISES = np.uint32(4), np.uint32(19)

CARD_BITS = {rank + suit: 1 << 8 * byte + bit for byte, suit in enumerate(SUITS) for bit, rank in enumerate(RANKS)} | {
    "BB": int(BENNY)
}
CARD_NAMES = {bit: name for name, bit in CARD_BITS.items()}


def ranked(cards: Cards, trump: Suits) -> Cards:
    """Printed cards in the ranked layout of that trump."""
    turned = _rotate(cards, (3 - trump) * 8)
    # The product is three shifted copies at once: the honours one place down, and each jack up to its bower's place.
    moved = ((turned & _MOVED) >> ONE) * (ONE + (2 << _RIGHT_RISES) + (2 << _LEFT_RISES)) & _ARRIVED
    whole: Cards = moved | (turned & _UNMOVED) | (cards & BENNY)
    return whole


def printed(cards: Cards, trump: Suits) -> Cards:
    """Ranked cards back in the printed layout."""
    turned = (
        (cards & _UNMOVED)
        | (cards << ONE & _TRUMP_HONOURS)
        | (cards & RIGHT_BOWER) >> _RIGHT_RISES
        | (cards & LEFT_BOWER) >> _LEFT_RISES
    )
    return _rotate(turned, (trump + 1) * 8) | (cards & BENNY)


def _rotate(cards: Cards, places: Small) -> Cards:
    left = places.astype(np.uint32)
    return cards << left | cards >> (32 - left)


def suit_of(card: Cards) -> Suits:
    """The byte that a single card lies in."""
    return index_of(card) // np.uint8(8) & np.uint8(3)


def rank_of(card: Cards) -> Small:
    """A single card's bit within its byte."""
    return index_of(card) & np.uint8(7)


def whole_suits(cards: Cards) -> Cards:
    """Every bit of each suit that has one of these cards."""
    return (-np.sign(cards.ravel().view(np.uint8))).view(np.uint32)


def in_suits(cards: Cards, suits: Flags) -> Cards:
    """The cards of the flagged suits. The flags go by byte, as a comparison of `suit_lengths` gives them."""
    return (cards.view(np.uint8) * suits.view(np.uint8)).view(np.uint32)


def suit_lengths(cards: Cards) -> Small:
    """The number of cards in each byte: four to a table."""
    return np.bitwise_count(cards.view(np.uint8))


@functools.cache
def names_by_bit(trump: int | None = None) -> dict[int, str]:
    """Each card's name, in the printed layout or in the ranked layout of a trump."""
    if trump is None:
        return CARD_NAMES
    bits = ranked(np.array(list(CARD_NAMES), np.uint32), np.array([trump], np.uint8))
    return dict(zip(bits.tolist(), CARD_BITS, strict=True))


def card_names(cards: int, trump: int | None = None) -> list[str]:
    """The names in one set of cards, from the highest bit down. Give the trump if the set is ranked."""
    names = names_by_bit(trump)
    return [names[card] for card in reversed(members(cards))]
