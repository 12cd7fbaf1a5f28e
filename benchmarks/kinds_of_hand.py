"""What `decisions` and `leaks` take on two cores, whether planted leaks are mended, and what the presets lose."""

import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import MAX_GROWTH, MAX_MB, Figure, scaled, timed
from benchmarks.own_strategies import BIDDING

MAX_SECONDS_TO_DECIDE, MAX_SECONDS_FOR_LEAKS = 6, 60
LEAST_WON_BACK, MAX_LOSS_OF_TEN_RULES, MAX_LOSS_OF_EASY = 0.8, 0.022, 0.027

_QUESTION = "seat = 2 and round = 1 and right and trumps = 2 and aces = 2"
_PLANTED = ("order.seat3=17", "order.seat4=26", "call.seat1=28", "order_alone.seat2=20")


def figures(scale: float) -> Iterator[Figure]:
    yield from _decisions(scale)
    Path("bidder.py").write_text(BIDDING)
    size = ("--hands", scaled(2_000_000, scale)) if scale != 1 else ()
    for name, strategy in {"fitz": "fitz", "a Python bidder": "bidder.py"}.items():
        found = timed("leaks", "--strategy", strategy, *size, "--jobs", 2, "--no-save")
        yield Figure(f"leaks of {name}", found.seconds, "s", at_most=MAX_SECONDS_FOR_LEAKS)
    sound = net_points("tuned", scale)
    for setting in _PLANTED:
        leaky = f"tuned:{setting}"
        first = timed("leaks", "--strategy", leaky, *size, "--jobs", 2, "--no-save", "--json").json["leaks"][:1]
        Path("mended.toml").write_text(f'base = "{leaky}"\nbids = {json.dumps([leak["line"] for leak in first])}')
        before, after = net_points(leaky, scale), net_points("mended.toml", scale)
        won_back = (after - before) / (sound - before)
        yield Figure(f"Of the cost of {leaky}, the first line wins back", won_back, "", at_least=LEAST_WON_BACK)
    loss = -net_points("ten-rules", scale, "--against", "expert", "--play", "expert")
    yield Figure("ten-rules loses to expert, in 100 hands", 100 * loss, "points", at_most=100 * MAX_LOSS_OF_TEN_RULES)
    loss = -net_points("easy", scale, "--against", "expert", "--play", "sharp")
    yield Figure("easy loses to expert, in 100 hands", 100 * loss, "points", at_most=100 * MAX_LOSS_OF_EASY)


def _decisions(scale: float) -> Iterator[Figure]:
    asked = timed("decisions", "--where", _QUESTION, "--precision", 0.02 / scale**0.5, "--jobs", 2, "--no-save")
    yield Figure("decisions to 0.02 points, with the expert", asked.seconds, "s", at_most=MAX_SECONDS_TO_DECIDE)
    peaks = []
    for rows in (scaled(1_000_000, scale), scaled(4_000_000, scale)):
        saved = timed("decisions", "--strategy", "standard", "--play", "standard", "--hands", rows, "--out", rows)
        peaks.append(max(saved.peak_mb, timed("export", rows, f"{rows}.csv").peak_mb))
    yield Figure("A million decisions, saved and exported", peaks[0], "MB", at_most=MAX_MB)
    yield Figure("  four times as many", peaks[1] / peaks[0], "times", at_most=MAX_GROWTH)


def net_points(strategy: str, scale: float, *options: str) -> float:
    run = timed(
        "run", "--strategy", strategy, *options, "--hands", scaled(2_000_000, scale), "--seed", 9, "--no-save", "--json"
    )
    return run.json["net_points"]["value"]
