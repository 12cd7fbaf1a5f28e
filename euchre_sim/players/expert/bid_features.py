"""What the bidding network sees: one hand, with one suit as trump."""

import numpy as np

from euchre_sim.engine.bits import Rows
from euchre_sim.engine.cards import Suits, rank_of, ranked, suit_lengths
from euchre_sim.engine.seats import DEALER
from euchre_sim.engine.views import BidView
from euchre_sim.players.expert.encoding import by_suit, byte_of, one_hot, thermometer
from euchre_sim.players.expert.network import Features

INPUTS = 8 * (4 * 3 + 3)  # three bytes a suit, and three about the table
# Part of a trained model's format, so it does not follow the list of house rules.
RULES_SEEN = ("stick_the_dealer", "defend_alone", "farmers_hand", "benny", "canadian_loner", "loner_lead")


def encode(view: BidView, trump: Suits) -> Features:
    picks_up = (view.round, view.seat) == (1, DEALER)
    hand = ranked(view.hand | view.upcard if picks_up else view.hand, trump)
    planes = by_suit(hand), by_suit(ranked(view.upcard, trump)), thermometer(by_suit(suit_lengths(hand)))
    suits = np.stack(planes, axis=-1)
    # The two suits of the other colour are alike, so they go in sorted.
    key = planes[0].astype(np.uint16) << 8 | planes[1]
    swapped = np.flatnonzero(key[:, 0] > key[:, 2])
    suits[swapped] = suits[swapped][:, [2, 1, 0, 3]]
    table = (
        np.full(len(view), 1 << 4 * (view.round - 1) + view.seat - 1, np.uint8),
        byte_of([getattr(view.rules, rule) for rule in RULES_SEEN], len(view)),
        one_hot(rank_of(view.upcard)),
    )
    return np.concatenate([suits.reshape(len(view), -1), np.stack(table, axis=1)], axis=1)


def distinct(features: Features) -> tuple[Features, Rows]:
    """One turn's features without repeats, and where each row went. They all follow from the hand and the upcard."""
    cards = features.take([3 * suit + plane for suit in range(4) for plane in (0, 1)], axis=1)
    _, first, repeats = np.unique(cards.view(np.uint64).ravel(), return_index=True, return_inverse=True)
    return features.take(first, axis=0), repeats
