"""Fitting a small count: hill climbing on its whole numbers, with the best thresholds for each found exactly."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.lines.beam import penalty_for
from euchre_sim.analysis.tuning.advantages import Advantages, TurnGains, distinct_rows
from euchre_sim.analysis.tuning.thresholds import suffix_sums
from euchre_sim.analysis.tuning.tuner import ROUND_ENDS, in_rounds
from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.cards import SUITS
from euchre_sim.engine.choices import PASS, WITH_PARTNER
from euchre_sim.players.catalogue import standard_count
from euchre_sim.players.facts import Facts
from euchre_sim.players.lines.bidding import suit_rank
from euchre_sim.players.lines.layering import layers_of, with_lines
from euchre_sim.players.small_count import COUNTABLE, MAX_FACTS, SmallCount, call_of
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.match import Match
from euchre_sim.storage.store import Store

_Values: TypeAlias = NDArray[np.int64]  # for each of `COUNTABLE`

_LARGEST_VALUE = 5  # so that it can be added up in the head
_PENALTY_A_POINT = 0.1  # of that for a line's condition


class _Turn(NamedTuple):
    """The kinds of hand on one turn. The suits stand in the order in which they win a tie."""

    round: int
    seat: int
    facts: NDArray[np.int64]  # by suit, kind of hand and fact
    gains: NDArray[np.float64]  # by suit, whether alone, and kind of hand
    may_pass: bool
    must_go_alone: bool


def counted(match: Match, deals: int, store: Store) -> Strategy:
    """Team a with the best small count that the search finds as its bidder."""
    layers = layers_of(match.a)

    def improve(_: Strategy, seen: Advantages, weight: float) -> dict[str, Any]:
        return best_count(seen, _PENALTY_A_POINT * penalty_for(weight)).settings

    def player_of(settings: dict[str, Any]) -> Strategy:
        bidder = SmallCount.from_settings(settings).bidder
        base = replace(layers.base, bidder=bidder, user_code=None, point_count=None, root="")
        return with_lines(base, **layers.card_lines)

    return in_rounds(match, deals, store, improve, player_of, ROUND_ENDS, Advantages(match.rules))


def best_count(seen: Advantages, penalty: float) -> SmallCount:
    """It climbs from a count of trumps alone, at each of their values. `penalty` is for each point of each value."""
    turns = [_kinds_of_hand(seen.on_turn(turn)) for turn in range(len(BID_TURNS))]

    def worth(values: _Values) -> float:
        return sum(gain for *_, gain in _thresholds(values, turns)) - penalty * float(abs(values).sum())

    def climbed(values: _Values) -> _Values:
        best = max([values, *_neighbours(values)], key=worth)
        return values if best is values else climbed(best)

    trumps = np.eye(len(COUNTABLE), dtype=np.int64)[0]
    values = max((climbed(trumps * value) for value in range(2, _LARGEST_VALUE + 1)), key=worth)
    thresholds = {key: pair for key, pair, _ in _thresholds(values, turns)}
    return SmallCount({fact: int(value) for fact, value in zip(COUNTABLE, values, strict=True) if value}, thresholds)


def _neighbours(values: _Values) -> Iterator[_Values]:
    """The counts that change one value, or that put a new fact in the place of another."""
    for fact, value, dropped in itertools.product(
        range(len(values)), range(-2, _LARGEST_VALUE + 1), [None, *np.flatnonzero(values)[1:]]
    ):
        other = values.copy()
        other[fact] = value
        if dropped is not None:
            other[dropped] = 0
        is_near = dropped is None or (not values[fact] and abs(value) == 1)
        if is_near and 1 <= np.count_nonzero(other) <= MAX_FACTS:
            yield other


def _kinds_of_hand(seen: TurnGains) -> _Turn:
    view, rows = seen.view, np.arange(len(seen.view))
    suits = [Facts.at_bid(view, suit, standard_count()) for suit in view.suits_on_offer()]
    facts = np.array([[each[name] for name in COUNTABLE] for each in suits], np.int8)
    gains = np.array([[seen.gains[rows, each.trump + alone] for alone in (0, len(SUITS))] for each in suits])
    if view.round == 2:
        swapped = suit_rank(suits[2], 2) > suit_rank(suits[1], 1)
        facts[1:], gains[1:] = (np.where(swapped, each[:0:-1], each[1:]) for each in (facts, gains))
    first, kinds = distinct_rows(itertools.chain.from_iterable(facts))
    summed = np.array([[np.bincount(kinds, each, len(first)) for each in pair] for pair in gains])
    legal = np.bitwise_or.reduce(view.legal) if len(view) else PASS | WITH_PARTNER
    kept = facts[:, :, first].transpose(0, 2, 1).astype(np.int64)
    return _Turn(view.round, view.seat, kept, summed, bool(legal & PASS), not legal & WITH_PARTNER)


def _thresholds(
    values: _Values, turns: Sequence[_Turn]
) -> Iterator[tuple[tuple[str, int], tuple[int | None, int | None], float]]:
    """For each kind of call and seat, the best pair of thresholds and its gain over passing."""
    for turn in turns:
        counts, kinds = turn.facts @ values, np.arange(turn.facts.shape[1])
        suit = counts.argmax(axis=0)
        count, gains = counts[suit, kinds], turn.gains[suit, :, kinds].T
        least, levels = int(count.min(initial=0)), int(count.max(initial=0) - count.min(initial=0)) + 2
        for number in range(turn.round):
            called = (suit > 0) == number
            with_partner, alone = (suffix_sums(np.bincount(count - least, each * called, levels)) for each in gains)
            # totals[i, j] is for bidding from level i up, and alone from level j up. The last level is never.
            bids, lone = np.indices((levels, levels))
            allowed = (bids == lone if turn.must_go_alone else bids <= lone) & (turn.may_pass | (bids == 0))
            totals = np.where(allowed, with_partner[bids] + (alone - with_partner)[lone], -np.inf)
            best = np.unravel_index(totals.size - 1 - totals.ravel()[::-1].argmax(), totals.shape)  # highest of equals
            bid, go_alone = (None if level == levels - 1 else int(level) + least for level in best)
            yield (call_of(turn.round, number), turn.seat), (bid, go_alone), float(totals[best])
