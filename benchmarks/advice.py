"""How long `hand`, `chart` and `odds` take, with `standard` players and with the default, `master`."""

from collections.abc import Iterator

from benchmarks.harness import Figure, scaled, timed
from euchre_sim.analysis.chart.sheet import MIN_HANDS

STANDARD = ("--strategy", "standard", "--against", "standard", "--play", "standard")
POSITIONS = {
    "a bid in round 1": ("JH AH 9H AS TC", "--upcard", "KH", "--seat", 1),
    "the dealer's bid in round 2": ("JD QD AS KS 9C", "--upcard", "9H", "--seat", 4, "--round", 2),
    "the first lead": ("AS KS QD 9H TC", "--upcard", "KH", "--seat", 1, "--bids", "pass,pass,pass,H"),
}


def figures(scale: float) -> Iterator[Figure]:
    for players, options, seconds, margin in (("standard", STANDARD, 1.5, 0.02), ("master", (), 7, None)):
        for name, position in POSITIONS.items():
            timing = timed("hand", *position, *options, "--json")
            nets = [option["net_points"] for option in timing.json["options"]]
            yield Figure(f"hand, {players}: {name}", timing.seconds, "s", at_most=seconds)
            yield Figure(
                "  widest interval, ±", max(net["high"] - net["value"] for net in nets), "points", None, margin
            )
        scored = timed("hand", *POSITIONS["a bid in round 1"], *options, "--score", "0-0")
        yield Figure(f"hand, {players}: a bid at 0-0", scored.seconds, "s", at_most=seconds + 1)

    size = () if scale >= 1 else ("--hands", max(scaled(10_000_000, scale), MIN_HANDS))
    for players, options, seconds in (("standard", STANDARD, 75), ("master", (), 240)):
        yield Figure(f"chart, {players}", timed("chart", *options, *size, "--no-save").seconds, "s", at_most=seconds)
    yield Figure("odds, standard", timed("odds", "--no-save").seconds, "s")
