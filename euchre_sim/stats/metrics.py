"""Figures declared as one total over another, by the names of what was counted."""

import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, get_type_hints

import numpy as np

from euchre_sim.stats.estimates import Estimate, Ratio, difference, rate, ratio
from euchre_sim.stats.sums import Sums, Weights


class Metric(NamedTuple):
    """A figure as a ratio. `top` and `bottom` add and subtract measures, as in `a_points - b_points`."""

    label: str
    top: str
    bottom: str = "hands"
    is_share: bool = True
    needs: str = ""  # a rule without which it is not shown


@functools.cache
def metrics_of(record: type) -> Mapping[str, Metric]:
    """The metrics that annotate a record's fields, and give each its formula and label."""
    hints = get_type_hints(record, include_extras=True)
    return {name: hint.__metadata__[0] for name, hint in hints.items() if hasattr(hint, "__metadata__")}


@dataclass(frozen=True)
class Tally:
    """Sums whose measures have names."""

    names: Sequence[str]
    sums: Sums

    def weights(self, formula: str) -> Weights:
        weights = np.zeros(len(self.names))
        for minus, name in re.findall(r"(- )?(\w+)", formula):
            weights[self.names.index(name)] += -1 if minus else 1
        return weights

    def total(self, formula: str) -> int:
        return round(self.sums.total(self.weights(formula)))

    def estimate(self, metric: Metric, **blanks: str) -> Estimate:
        top, bottom = self._fraction(metric, blanks)
        return rate(self.sums, top, bottom) if metric.is_share else ratio(self.sums, top, bottom, step=1)

    def _fraction(self, metric: Metric, blanks: Mapping[str, str]) -> Ratio:
        return self.weights(metric.top.format_map(blanks)), self.weights(metric.bottom.format_map(blanks))


class PairedTally(Tally):
    """A tally of the same samples before a change and after it, whose estimates are paired differences."""

    @property
    def before(self) -> Tally:
        return Tally(self.names, self.sums.part(slice(len(self.names))))

    @property
    def after(self) -> Tally:
        return Tally(self.names, self.sums.part(slice(len(self.names), None)))

    def estimate(self, metric: Metric, **blanks: str) -> Estimate:
        top, bottom = self._fraction(metric, blanks)
        halves = (len(self.names), 0), (0, len(self.names))
        after, before = ((np.pad(top, half), np.pad(bottom, half)) for half in halves)
        return difference(self.sums, after, before, step=1)
