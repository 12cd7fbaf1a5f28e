"""One saved run less another: a paired difference if they share their deals, and otherwise an unpaired one."""

from collections.abc import Callable

import numpy as np

from euchre_sim.simulation.match import Block
from euchre_sim.simulation.measures import Samples, run_measures
from euchre_sim.stats.sums import Sums
from euchre_sim.storage.reading import SavedHands

_SAMPLES_AT_ONCE = {"hand": 1 << 16, "game": 1 << 13}


def sample_count(*runs: SavedHands) -> int:
    return max(-(-run.count // _sample_size(run)) for run in runs)


def paired(before: SavedHands, after: SavedHands, advance: Callable[[float], None]) -> Sums:
    """The sums of both runs' measures side by side, deal by deal."""
    total = Sums.empty(2 * len(run_measures(after.rules).names))
    for span in Block(0, sample_count(before, after)).cut(_SAMPLES_AT_ONCE[after.unit]):
        total += Sums.of(np.hstack([_samples(before, span), _samples(after, span)]))
        advance(span.size)
    return total


def unpaired(before: Sums, after: Sums) -> Sums:
    """The same for runs with no sample in common, whose cross-products are all zero."""
    zeros = np.zeros_like(before.products)
    products = np.block([[before.products, zeros], [zeros, after.products]])
    return Sums(before.count + after.count, np.concatenate([before.totals, after.totals]), products)


def _sample_size(run: SavedHands) -> int:
    """A sample is two deals, so that a run on duplicate deals lines up with one that plays each deal once."""
    return 4 if run.duplicate else 2


def _samples(run: SavedHands, span: Block) -> Samples:
    """The run's measures for those samples. They are zero past its end."""
    measures, size = run_measures(run.rules), _sample_size(run)
    pairs = np.zeros((span.size * size // 2, len(measures.names)), np.int32)
    if span.first * size < run.count:
        played = measures.samples(run.results(Block(span.first * size, span.stop * size)))
        pairs[: len(played)] = played
    return np.add.reduceat(pairs, np.arange(0, len(pairs), size // 2), dtype=np.int32)
