"""Estimates with intervals, from sums that merge exactly."""

import functools
import math
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

import numpy as np

from euchre_sim.stats.sums import Sums, Weights

LEVEL = 0.95


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval. All three are `None` where there is too little to estimate from."""

    value: float | None = None
    low: float | None = None
    high: float | None = None

    @classmethod
    def around(cls, value: float, margin: float) -> Self:
        return cls(float(value), float(value - margin), float(value + margin))

    @property
    def margin(self) -> float:
        """Half the interval's width; infinite where there is no estimate."""
        return math.inf if self.low is None or self.high is None else (self.high - self.low) / 2

    def side_of(self, mark: float = 0) -> int:
        """1 if the whole interval is above the mark, -1 if it is below, and otherwise 0."""
        if self.low is None or self.high is None:
            return 0
        return (self.low > mark) - (self.high < mark)

    def __neg__(self) -> "Estimate":
        return Estimate(*(None if number is None else 0.0 - number for number in (self.value, self.high, self.low)))


def estimates_in(data: object) -> object:
    """JSON data with its estimates restored."""
    if isinstance(data, Mapping):
        is_estimate = data.keys() == {"value", "low", "high"}
        return Estimate(**data) if is_estimate else {key: estimates_in(item) for key, item in data.items()}
    return [estimates_in(item) for item in data] if isinstance(data, list) else data


def level_for(comparisons: int) -> float:
    """The level at which that many intervals all hold together 95% of the time (Bonferroni)."""
    return 1 - (1 - LEVEL) / max(comparisons, 1)


@functools.lru_cache(maxsize=4096)
def t_quantile(degrees: int, level: float = LEVEL) -> float:
    """How many standard errors a two-sided interval spans each way, by Student's t."""
    if degrees > 100:  # Fisher's expansion about the normal quantile
        z = NormalDist().inv_cdf((1 + level) / 2)
        return z + (z**3 + z) / (4 * degrees) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * degrees**2)
    # With t = sqrt(degrees) * tan(angle), the density is a power of the cosine.
    angles = np.linspace(0, math.pi / 2, 4097)
    density = np.cos(angles) ** (degrees - 1)
    area = np.concatenate([[0], np.cumsum(density[1:] + density[:-1])])
    return math.sqrt(degrees) * math.tan(np.interp(level, area / area[-1], angles))


def mean(count: int, total: float, squares: float, *, level: float = LEVEL, step: float = 0) -> Estimate:
    """The mean of independent samples, from their number, their sum and the sum of their squares.

    `step` is how far a sample could stray although none has yet. It keeps a few equal samples from looking exact.
    """
    if count < 2:
        return Estimate()
    return Estimate.around(total / count, _margin(count, squares - total * total / count, level, step) / count)


def ratio(sums: Sums, top: Weights, bottom: Weights, *, level: float = LEVEL, step: float = 0) -> Estimate:
    """One weighted total over another, such as points over hands, by the delta method."""
    if not _enough(sums, bottom):
        return Estimate()
    value, whole = sums.total(top) / sums.total(bottom), abs(sums.total(bottom))
    return Estimate.around(value, _margin(sums.count, sums.squares(top - value * bottom), level, step) / whole)


def difference(
    sums: Sums,
    first: tuple[Weights, Weights],
    second: tuple[Weights, Weights],
    *,
    level: float = LEVEL,
    step: float = 0,
) -> Estimate:
    """The first ratio less the second, paired on the same samples. Each is a (top, bottom)."""
    if not (_enough(sums, first[1]) and _enough(sums, second[1])):
        return Estimate()
    values = [sums.total(top) / sums.total(bottom) for top, bottom in (first, second)]
    one, other = (
        (top - value * bottom) / sums.total(bottom)
        for value, (top, bottom) in zip(values, (first, second), strict=True)
    )
    margin = _margin(sums.count, sums.squares(one - other), level, step / sums.total(first[1]))
    return Estimate.around(values[0] - values[1], margin)


def rate(sums: Sums, top: Weights, bottom: Weights, *, level: float = LEVEL) -> Estimate:
    """A ratio that is a share: Wilson's interval, for as many independent trials as would vary this much."""
    if not _enough(sums, bottom):
        return Estimate()
    whole = sums.total(bottom)
    share = sums.total(top) / whole
    spread = sums.squares(top - share * bottom) * sums.count / (sums.count - 1)
    # With no spread to go by, take the trials within a sample to agree always.
    trials = whole**2 * (share * (1 - share) / spread if spread > 1e-6 else 1 / sums.squares(bottom))
    return _wilson(share, trials, level)


def proportion(hits: float, trials: float, *, level: float = LEVEL) -> Estimate:
    """A share of independent trials. The interval has a width even when there were no hits."""
    return _wilson(hits / trials, trials, level) if trials >= 2 else Estimate()


def _enough(sums: Sums, bottom: Weights) -> bool:
    """Whether two samples or more have anything to divide by. If only one has, its square is the total's."""
    return (
        sums.count >= 2 and sums.total(bottom) != 0 and not math.isclose(sums.total(bottom) ** 2, sums.squares(bottom))
    )


def _margin(count: int, squared_residuals: float, level: float, step: float) -> float:
    """Of a total. With equal samples the step alone gives the bound that Wilson's interval has for no hits."""
    unseen = NormalDist().inv_cdf((1 + level) / 2) * step
    return t_quantile(count - 1, level) * math.sqrt(max(squared_residuals * count / (count - 1), unseen**2))


def _wilson(share: float, trials: float, level: float) -> Estimate:
    pull = NormalDist().inv_cdf((1 + level) / 2) ** 2 / trials
    centre = (share + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    return Estimate(float(share), float(np.clip(centre - margin, 0, share)), float(np.clip(centre + margin, share, 1)))
