"""Sums and cross-products of samples: all that an interval needs, in a size that does not grow."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

Weights: TypeAlias = NDArray[Any]  # one for each measure
Arrays: TypeAlias = Mapping[str, NDArray[Any]]


@dataclass(frozen=True, eq=False)
class Sums:
    """The totals and cross-products of independent samples. Whole numbers add exactly, so in any order."""

    count: int
    totals: NDArray[np.float64]
    products: NDArray[np.float64]

    @classmethod
    def of(cls, samples: NDArray[Any], repeats: NDArray[Any] | None = None) -> Self:
        """The sums of a matrix with a row for each sample and a column for each measure. Rows may have `repeats`."""
        values = samples.astype(np.float64)
        repeated = values if repeats is None else values * repeats[:, None]
        return cls(len(values) if repeats is None else int(repeats.sum()), repeated.sum(axis=0), repeated.T @ values)

    @classmethod
    def empty(cls, measures: int) -> Self:
        return cls.of(np.zeros((0, measures)))

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str = "") -> Self:
        return cls(int(arrays[f"{prefix}count"]), arrays[f"{prefix}totals"], arrays[f"{prefix}products"])

    def arrays(self, prefix: str = "") -> Arrays:
        """The arrays to keep in a checkpoint, where the prefix tells several sums apart."""
        arrays = {"count": np.array(self.count), "totals": self.totals, "products": self.products}
        return {prefix + name: array for name, array in arrays.items()}

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(self.count + other.count, self.totals + other.totals, self.products + other.products)

    def total(self, weights: Weights) -> float:
        """The sum over the samples of their weighted measures."""
        return float(self.totals @ weights)

    def squares(self, weights: Weights) -> float:
        """The sum of the squares of the same."""
        return max(float(weights @ self.products @ weights), 0)

    def part(self, measures: slice) -> "Sums":
        return Sums(self.count, self.totals[measures], self.products[measures, measures])


def added(parts: Iterable[Arrays]) -> Arrays:
    """The sum of the parts, array by array."""
    total: Arrays = {}
    for part in parts:
        total = {name: total.get(name, 0) + array for name, array in part.items()}
    return total


def concatenated(parts: Sequence[Arrays]) -> Arrays:
    """The parts joined array by array, along the last axis."""
    return {name: np.concatenate([part[name] for part in parts], axis=-1) for name in (parts[0] if parts else ())}
