"""Exported games add up hand by hand."""

import itertools
from collections import defaultdict

import pytest

from euchre_sim import InputError, Rules
from euchre_sim.engine.rules import HOUSE_RULES
from tests.support import oracle
from tests.support.exported import exported_hands

GAMES = 31


@pytest.mark.parametrize("against", ["standard", "random"])
@pytest.mark.parametrize(
    ("rules", "start"),
    [
        (Rules(), (0, 0)),
        (Rules(), (8, 9)),
        (Rules(game_to=5, first_dealer="low-cut"), (0, 0)),
        (Rules(game_to=15, **dict.fromkeys(HOUSE_RULES, True)), (3, 0)),
        (Rules(hands_per_game=8, loner_euchred_points=4), (0, 0)),
    ],
)
def test_games_add_up_and_end_on_time(rules, start, against):
    games = defaultdict(list)
    for row in exported_hands("standard", against, games=GAMES, rules=rules, score=start):
        games[row["game"]].append(row)
    assert sorted(games) == list(range(GAMES))
    for hands in games.values():
        assert [row["hand"] for row in hands] == list(range(len(hands)))
        assert all(one["dealer_team"] != other["dealer_team"] for one, other in itertools.pairwise(hands))
        score = start
        for row in hands:
            oracle.check_hand(row, rules)
            assert (row["score_a"], row["score_b"]) == score
            score = (score[0] + row["points_a"], score[1] + row["points_b"])
            over = row["hand"] + 1 == rules.hands_per_game if rules.hands_per_game else max(score) >= rules.game_to
            assert over == (row is hands[-1])
    assert {hands[0]["dealer_team"] for hands in games.values()} == {"a", "b"}


def test_a_game_that_cannot_end_is_refused(monkeypatch):
    monkeypatch.setattr("euchre_sim.simulation.runner.MAX_THROW_INS_IN_A_ROW", 20)
    with pytest.raises(InputError, match="cannot end"):
        exported_hands("never", "never", games=2)
