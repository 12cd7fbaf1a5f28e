"""What a club player lets go of: the dealer's discard, and a farmer's three cards."""

import numpy as np

from euchre_sim.game.bits import Bits, bit_at, first_nonempty
from euchre_sim.game.cards import ACES, SIDE, Cards, printed, ranked, suit_of, whole_suits
from euchre_sim.game.choices import swaps
from euchre_sim.game.views import BidView
from euchre_sim.players.holdings import singletons, weakest


def best_discard(six_cards: Cards) -> Cards:
    """Make a void, but never with an ace. Failing that, shorten a suit that has no ace."""
    side = six_cards & SIDE
    aceless = side & ~whole_suits(side & ACES)
    return weakest(first_nonempty(singletons(aceless), aceless, six_cards))


def best_swap(view: BidView) -> Bits:
    """Give the three weakest cards, taking the upcard's suit as trump."""
    suit = suit_of(view.upcard)
    kept = ranked(view.hand, suit)
    for _ in range(3):
        kept = kept ^ weakest(kept)
    given = view.hand ^ printed(kept, suit)
    return bit_at(np.argmax(swaps(view.hand) == given, axis=0))
