"""Hands a second of `standard` against itself, beside OpenSpiel's random play in C++."""

from collections.abc import Iterator

from benchmarks.harness import Figure, scaled, timed, timed_python
from euchre_sim.engine.rules import HOUSE_RULES

ALL_HOUSE_RULES = [f"--{rule.replace('_', '-')}" for rule in HOUSE_RULES]

# Only the loop is timed, which spares OpenSpiel the start-up that our own figures include.
OPENSPIEL = """
import sys, time, pyspiel
game = pyspiel.load_game("euchre")
bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(4)]
hands, started = int(sys.argv[1]), time.perf_counter()
for seed in range(hands):
    pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
print(hands / (time.perf_counter() - started))
"""


def hands_a_second(*options: object) -> float:
    timing = timed("run", "--json", *options)
    return float(timing.json["hands"]) / timing.seconds


def figures(scale: float) -> Iterator[Figure]:
    hands, one_core = ("--hands", scaled(20_000_000, scale)), ("--jobs", 1, "--no-save")
    openspiel = max(float(timed_python("-c", OPENSPIEL, scaled(100_000, scale)).stdout) for _ in range(3))
    yield Figure("OpenSpiel, random bots, best of three", openspiel, "hands/s")

    plain = hands_a_second(*hands, *one_core)
    yield Figure("One job, not saved", plain, "hands/s")
    yield Figure("  against OpenSpiel", plain / openspiel, "times", at_least=15)

    saving = hands_a_second(*hands, "--jobs", 2, "--out", "saved")
    yield Figure("Two jobs, saved", saving, "hands/s")
    yield Figure("  against OpenSpiel", saving / openspiel, "times", at_least=18)

    cases = {
        "Games to 10": ("--games", scaled(1_000_000, scale)),
        "All house rules": ("--hands", scaled(10_000_000, scale), *ALL_HOUSE_RULES),
    }
    for name, options in cases.items():
        speed = hands_a_second(*options, *one_core)
        yield Figure(f"{name}, one job, not saved", speed, "hands/s")
        yield Figure("  against plain hands", speed / plain, "times", at_least=0.5)

    yield Figure("--help, best of five", min(timed("--help").seconds for _ in range(5)), "s", at_most=0.25)
