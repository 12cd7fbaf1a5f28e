"""The sums of several ledgers on the same samples: each by itself, and their stakes together for paired gaps."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from euchre_sim.analysis.experiments.ledgers import Ledger, Measure
from euchre_sim.stats.estimates import LEVEL, Estimate, mean
from euchre_sim.stats.sums import Arrays, Sums

_SAMPLES_AT_ONCE = 2048  # so that a thousand ledgers need little memory as floats


def tally(ledgers: Iterable[Ledger]) -> Arrays:
    """Arrays that add up over blocks. A ledger's stake is what it is judged by: games won, or else net points."""
    each, stakes = [], []
    for ledger in ledgers:
        each.append(Sums.of(ledger.T))
        stakes.append(ledger[_stake(each[-1])[0]].astype(np.int16))
    slices = (slice(first, first + _SAMPLES_AT_ONCE) for first in range(0, each[0].count, _SAMPLES_AT_ONCE))
    together = (Sums.of(np.array([stake[samples] for stake in stakes]).T) for samples in slices)
    return {
        **sum(together, Sums.empty(len(each))).arrays(),
        "each_totals": np.array([sums.totals for sums in each]),
        "each_products": np.array([sums.products for sums in each]),
    }


def added(parts: Iterable[Arrays]) -> Arrays:
    total: Arrays = {}
    for part in parts:
        total = {name: total.get(name, 0) + array for name, array in part.items()}
    return total


@dataclass(frozen=True)
class Tally:
    each: Sequence[Sums]
    stakes: Sums

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        stakes = Sums.from_arrays(arrays)
        both = zip(arrays["each_totals"], arrays["each_products"], strict=True)
        return cls([Sums(stakes.count, totals, products) for totals, products in both], stakes)

    def hands(self, index: int) -> int:
        return int(self.each[index].totals[Measure.HANDS])

    def gap(self, first: int, second: int, level: float = LEVEL) -> Estimate:
        """How far the first ledger is ahead of the second, paired sample by sample."""
        totals, products = self.stakes.totals, self.stakes.products
        squares = products[first, first] - 2 * products[first, second] + products[second, second]
        count = self.stakes.count
        scale = count / self.each[first].totals[_stake(self.each[first])[1]]
        total = totals[first] - totals[second]
        return mean(count, total * scale, squares * scale**2, level=level, step=2 * scale)

    def lead(self, index: int, level: float = LEVEL) -> Estimate:
        """How far that ledger's team is ahead of an even match."""
        top, bottom = _stake(self.each[index])
        sums = self.each[index]
        weights = np.zeros(len(sums.totals))
        weights[top], weights[bottom] = 1, -0.5 if top is Measure.HALF_WINS else 0
        scale = sums.count / sums.totals[bottom]
        total, squares = sums.total(weights * scale), sums.squares(weights * scale)
        return mean(sums.count, total, squares, level=level, step=2 * scale)


def _stake(sums: Sums) -> tuple[Measure, Measure]:
    """Its top and its bottom, which is the same in every sample."""
    in_games = len(sums.totals) == len(Measure)
    return (Measure.HALF_WINS, Measure.HALF_GAMES) if in_games else (Measure.NET, Measure.HANDS)
