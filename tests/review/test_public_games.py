"""Real games, which are not part of the project."""

import warnings

import pytest

import euchre_sim
from tests.support.recorded import corpus

# The final score, and each faulty deal's number with its fault and player.
GAMES = {
    "full-hands": ([0, 1], []),
    "two-hands": ([10, 9], []),
    "comeback": ([11, 9], []),
    "alternative-lines": ([10, 9], []),
    "loner-lead-annotated": ([8, 10], []),
    "old-version-1": ([10, 3], []),
    "old-version-2": ([8, 10], []),
    "play-after-the-end": ([7, 11], []),
    "reneges": ([2, 5], [(1, "misdeal", 3), (2, "renege", 0)]),
    "unfinished": ([0, 2], [(1, "unfinished", None), (2, "renege", 0)]),
}


@pytest.mark.parametrize("name", GAMES)
def test_scores_and_faults(name):
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        (game,) = euchre_sim.review(corpus() / f"{name}.egn", quick=True).to_dict()["games"]
    faults = [(deal["deal"], fault["kind"], fault["player"]) for deal in game["deals"] for fault in deal["faults"]]
    assert (game["final_score"], faults) == GAMES[name]
    assert ["6-10 after 9" in str(each.message) for each in warned] == [True] * (name == "play-after-the-end")
