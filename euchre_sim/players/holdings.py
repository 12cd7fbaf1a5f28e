"""The questions that a card player asks of ranked cards. Most work on all four suits at once, byte by byte."""

import numpy as np

from euchre_sim.engine.bits import first_nonempty, highest, lowest
from euchre_sim.engine.cards import NINES, SIDE, TRUMP, Cards, whole_suits

_ONE_SUIT = np.uint32(0xFF)
_SMEARS = tuple((np.uint32(places), NINES * np.uint32(0xFF >> places)) for places in (1, 2, 4))


def bosses(cards: Cards, rivals: Cards) -> Cards:
    """The cards that outrank every rival of their own suit."""
    for places, same_suit in _SMEARS:
        beaten = rivals >> places
        beaten &= same_suit
        beaten |= rivals
        rivals = beaten
    return cards & ~rivals


def bottoms(cards: Cards) -> Cards:
    """The lowest card of each suit."""
    suits = cards.view(np.uint8)
    return (suits & -suits).view(np.uint32)


def singletons(cards: Cards) -> Cards:
    return cards & ~whole_suits(cards ^ bottoms(cards))


def lowest_rank(side_cards: Cards) -> Cards:
    return lowest(side_cards & lowest(_ranks(side_cards)) * NINES)


def highest_rank(side_cards: Cards) -> Cards:
    return lowest(side_cards & highest(_ranks(side_cards)) * NINES)


def weakest(cards: Cards) -> Cards:
    """The lowest side card, or else the lowest trump."""
    return lowest(lowest_rank(cards & SIDE) | (cards & TRUMP))


def strongest(cards: Cards) -> Cards:
    """The highest trump, or else the highest side card."""
    return first_nonempty(highest(cards & TRUMP), highest_rank(cards & SIDE))


def _ranks(side_cards: Cards) -> Cards:
    folded: Cards = side_cards | side_cards >> np.uint32(8) | side_cards >> np.uint32(16)
    return folded & _ONE_SUIT
