"""Peak memory of the largest process, at two sizes, and bytes on disk."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import MAX_GROWTH, MAX_MB, Figure, scaled, timed
from benchmarks.speed import ALL_HOUSE_RULES

MAX_BYTES_A_HAND = 45
MANY_WORKERS = 24


def bytes_a_hand(folder: str, hands: int) -> float:
    return sum(file.stat().st_size for file in Path(folder).rglob("*") if file.is_file()) / hands


def _measured(hands: int, games: int) -> tuple[dict[str, float], dict[str, float]]:
    """Peak memory by command, and bytes a hand by run."""
    runs = {
        "run": timed("run", "--hands", hands, "--jobs", 2, "--out", "hands", "--json"),
        "run --games": timed("run", "--games", games, *ALL_HOUSE_RULES, "--jobs", 2, "--out", "games", "--json"),
    }
    many = timed("run", "--hands", hands, "--jobs", MANY_WORKERS, "--out", "many")
    shutil.rmtree("many")
    others = {
        f"run with {MANY_WORKERS} workers": many,
        "report --by": timed("report", "hands", "--by", "seat,round,upcard"),
        "export to CSV": timed("export", "hands", "export/hands.csv"),
    }
    shutil.rmtree("export")
    others["export to Parquet"] = timed("export", "hands", "export/hands.parquet")
    sizes = {
        "plain hands": bytes_a_hand("hands", runs["run"].json["hands"]),
        "games with all house rules": bytes_a_hand("games", runs["run --games"].json["hands"]),
    }
    for folder in ("hands", "games", "export"):
        shutil.rmtree(folder)
    return {name: timing.peak_mb for name, timing in (runs | others).items()}, sizes


def figures(scale: float) -> Iterator[Figure]:
    hands, games = scaled(5_000_000, scale), scaled(200_000, scale)
    print(f"  At {hands:,} hands or {games:,} games, and at ten times that")
    (small, _), (large, sizes) = _measured(hands, games), _measured(10 * hands, 10 * games)
    for name, peak in large.items():
        yield Figure(name, peak, "MB", at_most=MAX_MB)
        yield Figure("  against a tenth of the work", peak / small[name], "times", at_most=MAX_GROWTH)
    for name, size in sizes.items():
        yield Figure(f"On disk, {name}", size, "B/hand", at_most=MAX_BYTES_A_HAND)
