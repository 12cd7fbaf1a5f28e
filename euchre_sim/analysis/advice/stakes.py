"""Stakes: what each result of a hand is worth, in points or in the chance of winning the game."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.analysis.odds.win_chances import Replicates, WinChances, jackknife_margin, possible_nets
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER
from euchre_sim.stats.estimates import LEVEL, Estimate, mean


@dataclass(frozen=True, eq=False)
class Stakes:
    """The worth of each of `possible_nets`."""

    worth: Replicates  # points are known exactly, and have a single row
    a_point: float  # roughly what one point is worth

    @classmethod
    def in_points(cls, rules: Rules, *, own: bool = False) -> Self:
        """Net points, or with `own`, those of the team alone."""
        nets = np.array([possible_nets(rules)], np.float64)
        return cls(nets.clip(min=0) if own else nets, 1)

    @classmethod
    def in_wins(cls, chances: WinChances, standing: Standing, seat: int) -> Self:
        """For player 0, who sits in that seat."""
        nets, next_dealer = possible_nets(chances.rules), DEALER - seat + 1
        worth = np.stack([chances.replicates(after, next_dealer) for after in standing.after_each(nets)], axis=1)
        return cls(worth, float(np.ptp(worth[0]) / np.ptp(nets)))

    def widened(self, sampled: Estimate, shares: NDArray[np.float64], level: float) -> Estimate:
        """An estimate that weighs each net by its share, with the doubt of the chances added to its interval."""
        if sampled.value is None or len(self.worth) == 1:
            return sampled
        doubt = round(jackknife_margin(self.worth @ shares, level), 12)
        return Estimate.around(sampled.value, math.hypot(sampled.margin, doubt))

    def value(self, counts: NDArray[np.int64], choice: int) -> Estimate:
        """A choice's mean worth. `counts[a, b, i, j]` is how many layouts gave choice a net i, and choice b net j."""
        seen = counts[choice, choice].diagonal()
        return self.widened(counted_mean(seen, self.worth[0], LEVEL), seen / max(seen.sum(), 1), LEVEL)

    def gap(self, counts: NDArray[np.int64], better: int, worse: int, level: float = LEVEL) -> Estimate:
        """The paired difference of two choices, from the same counts. It is exactly zero if they never differed."""
        pairs, differences = counts[better, worse], self.worth[0, :, None] - self.worth[0]
        step = self.a_point if (pairs * differences).any() else 0
        shares = (pairs.sum(axis=1) - pairs.sum(axis=0)) / max(pairs.sum(), 1)
        return self.widened(counted_mean(pairs.ravel(), differences.ravel(), level, step), shares, level)


def counted_mean(counts: NDArray[np.int64], values: NDArray[np.float64], level: float, step: float = 0) -> Estimate:
    return mean(int(counts.sum()), float(counts @ values), float(counts @ values**2), level=level, step=step)
