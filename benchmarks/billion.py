"""A billion hands, and 200M saved and reported. It needs 8 GB in the temporary folder."""

from collections.abc import Iterator

from benchmarks.harness import MAX_MB, Figure, scaled, timed


def figures(scale: float) -> Iterator[Figure]:
    billion, saved = scaled(1_000_000_000, scale), scaled(200_000_000, scale)
    commands = {
        f"run of {billion:,}, not saved": ("run", "--hands", billion, "--no-save"),
        f"run of {saved:,}, saved": ("run", "--hands", saved, "--out", "saved"),
        "report on it": ("report", "saved"),
        "report --by seat,round": ("report", "saved", "--by", "seat,round"),
    }
    for name, command in commands.items():
        timing = timed(*command)
        yield Figure(name, timing.seconds, "s")
        yield Figure("  peak memory", timing.peak_mb, "MB", at_most=MAX_MB)
