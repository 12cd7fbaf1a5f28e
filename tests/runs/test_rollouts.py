"""Trying several choices at each table."""

import numpy as np

from euchre_sim import Rules
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import nth_lowest
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import decide, play_out
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import keys_for
from euchre_sim.players.loading import load_strategy
from euchre_sim.simulation.endings import UNPLAYED, endings_of
from euchre_sim.simulation.rollouts import roll_out


def test_at_every_turn_each_choice_ends_as_it_does_alone_and_repeats_are_played_once():
    rules, seating = Rules(defend_alone=True, go_under=True), [load_strategy("aggressive", "standard")] * 4
    table = Bidding.start(deal(keys_for(0, np.arange(40), "deals"), rules), rules)
    while not (isinstance(table, Play) and table.finished):
        choices = np.array([nth_lowest(table.legal, np.uint8([skipped])) for skipped in (2, 1, 0, 0)])
        rollouts = roll_out(table, choices, seating)
        assert len(rollouts.play.deal) == np.count_nonzero(choices[:3])
        for choice, endings in zip(choices, rollouts.endings, strict=True):
            alone = endings_of(play_out(table.apply(np.where(choice, choice, decide(table, seating))), seating))
            assert np.array_equal(endings, np.where(choice, alone, UNPLAYED))
        table = table.apply(decide(table, seating))
