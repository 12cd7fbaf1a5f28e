"""One saved run less another: a paired difference if they share their deals, and otherwise an unpaired one."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from euchre_sim.simulation.match import Block
from euchre_sim.simulation.measures import Samples, run_measures
from euchre_sim.stats.sums import Sums
from euchre_sim.storage.reading import SavedHands

_SAMPLES_AT_ONCE = {"hand": 1 << 16, "game": 1 << 13}


class SavedSide(NamedTuple):
    hands: SavedHands
    duplicate: bool

    @property
    def per_sample(self) -> int:
        """A sample is two deals, so that a run on duplicate deals lines up with one that plays each deal once."""
        return 4 if self.duplicate else 2

    def samples(self, span: Block) -> Samples:
        """The run's measures for those samples. They are zero past its end."""
        measures, size = run_measures(self.hands.rules), self.per_sample
        pairs = np.zeros((span.size * size // 2, len(measures.names)), np.int32)
        if span.first * size < self.hands.count:
            played = measures.samples(self.hands.results(Block(span.first * size, span.stop * size), self.duplicate))
            pairs[: len(played)] = played
        return np.add.reduceat(pairs, np.arange(0, len(pairs), size // 2), dtype=np.int32)


def sample_count(*sides: SavedSide) -> int:
    return max(-(-side.hands.count // side.per_sample) for side in sides)


def paired(before: SavedSide, after: SavedSide, advance: Callable[[float], None]) -> Sums:
    """The sums of both runs' measures side by side, deal by deal."""
    total = Sums.empty(2 * len(run_measures(after.hands.rules).names))
    for span in Block(0, sample_count(before, after)).cut(_SAMPLES_AT_ONCE[after.hands.unit]):
        total += Sums.of(np.hstack([before.samples(span), after.samples(span)]))
        advance(span.size)
    return total


def unpaired(before: Sums, after: Sums) -> Sums:
    """The same for runs with no sample in common, whose cross-products are all zero."""
    zeros = np.zeros_like(before.products)
    products = np.block([[before.products, zeros], [zeros, after.products]])
    return Sums(before.count + after.count, np.concatenate([before.totals, after.totals]), products)
