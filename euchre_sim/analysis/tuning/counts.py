"""Fitting a count, with the best thresholds found exactly for each set of values that is tried.

A point count is fitted by coordinate descent, and a small count by hill climbing on its whole numbers.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.experiments.axes import round_step, settings_of, spread
from euchre_sim.analysis.lines.search import penalty_for
from euchre_sim.analysis.tuning.advantages import Advantages, TurnGains
from euchre_sim.analysis.tuning.tuner import ROUND_ENDS, in_rounds
from euchre_sim.engine.choices import PASS
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.views import BidView
from euchre_sim.players.catalogue import standard_count
from euchre_sim.players.counting import TOO_FEW_TRUMPS, UNIT, Counts, units
from euchre_sim.players.facts import Facts
from euchre_sim.players.lines.layering import layers_of, with_lines
from euchre_sim.players.loading import with_settings
from euchre_sim.players.point_count import PointCount
from euchre_sim.players.settings import LARGEST, NEVER, Settings, Value, checked, is_card_value, keys_under, why_idle
from euchre_sim.players.small_count import COUNTABLE, MAX_FACTS, TIE_BITS, Pair, SmallCount, call_of, tie_break
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.match import Match
from euchre_sim.storage.store import Store

_Values: TypeAlias = NDArray[np.int64]  # for each of `COUNTABLE`

# Bonuses and `crossing` stay as they are, since thresholds and `next` can say the same.
_MOVED_TOGETHER = ("side.ace", "side.king", "side.queen", "upcard.opponent", "upcard.partner", "bower_with_length")
_MOVED_SINGLY = ("trump", "length", "voids", "side.ace", "side.king", "ace_companion", "upcard", "next")
_STRIDES = (3, 1)
_STEPS_IN_A_SPREAD = 10
_NOISE = 0.1  # about the standard error of one step's gain, over the root of the number of deals
_PROBED = 2000  # situations a turn, to see whether a move touches it
_MAX_LEVELS = 256
_LARGEST_VALUE = 5  # so that it can be added up in the head
_PENALTY_A_POINT = 0.1  # of that for a line's condition


class ThresholdFit(NamedTuple):
    gain: float  # over always passing
    moved: dict[str, Value]  # the thresholds that have to change


def tuned(match: Match, deals: int, store: Store) -> Strategy:
    """The best point count against team b that the search finds, starting from team a's."""
    original = settings_of(match.a)
    step = round_step(spread(original) / _STEPS_IN_A_SPREAD)

    def improve(player: Strategy, seen: Advantages, weight: float) -> Settings:
        search = _CountSearch(settings_of(player), original, seen.by_turn(), step, penalty=_NOISE * math.sqrt(weight))
        for keys, stride in _moves(match.rules):
            search.improve(keys, stride)
        return search.settings

    player_of = partial(with_settings, match.a, name=match.a.name)
    return in_rounds(match, deals, store, improve, player_of, ROUND_ENDS, Advantages(match.rules))


def _moves(rules: Rules) -> Iterator[tuple[list[str], int]]:
    """The settings to move and by how many steps, long strides first."""
    singly = [[key] for name in _MOVED_SINGLY for key in keys_under(name) if not why_idle(key, rules, in_games=False)]
    for stride in _STRIDES:
        yield from ((keys, stride) for keys in (*map(keys_under, _MOVED_TOGETHER), *singly))
    yield ["min_trumps"], 1


class _CountSearch:
    """The best settings so far. Straying from the `original` values has a `penalty`, which keeps noise out."""

    def __init__(
        self, settings: Settings, original: Settings, turns: Sequence[TurnGains], step: float, penalty: float
    ) -> None:
        self._original, self._turns, self._step, self._penalty = original, turns, step, penalty
        self._probes = [turn.view.take(np.arange(0, len(turn.view), len(turn.view) // _PROBED + 1)) for turn in turns]
        self._bidder = PointCount(settings)
        self._probed = self._probe(self._bidder)
        self._fits = [best_thresholds(self._bidder, turn, units(step)) for turn in turns]

    @property
    def settings(self) -> Settings:
        return {**self._bidder.settings, **checked({key: new for fit in self._fits for key, new in fit.moved.items()})}

    def improve(self, keys: Sequence[str], stride: int) -> None:
        """Moves those settings up, or else down, for as long as it pays."""
        size = 1 if "min_trumps" in keys else stride * self._step
        change = next((change for change in (size, -size) if self._try_move(keys, change)), None)
        while change and self._try_move(keys, change):
            pass

    def _try_move(self, keys: Sequence[str], change: float) -> bool:
        """Makes the change if it pays, and says whether it did."""
        values = {key: float(self._bidder.settings[key]) + change for key in keys}
        if max(map(abs, values.values())) > LARGEST:
            return False
        bidder = PointCount({**self.settings, **checked(values)})
        probed = self._probe(bidder)
        fits = [
            fit if np.array_equal(old, new) else best_thresholds(bidder, turn, units(self._step))
            for turn, fit, old, new in zip(self._turns, self._fits, self._probed, probed, strict=True)
        ]
        pays = self._worth(bidder, fits) > self._worth(self._bidder, self._fits)
        if pays:
            self._bidder, self._fits, self._probed = bidder, fits, probed
        return pays

    def _probe(self, bidder: PointCount) -> list[Counts]:
        return [bidder.appraise(probe).count for probe in self._probes]

    def _worth(self, bidder: PointCount, fits: Sequence[ThresholdFit]) -> float:
        keys = filter(is_card_value, bidder.settings)
        strayed = (abs(float(bidder.settings[key]) - float(self._original[key])) / self._step for key in keys)
        return math.fsum(fit.gain for fit in fits) - self._penalty * math.fsum(map(math.sqrt, strayed))


def best_thresholds(bidder: PointCount, turn: TurnGains, step: int) -> ThresholdFit:
    """The thresholds that gain most on that turn, in multiples of `step`, which is in the units of a count."""
    view = turn.view
    appraisal = bidder.appraise(view)
    may_bid = appraisal.count[appraisal.count > TOO_FEW_TRUMPS // 2]
    if not len(may_bid):
        return ThresholdFit(0, {})
    # Level 0 is under every threshold, and the last level is over every hand.
    top = max(int(may_bid.max()), int(appraisal.lone_count.max())) // step + 1
    floor = max(int(may_bid.min()) // step - 1, top - _MAX_LEVELS)
    levels = top - floor + 1
    level, lone_level = (np.maximum(counts // step - floor, 0) for counts in (appraisal.count, appraisal.lone_count))
    gains = threshold_gains(view, turn.of_calls(appraisal.suit), level, lone_level, levels)
    keys = bidder.threshold_keys(view.round, view.seat)
    now = [min(max(-(-units(bidder.settings[key]) // step) - floor, 1), levels - 1) for key in keys]
    equals = np.argwhere(gains[1:, 1:] == gains[1:, 1:].max()) + 1
    best = tuple(equals[abs(equals - now).sum(axis=1).argmin()].tolist())  # the nearest to the present pair
    moved = {
        key: NEVER if new == levels - 1 else min(max((new + floor) * step / UNIT, -LARGEST), LARGEST)
        for key, new, old in zip(keys, best, now, strict=True)
        if new != old
    }
    return ThresholdFit(float(gains[best]), moved)


def threshold_gains(view: BidView, calls: Any, level: Counts, lone_level: Counts, levels: int) -> NDArray[Any]:
    """The gain of every pair of thresholds: [i, j] is for calling from level i up, and alone from lone level j up.

    `calls` are each hand's gains with a partner, and alone.
    """
    with_partner = np.bincount(level * levels + lone_level, calls[0], levels**2).reshape(levels, -1)
    alone = np.bincount(lone_level, calls[1], levels)
    not_alone = with_partner.cumsum(axis=1) - with_partner
    gains: NDArray[Any] = not_alone[::-1].cumsum(axis=0)[::-1] + alone[::-1].cumsum()[::-1]
    if not (view.legal & PASS).all():
        gains[1:] = gains[0]
    return gains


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
