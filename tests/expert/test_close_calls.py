from dataclasses import replace

import numpy as np
import pytest

from euchre_sim import Rules
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import decide
from euchre_sim.engine.rng import keys_for
from euchre_sim.players.expert.card_features import LiveRanks, encode
from euchre_sim.players.expert.card_player import CloseCalls, open_rows
from euchre_sim.players.loading import load_strategy

STANDARD = [load_strategy("standard")] * 4
MASTER = load_strategy("master").policies[Decision.PLAY]


@pytest.fixture(scope="module")
def view():
    """Of the second card of the first trick, where there is a choice."""
    table = Bidding.start(deal(keys_for(0, np.arange(3000)), Rules()), Rules(stick_the_dealer=True))
    while table.decision != Decision.PLAY:
        table = table.apply(decide(table, STANDARD))
    view = table.apply(decide(table, STANDARD)).view()
    return view.take(open_rows(view, LiveRanks.of(view)))


@pytest.fixture(scope="module")
def close(view):
    ranks = LiveRanks.of(view)
    encoded = encode(view, ranks)
    return CloseCalls.among(view, encoded, MASTER.values(encoded, ranks), MASTER.frequencies)


def test_the_second_look_changes_some_close_calls_and_no_other_card(view, close):
    changed = np.flatnonzero(MASTER(view) != replace(MASTER, second_network=None)(view))
    assert 0 < len(changed) < len(close.rows) < 0.8 * len(view)
    assert np.isin(changed, close.rows).all()


def test_it_picks_from_a_shortlist_that_has_the_first_looks_card_and_another(close):
    each = np.arange(len(close.rows))
    assert close.shortlist[each, close.best(MASTER.second_network)].all()
    assert close.shortlist[each, close.first_look.argmax(axis=1)].all()
    assert close.shortlist.sum(axis=1).min() == 2
