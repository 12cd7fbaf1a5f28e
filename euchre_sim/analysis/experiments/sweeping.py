"""One strategy at every point of a range or a grid, against the same opponent on the same duplicate deals."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from euchre_sim.analysis.experiments.axes import Axis, settings_of, watched
from euchre_sim.analysis.experiments.duels import Trial
from euchre_sim.analysis.experiments.ledgers import Bookkeeper, Ledger, habits, results
from euchre_sim.analysis.experiments.rematch import Rematch
from euchre_sim.analysis.experiments.shared_play import THRESHOLDS
from euchre_sim.analysis.experiments.tallies import Tally, added, tally
from euchre_sim.analysis.experiments.typical_hands import typical_hands
from euchre_sim.engine.rng import Keys
from euchre_sim.players.loading import with_settings
from euchre_sim.players.settings import Value
from euchre_sim.players.strategy import Strategy
from euchre_sim.stats.estimates import Estimate, level_for
from euchre_sim.stats.sums import Arrays

_POINTS_AT_ONCE = 32  # that share their play; each may bring half a megabyte of counting tables


@dataclass(frozen=True)
class Sweeper:
    strategy: Strategy
    against: Strategy
    axes: Sequence[Axis]
    trial: Trial

    @cached_property
    def points(self) -> list[tuple[Value, ...]]:
        return list(itertools.product(*(axis.values for axis in self.axes)))

    def changes(self, index: int) -> dict[str, Value]:
        each_axis = zip(self.axes, self.points[index], strict=True)
        return {
            key: new
            for axis, value in each_axis
            for key, new in axis.changes(settings_of(self.strategy), value).items()
        }

    def candidate(self, index: int) -> Strategy:
        return with_settings(self.strategy, self.changes(index))

    def play(self, samples: range) -> Arrays:
        return added(tally(self._ledgers(keys)) for keys in self.trial.batches(samples))

    def _ledgers(self, keys: Keys) -> Iterator[Ledger]:
        books, indices = Bookkeeper(self.trial.rules, *watched(self.axes)), range(len(self.points))
        for first in indices[::_POINTS_AT_ONCE]:
            matches = [(self.candidate(index), self.against) for index in indices[first : first + _POINTS_AT_ONCE]]
            yield from map(books.ledger, self.trial.duels(keys, matches))

    def is_current(self, index: int) -> bool:
        return all(settings_of(self.strategy)[key] == value for key, value in self.changes(index).items())

    def best(self, arrays: Arrays) -> int:
        """A tie goes to the strategy as it is."""
        stakes = Tally.from_arrays(arrays).stakes.totals
        return max(range(len(self.points)), key=lambda index: (stakes[index], self.is_current(index)))

    def findings(self, arrays: Arrays) -> dict[str, Any]:
        sums, best = Tally.from_arrays(arrays), self.best(arrays)
        level = level_for(len(self.points) - 1)
        points = [
            {
                "setting": point[0] if len(point) == 1 else list(point),
                **results(sums.each[index]),
                "over_previous": sums.gap(index, index - 1) if index % len(self.axes[-1].values) else Estimate(),
                "behind_best": Estimate(0, 0, 0) if index == best else sums.gap(best, index),
                "as_good_as_best": sums.gap(best, index, level).side_of(0) <= 0,
                "current": self.is_current(index),
                **habits(sums.each[index]),
            }
            for index, point in enumerate(self.points)
        ]
        as_good = [point["setting"] for point in points if point["as_good_as_best"]]
        seats, rounds = watched(self.axes)
        return {
            "hands": sums.hands(best),
            "params": [{"name": axis.param, "shifts": axis.shifts, "values": axis.values} for axis in self.axes],
            "seats": seats,
            "rounds": rounds,
            "points": points,
            "best": points[best]["setting"],
            "best_settings": self.changes(best),
            "clearly_best": len(as_good) == 1 < len(points),
            "as_good_as_best": as_good,
        }

    def rematch(self, best: int) -> Rematch:
        return Rematch(self.strategy, self.candidate(best), self.against, self.trial)

    def typical_hands(self, best: int) -> list[dict[str, Any]]:
        keys = [key for key in self.changes(best) if key in THRESHOLDS]
        return typical_hands(self.candidate(best), self.against, keys, self.trial.rules) if keys else []
