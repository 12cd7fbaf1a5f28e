"""Estimates with intervals, from sums that merge exactly."""

import functools
import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

import numpy as np

from euchre_sim.stats.sums import Sums, Weights

Ratio = tuple[Weights, Weights]  # a top and a bottom

LEVEL = 0.95
NO_ESTIMATE = "–"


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

    @property
    def standard_error(self) -> float:
        """The one that would give a normal interval of this width."""
        return self.margin / _normal_quantile(LEVEL)

    def side_of(self, mark: float = 0) -> int:
        """1 if the whole interval is above the mark, -1 if it is below, and otherwise 0."""
        if self.low is None or self.high is None:
            return 0
        return (self.low > mark) - (self.high < mark)

    def __neg__(self) -> "Estimate":
        return Estimate(*(None if number is None else 0.0 - number for number in (self.value, self.high, self.low)))

    def __float__(self) -> float:
        return math.nan if self.value is None else float(self.value)

    def __round__(self, places: int = 0) -> float:
        return round(float(self), places)

    def __format__(self, spec: str) -> str:
        """With a format, such as `.1%`, it is its value."""
        return format(float(self), spec) if spec else str(self)

    def __str__(self) -> str:
        """`0.123 ± 0.004`, with as many decimals as the interval supports."""
        places = decimals_for(self.margin, least=2, most=5)
        return NO_ESTIMATE if self.value is None else f"{self.value:z.{places}f} ± {self.margin:.{places}f}"

    def as_chance(self) -> "Estimate":
        """The estimate kept between 0 and 1."""
        numbers = self.value, self.low, self.high
        return Estimate(*(None if number is None else min(max(number, 0.0), 1.0) for number in numbers))

    def shifted(self, by: float) -> "Estimate":
        return Estimate(*(None if number is None else number + by for number in (self.value, self.low, self.high)))


EXACTLY_ZERO = Estimate(0.0, 0.0, 0.0)


def decimals_for(margin: float, least: int, most: int) -> int:
    """The decimals that show the margin's first digit, and its second too if the first is a 1 or a 2."""
    return min(max(math.ceil(-math.log10(margin / 3)), least), most) if 0 < margin < math.inf else least


def level_for(comparisons: int) -> float:
    """The level at which that many intervals all hold together 95% of the time (Bonferroni)."""
    return 1 - (1 - LEVEL) / max(comparisons, 1)


@functools.lru_cache(maxsize=4096)
def t_quantile(degrees: int, level: float = LEVEL) -> float:
    """How many standard errors a two-sided interval spans each way, by Student's t."""
    if degrees > 30:  # Fisher's series is as good, and saves the quarter of a second that SciPy takes to load
        z = _normal_quantile(level)
        series = z + (z**3 + z) / (4 * degrees) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * degrees**2)
        return series + (degrees <= 100) * (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / (384 * degrees**3)
    from scipy.special import stdtrit

    return float(stdtrit(degrees, (1 + level) / 2))


def _normal_quantile(level: float) -> float:
    return NormalDist().inv_cdf((1 + level) / 2)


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


def difference(sums: Sums, first: Ratio, second: Ratio, *, level: float = LEVEL, step: float = 0) -> Estimate:
    """The first ratio less the second, paired on the same samples."""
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
    """The margin of a total. With equal samples, the step alone gives Wilson's bound for no hits."""
    unseen = _normal_quantile(level) * step
    return t_quantile(count - 1, level) * math.sqrt(max(squared_residuals * count / (count - 1), unseen**2))


def _wilson(share: float, trials: float, level: float) -> Estimate:
    pull = _normal_quantile(level) ** 2 / trials
    centre = (share + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    return Estimate(float(share), float(np.clip(centre - margin, 0, share)), float(np.clip(centre + margin, share, 1)))
