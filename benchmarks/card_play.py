"""Card play beside a search player, whose strategy file EUCHRE_SAMPLER names. Without it, only speeds are given."""

import os
from collections.abc import Iterator

from benchmarks.harness import Figure, scaled, timed
from benchmarks.speed import hands_a_second


def figures(scale: float) -> Iterator[Figure]:
    one_core = ("--jobs", 1, "--no-save")
    expert = hands_a_second("--play", "expert", "--hands", scaled(500_000, scale), *one_core)
    yield Figure("Expert card play in every seat, one job", expert, "hands/s")
    both = ("--strategy", "expert", "--against", "expert", "--hands", scaled(500_000, scale))
    yield Figure("  with expert bidding too", hands_a_second(*both, *one_core), "hands/s")
    if not (sampler := os.environ.get("EUCHRE_SAMPLER")):
        return
    search = hands_a_second("--strategy", sampler, "--against", sampler, "--hands", scaled(2000, scale), *one_core)
    yield Figure("The search player in every seat, one job", search, "hands/s")
    yield Figure("  the expert against that", expert / search, "times", at_least=200)
    for player, least in (("standard", -30), ("expert", 50)):
        match = ("--strategy", f"standard:play={player}", "--against", sampler, "--hands", scaled(60_000, scale))
        net = timed("run", *match, "--no-save", "--json").json["net_points"]
        yield Figure(f"{player} against the search player, in 1,000 hands", 1000 * net["value"], "points", least)
        yield Figure("  95% interval, ±", 1000 * (net["high"] - net["value"]), "points")
