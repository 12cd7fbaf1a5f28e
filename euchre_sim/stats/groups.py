"""Ratios in groups that turn up as the work goes on. Rows of one sample stay together."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from euchre_sim.errors import InputError
from euchre_sim.stats.estimates import LEVEL, Estimate, rate, ratio
from euchre_sim.stats.sums import Arrays, Sums

MAX_GROUPS = 2000

_TOP, _BOTTOM = np.eye(2)


class Fraction(NamedTuple):
    """One ratio's sums in one group."""

    samples: float
    top: float
    bottom: float
    top_squared: float
    product: float
    bottom_squared: float

    def mean(self, level: float = LEVEL, step: float = 1) -> Estimate:
        return ratio(self._sums, _TOP, _BOTTOM, level=level, step=step)

    def times(self, factor: float) -> "Fraction":
        """The sums that the ratio times that factor would have."""
        return self._replace(
            top=factor * self.top, top_squared=factor**2 * self.top_squared, product=factor * self.product
        )

    def share(self) -> Estimate:
        return rate(self._sums, _TOP, _BOTTOM)

    @property
    def _sums(self) -> Sums:
        products = [[self.top_squared, self.product], [self.product, self.bottom_squared]]
        return Sums(round(self.samples), np.array([self.top, self.bottom]), np.array(products))


def grouped(keys: NDArray[Any], samples: NDArray[Any], tops: NDArray[Any], bottoms: NDArray[Any]) -> Arrays:
    """Each argument has a row for each observation. `tops` and `bottoms` have a column for each ratio."""
    both, (top, bottom) = _summed(np.column_stack([keys, samples]), tops.astype(np.int32), bottoms.astype(np.int32))
    moments = np.stack([bottom != 0, top, bottom, top * top, top * bottom, bottom * bottom], axis=-1)
    return merged([{"keys": both[:, :-1], "fractions": moments}])


def merged(parts: Iterable[Arrays]) -> Arrays:
    """`keys` in order, and for each a `Fraction` of each ratio. Any other counts by group are added up too."""
    parts = [part for part in parts if part]
    joined = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    keys, sums = _summed(joined.pop("keys"), *joined.values())
    if len(keys) > MAX_GROUPS:
        raise InputError(f"That makes more than {MAX_GROUPS:,} groups. Split by fewer facts.")
    return {"keys": keys, **dict(zip(joined, sums, strict=True))}


def _summed(keys: NDArray[Any], *values: NDArray[Any]) -> tuple[NDArray[Any], list[NDArray[np.int64]]]:
    order = np.lexsort([np.zeros(len(keys)), *keys.T[::-1]])
    keys = keys[order]
    firsts = np.flatnonzero(np.concatenate([[True], (keys[1:] != keys[:-1]).any(axis=1)]))
    return keys[firsts], [np.add.reduceat(each[order], firsts, dtype=np.int64) for each in values]
