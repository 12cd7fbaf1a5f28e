"""Means and paired differences, from playouts in which some rows had more layouts than others.

The layouts are nested: whatever a short row was played on, every longer one was too. Each row is regressed on all the
longer ones, which serve as its control variates. With rows of one length, these are plain means.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.playouts import Playouts
from euchre_sim.analysis.advice.stakes import Stakes
from euchre_sim.stats.estimates import EXACTLY_ZERO, Estimate, mean

Floats: TypeAlias = NDArray[np.float64]

_NO_SPREAD = 1e-12  # a variance this small is rounding


class PlayoutMeans:
    """Estimates for each row of some playouts. Their intervals hold only the noise that more layouts would remove."""

    def __init__(self, playouts: Playouts, stakes: Sequence[Stakes]) -> None:
        self.digits, self._counts = playouts.digits, playouts.counts
        self.layouts: list[int] = (self.digits.played @ self._counts).tolist()
        worths = np.array([each.worth[0].take(self.digits.net) for each in stakes])
        self.weights, errors = _regressed(worths, self.digits.played * self._counts)
        self.worths, self._errors = dict(zip(stakes, worths, strict=True)), dict(zip(stakes, errors, strict=True))
        rows, nets = zip(self.digits.net, self.weights, strict=True), stakes[0].worth.shape[1]
        self.net_shares: Floats = np.array([np.bincount(places, weights, nets) for places, weights in rows])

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

    def plain_margin(self, values: Floats, *rows: int, level: float) -> float:
        """The margin of the values' mean without control variates, on the layouts of those rows."""
        counts = self.in_common(*rows)
        return mean(int(counts.sum()), float(counts @ values), float(counts @ values**2), level=level).margin

    def _estimate(
        self, stakes: Stakes, shares: Floats, errors: Floats, layouts: int, level: float, step: float
    ) -> Estimate:
        # Rounding keeps what never varied exact.
        squares, value = (self._counts @ (errors * layouts) ** 2).round(12), (shares @ stakes.worth[0]).round(12)
        return mean(layouts, 0, float(squares), level=level, step=step).shifted(float(value))


def _regressed(values: Floats, counts: NDArray[np.int64]) -> tuple[Floats, Floats]:
    """Regression estimates of `values`, which go by measure, row and kind of layout. `counts` go by row and kind.

    It gives the weights that turn any quantity of a row into its estimated mean, and each value's influence: what one
    such layout adds to the estimate's error. The squares of those sum to its variance.
    """
    weights, errors, sizes = np.zeros(counts.shape), np.zeros(values.shape), counts.sum(axis=1)
    for size in sorted(set(sizes.tolist()), reverse=True):
        rows, longer = sizes == size, sizes > size
        shares = counts[rows][0] / size
        controls, control_errors = (each[:, longer].reshape(-1, len(shares)) for each in (values, errors))
        known, seen = (values * weights)[:, longer].sum(axis=2).ravel(), controls @ shares
        centred = controls - seen[:, None]
        spreads, axes = np.linalg.eigh((centred * shares) @ centred.T)
        kept = spreads > _NO_SPREAD  # which leaves out a control that is constant, or repeats another
        to_slopes = (axes[:, kept] / spreads[kept]) @ axes[:, kept].T @ (centred * shares)
        weights[rows] = shares + (known - seen) @ to_slopes
        own = values[:, rows]
        slopes = own @ to_slopes.T
        residuals = (own - (own @ shares)[..., None] - slopes @ centred) * (shares > 0)
        # Fitted slopes flatter the residuals, and add an error of their own.
        errors[:, rows] = residuals / size * (1 + kept.sum() / size) + slopes @ control_errors
    return weights, errors
