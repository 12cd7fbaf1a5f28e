"""One strategy at every point of a range or a grid, against the same opponent on the same duplicate deals."""

import itertools
import math
import zlib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import msgspec
import numpy as np

from euchre_sim.analysis.decisions.values import Key
from euchre_sim.analysis.experiments.axes import Axis, settings_of, watched
from euchre_sim.analysis.experiments.ledgers import Habits, Ledger, Ledgers, ledger, stake_of, team_measures, together
from euchre_sim.analysis.experiments.plan import Experiment, Plan, Rematch, on_fresh_deals, rematch
from euchre_sim.analysis.experiments.scoped import scoped, turns_that_fit
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Bits, Flags, count
from euchre_sim.engine.cards import ACES, BENNY, SIDE, SUITS, TRUMP, card_names, ranked
from euchre_sim.engine.choices import ALONE, PASS, Decision
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import BATCH_ROWS, HandState, decide, seated
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.formats.conditions import Condition
from euchre_sim.formats.counts import MAX_POINTS
from euchre_sim.formats.records import Record
from euchre_sim.players.counting import TOO_FEW_TRUMPS, UNIT
from euchre_sim.players.loading import with_settings
from euchre_sim.players.point_count import PointCount
from euchre_sim.players.settings import NEVER, THRESHOLDS, Settings, Value, why_idle
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.runner import MatchRunner
from euchre_sim.stats.estimates import EXACTLY_ZERO, Estimate, level_for
from euchre_sim.stats.precision import Amount
from euchre_sim.stats.sums import Arrays, added
from euchre_sim.storage.folders import periodic_saver
from euchre_sim.storage.store import Store

Setting = Value | list[Value]  # a grid's has two

_POINTS_AT_ONCE = 32  # that share their play
_SHARED_POINTS_A_MATCH = 12  # that cost as much as one plain match
_MAX_WIDENINGS = 4
_NO_HABITS = Habits(**dict.fromkeys(Habits.__struct_fields__, Estimate()))  # games do not keep which hands fitted
_HEARTS = SUITS.index("H")
_MAX_EACH_SIDE = 3


class TypicalHand(Record):
    threshold: str
    above: bool
    count: float
    hand: str
    upcard: str
    bid: str


def typical_hands(strategy: Strategy, against: Strategy, keys: Collection[str], rules: Rules) -> list[TypicalHand]:
    """The commonest hands on each side of those thresholds, among those that reach the turn. Hearts are trump."""
    bidder = strategy.point_count
    assert bidder is not None
    keys = [key for key in keys if bidder.settings[key] != NEVER and not why_idle(key, rules, in_games=False)]
    examples = max(_MAX_EACH_SIDE // max(len(keys), 1), 1)
    found = [
        row
        for table, choice in _turns_of(strategy, against, rules)
        for key in bidder.threshold_keys(table.turn.round, table.turn.seat)
        if key in keys
        for row in _around(bidder, key, table, choice, examples)
    ]
    return sorted(found, key=lambda row: keys.index(row.threshold))


def _turns_of(strategy: Strategy, against: Strategy, rules: Rules) -> Iterator[tuple[Bidding, Bits]]:
    cards = deal(keys_for(0, np.arange(BATCH_ROWS), "typical hands"), rules)
    for seats, seating in (((2, 4), seated(strategy, against)), ((1, 3), seated(against, strategy))):
        table: HandState = Bidding.start(cards, rules)
        while isinstance(table, Bidding):
            choice = decide(table, seating)
            if table.decision is Decision.BID and table.turn.seat in seats:
                yield table, choice
            table = table.apply(choice)


def _around(bidder: PointCount, key: str, table: Bidding, choice: Bits, examples: int) -> Iterator[TypicalHand]:
    view, about_loners = table.view(), "alone" in key
    appraisal = bidder.appraise(view)
    counts = appraisal.lone_count if about_loners else appraisal.count
    hands, upcards = ranked(view.hand, appraisal.suit), ranked(view.upcard, appraisal.suit)
    asked: Flags = (choice != 0) & (view.upcard != BENNY) & (counts > TOO_FEW_TRUMPS // 2)
    bids = choice & (ALONE if about_loners else ~PASS) != 0
    for above, rows in ((True, np.flatnonzero(asked & bids)), (False, np.flatnonzero(asked & ~bids))):
        if not len(rows):
            continue
        nearest = rows[counts[rows] == (counts[rows].min() if above else counts[rows].max())]
        # Players see a hand as its trumps and its side aces.
        shapes = (hands[nearest] & TRUMP | count(hands[nearest] & SIDE & ACES)).tolist()
        for shape, _ in Counter(shapes).most_common(examples):
            row = nearest[shapes.index(shape)]
            yield TypicalHand(
                threshold=key,
                above=above,
                count=int(counts[row]) / UNIT,
                hand=" ".join(card_names(int(hands[row]), _HEARTS)),
                upcard=card_names(int(upcards[row]), _HEARTS)[0],
                bid="pass" if choice[row] == PASS else "H alone" if choice[row] & ALONE else "H",
            )


class Param(Record):
    name: str
    shifts: bool
    tried: list[Value] = msgspec.field(name="values")


class Point(Record):
    setting: Setting
    net_points: Estimate
    win_rate: Estimate | None = None
    over_previous: Estimate
    behind_best: Estimate
    as_good_as_best: bool
    current: bool
    calls: Estimate
    euchred: Estimate
    march: Estimate
    alone: Estimate


class GroupCurve(Record):
    """The values applied to one kind of hand alone."""

    key: Key
    points: list[Point]
    best: Setting
    best_settings: dict[str, Value]
    clearly_best: bool
    as_good_as_best: list[Setting]


class Curve(Experiment):
    params: list[Param]
    seats: list[int]
    rounds: list[int]
    points: list[Point]
    best: Setting
    best_settings: dict[str, Value]
    clearly_best: bool
    as_good_as_best: list[Setting]
    fresh: Rematch | None
    typical_hands: list[TypicalHand]
    where: str | None = None
    groups: list[GroupCurve] | None = None
    gain_by_group: Estimate | None = None  # of each group's own best over the one best, on fresh deals
    groups_differ: bool | None = None


@dataclass(frozen=True)
class Sweeper:
    plan: Plan
    axes: Sequence[Axis]
    where: Condition | None = None
    widenings: int = 0

    @cached_property
    def points(self) -> list[tuple[Value, ...]]:
        return list(itertools.product(*(axis.values for axis in self.axes)))

    def run(self, store: Store, groups: Sequence[tuple[Key, Condition]] = ()) -> Curve:
        """Sweeps all hands, and then each of the `groups` by itself, on the same deals."""
        sweeper, found, best = self._swept(store, self.plan.in_pairs, reporting=True)
        plan, (count, _), changed = self.plan, found._size(), sweeper._match(best).a
        found.fresh = rematch(plan, changed, count, f"fresh{best}{sweeper._tag}", store)
        if not self.where and (keys := [key for key in found.best_settings if key in THRESHOLDS]):
            found.typical_hands = typical_hands(changed, plan.match.b, keys, plan.match.rules)
        if groups:
            found.groups, cases = [], []
            for key, where in groups:
                own, curve, at = replace(sweeper, where=where)._swept(store, Amount(count, plan.match.in_games))
                shown = {name: getattr(curve, name) for name in GroupCurve.__struct_fields__[1:]}
                found.groups.append(GroupCurve(key=key, **shown))
                cases.append((where, own._changed(at)))
            rivals = changed, scoped(plan.match.a, cases, *watched(self.axes))
            name = f"groups.{_digest([each.definition for each in rivals])}"
            found.gain_by_group = on_fresh_deals(plan, rivals, count, name, store).gap(1, 0)
            found.groups_differ = found.gain_by_group.side_of(0) > 0
        found.finished = True
        return found

    def _swept(self, store: Store, amount: Amount, *, reporting: bool = False) -> tuple["Sweeper", Curve, int]:
        """The last sweep, its curve and its best point's index. A default range grows until the best is inside."""
        matches = 1 + len(self.points) / (1 if self.plan.match.in_games else _SHARED_POINTS_A_MATCH)
        stage = self.plan.stage(f"points{self._tag}", "Sweeping", self.play, matches)
        so_far = periodic_saver(store.folder if reporting else None, self._findings)
        total = store.total(stage, amount, self._margin, so_far)
        found, best = self._findings(total.arrays), self._best(Ledgers.from_arrays(total.arrays))
        wider = [axis.widened(self._settings, value) for axis, value in zip(self.axes, self.points[best], strict=True)]
        may_grow = self.widenings < _MAX_WIDENINGS and math.prod(len(axis.values) for axis in wider) <= MAX_POINTS
        if may_grow and wider != list(self.axes) and len(found.as_good_as_best) < len(self.points):
            return replace(self, axes=wider, widenings=self.widenings + 1)._swept(store, amount, reporting=reporting)
        return self, found, best

    @property
    def _tag(self) -> str:
        """Tells apart the checkpoints of the sweeps in one folder."""
        digest = f".{_digest([self.points, str(self.where)])}"
        return f"{digest}.within" if self.where else digest * bool(self.widenings)

    def play(self, block: Block) -> Arrays:
        matches = [self._match(index) for index in range(len(self.points))]
        return added(together(self._ledgers(matches, batch)) for batch in matches[0].batches(block))

    def _ledgers(self, matches: Sequence[Match], batch: Block) -> Iterator[Ledger]:
        measures = team_measures(self.plan.match.rules, self.plan.match.in_games, *watched(self.axes))
        where = None if matches[0].in_games else self.where
        fits = turns_that_fit(self.plan.match, *watched(self.axes), where, batch) if where else None
        for some in Block(0, len(matches)).cut(_POINTS_AT_ONCE):
            for results in MatchRunner(matches[slice(*some)], batch).results():
                yield ledger(measures, results, matches[0].rules, fits)

    @property
    def _settings(self) -> Settings:
        return settings_of(self.plan.match.a)

    def _changes(self, index: int) -> dict[str, Value]:
        each_axis = zip(self.axes, self.points[index], strict=True)
        return {key: new for axis, value in each_axis for key, new in axis.changes(self._settings, value).items()}

    def _match(self, index: int) -> Match:
        own, changed = self.plan.match.a, self._changed(index)
        if self.where:
            changed = scoped(own, [(self.where, changed)], *watched(self.axes))
        return self.plan.between(changed, self.plan.match.b)

    def _changed(self, index: int) -> Strategy:
        return with_settings(self.plan.match.a, self._changes(index))

    def _is_current(self, index: int) -> bool:
        return all(self._settings[key] == value for key, value in self._changes(index).items())

    def _best(self, ledgers: Ledgers) -> int:
        """The best point's index. A tie goes to the strategy as it is, and then away from a default range's edge."""

        def preference(index: int) -> tuple[float, bool, int]:
            edges = sum(map(Axis.is_open_at, self.axes, self.points[index]))
            return ledgers.stakes.totals[index], self._is_current(index), -edges

        return max(range(len(self.points)), key=preference)

    def _margin(self, arrays: Arrays) -> float:
        return max(stake_of(point).margin for point in self._findings(arrays).points)

    def _findings(self, arrays: Arrays) -> Curve:
        ledgers, level = Ledgers.from_arrays(arrays), level_for(len(self.points) - 1)
        best, (seats, rounds) = self._best(ledgers), watched(self.axes)
        points = [
            Point.of(
                ledgers.lead(index, self._match(index)),
                _NO_HABITS if self.where and ledgers.in_games else ledgers.habits(index),
                setting=point[0] if len(point) == 1 else list(point),
                over_previous=ledgers.gap(index, index - 1) if index % len(self.axes[-1].values) else Estimate(),
                behind_best=EXACTLY_ZERO if index == best else ledgers.gap(best, index),
                as_good_as_best=ledgers.gap(best, index, level).side_of(0) <= 0,
                current=self._is_current(index),
            )
            for index, point in enumerate(self.points)
        ]
        as_good = [point.setting for point in points if point.as_good_as_best]
        return Curve.of(
            self.plan.heading(ledgers.each[best].total("hands"), ledgers.played, finished=False),
            params=[Param(name=axis.param, shifts=axis.shifts, tried=list(axis.values)) for axis in self.axes],
            seats=list(seats),
            rounds=list(rounds),
            points=points,
            best=points[best].setting,
            best_settings=self._changes(best),
            clearly_best=len(as_good) == 1 < len(points),
            as_good_as_best=as_good,
            fresh=None,
            typical_hands=[],
            where=self.where.text if self.where else None,
        )


def _digest(data: object) -> str:
    return f"{zlib.crc32(repr(data).encode()):x}"
