"""What the bidding network sees: one hand, with one suit as trump."""

import numpy as np

from euchre_sim.engine.bits import Small
from euchre_sim.engine.cards import Cards, Suits, rank_of, ranked, suit_lengths
from euchre_sim.engine.seats import DEALER
from euchre_sim.engine.views import BidView, View
from euchre_sim.players.expert.network import Features, by_suit, byte_of, one_hot, thermometer
from euchre_sim.players.expert.stakes import ENDINGS, Stakes, as_inputs

SUIT_BYTES = 4 * 3
INPUTS = 8 * (SUIT_BYTES + 3)  # three more bytes are about the table
MASTER_INPUTS = INPUTS + 8 * (1 + ENDINGS)
# Part of a trained model's format, so it does not follow the list of house rules.
RULES_SEEN = ("stick_the_dealer", "defend_alone", "farmers_hand", "benny", "canadian_loner", "loner_lead")


def encode(view: BidView, trump: Suits, stakes: Stakes | None) -> Features:
    """The inputs for a bid of that suit. A master's include the stakes."""
    picks_up = (view.round, view.seat) == (1, DEALER)
    hand = ranked(view.hand | view.upcard if picks_up else view.hand, trump)
    turn = np.full(len(view), 1 << 4 * (view.round - 1) + view.seat - 1, np.uint8)
    return laid_out(view, hand, ranked(view.upcard, trump), view.upcard, turn, stakes)


def laid_out(view: View, hand: Cards, seen: Cards, upcard: Cards, turn: Small, stakes: Stakes | None) -> Features:
    """The input bytes for a ranked hand and the other ranked cards seen: each suit's, and then the table's."""
    planes = by_suit(hand), by_suit(seen), thermometer(by_suit(suit_lengths(hand)))
    suits = np.stack(planes, axis=-1)
    # The two suits of the other colour are alike, so they go in sorted.
    key = planes[0].astype(np.uint16) << 8 | planes[1]
    swapped = np.flatnonzero(key[:, 0] > key[:, 2])
    suits[swapped] = suits[swapped][:, [2, 1, 0, 3]]
    table = [turn, byte_of([getattr(view.rules, rule) for rule in RULES_SEEN], len(view)), one_hot(rank_of(upcard))]
    if stakes is not None:
        table += [byte_of([view.rules.go_under], len(view)), as_inputs(stakes, len(view))]
    return np.column_stack([suits.reshape(len(view), SUIT_BYTES), *table])
