"""What a sweep costs beside a plain run, its memory, and what `tune` gains."""

from collections.abc import Iterator

from benchmarks.harness import MAX_GROWTH, MAX_MB, Figure, Timing, scaled, timed

MAX_RUNS_A_SWEEP = 3
LEAST_GAIN_ON_FITZ, LEAST_LEAD_OF_TUNED = 0.03, 0.05

_QUESTIONS = {
    "sweep": ("sweep", "--param", "order", "--values", "11:30"),
    "compare": ("compare", "standard", "fitz", "ohio"),
    "effect": ("effect", "stick-the-dealer"),
}


def _timed(*command: object, hands: int, jobs: int = 1) -> Timing:
    return timed(*command, "--hands", hands, "--jobs", jobs, "--no-save", "--json")


def figures(scale: float) -> Iterator[Figure]:
    hands = scaled(10_000_000, scale)
    print(f"  At {hands:,} hands on one core, and at a tenth of that")
    large = {name: _timed(*command, hands=hands) for name, command in _QUESTIONS.items()}
    cost = large["sweep"].seconds / _timed("run", hands=hands).seconds
    yield Figure("A sweep of 20 thresholds, with its confirmation", cost, "runs", at_most=MAX_RUNS_A_SWEEP)
    for name, command in _QUESTIONS.items():
        growth = large[name].peak_mb / _timed(*command, hands=scaled(hands, 0.1)).peak_mb
        yield Figure(name, large[name].peak_mb, "MB", at_most=MAX_MB)
        yield Figure("  against a tenth of the hands", growth, "times", at_most=MAX_GROWTH)
    tuning = _timed("tune", "--strategy", "fitz", "--against", "fitz", hands=scaled(4_000_000, scale), jobs=2)
    yield Figure("tune fitz against fitz, on two cores", tuning.seconds, "s")
    yield Figure("  memory", tuning.peak_mb, "MB", at_most=MAX_MB)
    yield _per_hundred("  gain on fresh deals", tuning.json["gain"]["value"], LEAST_GAIN_ON_FITZ)
    duel = _timed("run", "--strategy", "tuned", "--against", "fitz", "--seed", 1, hands=hands, jobs=2)
    yield _per_hundred("tuned against fitz", duel.json["net_points"]["value"], LEAST_LEAD_OF_TUNED)


def _per_hundred(name: str, points_a_hand: float, least: float) -> Figure:
    return Figure(f"{name}, in 100 hands", 100 * points_a_hand, "points", at_least=100 * least)
