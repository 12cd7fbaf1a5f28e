"""What a hand costs to play, in the nominal seconds that strategies declare."""

from collections.abc import Sequence
from statistics import fmean

from euchre_sim.engine.choices import Decision
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import SEATS
from euchre_sim.players.strategy import Strategy

_BIDS_A_HAND = 4
_OPEN_CARDS_A_HAND = TRICKS * len(SEATS) * 0.6  # the other cards are forced


def bidding_seconds(seating: Sequence[Strategy]) -> float:
    return _BIDS_A_HAND * fmean(strategy.decider(Decision.BID).seconds for strategy in seating)


def play_seconds(seating: Sequence[Strategy]) -> float:
    return _OPEN_CARDS_A_HAND * fmean(strategy.decider(Decision.PLAY).seconds for strategy in seating)


def slowest_hand(strategies: Sequence[Strategy]) -> float:
    return max(bidding_seconds([strategy]) + play_seconds([strategy]) for strategy in strategies)
