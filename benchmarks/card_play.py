"""The card players against each other, and against the search player in `yardstick`, which needs a C compiler."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Figure, scaled, timed
from benchmarks.speed import hands_a_second

SEARCH = Path(__file__).parent / "yardstick" / "sampler.py"


def lead(player: str, rival: object, hands: int, least: float | None = None) -> Iterator[Figure]:
    """With `standard` bidding on both sides."""
    against, name = (rival, "the search player") if rival is SEARCH else (f"standard:play={rival}", rival)
    match = ("--strategy", f"standard:play={player}", "--against", against, "--hands", hands)
    net = timed("run", *match, "--no-save", "--json").json["net_points"]
    yield Figure(f"{player} against {name}, in 1,000 hands", 1000 * net["value"], "points", least)
    yield Figure("  95% interval, ±", 1000 * (net["high"] - net["value"]), "points")


def figures(scale: float) -> Iterator[Figure]:
    def speed(hands: int, *options: object) -> float:
        return hands_a_second(*options, "--hands", scaled(hands, scale), "--jobs", 1, "--no-save")

    standard, sharp = (speed(10_000_000, "--play", player) for player in ("standard", "sharp"))
    yield Figure("Sharp card play in every seat, one job", sharp, "hands/s")
    yield Figure("  against standard's", sharp / standard, "times", at_least=0.7)
    yield from lead("sharp", "standard", scaled(10_000_000, scale), 25)

    expert = speed(500_000, "--play", "expert")
    yield Figure("Expert card play in every seat, one job", expert, "hands/s")
    yield Figure("  with expert bidding too", speed(500_000, "--strategy", "expert", "--against", "expert"), "hands/s")
    yield Figure("Master card play in every seat, one job", speed(200_000, "--play", "master"), "hands/s", 8000)
    yield from lead("master", "expert", scaled(1_000_000, scale), 20)
    games = timed(
        "run", "--strategy", "master", "--against", "expert", "--games", scaled(60_000, scale), "--no-save", "--json"
    )
    won = games.json["games"]["win_rate"]
    yield Figure("master against expert, both halves, in 100 games", 100 * won["value"], "games", 51)
    yield Figure("  95% interval, ±", 100 * (won["high"] - won["value"]), "games")

    search = speed(2000, "--strategy", SEARCH, "--against", SEARCH)
    yield Figure("The search player in every seat, one job", search, "hands/s")
    yield Figure("  the expert against that", expert / search, "times", at_least=200)
    for player, least in (("standard", -30), ("sharp", 0), ("expert", 50), ("master", 100)):
        yield from lead(player, SEARCH, scaled(60_000, scale), least)
