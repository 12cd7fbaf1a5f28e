"""Reviewing a game and a season beside release 1.1.0, and the mistakes that the review's shortcuts miss."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

import euchre_sim
from benchmarks.harness import Figure, scaled, timed, timed_python, timed_release

DEALS, SEASON = 12, 200

_WITHOUT_SHORTCUTS = """
import functools, json, sys, euchre_sim, euchre_sim.api.review as review
review.Method = functools.partial(review.Method, few_decisions=10**9)
print(json.dumps(euchre_sim.review(sys.argv[1], jobs=2).to_dict()))
"""


def figures(scale: float) -> Iterator[Figure]:
    deals = scaled(DEALS, scale)
    _export_a_game("experts.egn", deals, strategy="expert", against="expert")
    ours, release = (time("review", "experts.egn", "--jobs", 2, "--json") for time in (timed, timed_release))
    yield Figure(f"A game of {deals} deals, on two cores", ours.seconds, "s")
    yield Figure("  beside 1.1.0", release.seconds / ours.seconds, "times", at_least=2)
    decisions = sum(player["decisions"] for player in ours.json["players"])
    share = 100 * len(_mistakes(ours.json)) / decisions
    yield Figure(f"  called mistakes, of {decisions} decisions by experts", share, "%", at_most=2)

    kept = []
    for play, against in (("beginner", "aggressive"), ("standard", "cautious")):
        _export_a_game(file := f"{play}.egn", deals, strategy="standard", against=against, play=play)
        ours, release = (time("review", file, "--jobs", 2, "--json") for time in (timed, timed_release))
        yield Figure(f"A game with --play {play}, and so more mistakes", ours.seconds, "s")
        yield Figure("  beside 1.1.0", release.seconds / ours.seconds, "times", at_least=2)
        kept += [each in _mistakes(ours.json) for each in _mistakes(timed_python("-c", _WITHOUT_SHORTCUTS, file).json)]
    share = 100 * sum(kept) / len(kept) if kept else 100
    yield Figure(f"Found, of their {len(kept)} mistakes without shortcuts", share, "%", at_least=90)

    euchre_sim.run(games=(games := scaled(SEASON, scale)), out="games")
    Path("season").mkdir()
    for game in range(games):
        euchre_sim.export("games", f"season/{game}.egn", game=game)
    ours, release = (time("review", "season", "--quick") for time in (timed, timed_release))
    yield Figure(f"--quick, a season of {games} games", ours.seconds, "s")
    yield Figure("  beside 1.1.0", release.seconds / ours.seconds, "times", at_least=2)


def _export_a_game(file: str, deals: int, **players: Any) -> None:
    hands = euchre_sim.run(games=100, out=Path(file).stem, **players).scan_hands()
    game = hands.group_by("game").len().filter(pl.col("len") == DEALS).collect()["game"].min()
    euchre_sim.export(Path(file).stem, file, game=str(game), hands=deals)


def _mistakes(review: Any) -> set[tuple[Any, ...]]:
    keys = "deal", "seat", "decision", "round", "trick"
    return {tuple(each[key] for key in keys) for each in review["costliest"] if each["mistake"]}
