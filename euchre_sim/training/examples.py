"""Training examples: a network's inputs at some decisions, and what each choice led to."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import Rows
from euchre_sim.players.expert.network import Features

UNTRIED = np.int8(-128)


@dataclass(frozen=True)
class Examples:
    features: Features
    targets: NDArray[np.int8]  # for each output, or `UNTRIED`
    worth: NDArray[np.float16]  # the points at stake, at that table's score

    @classmethod
    def of(cls, features: Features, targets: NDArray[np.integer], worth: NDArray[np.float64]) -> Self:
        """One row of `worth` may stand for all."""
        worth = np.broadcast_to(worth, (len(features), worth.shape[1]))
        return cls(features, targets.astype(np.int8), worth.astype(np.float16))

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        return cls(*(np.concatenate(each) for each in zip(*(part.arrays for part in parts), strict=True)))

    @property
    def arrays(self) -> tuple[NDArray[Any], ...]:
        return self.features, self.targets, self.worth

    def __len__(self) -> int:
        return len(self.features)

    def take(self, rows: Rows) -> "Examples":
        return Examples(*(array.take(rows, axis=0) for array in self.arrays))
