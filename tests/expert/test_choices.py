import functools

import numpy as np
import pytest

import euchre_sim
from euchre_sim import Rules
from euchre_sim.engine.cards import printed, rank_of
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import play_hands
from euchre_sim.engine.rng import keys_for
from euchre_sim.players.loading import load_strategy
from tests.support.positions import choice_of, table_with

RULES = Rules()
DEALS = deal(keys_for(0, np.arange(1500)), RULES)


@pytest.fixture(params=["expert", "master"])
def name(request):
    return request.param


def played(name, deals):
    return play_hands(deals, [load_strategy(name)] * 4, RULES)


@functools.cache
def as_dealt(name):
    return played(name, DEALS)


def moved(cards, order):
    return np.ascontiguousarray(cards.view(np.uint8).reshape(-1, 4)[:, order]).view(np.uint32).ravel()


def with_suits_in_order(deals, order):
    hands = tuple(moved(hand, order) for hand in deals.hands)
    return deals.replace(hands=hands, upcard=moved(deals.upcard, order), kitty=moved(deals.kitty, order))


@pytest.mark.parametrize("order", [[2, 3, 0, 1], [1, 2, 3, 0], [2, 1, 0, 3]])
def test_renaming_the_suits_renames_its_bids_and_its_first_lead(name, order):
    """Only a seat that cannot tell two suits apart may choose the other."""
    first, renamed = as_dealt(name), played(name, with_suits_in_order(DEALS, order))
    assert np.array_equal(first.contract.maker, renamed.contract.maker)
    assert np.array_equal(first.contract.alone, renamed.contract.alone)
    leads = [printed(play.tricks.cards[0], play.contract.trump) for play in (first, renamed)]
    same_trump = np.take(order, renamed.contract.trump) == first.contract.trump
    assert same_trump.mean() > 0.99
    assert np.array_equal(rank_of(leads[0])[same_trump], rank_of(leads[1])[same_trump])
    assert np.mean(moved(leads[0], order) == leads[1]) > 0.95


def test_a_hand_is_played_the_same_in_any_batch(name):
    rows = np.array([1499, 5, 1234])
    assert np.array_equal(played(name, DEALS.take(rows)).tricks.cards, as_dealt(name).take(rows).tricks.cards)


@pytest.mark.parametrize(("rival", "margin"), [("expert:play=standard", 0.04), ("fitz:play=expert", 0.04)])
def test_each_half_of_the_expert_is_strong(rival, margin):
    assert euchre_sim.run("expert", rival, hands=40_000, jobs=1, no_save=True).net_points.low > margin


def test_it_goes_alone_only_while_that_can_pay(name):
    hand = {1: "JH JD AH KH AS"}
    assert choice_of(name, table_with(hand, "9H", score=(0, 7))) == "H alone"
    assert choice_of(name, table_with(hand, "9H", score=(0, 8))) == "H"
    assert choice_of(f"{name}:score=false", table_with(hand, "9H", score=(0, 8))) == "H alone"


def test_it_donates_to_a_jack_at_9_to_6_and_not_at_0_to_0(name):
    hand = {1: "9S TS 9C TC QD"}
    assert choice_of(name, table_with(hand, "JH", score=(6, 9))) == "H"
    assert choice_of(name, table_with(hand, "JH", score=(0, 0))) == "pass"


@pytest.mark.parametrize("game", [{"game_to": 5}, {"hands_per_game": 4}])
def test_the_score_helps_it_win_other_games_too(game):
    result = euchre_sim.run(
        "expert:play=standard", "expert:score=false,play=standard", games=20_000, jobs=1, no_save=True, **game
    )
    assert result.games["win_rate"].low > 0.5
