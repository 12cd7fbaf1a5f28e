"""Picking cards from a ranked hand, for card players and facts. Most work on all four suits at once, byte by byte."""

import numpy as np

from euchre_sim.engine.bits import Bits, Small, bit_at, count, first_nonempty, highest, lowest
from euchre_sim.engine.cards import (
    ACES,
    NINES,
    SIDE,
    TENS,
    TRUMP,
    Cards,
    in_suits,
    printed,
    ranked,
    suit_lengths,
    suit_of,
    whole_suits,
)
from euchre_sim.engine.choices import or_pass, swaps
from euchre_sim.engine.views import BidView

_ONE_SUIT = np.uint32(0xFF)


def bosses(cards: Cards, rivals: Cards) -> Cards:
    """The cards that outrank every rival of their own suit."""
    beaten: Small = rivals.view(np.uint8)
    for places in (1, 2, 4):
        beaten = beaten | beaten // np.uint8(1 << places)
    return cards & ~beaten.view(np.uint32)


def outranked(cards: Cards, rivals: Cards) -> Cards:
    """The cards of each suit in which a rival is the highest."""
    lower: Cards = np.minimum(cards.view(np.uint8), rivals.view(np.uint8)).view(np.uint32)
    return cards & lower


def suit_count(cards: Cards) -> Small:
    """How many suits the cards are of."""
    return count(whole_suits(cards) & NINES)


def singletons(cards: Cards) -> Cards:
    """The cards that are alone in their suit."""
    return in_suits(cards, suit_lengths(cards) == 1)


def at_lowest_rank(side_cards: Cards) -> Cards:
    """The cards that share the lowest rank."""
    return side_cards & _lowest_rank_mask(side_cards)


def at_highest_rank(side_cards: Cards) -> Cards:
    """The cards that share the highest rank."""
    return side_cards & highest(_side_ranks(side_cards) & _ONE_SUIT) * NINES


def lowest_rank(side_cards: Cards) -> Cards:
    """One card of the lowest rank."""
    return lowest(at_lowest_rank(side_cards))


def highest_rank(side_cards: Cards) -> Cards:
    """One card of the highest rank."""
    return lowest(at_highest_rank(side_cards))


def weakest(cards: Cards) -> Cards:
    """The lowest side card, or else the lowest trump."""
    return lowest(cards & (_lowest_rank_mask(cards) | TRUMP))


def strongest(cards: Cards) -> Cards:
    """The highest trump, or else the highest side card."""
    return first_nonempty(highest(cards & TRUMP), highest_rank(cards & SIDE))


def best_discard(six_cards: Cards) -> Cards:
    """The discard that makes a void, but never an ace. Failing that, it shortens a suit that has no ace."""
    side = six_cards & SIDE
    aceless = side & ~whole_suits(side & ACES)
    return weakest(first_nonempty(singletons(aceless), aceless, six_cards))


def best_swap(view: BidView) -> Bits:
    """The swap of the three weakest nines and tens, with the upcard's suit as trump. Going under takes a weak hand."""
    suit = suit_of(view.upcard)
    low_cards = view.hand & (NINES | TENS)
    kept = ranked(low_cards, suit)
    for _ in range(3):
        kept = kept ^ weakest(kept)
    swap = bit_at(np.argmax(swaps(view.hand) == low_cards ^ printed(kept, suit), axis=0))
    return or_pass(swap, count(ranked(view.hand, suit) & TRUMP) <= 1) if view.rules.go_under else swap


def _lowest_rank_mask(cards: Cards) -> Cards:
    """A mask of the lowest side rank that is held. Negation keeps that rank, and adds only ranks that are not held."""
    return (-_side_ranks(cards) & _ONE_SUIT) * NINES


def _side_ranks(cards: Cards) -> Cards:
    """The side ranks that are held, in the lowest byte."""
    folded: Cards = cards | cards >> np.uint32(8) | cards >> np.uint32(16)
    return folded
