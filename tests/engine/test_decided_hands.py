"""Costly card players are spared the hands whose outcome no card can change."""

import numpy as np
import pytest

from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.cards import CARD_BITS, ranked
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import decide, play_out
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import HOUSE_RULES, Rules
from euchre_sim.engine.tricks import sure_tricks
from euchre_sim.players.expert.card_player import CardPlayer
from euchre_sim.players.loading import load_strategy

BOTH_RULES = pytest.mark.parametrize(
    "rules", [Rules(), Rules(**dict.fromkeys(HOUSE_RULES, True))], ids=["plain", "all rules"]
)


def with_hearts_as_trump(names):
    return ranked(np.array([sum(CARD_BITS[name] for name in names.split())], np.uint32), np.array([3], np.uint8))


@pytest.mark.parametrize(
    ("side", "opponents", "sure"),
    [
        (("JH JD AS", ""), ("AH KH", "QH"), 2),
        (("JH AS", "JD AC"), ("AH", ""), 1),  # both bowers may fall on one trick
        (("9H", "JD KH QH"), ("JH", "TH"), 2),
        (("AH KH", ""), ("JH", "JD"), 0),
        (("AS AC AD", ""), ("9S", "9C"), 0),
        (("JH", ""), ("BB", ""), 0),
    ],
)
def test_each_higher_trump_of_the_opponents_takes_away_one_sure_trick(side, opponents, sure):
    assert sure_tricks(*(tuple(map(with_hearts_as_trump, hands)) for hands in (side, opponents))) == [sure]


@BOTH_RULES
def test_a_decided_hand_ends_alike_however_it_is_played(rules):
    seating, tries, shares = [load_strategy("aggressive:play=random")] * 4, 12, []
    table = Bidding.start(deal(keys_for(0, np.arange(1500)), rules), rules)
    while not (isinstance(table, Play) and table.finished):
        if isinstance(table, Play) and table.tricks.place == 0:
            decided = np.flatnonzero(table.is_decided() & table.contract.made)
            copies = table.take(np.repeat(decided, tries))
            dice = copies.deal.replace(rng_seed=np.arange(len(copies.deal), dtype=np.uint32))
            outcomes = play_out(copies.replace(deal=dice), seating).outcome.reshape(-1, tries)
            assert (outcomes == outcomes[:, :1]).all()
            shares.append(len(decided) / len(table.deal))
        table = table.apply(decide(table, seating))
    assert 0 < shares[0] < shares[2] < shares[4]


@BOTH_RULES
def test_sparing_a_network_changes_no_outcome_and_asks_it_less(monkeypatch, rules):
    asked, answer = [], CardPlayer.__call__
    monkeypatch.setattr(CardPlayer, "__call__", lambda player, view: asked.append(len(view)) or answer(player, view))
    seating = [load_strategy(name) for name in ("master", "standard", "expert", "master")]
    table = Bidding.start(deal(keys_for(0, np.arange(1500)), rules), rules)
    whole, in_full = play_out(table, seating), sum(asked)
    assert np.array_equal(play_out(table, seating, for_outcome=True).outcome, whole.outcome)
    assert sum(asked) - in_full < 0.9 * in_full
