"""Advantages: what each bid gains over passing, summed over deals for every situation that a bidder can be in.

A situation is a turn, the upcard's rank and five cards, with suits turned so that the upcard is a heart. There are a
limited number of them, so neither the memory nor the search grows with the number of deals.
"""

import functools
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bidding import BID_TURNS, legal_bids
from euchre_sim.engine.bits import Bits, Flags, Rows, bit_at, index_of
from euchre_sim.engine.cards import BENNY, CARD_BITS, RANKS, SUITS, Cards, printed, ranked, suit_of
from euchre_sim.engine.choices import PASS, Decision, calls_of
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.engine.rng import Keys, below, draw, keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.views import BidView
from euchre_sim.simulation.contracts import CALL_BITS, THROWN_IN
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.sides import Side, sides
from euchre_sim.stats.sums import Arrays
from euchre_sim.storage.store import Advance, Store

_HEARTS = SUITS.index("H")
_CONTRACTS_A_DEAL = 10
_HASH_FACTOR = np.uint64(0x9E37_79B9_7F4A_7C15)
_ONE_SLIP_IN = 50  # a seat sometimes passes by mistake, or turns that are seldom reached would teach nothing


@dataclass(frozen=True)
class TurnGains:
    """The situations seen on one turn, and the summed gain of each call in each."""

    view: BidView
    gains: NDArray[np.float32]  # a row for each situation, and a column for each bit of a call


class Advantages:
    """The evidence so far: summed gains by turn, situation and call."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._sums = np.zeros((len(BID_TURNS), len(RANKS) * len(_all_hands()), CALL_BITS), np.float32)

    def add(self, tried: Arrays) -> None:
        np.add.at(self._sums.reshape(-1), tried["places"], tried["gains"].astype(np.float32))

    def gather(
        self, match: Match, deals: Block, name: str = "", store: Store | None = None, advance: Advance = lambda _: None
    ) -> None:
        """Adds the gains of team a's bids in those deals."""
        blocks = {f"{name}-{block.name}": block for block in deals.cut(BATCH_ROWS)}
        for key, tried in (store or Store()).answers(
            functools.partial(bid_gains, match), blocks, deals.size * seconds_a_deal(match)
        ):
            self.add(tried)
            advance(blocks[key].size)

    def fade(self) -> None:
        """Halves the gains so far, since they assumed an older strategy on the later turns."""
        self._sums /= 2

    def on_turn(self, turn: int) -> TurnGains:
        seen = np.flatnonzero(self._sums[turn].any(axis=1))
        return TurnGains(_view_of(turn, seen, self._rules), self._sums[turn, seen])


def every_situation(turn: int, rules: Rules) -> BidView:
    """All that can be dealt on that turn with a heart turned up."""
    view = _view_of(turn, np.arange(len(RANKS) * len(_all_hands())), rules)
    return view.take(np.flatnonzero(view.hand & (view.upcard | BENNY * (not rules.benny)) == 0))


def distinct_rows(columns: Iterable[NDArray[Any]]) -> tuple[Rows, Rows]:
    """Groups equal rows by a hash. Gives the middle row of each group, and each row's group."""
    digest: Any = np.uint64(0)
    for column in columns:
        whole = np.nan_to_num(column * 1000).round().astype(np.int64) if column.dtype.kind == "f" else column
        digest = (digest ^ whole.astype(np.uint64)) * _HASH_FACTOR
        digest ^= digest >> np.uint64(29)
    _, copies, counts = np.unique(digest, return_inverse=True, return_counts=True)
    return np.argsort(copies, kind="stable")[counts.cumsum() - 1 - counts // 2], copies


def _view_of(turn: int, situations: Rows, rules: Rules) -> BidView:
    ranks, hands = np.divmod(situations, len(_all_hands()))
    upcard = (CARD_BITS["9H"] << ranks).astype(np.uint32)
    return BidView(
        rules=rules,
        decision=Decision.BID,
        hand=_all_hands()[hands],
        legal=legal_bids(BID_TURNS[turn], calls_of(suit_of(upcard)), np.zeros_like(upcard), rules),
        gave=None,
        score=None,
        rng_seed=situations.astype(np.uint32),
        seat=BID_TURNS[turn].seat,
        round=BID_TURNS[turn].round,
        upcard=upcard,
        farmer=None,
    )


@functools.cache
def _all_hands() -> Cards:
    return np.sort(np.array([sum(hand) for hand in itertools.combinations(CARD_BITS.values(), HAND_SIZE)], np.uint32))


def seconds_a_deal(match: Match) -> float:
    teams = match.seating(True)
    return _CONTRACTS_A_DEAL * play_seconds(teams) + len(BID_TURNS) / 2 * bidding_seconds(teams)


def affordable_deals(match: Match, most: int, seconds: float) -> int:
    """A number of deals that fits the nominal seconds. It reads no clock, so a command always gives one answer."""
    while most * seconds_a_deal(match) > seconds:
        most //= 2
    return most


def bid_gains(match: Match, deals: Block) -> Arrays:
    """What each legal call gains over a pass on the player's turns in those deals, and its place among the sums."""
    found = [
        each
        for side in sides(match, np.arange(*deals))
        for each in _tried(side, keys_for(match.seed, side.numbers, match.stream or "deals"))
    ]
    places, gains = map(np.concatenate, zip(*found, strict=True))
    return {"places": places, "gains": gains}


def _tried(side: Side, keys: Keys) -> Iterator[tuple[NDArray[np.int32], NDArray[np.int8]]]:
    table, calls = side.table, side.table.every_call(side.seating)
    comes: Flags = table.opening.deal.upcard != BENNY  # there the bidding is forced
    for turn in range(len(BID_TURNS)):
        if turn in side.turns:
            rows = np.flatnonzero(comes)
            view = table.at(turn).view().take(rows)
            each_call = [bit_at(suit + alone) for suit in view.suits_on_offer() for alone in (0, len(SUITS))]
            bids = np.array([np.full(len(rows), PASS), *each_call]) & view.legal
            after_a_pass = functools.reduce(np.minimum, calls[turn + 1 :], np.full_like(calls[0], THROWN_IN))
            # A stuck dealer's pass is unplayed, and counts as nothing. Any mark would do, since it cannot be chosen.
            nets = side.net_points.astype(np.int8)[table.try_bids(side.seating, turn, rows, bids, after_a_pass[rows])]
            is_legal = bids[1:] != 0
            yield _cells(view, turn, bids[1:])[is_legal], (nets[1:] - nets[0])[is_legal]
        comes = comes & ((calls[turn] == THROWN_IN) | (below(draw(keys, f"slip {turn}"), _ONE_SLIP_IN) == 0))


def _cells(view: BidView, turn: int, bids: Bits) -> NDArray[np.int32]:
    """Where each bid's gain stands among the flattened sums, once the suits are turned."""
    suit, calls = suit_of(view.upcard), index_of(bids)
    hand = printed(ranked(view.hand, suit), np.full_like(suit, _HEARTS))
    turned_calls = calls & 4 | (calls + _HEARTS - suit) & 3
    first_hand = (turn * len(RANKS) + (index_of(view.upcard) & 7).astype(np.intp)) * len(_all_hands())
    return np.asarray((first_hand + _all_hands().searchsorted(hand)) * CALL_BITS + turned_calls, np.int32)
