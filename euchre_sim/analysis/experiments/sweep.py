"""One strategy at every point of a range or a grid, against the same opponent on the same duplicate deals."""

import itertools
import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import msgspec

from euchre_sim.analysis.experiments.axes import Axis, settings_of, watched
from euchre_sim.analysis.experiments.ledgers import Ledger, Ledgers, ledger, stake_of, team_measures, together
from euchre_sim.analysis.experiments.plan import Experiment, Plan
from euchre_sim.analysis.experiments.rematch import Rematch, rematch
from euchre_sim.analysis.experiments.typical_hands import TypicalHand, typical_hands
from euchre_sim.formats.ranges import MAX_POINTS
from euchre_sim.formats.records import Record
from euchre_sim.players.loading import with_settings
from euchre_sim.players.settings import THRESHOLDS, Settings, Value
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.runner import MatchRunner
from euchre_sim.stats.estimates import Estimate, level_for
from euchre_sim.stats.sums import Arrays, added
from euchre_sim.storage.results import keep_result, now_and_then
from euchre_sim.storage.store import Store

Setting = Value | list[Value]  # a grid's has two

_POINTS_AT_ONCE = 32  # that share their play; each may bring half a megabyte of counting tables
_SHARED_POINTS_A_MATCH = 12  # that cost as much as one plain match
_MAX_WIDENINGS = 4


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


@dataclass(frozen=True)
class Sweeper:
    plan: Plan
    axes: Sequence[Axis]
    widenings: int = 0

    @cached_property
    def points(self) -> list[tuple[Value, ...]]:
        return list(itertools.product(*(axis.values for axis in self.axes)))

    def run(self, store: Store) -> Curve:
        """A range that the user did not choose grows until the best lies inside it."""
        plan, tag = self.plan, f".{zlib.crc32(repr(self.points).encode()):x}" if self.widenings else ""
        matches = 1 + len(self.points) / (1 if plan.match.in_games else _SHARED_POINTS_A_MATCH)
        stage = plan.stage(f"points{tag}", "Sweeping", self.play, matches)
        total = store.total(stage, plan.in_pairs, self._margin, now_and_then(store.folder, self._findings))
        found, best = self._findings(total.arrays), self._best(Ledgers.from_arrays(total.arrays))
        wider = [axis.widened(self._settings, value) for axis, value in zip(self.axes, self.points[best], strict=True)]
        may_grow = self.widenings < _MAX_WIDENINGS and math.prod(len(axis.values) for axis in wider) <= MAX_POINTS
        if may_grow and wider != list(self.axes) and len(found.as_good_as_best) < len(self.points):
            return replace(self, axes=wider, widenings=self.widenings + 1).run(store)
        changed, keys = self._match(best).a, [key for key in self._changes(best) if key in THRESHOLDS]
        found.fresh = rematch(plan, changed, total.count, f"fresh{best}{tag}", store)
        found.typical_hands = typical_hands(changed, plan.match.b, keys, plan.match.rules) if keys else []
        found.finished = True
        keep_result(store.folder, found)
        return found

    def play(self, block: Block) -> Arrays:
        return added(together(self._ledgers(batch)) for batch in self._match(0).batches(block))

    def _ledgers(self, batch: Block) -> Iterator[Ledger]:
        measures = team_measures(self.plan.match.rules, self.plan.match.in_games, *watched(self.axes))
        for some in Block(0, len(self.points)).cut(_POINTS_AT_ONCE):
            runner = MatchRunner([self._match(index) for index in range(*some)], batch)
            yield from (ledger(measures, results) for results in runner.results())

    @property
    def _settings(self) -> Settings:
        return settings_of(self.plan.match.a)

    def _changes(self, index: int) -> dict[str, Value]:
        each_axis = zip(self.axes, self.points[index], strict=True)
        return {key: new for axis, value in each_axis for key, new in axis.changes(self._settings, value).items()}

    def _match(self, index: int) -> Match:
        return self.plan.between(with_settings(self.plan.match.a, self._changes(index)), self.plan.match.b)

    def _is_current(self, index: int) -> bool:
        return all(self._settings[key] == value for key, value in self._changes(index).items())

    def _best(self, ledgers: Ledgers) -> int:
        """A tie goes to the strategy as it is, and then away from the edge of a default range."""

        def merit(index: int) -> tuple[float, bool, int]:
            edges = sum(map(Axis.is_open_at, self.axes, self.points[index]))
            return ledgers.stakes.totals[index], self._is_current(index), -edges

        return max(range(len(self.points)), key=merit)

    def _margin(self, arrays: Arrays) -> float:
        return max(stake_of(point).margin for point in self._findings(arrays).points)

    def _findings(self, arrays: Arrays) -> Curve:
        ledgers, level = Ledgers.from_arrays(arrays), level_for(len(self.points) - 1)
        best, (seats, rounds) = self._best(ledgers), watched(self.axes)
        points = [
            Point.of(
                ledgers.lead(index, self._match(index)),
                ledgers.habits(index),
                setting=point[0] if len(point) == 1 else list(point),
                over_previous=ledgers.gap(index, index - 1) if index % len(self.axes[-1].values) else Estimate(),
                behind_best=Estimate(0, 0, 0) if index == best else ledgers.gap(best, index),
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
        )
