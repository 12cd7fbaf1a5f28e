"""How long `chart` and `odds` take."""

from collections.abc import Iterator

from benchmarks.advice import STANDARD
from benchmarks.harness import Figure, scaled, timed
from euchre_sim.analysis.chart.sheet import MIN_HANDS


def figures(scale: float) -> Iterator[Figure]:
    size = () if scale >= 1 else ("--hands", max(scaled(10_000_000, scale), MIN_HANDS))
    for players, options, seconds in (("standard", STANDARD, 75), ("master", (), 240)):
        yield Figure(f"chart, {players}", timed("chart", *options, *size, "--no-save").seconds, "s", at_most=seconds)
    yield Figure("odds, standard", timed("odds", "--no-save").seconds, "s")
