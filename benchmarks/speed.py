"""Hands a second, beside OpenSpiel's random play in C++."""

import shutil
from collections.abc import Iterator
from statistics import median

from benchmarks.harness import ROUNDS, Figure, scaled, timed, timed_python
from euchre_sim.engine.rules import HOUSE_RULES

ALL_HOUSE_RULES = [f"--{rule.replace('_', '-')}" for rule in HOUSE_RULES]
_HEADLINE_CASES = 4  # the first ones, whose targets are close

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


def _beside_openspiel(options: tuple[object, ...], scale: float) -> tuple[float, float]:
    """Our hands a second, and the mean of OpenSpiel's just before and just after."""

    def openspiel() -> float:
        return float(timed_python("-c", OPENSPIEL, scaled(60_000, scale)).stdout)

    before, ours, after = openspiel(), hands_a_second(*options), openspiel()
    shutil.rmtree("saved", ignore_errors=True)
    return ours, (before + after) / 2


def figures(scale: float) -> Iterator[Figure]:
    hands, games = ("--hands", scaled(40_000_000, scale)), ("--games", scaled(3_650_000, scale))
    one_job = ("--jobs", 1, "--no-save")
    expert = ("--strategy", "expert", "--against", "tuned", *one_job)
    cases = {
        "standard against itself, one job, not saved": ((*hands, *one_job), 50),
        "standard against itself, two jobs, saved": ((*hands, "--jobs", 2, "--out", "saved"), 58),
        "Games to 10, one job, not saved": ((*games, *one_job), 38),
        "With --play sharp, one job, not saved": ((*hands, "--play", "sharp", *one_job), 33),
        "expert against tuned in games, with --play standard": ((*expert, "--play", "standard", *games), 6),
        "fitz against standard, one job, not saved": (("--strategy", "fitz", *hands, *one_job), 42),
        "All house rules, one job, not saved": ((*hands, *ALL_HOUSE_RULES, *one_job), 14),
        "expert against tuned, with --play standard": ((*expert, "--play", "standard", *hands), 32),
        "expert against tuned, with --play expert": (
            (*expert, "--play", "expert", "--hands", scaled(10**6, scale)),
            0.63,
        ),
    }
    for number, (name, (options, target)) in enumerate(cases.items()):
        rounds = [_beside_openspiel(options, scale) for _ in range(ROUNDS if number < _HEADLINE_CASES else 1)]
        ratios = sorted(speed / peer for speed, peer in rounds)
        speeds, peers = zip(*rounds, strict=True)
        yield Figure(name, median(speeds), "hands/s")
        label = f"  against OpenSpiel's {median(peers):,.0f} ({ratios[0]:.3g} to {ratios[-1]:.3g})"
        yield Figure(label, median(ratios), "times", at_least=target)
    short = ("run", "--hands", 10_000, "--no-save")
    yield Figure("A run of 10,000 hands, best of five", min(timed(*short).seconds for _ in range(5)), "s")
    yield Figure("--help, best of five", min(timed("--help").seconds for _ in range(5)), "s", at_most=0.35)
