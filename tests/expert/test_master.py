from dataclasses import replace

import numpy as np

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
    assert net_points("standard:play=master", "standard:play=expert", 60_000).low > 0


def test_the_score_helps_it_win():
    games = euchre_sim.run(
        "master", "master:score=false", play="sharp", games=20_000, score="6-6", no_save=True, jobs=1
    )
    assert games.games.win_rate.low > 0.5


def learning(decision):
    """`standard`, but for that decision."""
    policies = {**STANDARD.bidder.policies, decision: MASTER.policies[decision]}
    return replace(STANDARD, bidder=replace(STANDARD.bidder, definition={"name": "learned"}, policies=policies))


def test_it_goes_under_better_than_a_point_count():
    assert net_points(learning(Decision.SWAP), STANDARD, 200_000, go_under=True).low > 0


def test_it_defends_alone_against_some_loners():
    team = learning(Decision.DEFEND_ALONE)
    rates = euchre_sim.run(team, team, hands=50_000, defend_alone=True, jobs=1, no_save=True).rates
    assert 0 < rates.lone_defender.value < rates.alone.value / 3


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
