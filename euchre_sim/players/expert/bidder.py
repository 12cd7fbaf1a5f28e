"""Learned bidding. The network gives each bid's chances of each ending, and the stakes turn them into a value."""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import Bits, bit_at, select, when
from euchre_sim.engine.choices import PASS
from euchre_sim.engine.views import BidView
from euchre_sim.players.expert import bid_features
from euchre_sim.players.expert.bid_memo import has_positions, memo_for
from euchre_sim.players.expert.network import Features, Floats, Network
from euchre_sim.players.expert.stakes import CALLERS_ENDINGS, ENDINGS, Frequencies, Stakes, stakes_for

# The outputs: each ending after a pass, then the three endings of a call with a partner, and of one alone.
ENDING_OF_OUTPUT = np.array([*range(ENDINGS), *CALLERS_ENDINGS[0], *CALLERS_ENDINGS[1]])
FIRST_OUTPUTS = (0, ENDINGS, ENDINGS + len(CALLERS_ENDINGS[0]))
OUTPUTS = len(ENDING_OF_OUTPUT)

_SUMS_BY_BID = np.repeat(np.eye(len(FIRST_OUTPUTS)), np.diff([*FIRST_OUTPUTS, OUTPUTS]), axis=1)


@dataclass(frozen=True)
class ValuedBids:
    """Bids and their values: a row for the pass, then two for each suit on offer (with a partner, and alone)."""

    bids: Bits
    values: NDArray[np.float64]  # minus infinity where a bid is ruled out

    def best(self) -> Bits:
        """The first of the most valuable bids at each table."""
        best: Bits = self.bids[0]
        most = self.values[0]
        for bids, values in zip(self.bids[1:], self.values[1:], strict=True):
            best, most = select(when(values > most), bids, best), np.maximum(values, most)
        return best


@dataclass(frozen=True, eq=False)
class Bidder:
    """A bid policy: the legal bid whose chances, weighted by the stakes, are worth most."""

    network: Network
    frequencies: Frequencies | None  # without which it is blind to the score
    name: str | None = None  # of a network that will not change, whose outputs are then remembered in games

    def __call__(self, view: BidView) -> Bits:
        return self.valued(view).best()

    @property
    def _sees_stakes(self) -> bool:
        return self.network.inputs == bid_features.MASTER_INPUTS

    def features(self, view: BidView, stakes: Stakes) -> list[Features]:
        """The network's inputs for each suit on offer."""
        seen = stakes if self._sees_stakes else None
        return [bid_features.encode(view, suit, seen) for suit in view.suits_on_offer()]

    def valued(self, view: BidView) -> ValuedBids:
        stakes, suits = stakes_for(view, self.frequencies, ENDING_OF_OUTPUT), view.suits_on_offer()
        _, partnered, alone = np.split(stakes.T, FIRST_OUTPUTS[1:])
        may_gain_alone = functools.reduce(np.bitwise_or, map(np.greater, alone, partnered))
        bids = np.array([np.full(len(view), PASS), *(bit_at(suit + shift) for suit in suits for shift in (0, 4))])
        values, allowed = np.zeros(bids.shape), bids & view.legal != 0
        for row, outputs in zip(range(1, len(bids), 2), self._outputs(view), strict=True):
            passing, *calls = _SUMS_BY_BID @ (outputs * stakes).T
            # Each suit gives its own view of the pass. Summing those and scaling the calls keeps the values whole.
            values[0] += passing
            values[row], values[row + 1] = (call * len(suits) for call in calls)
            allowed[row + 1] &= may_gain_alone | ~allowed[row]
        values[~allowed] = -np.inf
        return ValuedBids(bids, values)

    def _outputs(self, view: BidView) -> list[Floats]:
        """The network's outputs for each suit on offer."""
        suits = view.suits_on_offer()
        if self.name and view.score is not None and not self._sees_stakes and has_positions(view):
            return [memo_for(self.name, view.rules, OUTPUTS).outputs(self.network, view, suit) for suit in suits]
        features = np.concatenate(self.features(view, stakes_for(view, self.frequencies)))
        return np.split(self.network.once_each(features), len(suits))
