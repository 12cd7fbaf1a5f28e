"""Deals are fair and repeatable, and rare things come as often as they should."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

from euchre_sim import Rules
from euchre_sim.engine import games
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.cards import CARD_BITS
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.rng import keys_for
from tests.support.exported import exported_hands
from tests.support.oracle import DECK

SIGMAS = 5  # thousands of counts are checked, and a fair one strays this far once in 1.7 million
DEALT = ["seat1", "seat2", "seat3", "seat4", "upcard", "kitty"]


def assert_as_often_as(counts, trials, chance):
    chance = np.asarray(chance, float)
    assert np.all(np.abs(counts - trials * chance) <= SIGMAS * np.sqrt(trials * chance * (1 - chance)))


def holdings(pile, cards):
    return np.array([pile & CARD_BITS[card] != 0 for card in cards], np.float32)


@pytest.mark.parametrize("benny", [False, True])
def test_every_pair_of_cards_is_uniform_within_and_between_piles(benny):
    trials, cards = 200_000, DECK + ["BB"] * benny
    dealt = deal(keys_for(0, np.arange(trials)), Rules(benny=benny))
    piles = [holdings(pile, cards) for pile in (*dealt.hands, dealt.upcard, dealt.kitty)]
    sizes, same_card = (5, 5, 5, 5, 1, 3), np.eye(len(cards))
    assert all(np.all(pile.sum(axis=0) == size) for pile, size in zip(piles, sizes, strict=True))
    for one, other in itertools.combinations_with_replacement(range(len(piles)), 2):
        pair = sizes[one] * (sizes[other] - (one == other)) / math.perm(len(cards), 2)
        single = sizes[one] / len(cards) * (one == other)
        assert_as_often_as(piles[one] @ piles[other].T, trials, pair * (1 - same_card) + single * same_card)


@pytest.mark.parametrize(("seed", "offset"), [(0, 1), (0, 1 << 32), (1, 0)])
def test_neighbouring_deals_and_seeds_are_unrelated(seed, offset):
    numbers = np.arange(100_000)
    one, other = deal(keys_for(0, numbers), Rules()), deal(keys_for(seed, numbers + offset), Rules())
    assert_as_often_as(holdings(one.hands[0], DECK) @ holdings(other.hands[0], DECK).T, len(numbers), (5 / 24) ** 2)


def test_the_strategies_dice_say_nothing_of_the_cards():
    dealt = deal(keys_for(0, np.arange(100_000)), Rules())
    rng_seed = np.array([dealt.rng_seed >> bit & 1 for bit in range(32)], np.float32)
    assert_as_often_as(rng_seed @ holdings(dealt.hands[0], DECK).T, len(dealt), 5 / 48)


def test_a_deal_depends_on_the_seed_and_its_number_alone():
    def by_number(strategy, against, **options):
        rows = exported_hands(strategy, against, **options)
        return {(row["deal"], *(row[column] for column in DEALT)) for row in rows}

    long_run = by_number("standard", "standard", hands=300)
    assert len(long_run) == 300
    assert by_number("random", "fitz", hands=201, stick_the_dealer=True) == {row for row in long_run if row[0] <= 100}
    assert by_number("never", "never", hands=1) == {row for row in long_run if row[0] == 0}
    assert not by_number("standard", "standard", hands=300, seed=1) & long_run


@pytest.mark.parametrize(("benny", "one_in"), [(False, 759), (True, Fraction(math.comb(25, 5), math.comb(8, 5)))])
def test_farmers_hands_come_at_their_exact_frequency(benny, one_in):
    rules, trials = Rules(farmers_hand=True, benny=benny), 1_000_000
    table = Bidding.start(deal(keys_for(0, np.arange(trials)), rules), rules)
    offered = np.array([np.count_nonzero(table.replace(step=step).legal) for step in range(4)])
    assert_as_often_as(offered, trials, 1 / one_in)
    assert_as_often_as(offered.sum(), trials, 4 / one_in)


def test_the_first_black_jack_favours_whoever_is_dealt_to_first():
    keys = keys_for(0, np.arange(200_000))
    dealers = games.first_dealer(keys, Rules())
    in_order_dealt_to = (dealers - games.first_dealt_to(keys)) % 4
    assert_as_often_as(np.bincount(in_order_dealt_to), len(keys), np.array([78, 72, 66, 60]) / 276)
    assert_as_often_as(np.bincount(dealers), len(keys), 1 / 4)


def test_the_lowest_cut_deals_with_aces_high_and_ties_cut_again():
    keys = keys_for(0, np.arange(40_000))
    assert_as_often_as(np.bincount(games.first_dealer(keys, Rules(first_dealer="low-cut"))), len(keys), 1 / 4)
    winners, cuts = games.low_cut(keys[:500])
    ranks = {CARD_BITS[card]: "9TJQKA".index(card[0]) for card in DECK}
    assert len(cuts) > 2
    for game, winner in enumerate(winners):
        cutting = [0, 1, 2, 3]
        for cut in itertools.takewhile(lambda cut, game=game: cut[:, game].any(), cuts):
            assert len(cutting) > 1
            assert np.flatnonzero(cut[:, game]).tolist() == cutting
            drawn = {player: ranks[int(cut[player, game])] for player in cutting}
            cutting = [player for player in cutting if drawn[player] == min(drawn.values())]
        assert cutting == [winner]
