"""Regression estimates of several means, when some series were measured on more of the samples than others.

The samples are nested: whatever a short series was measured on, every longer one was too. Each series is regressed on
all the longer ones, which serve as its control variates. With series of one length these are plain means.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import Flags, Rows

Matrix: TypeAlias = NDArray[np.float64]  # a row for each series, and a column for each kind of sample

_NO_SPREAD = 1e-12  # a variance this small is rounding


class _Tier(NamedTuple):
    """The series of one length."""

    series: Rows
    shares: NDArray[np.float64]  # of their samples, by kind
    controls: Matrix  # centred on those samples
    slopes: Matrix  # turns a series into its regression slope on each control
    control_errors: Matrix


class ControlVariates:
    """The estimator for one pattern of samples. Samples that came out alike share a column, and `counts` counts them.

    `weights[series] @ values` estimates the mean of any quantity of that series.
    """

    def __init__(self, measured: Flags, counts: NDArray[np.int64], predictors: list[Matrix]) -> None:
        """`predictors` are the quantities of a series by which it serves as a control."""
        self._measured, self.sizes = measured, measured @ counts
        self.weights = np.zeros(measured.shape)
        self._tiers: list[_Tier] = []
        for size in sorted(set(self.sizes.tolist()), reverse=True):
            series, longer = np.flatnonzero(self.sizes == size), self.sizes > size
            shares = counts * measured[series[0]] / size
            controls = np.concatenate([each[longer] for each in predictors])
            known = np.concatenate([(self.weights * each).sum(axis=1)[longer] for each in predictors])
            centred = controls - (seen := controls @ shares)[:, None]
            slopes = _inverse((centred * shares) @ centred.T) @ (centred * shares)
            errors = np.concatenate([self.errors(each)[longer] for each in predictors])
            self.weights[series] = shares + (known - seen) @ slopes
            self._tiers.append(_Tier(series, shares, centred, slopes, errors))

    def errors(self, values: Matrix) -> Matrix:
        """What one sample of each kind adds to each estimate's error: its influence. Squares sum to a variance."""
        errors = np.zeros(values.shape)
        for series, shares, controls, slopes, control_errors in self._tiers:
            size, own = self.sizes[series[0]], values[series]
            betas = own @ slopes.T
            residuals = (own - (own @ shares)[:, None] - betas @ controls) * self._measured[series]
            # Fitted slopes flatter the residuals, and add an error of their own.
            errors[series] = residuals / size * (1 + len(controls) / size) + betas @ control_errors
        return errors


def _inverse(covariances: Matrix) -> Matrix:
    """The pseudo-inverse, which ignores a control that is constant or repeats another."""
    spreads, axes = np.linalg.eigh(covariances)
    kept = spreads > _NO_SPREAD
    inverse: Matrix = (axes[:, kept] / spreads[kept]) @ axes[:, kept].T
    return inverse
