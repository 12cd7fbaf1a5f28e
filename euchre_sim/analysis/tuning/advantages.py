"""What each bid gains over passing, summed over deals for every situation that a bidder can be in.

A situation is a turn, the upcard's rank and five cards, with suits turned so that the upcard is a heart. There are a
limited number of them, so neither the memory nor the search grows with the number of deals.
"""

import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.experiments.duels import Trial
from euchre_sim.analysis.experiments.endings import facts
from euchre_sim.analysis.experiments.shared_play import CALLS, NO_CONTRACT, Contracts, SharedPlay, manner
from euchre_sim.engine.bidding import BID_TURNS, legal_bids
from euchre_sim.engine.bits import Flags, Rows, index_of
from euchre_sim.engine.cards import BENNY, CARD_BITS, RANKS, SUITS, Cards, printed, ranked, suit_of
from euchre_sim.engine.choices import Decision, calls_of
from euchre_sim.engine.dealing import HAND_SIZE, deal
from euchre_sim.engine.rng import Keys, below, draw
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.views import BidView
from euchre_sim.players.strategy import Strategy

_HEARTS = SUITS.index("H")
_ONE_SLIP_IN = 50  # a seat sometimes passes by mistake, or turns that are seldom reached would teach nothing


class Evidence(NamedTuple):
    """An entry for each bid that was tried."""

    places: NDArray[np.int32]  # in `Advantages`
    gains: NDArray[np.int8]


@dataclass(frozen=True)
class Situations:
    """Those seen on one turn, and the gain from each call in each."""

    view: BidView
    gains: NDArray[np.float32]  # a row for each situation, and a column for each bit of a call


class Advantages:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._sums = np.zeros((len(BID_TURNS), len(RANKS) * len(_all_hands()), CALLS), np.float32)

    def add(self, evidence: Evidence) -> None:
        np.add.at(self._sums.reshape(-1), evidence.places, evidence.gains.astype(np.float32))

    def fade(self) -> None:
        """Halves the evidence so far, whose worth of a pass assumed older settings."""
        self._sums /= 2

    def situations(self, turn: int) -> Situations:
        seen = np.flatnonzero(self._sums[turn].any(axis=1))
        ranks, hands = np.divmod(seen, len(_all_hands()))
        upcard = (CARD_BITS["9H"] << ranks).astype(np.uint32)
        nothing = np.zeros_like(upcard)
        view = BidView(
            rules=self._rules,
            decision=Decision.BID,
            hand=_all_hands()[hands],
            legal=legal_bids(BID_TURNS[turn], calls_of(suit_of(upcard)), nothing, self._rules),
            gave=None,
            score=None,
            rng_seed=nothing,
            seat=BID_TURNS[turn].seat,
            round=BID_TURNS[turn].round,
            upcard=upcard,
            farmer=None,
        )
        return Situations(view, self._sums[turn, seen])


@functools.cache
def _all_hands() -> Cards:
    return np.sort(np.array([sum(hand) for hand in itertools.combinations(CARD_BITS.values(), HAND_SIZE)], np.uint32))


def gather(strategy: Strategy, against: Strategy, trial: Trial, samples: range) -> Evidence:
    """Tries each legal call on each of the strategy's turns that comes up, in both seatings."""
    found: list[Evidence] = []
    for keys in trial.batches(samples):
        cards = deal(keys, trial.rules)
        dealing = SharedPlay(cards, strategy, against, trial.rules)
        alike = manner(strategy, trial.rules) == manner(against, trial.rules)
        not_dealing = dealing if alike else SharedPlay(cards, against, strategy, trial.rules)
        found += _evidence(dealing, dealing.bids(strategy, against), keys, deals=True)
        found += _evidence(not_dealing, not_dealing.bids(against, strategy), keys, deals=False)
    return Evidence(np.concatenate([each.places for each in found]), np.concatenate([each.gains for each in found]))


def _evidence(shared: SharedPlay, bids: list[Contracts], keys: Keys, *, deals: bool) -> Iterator[Evidence]:
    reached: Flags = shared.opening.deal.upcard != BENNY  # there the bidding is forced
    tries = []
    for turn, table in enumerate(shared.turns):
        if (table.turn.seat % 2 == 0) == deals:
            rows, calls = _legal_calls(table.legal, reached)
            # A stuck dealer's pass counts as a hand thrown in. Any mark would do, since it cannot be chosen.
            after_a_pass = functools.reduce(np.minimum, bids[turn + 1 :], np.full_like(bids[0], NO_CONTRACT))
            cells = shared.cells(turn * CALLS + calls, rows), shared.cells(after_a_pass[rows], rows)
            tries.append((_places(table.view(), turn, rows, calls), *cells))
        reached = reached & ((bids[turn] == NO_CONTRACT) | (below(draw(keys, f"slip {turn}"), _ONE_SLIP_IN) == 0))
    shared.fill(cells for _, *both in tries for cells in both)
    net = facts(shared.opening.rules).dealers_net.astype(np.int8) * (1 if deals else -1)
    for places, called, passed in tries:
        yield Evidence(places, net[shared.endings(called)] - net[shared.endings(passed)])


def _legal_calls(legal: NDArray[np.uint32], reached: Flags) -> tuple[Rows, NDArray[np.uint8]]:
    bits = np.unpackbits(legal.astype(np.uint8) * reached, bitorder="little")
    rows, calls = np.divmod(np.flatnonzero(bits), CALLS)
    return rows, calls.astype(np.uint8)


def _places(view: BidView, turn: int, rows: Rows, calls: NDArray[np.uint8]) -> NDArray[np.int32]:
    upcard = view.upcard[rows]
    suit = suit_of(upcard)
    hand = printed(ranked(view.hand[rows], suit), np.full_like(suit, _HEARTS))
    turned_call = calls & 4 | (calls + _HEARTS - suit) & 3
    situation = (turn * len(RANKS) + (index_of(upcard) & 7).astype(np.intp)) * len(_all_hands())
    places: NDArray[np.int32] = ((situation + _all_hands().searchsorted(hand)) * CALLS + turned_call).astype(np.int32)
    return places
