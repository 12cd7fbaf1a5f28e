"""Means and paired differences, from playouts in which some choices had more layouts than others."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.control_variates import ControlVariates, Matrix
from euchre_sim.analysis.advice.playouts import Playouts
from euchre_sim.analysis.advice.stakes import Stakes
from euchre_sim.stats.estimates import EXACTLY_ZERO, Estimate, mean


class Evidence:
    """Estimates for each row of some playouts. Their intervals hold only the noise that more layouts would remove."""

    def __init__(self, playouts: Playouts, stakes: Sequence[Stakes]) -> None:
        self.digits, self._counts = playouts.digits, playouts.counts
        self.worths = {each: each.worth[0].take(self.digits.net) for each in stakes}  # by row and kind of layout
        estimator = ControlVariates(self.digits.played > 0, self._counts, list(self.worths.values()))
        self.layouts: list[int] = estimator.sizes.tolist()
        self.weights = estimator.weights
        self._errors = {each: estimator.errors(worths) for each, worths in self.worths.items()}
        rows, nets = zip(self.digits.net, self.weights, strict=True), stakes[0].worth.shape[1]
        self.net_shares: Matrix = np.array([np.bincount(places, weights, nets) for places, weights in rows])

    def value(self, stakes: Stakes, row: int, level: float) -> Estimate:
        return self._estimate(stakes, self.net_shares[row], self._errors[stakes][row], self.layouts[row], level, 0)

    def gap(self, stakes: Stakes, better: int, worse: int, level: float) -> Estimate:
        """It is exactly zero if the two rows never differed."""
        if not self.differ(stakes, better, worse):
            return EXACTLY_ZERO
        shares, errors = (each[better] - each[worse] for each in (self.net_shares, self._errors[stakes]))
        layouts = min(self.layouts[better], self.layouts[worse])
        return self._estimate(stakes, shares, errors, layouts, level, stakes.a_point)

    def differ(self, stakes: Stakes, row: int, other: int) -> bool:
        worths = self.worths[stakes]
        return bool((self.in_common(row, other) * (worths[row] - worths[other]).round(12)).any())

    def in_common(self, *rows: int) -> NDArray[np.int64]:
        """How many layouts of each kind all those rows were played on."""
        counts: NDArray[np.int64] = self._counts * self.digits.played[min(rows, key=self.layouts.__getitem__)]
        return counts

    def plain_margin(self, values: NDArray[np.float64], *rows: int, level: float) -> float:
        """The margin of the values' mean without control variates, on the layouts of those rows."""
        counts = self.in_common(*rows)
        return mean(int(counts.sum()), float(counts @ values), float(counts @ values**2), level=level).margin

    def _estimate(
        self, stakes: Stakes, shares: Matrix, errors: Matrix, layouts: int, level: float, step: float
    ) -> Estimate:
        # Rounding keeps what never varied exact.
        squares, value = round(self._counts @ (errors * layouts) ** 2, 12), round(shares @ stakes.worth[0], 12)
        return mean(layouts, 0, float(squares), level=level, step=step).shifted(float(value))
