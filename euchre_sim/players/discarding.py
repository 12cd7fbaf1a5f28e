"""What a club player lets go of: the dealer's discard, and a farmer's three cards."""

import numpy as np

from euchre_sim.engine.bits import Bits, bit_at, count, first_nonempty
from euchre_sim.engine.cards import ACES, NINES, SIDE, TENS, TRUMP, Cards, printed, ranked, suit_of, whole_suits
from euchre_sim.engine.choices import or_pass, swaps
from euchre_sim.engine.views import BidView
from euchre_sim.players.holdings import singletons, weakest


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
