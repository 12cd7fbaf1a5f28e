"""Reviewing games of a dozen deals that the expert played against itself."""

from collections.abc import Iterator

import polars as pl

import euchre_sim
from benchmarks.harness import Figure, timed

DEALS = 12
GAMES = 4


def figures(scale: float) -> Iterator[Figure]:
    hands = euchre_sim.run(strategy="expert", against="expert", games=100, out="games").scan_hands()
    games = hands.group_by("game").len().filter(pl.col("len") == DEALS).sort("game").collect()["game"]
    timings = []
    for game in games[: max(round(GAMES * scale), 1)]:
        timed("export", "games", "game.egn", "--game", game)
        timings.append(timed("review", "game.egn", "--jobs", 2, "--json"))
    yield Figure("A full review on two cores, the slowest", max(each.seconds for each in timings), "s", at_most=35)
    yield Figure("--quick", timed("review", "game.egn", "--quick").seconds, "s", at_most=1.5)
    players = [player for each in timings for player in each.json["players"]]
    decisions, mistakes = (sum(player[key] for player in players) for key in ("decisions", "mistakes"))
    yield Figure(f"Called mistakes, of {decisions} decisions", 100 * mistakes / decisions, "%", at_most=2)
