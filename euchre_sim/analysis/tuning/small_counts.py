"""Fitting a small count: hill climbing on its whole numbers, with the best thresholds for each found exactly."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.lines.beam import penalty_for
from euchre_sim.analysis.tuning.advantages import Advantages, TurnGains
from euchre_sim.analysis.tuning.point_counts import threshold_gains
from euchre_sim.analysis.tuning.tuner import ROUND_ENDS, in_rounds
from euchre_sim.engine.choices import PASS
from euchre_sim.engine.views import BidView
from euchre_sim.players.catalogue import standard_count
from euchre_sim.players.facts import Facts
from euchre_sim.players.lines.layering import layers_of, with_lines
from euchre_sim.players.small_count import COUNTABLE, MAX_FACTS, TIE_BITS, Pair, SmallCount, call_of, tie_break
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.match import Match
from euchre_sim.storage.store import Store

_Values: TypeAlias = NDArray[np.int64]  # for each of `COUNTABLE`

_LARGEST_VALUE = 5  # so that it can be added up in the head
_PENALTY_A_POINT = 0.1  # of that for a line's condition


class _Turn(NamedTuple):
    """The kinds of hand on one turn."""

    view: BidView
    calls: NDArray[np.float32]  # the gains, by suit on offer, whether alone, and kind of hand
    facts: NDArray[np.float32]  # by suit, fact and kind of hand
    tie_breaks: NDArray[np.float64]  # by suit and kind of hand; each is under 1


def counted(match: Match, deals: int, store: Store) -> Strategy:
    """Team a with the best small count that the search finds as its bidder."""
    layers = layers_of(match.a)

    def player_of(settings: dict[str, Any]) -> Strategy:
        bidder = SmallCount.from_settings(settings).bidder
        base = replace(layers.base, bidder=bidder, point_count=None, root="")
        return with_lines(*layers._replace(base=base, bids=()))

    return in_rounds(match, deals, store, _best_settings, player_of, ROUND_ENDS, Advantages(match.rules))


def _best_settings(_: Strategy, seen: Advantages, weight: float) -> dict[str, Any]:
    """The best of the climbs that start from a count of trumps alone, at a low value and at the highest."""
    turns, penalty = list(map(_kinds_of_hand, seen.by_turn())), _PENALTY_A_POINT * penalty_for(weight)

    def worth(values: _Values) -> float:
        return sum(gain for *_, gain in _thresholds(values, turns)) - penalty * float(abs(values).sum())

    def climbed(values: _Values) -> _Values:
        best = max([values, *_neighbours(values)], key=worth)
        return values if best is values else climbed(best)

    trumps = np.eye(len(COUNTABLE), dtype=np.int64)[0]
    values = max((climbed(trumps * value) for value in (3, _LARGEST_VALUE)), key=worth)
    facts = {fact: int(value) for fact, value in zip(COUNTABLE, values, strict=True) if value}
    return SmallCount(facts, {key: pair for key, pair, _ in _thresholds(values, turns)}).settings


def _neighbours(values: _Values) -> list[_Values]:
    """The counts that change one value, or that put a new fact in the place of another."""
    units = np.eye(len(values), dtype=np.int64)
    changed = [values + unit * (value - values) for unit in units for value in range(-2, _LARGEST_VALUE + 1)]
    swaps = itertools.product(units[values != 0], units[values == 0], (1, -1))
    changed += [values * (1 - old) + new * sign for old, new, sign in swaps]
    return [each for each in changed if 1 <= np.count_nonzero(each) <= MAX_FACTS]


def _kinds_of_hand(seen: TurnGains) -> _Turn:
    by_suit = [Facts.at_bid(seen.view, suit, standard_count()) for suit in seen.view.suits_on_offer()]
    facts = np.array([[each[name] for name in COUNTABLE] for each in by_suit], np.float32)
    ties = np.array([np.broadcast_to(tie_break(each, n) / 2**TIE_BITS, len(each)) for n, each in enumerate(by_suit)])
    merged, rows = seen.merged([*itertools.chain(*facts), ties[-2:].argmax(axis=0)])
    calls = np.array([merged.of_calls(suit) for suit in merged.view.suits_on_offer()])
    return _Turn(merged.view, calls, facts[..., rows], ties[:, rows])


def _thresholds(values: _Values, turns: Sequence[_Turn]) -> Iterator[tuple[tuple[str, int], Pair, float]]:
    """For each kind of call and seat, the best pair of thresholds and its gain over passing."""
    for view, calls, facts, tie_breaks in turns:
        ranks = values.astype(np.float32) @ facts + tie_breaks
        count, is_chosen = np.floor(ranks.max(axis=0)).astype(np.int32), ranks == ranks.max(axis=0)
        by_suit = calls * is_chosen[:, None]
        floor = int(count.min(initial=0)) - 1  # level 0 is under every threshold, and the last is over every hand
        levels = int(count.max(initial=0)) - floor + 2
        for number, of_call in enumerate([by_suit[0], by_suit[1:].sum(axis=0)][: view.round]):
            gains = threshold_gains(view, of_call, count - floor, count - floor, levels)
            bid, alone = map(int, np.argwhere(gains == gains.max())[-1])  # the highest of equals
            bid = min(bid, alone) if (view.legal & PASS).all() else 1
            pair = [None if level == levels - 1 else level + floor for level in (bid, alone)]
            yield (call_of(view.round, number), view.seat), (pair[0], pair[1]), float(gains.max())
