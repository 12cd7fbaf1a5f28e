from dataclasses import replace

import numpy as np
import pytest

import euchre_sim
from euchre_sim import Rules
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import play_hands, seated
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.score import Score
from euchre_sim.engine.scoring import Outcome
from euchre_sim.players.expert import house
from euchre_sim.players.loading import load_strategy

MASTER, STANDARD = load_strategy("master"), load_strategy("standard")


def net_points(strategy, against, hands, **rules):
    return euchre_sim.run(strategy, against, hands=hands, jobs=1, no_save=True, **rules).net_points


def test_its_card_play_beats_the_experts():
    assert net_points("standard:play=master", "standard:play=expert", 40_000).low > 0.005


def test_it_bids_better_than_the_expert_late_in_a_game():
    games = euchre_sim.run("master", "expert", play="sharp", games=60_000, score="6-6", jobs=1, no_save=True).games
    assert games.win_rate.low > 0.5


@pytest.mark.parametrize(
    ("rule", "decision", "rival"),
    [("go_under", Decision.SWAP, "standard"), ("defend_alone", Decision.DEFEND_ALONE, "standard:defend_alone=never")],
)
def test_it_gains_by_a_house_rules_decision(rule, decision, rival):
    learned = replace(STANDARD.bidder, definition={"name": "learned"})
    learned = replace(learned, policies={**learned.policies, decision: MASTER.policies[decision]})
    assert net_points(replace(STANDARD, bidder=learned), rival, 400_000, **{rule: True}).low > 0


def test_every_house_rules_decision_is_its_own():
    assert {type(MASTER.policies[decision]) for decision in house.DECISIONS} == {house.House}


def test_makers_who_need_a_march_play_for_it_unless_they_ignore_the_score():
    deals = deal(keys_for(0, np.arange(12_000)), Rules())
    last_hand_two_behind = Score(np.zeros(len(deals), np.int16), np.full(len(deals), 2, np.int16), hands_left=1)

    def outcomes(name, score):
        dealers = replace(load_strategy("tuned"), player=load_strategy(name).player)
        play = play_hands(deals, seated(dealers, load_strategy("never")), Rules(), score)
        return np.bincount(play.outcome[~play.contract.alone], minlength=len(Outcome))

    for_points, to_the_score = outcomes("master", None), outcomes("master", last_hand_two_behind)
    assert to_the_score[Outcome.MARCH] > for_points[Outcome.MARCH]
    assert to_the_score[Outcome.EUCHRED] > for_points[Outcome.EUCHRED]
    assert np.array_equal(outcomes("master:score=false", last_hand_two_behind), for_points)


def test_it_is_the_default_for_advice():
    teams = euchre_sim.hand("JH AH 9H AS TC", "KH", 1, hands=2).to_dict()["teams"]
    assert {name for team in teams.values() for name in (team["strategy"], team["play"])} == {"master"}
