"""Real games, which are not part of the project."""

import warnings

import pytest

import euchre_sim
from euchre_sim.formats.recorded.files import read_games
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


FORMS = {
    "paper.txt": [[4, 8]],
    "short-calls.egn": [[11, 9]],
    "match.emn": [[11, 9], [10, 9]],
    "packed-deals.egn": [[11, 9]],
    "first-lead.egn": [[0, 4]],
    "go-under.egn": [[0, 1]],
    "go-under-unrecorded.egn": [[2, 0]],
    "suits-only.egn": [[2, 0]],
}


def case(name):
    if not (path := corpus().parent / "cases" / name).exists():
        pytest.skip("there is no folder of cases beside the public games")
    return path


@pytest.mark.parametrize("name", FORMS)
def test_the_same_games_in_other_forms(name):
    assert [list(game.final_score) for game in euchre_sim.review(case(name), quick=True).games] == FORMS[name]


@pytest.mark.parametrize(
    "name", ["comeback", "comeback.expanded", "full-hands", "loner-lead-annotated", "alternative-lines"]
)
def test_what_the_formats_own_converter_wrote_is_the_game_that_it_was_given(name):
    assert read_games(case(f"{name}.egnb")) == read_games(corpus() / f"{name.partition('.')[0]}.egn")
