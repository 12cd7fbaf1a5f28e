"""Learned bidding. The network gives each bid's chances of each ending, and the stakes turn them into a value."""

import functools
import threading
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bidding import BID_TURNS, Turn
from euchre_sim.engine.bits import Bits, Small, bit_at, count, select, when
from euchre_sim.engine.cards import SUITS, Cards, Suits, printed, rank_of, ranked, suit_lengths
from euchre_sim.engine.choices import PASS
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER
from euchre_sim.engine.tape import taped
from euchre_sim.engine.views import BidView, View
from euchre_sim.players.bid_tables import every_hand, hand_numbers
from euchre_sim.players.expert.network import Features, Floats, Network, by_suit, byte_of, one_hot, thermometer
from euchre_sim.players.expert.stakes import CALLERS_ENDINGS, ENDINGS, Frequencies, Stakes, as_inputs, stakes_for

SUIT_BYTES = 4 * 3
INPUTS = 8 * (SUIT_BYTES + 3)  # three more bytes are about the table
MASTER_INPUTS = INPUTS + 8 * (1 + ENDINGS)
# Part of a trained model's format, so it does not follow the list of house rules.
RULES_SEEN = ("stick_the_dealer", "defend_alone", "farmers_hand", "benny", "canadian_loner", "loner_lead")

# The outputs: each ending after a pass, then the three endings of a call with a partner, and of one alone.
ENDING_OF_OUTPUT = np.array([*range(ENDINGS), *CALLERS_ENDINGS[0], *CALLERS_ENDINGS[1]])
FIRST_OUTPUTS = (0, ENDINGS, ENDINGS + len(CALLERS_ENDINGS[0]))
OUTPUTS = len(ENDING_OF_OUTPUT)

_SUMS_BY_BID = np.repeat(np.eye(len(FIRST_OUTPUTS)), np.diff([*FIRST_OUTPUTS, OUTPUTS]), axis=1)
_UPCARDS = 16  # a rank, and whether it is of the other colour than trump
_CLUBS = np.uint64(0xFF_0000_00FF)  # of an upcard and a hand in one number
_DIAMONDS_AND_HEARTS = ~(_CLUBS | _CLUBS << 16)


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
        return self.network.inputs == MASTER_INPUTS

    def features(self, view: BidView, stakes: Stakes) -> list[Features]:
        """The network's inputs for each suit on offer."""
        seen = stakes if self._sees_stakes else None
        return [_encode(view, suit, seen) for suit in view.suits_on_offer()]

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
        if self.name and view.score is not None and not self._sees_stakes and _has_positions(view):
            return [_memo_for(self.name, view.rules, OUTPUTS).outputs(self.network, view, suit) for suit in suits]
        features = np.concatenate(self.features(view, stakes_for(view, self.frequencies)))
        return np.split(self.network.once_each(features), len(suits))


class BidMemo:
    """The outputs for each turn, upcard and hand that games have met, since only the stakes depend on the score."""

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
                self._outputs[self._filled : filled] = network(_encode(view.take(rows), trump[rows], None))
                slots[new], self._filled = np.arange(filled - len(new), filled), filled
                found[unmet] = slots.take(positions[unmet])
        return self._outputs.take(found, axis=0)


@functools.lru_cache(maxsize=2)
def _memo_for(network_name: Hashable, rules: Rules, outputs: int) -> BidMemo:
    """The memo that this process keeps from task to task."""
    return BidMemo(outputs)


def _has_positions(view: BidView) -> bool:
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


def _encode(view: BidView, trump: Suits, stakes: Stakes | None) -> Features:
    """The inputs for a bid of that suit. A master's include the stakes."""
    picks_up = (view.round, view.seat) == (1, DEALER)
    hand = ranked(view.hand | view.upcard if picks_up else view.hand, trump)
    turn = np.full(len(view), 1 << 4 * (view.round - 1) + view.seat - 1, np.uint8)
    return laid_out(view, hand, ranked(view.upcard, trump), view.upcard, turn, stakes)


def laid_out(view: View, hand: Cards, seen: Cards, upcard: Cards, turn: Small, stakes: Stakes | None) -> Features:
    """The input bytes for a ranked hand and the other ranked cards seen: each suit's, and then the table's."""
    planes = by_suit(hand), by_suit(seen), thermometer(suit_lengths(hand).reshape(-1, 4))
    suits = np.stack(planes, axis=-1)
    # The two suits of the other colour are alike, so they go in sorted.
    key = planes[0].astype(np.uint16) << 8 | planes[1]
    swapped = np.flatnonzero(key[:, 0] > key[:, 2])
    suits[swapped] = suits[swapped][:, [2, 1, 0, 3]]
    table = [turn, byte_of([getattr(view.rules, rule) for rule in RULES_SEEN], len(view)), one_hot(rank_of(upcard))]
    if stakes is not None:
        table += [byte_of([view.rules.go_under], len(view)), as_inputs(stakes, len(view))]
    return np.column_stack([suits.reshape(len(view), SUIT_BYTES), *table])
