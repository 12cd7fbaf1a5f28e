"""Remembered outputs are those that the network would give."""

from dataclasses import replace

import numpy as np
import pytest

from euchre_sim import Rules
from euchre_sim.engine.bidding import BID_TURNS, Bidding, turns
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.score import Score
from euchre_sim.players.expert.network import Network
from euchre_sim.players.loading import load_strategy

EXPERT = load_strategy("expert").policies[Decision.BID].policy


def views(rules, scores_seed):
    score = Score(*np.random.default_rng(scores_seed).integers(10, size=(2, 4000), dtype=np.int16))
    opening = Bidding.start(deal(keys_for(0, np.arange(4000)), rules), rules, score)
    return [opening.replace(step=turns(rules).index(turn)).view() for turn in BID_TURNS]


@pytest.mark.parametrize("rules", [Rules(), Rules(benny=True, stick_the_dealer=True)])
def test_a_position_is_valued_as_ever_and_at_another_score_without_the_network(rules, monkeypatch):
    expected = [replace(EXPERT, name=None).valued(view).values for view in views(rules, 1)]
    for view in views(rules, 0):
        EXPERT(view)
    monkeypatch.delattr(Network, "__call__")
    for view, values in zip(views(rules, 1), expected, strict=True):
        assert np.array_equal(EXPERT.valued(view).values, values)
