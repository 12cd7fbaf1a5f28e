import itertools
import shlex
from collections import Counter

import numpy as np
import pytest

from euchre_sim.analysis.advice import clues
from euchre_sim.analysis.advice.clues import Sampler
from euchre_sim.analysis.advice.layouts import LayoutDealer, ListDealer, Pile, PileDealer
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.advice.typed_position import TypedPosition, hand_command
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import nth_lowest
from euchre_sim.engine.cards import CARD_BITS, NINES, TENS, printed
from euchre_sim.engine.choices import PASS, Decision
from euchre_sim.engine.dealing import Deal, deal
from euchre_sim.engine.games import Standing
from euchre_sim.engine.hand import decide
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import HOUSE_RULES, Rules
from euchre_sim.players.loading import load_strategy
from euchre_sim.simulation.hand import Hand

STANDARD = [load_strategy("standard")] * 4
EVERY_RULE = Rules(**dict.fromkeys(HOUSE_RULES, True))


def test_piles_are_dealt_in_every_way_that_fits_equally_often():
    cards, piles = [1, 2, 4, 8, 16, 32], [Pile(2, 0b001111), Pile(0), Pile(1, 0b110001), Pile(3)]
    ways = {
        (a + b, 0, c, 63 - a - b - c)
        for a, b, c in itertools.permutations(cards, 3)
        if not (a + b) & ~piles[0].allowed and c & piles[2].allowed
    }
    dealer = PileDealer(63, piles)
    seen = Counter(zip(*(pile.tolist() for pile in dealer.deal(keys_for(0, np.arange(60_000)))), strict=True))
    assert dealer.ways == len(ways)
    assert set(seen) == ways
    assert list(seen.values()) == pytest.approx([60_000 / len(ways)] * len(ways), rel=0.07)


def sampled(position, seating, count):
    sampler = Sampler(position, seating, seed=0)
    return sampler.take(count, until=5), sampler.assumptions


def shuffled(position, count):
    """Plain shuffles around the asker's cards. A farmer gets five of the nines and tens."""
    rng = np.random.default_rng(0)
    pack = [bit for name, bit in CARD_BITS.items() if name != "BB" or position.rules.benny]
    unseen = np.array([card for card in pack if not card & (position.cards | position.upcard)], np.uint32)
    order = rng.random((count, len(unseen)))
    seats = sorted({1, 2, 3, 4} - {position.seat}, key=lambda seat: seat != position.farmer)
    if position.farmer and not position.rules.go_under:
        lows = np.argsort(rng.random(order.shape) + (unseen & (NINES | TENS) == 0), axis=1)[:, :5]
        np.put_along_axis(order, lows, -1, axis=1)
    cards = unseen[np.argsort(order, axis=1)].T
    hands = {seat: cards[5 * index : 5 * index + 5].sum(axis=0, dtype=np.uint32) for index, seat in enumerate(seats)}
    hands[position.seat], upcard = (np.full(count, bits, np.uint32) for bits in (position.cards, position.upcard))
    rng_seed = rng.integers(1 << 32, size=count, dtype=np.uint32)
    return Deal(
        tuple(hands[seat] for seat in (1, 2, 3, 4)), upcard, cards[15:18].sum(axis=0, dtype=np.uint32), rng_seed
    )


def really_reached(position, seating, count):
    """The slow way: play ordinary deals, and keep those that go as the position went."""
    table, rng = Bidding.start(shuffled(position, count), position.rules), np.random.default_rng(1)
    for action in position.actions:
        if action.step in position.forgotten:  # any card of the hand, if it is legal and of the suit remembered
            hand = table.view().hand
            choice = nth_lowest(hand, rng.integers(np.bitwise_count(hand).clip(1)).astype(np.uint8))
            fits = printed(choice & table.legal, table.contract.trump) & position.forgotten[action.step] != 0
        elif action.decision is Decision.PLAY or action.seat == position.seat:
            choice = np.full(len(table.deal), action.choice, np.uint32)
            fits = table.legal & choice == choice
        else:
            choice = decide(table, seating)
            fits = np.ones(len(choice), bool) if action.decision is Decision.DISCARD else choice & ~PASS != 0
            if action.choice is not None and action.decision is not Decision.DISCARD:
                fits = choice & ~PASS == action.choice & ~int(PASS)
        table = table.apply(choice).take(np.flatnonzero(fits & (table.seat == action.seat)))
    return table.take(np.flatnonzero(table.seat == position.seat))


def whereabouts(table):
    """How often each seat now holds each card."""
    return np.array([[(hand >> bit & 1).mean() for bit in range(32)] for hand in table.hands])


@pytest.mark.parametrize(
    ("typed", "rules", "strategy"),
    [
        (TypedPosition("AS KS QD 9H TC", "KH", 3, round=2), Rules(), "standard"),
        (TypedPosition("AS KS QD 9H TC", "KH", 1, bids="p p p H"), Rules(benny=True), "standard"),
        (TypedPosition("AS KS QD 9H TC", "KH", 1, bids="p p p H"), Rules(), "random:play=random"),
        (TypedPosition("AS KS QD 9H 9C", "TH", 2, bids="p p p H", played="AC 9C TC TH AH QH"), Rules(), "standard"),
        (TypedPosition("AS KS QD 9H 9C", "TH", 2, bids="p p p H", played="AD QD 9D TD QS"), Rules(), "standard"),
        (TypedPosition("AS KS QD JH AC", "KH", 3, farmer=1), Rules(farmers_hand=True), "standard"),
        (
            TypedPosition("AS KS QD JH AC", "KH", 2, farmer=4, bids="p H", played="QS"),
            Rules(farmers_hand=True),
            "standard",
        ),
        (TypedPosition("AS KS QD JH AC", "KH", 3), Rules(go_under=True), "standard"),
        (TypedPosition("AS KS QD JH 9C", "KH", 1, farmer=4, bids="p p p H"), Rules(go_under=True), "standard"),
        (TypedPosition("AS KS QD JH AC", "KH", 1, farmer=3), Rules(go_under=True), "random"),
        (TypedPosition("AS KS QD 9H 9C", "TH", 2, bids="p p p H", played="? 9C ?C ? ?H"), Rules(), "standard"),
    ],
    ids=[
        *("passes", "discard", "chance", "void dealer", "dealer follows", "farmer", "farmer deals"),
        *("nobody goes under", "the dealer goes under", "going under by chance", "forgotten cards"),
    ],
)
def test_cards_lie_as_in_ordinary_deals_that_went_the_same_way(typed, rules, strategy):
    assert_as_in_ordinary_deals(typed, rules, strategy)


@pytest.mark.parametrize(
    ("typed", "rules", "strategy"),
    [
        (TypedPosition("AS KS QD 9H TC", "KH", 4, round=2), Rules(), "standard"),
        (TypedPosition("AS KS QD 9H TC", "KH", 4, round=2), Rules(benny=True, go_under=True), "standard"),
        (TypedPosition("AS KS QD 9H TC", "KH", 3), Rules(), "random"),
        (TypedPosition("AS KS QD 9H TC", "KH", 1, bids="p p p H"), Rules(benny=True), "standard"),
        (TypedPosition("AS KS QD 9H 9C", "TH", 2, bids="p p p H", played="AC 9C TC TH AH QH"), Rules(), "standard"),
        (TypedPosition("AS KS QD 9H 9C", "TH", 2, bids="p p p H", played="AD QD 9D TD QS"), Rules(), "standard"),
        (TypedPosition("AS KS QD 9H 9C", "TH", 3, bids="p p p p D", played="AC 9D"), Rules(), "standard"),
    ],
    ids=["passes", "house rules", "chance", "discard", "void dealer", "dealer follows", "void"],
)
def test_cards_lie_so_too_when_the_hands_come_from_lists(monkeypatch, typed, rules, strategy):
    batches, deal_from_lists = [], ListDealer.deal
    monkeypatch.setattr(ListDealer, "deal", lambda *given: batches.append(deal_from_lists(*given)) or batches[-1])
    for name, value in {"_WORTH_LISTING": 0, "_RARE": 0, "_LEAST_GAIN": 0}.items():
        monkeypatch.setattr(clues, name, value)
    assert_as_in_ordinary_deals(typed, rules, strategy)
    assert (sum(map(len, batches[1:])) > 3000) == (strategy != "random")  # the first is a trial; chance has no list


def test_the_rare_deals_that_reach_a_masters_last_bid_are_found_in_few_tries():
    position = TypedPosition("JS AS 9S KD TC", "KH", 4, round=2).read(Rules())
    sampler = Sampler(position, [load_strategy("master")] * 4, seed=0)
    by_plain_deals = sampler.seconds_a_find
    assert len(sampler.take(1000, until=1)) == 1000
    assert sampler.seconds_a_find < by_plain_deals / 4


@pytest.mark.parametrize("played", ["AC 9C TC TH AH QH", "AD QD 9D TD QS"])
def test_lists_read_the_cards_played_as_plain_deals_do(monkeypatch, played):
    position = TypedPosition("AS KS QD 9H 9C", "TH", 2, bids="p p p H", played=played).read(Rules())
    monkeypatch.setattr(clues, "_PILOT_LAYOUTS", 10_000)  # so that plain deals meet the likeliest layout
    found = []
    for worth_listing in (np.inf, 0):
        monkeypatch.setattr(clues, "_WORTH_LISTING", worth_listing)
        monkeypatch.setattr(clues, "_RARE", 0)
        monkeypatch.setattr(clues, "_LEAST_GAIN", 0)
        sampler = Sampler(position, STANDARD, seed=0, doubt=0.3)
        sampler.take(len(sampler._stock))
        found.append(whereabouts(sampler.take(4000).replayed(position, position.steps)))
        assert bool(sampler._cards) == bool(worth_listing)
    both = np.mean(found, axis=0)
    assert (abs(found[0] - found[1]) <= 4.2 * np.sqrt(both * (1 - both) / 2000)).all()


def test_lists_that_find_fewer_layouts_than_plain_deals_are_not_used(monkeypatch):
    monkeypatch.setattr(clues, "_WORTH_LISTING", 0)
    monkeypatch.setattr(clues, "_RARE", 0)
    sampler = Sampler(TypedPosition("AS KS QD 9H TC", "KH", 2).read(Rules()), STANDARD, seed=0)
    by_plain_deals = sampler.seconds_a_find
    sampler.take(5000)
    assert sampler.seconds_a_find == pytest.approx(by_plain_deals, rel=0.1)


def assert_as_in_ordinary_deals(typed, rules, strategy):
    position, seating = typed.read(rules), [load_strategy(strategy)] * 4
    real = really_reached(position, seating, 600_000 if typed.played and not typed.farmer else 60_000)
    layouts, assumptions = sampled(position, seating, 4000)
    assert not assumptions
    assert min(len(real.deal), len(layouts)) > 300
    expected, found = whereabouts(real), whereabouts(layouts.replayed(position, position.steps))
    both = (expected + found) / 2
    noise = np.sqrt(both * (1 - both) * (1 / len(real.deal) + 1 / len(layouts)))
    assert (abs(found - expected) <= 4.2 * noise).all()


def test_three_passes_put_the_right_bower_in_the_kitty_if_the_others_always_order_with_it():
    def bid(view):
        return "H" if "JH" in view.hand and "H" in view.legal else "pass"

    position = TypedPosition("AS KS QD 9H TC", "KH", 4).read(Rules())
    layouts, assumptions = sampled(position, [load_strategy(bid)] * 4, 500)
    assert len(layouts) == 500
    assert (layouts.deal.kitty & CARD_BITS["JH"]).all()
    assert not assumptions


@pytest.fixture(scope="module")
def odd_deals():
    """Deals with a farmer, with Benny turned up, with no farmer, and with both."""
    deals = deal(keys_for(0, np.arange(40_000)), EVERY_RULE)
    farmers = np.logical_or.reduce([hand & ~(NINES | TENS) == 0 for hand in deals.hands])
    benny = deals.upcard == CARD_BITS["BB"]
    return [deals.take(np.flatnonzero(kind)) for kind in (farmers, benny, ~farmers, farmers & benny)]


def questions(odd_deals, number):
    """Every question of one hand under every rule."""
    deals, seating = odd_deals[number % 4], [load_strategy("standard" if number % 3 else "random:play=random")] * 4
    score = Standing(3, 8).as_score(dealing=True)
    hand = Hand.start(deals.take(np.array([number // 4 % len(deals)])), EVERY_RULE, score)
    while not hand.finished:
        yield hand
        hand = hand.after(hand.choice_of(seating))


@pytest.mark.parametrize("number", range(12))
def test_every_layout_of_a_real_position_replays_legally_and_looks_the_same_to_the_asker(odd_deals, number):
    for hand in questions(odd_deals, number):
        position = Position.of(hand)
        assert position.choices == hand.legal
        layouts = LayoutDealer(position).deal(keys_for(1, np.arange(400)))
        cards = [*layouts.deal.hands, layouts.deal.upcard, layouts.deal.kitty]
        assert (np.bitwise_count(np.bitwise_or.reduce(cards)) == 24).all()
        replay = layouts.replayed(position, 0)
        for action in position.actions:
            choice = layouts.choice(position, action.step, replay)
            assert ((replay.legal | PASS * (action.decision is Decision.SWAP)) & choice == choice).all()
            replay = replay.apply(choice)
        assert (replay.seat == hand.seat).all()
        assert (replay.view().hand == hand.table.view().hand).all()


@pytest.mark.parametrize("number", range(12))
def test_the_command_of_a_real_position_asks_about_that_position(odd_deals, number):
    for hand in questions(odd_deals, number):
        position = Position.of(hand)
        cards, *options = " ".join(shlex.split(hand_command(position))[2:]).split(" --")
        typed = {name.replace("-", "_"): value for name, _, value in (each.partition(" ") for each in options)}
        rules = Rules(**{name: typed.pop(name) == "" for name in HOUSE_RULES})
        standing = Standing(*map(int, typed.pop("score").split("-")))
        again = TypedPosition(cards, **typed).read(rules, standing)
        assert (again.actions, again.cards, again.took) == (position.actions, position.cards, position.took)
        assert (again.rules, again.standing, again.choices) == (EVERY_RULE, position.standing, position.choices)
