"""Learned bidding. The network gives each bid's chances of each ending, and the stakes turn them into a value."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import Bits, bit_at
from euchre_sim.engine.choices import PASS
from euchre_sim.engine.views import BidView
from euchre_sim.players.expert import bid_features
from euchre_sim.players.expert.network import Features, Network
from euchre_sim.players.expert.stakes import CALLERS_ENDINGS, ENDINGS, Frequencies, Stakes, stakes_for

# The outputs: each ending after a pass, then the three endings of a call with a partner, and of one alone.
ENDING_OF_OUTPUT = np.array([*range(ENDINGS), *CALLERS_ENDINGS[0], *CALLERS_ENDINGS[1]])
FIRST_OUTPUTS = (0, ENDINGS, ENDINGS + len(CALLERS_ENDINGS[0]))
OUTPUTS = len(ENDING_OF_OUTPUT)


@dataclass(frozen=True)
class ValuedBids:
    """A row for the pass, then two for each suit on offer: with a partner, and alone. A column for each table."""

    bids: Bits
    values: NDArray[np.float64]  # minus infinity where a bid is ruled out

    def best(self) -> Bits:
        return np.take_along_axis(self.bids, self.values.argmax(axis=0, keepdims=True), axis=0).ravel()


class Bidder:
    def __init__(self, network: Network, frequencies: Frequencies | None) -> None:
        """Without the frequencies of the endings, it is blind to the score."""
        self.network = network
        self.frequencies = frequencies

    def __call__(self, view: BidView) -> Bits:
        return self.valued(view).best()

    def features(self, view: BidView, stakes: Stakes) -> list[Features]:
        """For each suit on offer."""
        seen = stakes if self.network.inputs == bid_features.MASTER_INPUTS else None
        return [bid_features.encode(view, suit, seen) for suit in view.suits_on_offer()]

    def valued(self, view: BidView) -> ValuedBids:
        stakes = stakes_for(view, self.frequencies)
        by_suit = self.network.once_each(np.concatenate(self.features(view, stakes)))
        stakes = stakes[:, ENDING_OF_OUTPUT]
        _, partnered, alone = np.split(stakes, FIRST_OUTPUTS[1:], axis=1)
        nothing_to_gain_alone = (alone <= partnered).all(axis=1)
        suits = view.suits_on_offer()
        bids, values = [np.full(len(view), PASS)], [np.zeros(len(view))]
        for suit, outputs in zip(suits, np.split(by_suit, len(suits)), strict=True):
            weighted = outputs * stakes
            passing, calling, going_alone = np.add.reduceat(weighted, FIRST_OUTPUTS, axis=1).T
            needless = nothing_to_gain_alone & (view.legal & bit_at(suit) != 0)
            # Each suit gives its own view of the pass. Summing those and scaling the calls keeps the values whole.
            values[0] += passing
            values += [calling * len(suits), np.where(needless, -np.inf, going_alone * len(suits))]
            bids += [bit_at(suit), bit_at(suit + 4)]
        stacked = np.array(bids)
        return ValuedBids(stacked, np.where(stacked & view.legal != 0, values, -np.inf))
