"""Advantages: what each bid gains over passing, summed over deals for every situation that a bidder can be in.

A situation is a turn, the upcard's rank and five cards, with suits turned so that the upcard is a heart. There are a
limited number of them, so neither the memory nor the search grows with the number of deals.
"""

import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.bits import Bits, Flags, Rows, bit_at, index_of
from euchre_sim.engine.cards import BENNY, CARD_BITS, RANKS, SUITS, Suits, printed, ranked, suit_of
from euchre_sim.engine.choices import PASS
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.engine.rng import below, draw, keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.views import BidView
from euchre_sim.players.bid_tables import every_hand, view_of
from euchre_sim.players.situations import distinct_rows
from euchre_sim.simulation.contracts import CALL_BITS, THROWN_IN
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.sides import Side, sides
from euchre_sim.stats.sums import Arrays
from euchre_sim.storage.store import Advance, Store

_HEARTS = SUITS.index("H")
_CONTRACTS_A_DEAL = 10
_ONE_SLIP_IN = 50  # a seat sometimes passes by mistake, or turns that are seldom reached would teach nothing


@dataclass(frozen=True)
class TurnGains:
    """The situations seen on one turn, and the summed gain of each call in each."""

    view: BidView
    gains: NDArray[np.float32]  # a row for each situation, and a column for each bit of a call

    def merged(self, columns: Iterable[NDArray[Any]]) -> "tuple[TurnGains, Rows]":
        """One row for all the situations that are equal in those columns, and the situation that stands for each."""
        rows, groups = distinct_rows(columns)
        gains = np.array([np.bincount(groups, each, len(rows)) for each in self.gains.T], np.float32)
        return TurnGains(self.view.take(rows), gains.T), rows

    def of(self, bids: Bits) -> NDArray[np.float32]:
        """What a bid in each situation gains over a pass."""
        return np.asarray(self.gains[np.arange(len(self.view)), index_of(bids) % CALL_BITS] * (bids != PASS))

    def of_calls(self, suit: Suits) -> NDArray[np.float32]:
        """What calling a suit in each situation gains: with a partner, and alone."""
        return np.asarray(self.gains[np.arange(len(self.view)), [suit, suit + len(SUITS)]])


class Advantages:
    """The evidence so far: summed gains by turn, situation and call."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._sums = np.zeros((len(BID_TURNS), len(RANKS) * len(every_hand(True)), CALL_BITS), np.float32)

    def gather(
        self, match: Match, deals: Block, name: str = "", store: Store | None = None, advance: Advance = lambda _: None
    ) -> None:
        """Adds the gains of team a's bids in those deals."""
        blocks = {f"{name}-{block.name}": block for block in deals.cut(BATCH_ROWS)}
        work, seconds = functools.partial(_bid_gains, match), deals.size * seconds_a_deal(match)
        for key, tried in (store or Store()).answers(work, blocks, seconds):
            np.add.at(self._sums.reshape(-1), tried["places"], tried["gains"].astype(np.float32))
            advance(blocks[key].size)

    def fade(self) -> None:
        """Halves the gains so far, since they assumed an older strategy on the later turns."""
        self._sums /= 2

    def by_turn(self) -> list[TurnGains]:
        return [self._on_turn(turn) for turn in range(len(BID_TURNS))]

    def _on_turn(self, turn: int) -> TurnGains:
        seen = np.flatnonzero(abs(self._sums[turn]) @ np.ones(CALL_BITS, np.float32))
        ranks, hands = np.divmod(seen, len(every_hand(True)))
        upcard = (CARD_BITS["9H"] << ranks).astype(np.uint32)
        view = view_of(BID_TURNS[turn], self._rules, every_hand(True)[hands], upcard, _HEARTS)
        return TurnGains(view.replace(rng_seed=seen.astype(np.uint32)), self._sums[turn, seen])


def seconds_a_deal(match: Match) -> float:
    teams = match.seating(True)
    return _CONTRACTS_A_DEAL * play_seconds(teams) + len(BID_TURNS) / 2 * bidding_seconds(teams)


def affordable_deals(match: Match, most: int, seconds: float) -> int:
    """A number of deals that fits the nominal seconds. It reads no clock, so a command always gives one answer."""
    while most * seconds_a_deal(match) > seconds:
        most //= 2
    return most


def _bid_gains(match: Match, deals: Block) -> Arrays:
    """What each legal call gains over a pass on the player's turns in those deals, and its place among the sums."""
    found = [each for side in sides(match, np.arange(*deals)) for each in _tried(match, side)]
    places, gains = map(np.concatenate, zip(*found, strict=True))
    return {"places": places, "gains": gains}


def _tried(match: Match, side: Side) -> Iterator[tuple[NDArray[np.int32], NDArray[np.int8]]]:
    table, calls = side.table, side.table.every_call(side.seating)
    keys = keys_for(match.seed, side.numbers, match.stream or "deals")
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
    first_hand = (turn * len(RANKS) + (index_of(view.upcard) & 7).astype(np.intp)) * len(every_hand(True))
    return np.asarray((first_hand + every_hand(True).searchsorted(hand)) * CALL_BITS + turned_calls, np.int32)
