"""A memo of the bidding network's outputs, for games, where only the stakes depend on the score."""

import functools
import threading
from collections.abc import Hashable

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bidding import BID_TURNS, Turn
from euchre_sim.engine.bits import Bits, count
from euchre_sim.engine.cards import SUITS, Cards, Suits, printed, rank_of, ranked
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.tape import taped
from euchre_sim.engine.views import BidView
from euchre_sim.players.bid_tables import every_hand, hand_numbers
from euchre_sim.players.expert import bid_features
from euchre_sim.players.expert.network import Floats, Network

_UPCARDS = 16  # a rank, and whether it is of the other colour than trump
_CLUBS = np.uint64(0xFF_0000_00FF)  # of an upcard and a hand in one number
_DIAMONDS_AND_HEARTS = ~(_CLUBS | _CLUBS << 16)


class BidMemo:
    """The outputs for each position that has been met: a turn, an upcard and a hand, as seen with one suit as trump."""

    def __init__(self, outputs: int) -> None:
        # Pages that are never written take no memory. A long run writes about 100 MB.
        self._slots = np.zeros((len(BID_TURNS), _UPCARDS * len(every_hand(benny=True))), np.int32)  # 0 until it is met
        self._outputs = np.empty((self._slots.size // 2, outputs), np.float32)
        self._filled = 1
        self._lock = threading.Lock()

    def outputs(self, network: Network, view: BidView, trump: Suits) -> Floats:
        """The network's outputs at those tables. It is asked only about new positions."""
        slots = self._slots[BID_TURNS.index(Turn(view.decision, view.round, view.seat))]
        positions = taped(_positions, view.hand, view.upcard, trump).astype(np.intp)
        with self._lock:
            found: NDArray[np.int32] = slots.take(positions)
            if len(unmet := np.flatnonzero(found == 0)):
                new, first = np.unique(positions[unmet], return_index=True)
                rows, filled = unmet[first], self._filled + len(new)
                self._outputs[self._filled : filled] = network(bid_features.encode(view.take(rows), trump[rows], None))
                slots[new], self._filled = np.arange(filled - len(new), filled), filled
                found[unmet] = slots.take(positions[unmet])
        return self._outputs.take(found, axis=0)


@functools.lru_cache(maxsize=2)
def memo_for(network_name: Hashable, rules: Rules, outputs: int) -> BidMemo:
    """The memo that this process keeps from task to task."""
    return BidMemo(outputs)


def has_positions(view: BidView) -> bool:
    """Whether every hand and upcard is known. One under review may not be."""
    return bool((count(view.hand) == HAND_SIZE).all() and view.upcard.all())


def _positions(hand: Cards, upcard: Cards, trump: Suits) -> Bits:
    """Numbers for positions. The network sees hearts as trump, and cannot tell clubs from spades."""
    hearts = np.full_like(trump, SUITS.index("H"))
    hand, upcard = (printed(ranked(cards, trump), hearts) for cards in (hand, upcard))
    both = upcard.astype(np.uint64) << 32 | hand
    both = np.minimum(both, both & _DIAMONDS_AND_HEARTS | (both & _CLUBS) << 16 | both >> 16 & _CLUBS)
    hand, upcard = both.astype(np.uint32), (both >> 32).astype(np.uint32)
    place = rank_of(upcard) + (upcard <= 0xFF).view(np.uint8) * np.uint8(_UPCARDS // 2)
    positions: Bits = place * np.uint32(len(every_hand(benny=True))) + hand_numbers(hand)
    return positions
