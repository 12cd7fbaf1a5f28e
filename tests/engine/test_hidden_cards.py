"""Shuffling the cards that a seat cannot see changes neither its view nor its choice."""

import dataclasses
import functools
import itertools

import numpy as np
import pytest

from euchre_sim import Rules
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import bit_at
from euchre_sim.engine.cards import ranked
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import decide, seated
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import HOUSE_RULES
from euchre_sim.engine.score import Score
from euchre_sim.engine.seats import left_of
from euchre_sim.players import catalogue
from euchre_sim.players.loading import load_strategy

STRATEGIES = [
    f"{bidder}:play={player}" for bidder, player in zip(catalogue.BIDDERS, itertools.cycle(catalogue.PLAYERS))
]
TABLES = {"plain": Rules(), "all rules": Rules(**dict.fromkeys(HOUSE_RULES, True))}
ROWS = 300


def shuffled(piles, movable, rng):
    """The movable cards, dealt again among the same places."""
    bits = bit_at(np.arange(32))[:, None]
    owner = sum((number + 1) * (pile & movable & bits != 0) for number, pile in enumerate(piles))
    in_order = np.argsort(owner == 0, axis=0, kind="stable")
    at_random = np.argsort((owner == 0) + rng.random(owner.shape), axis=0)
    new_owner = np.zeros_like(owner)
    np.put_along_axis(new_owner, at_random, np.take_along_axis(owner, in_order, axis=0), axis=0)
    moved = [np.bitwise_or.reduce(bits * (new_owner == number + 1)) for number in range(len(piles))]
    return [(pile & ~movable) | cards for pile, cards in zip(piles, moved, strict=True)]


def only(cards, flags):
    return cards * flags.astype(np.uint32)


def with_hidden_cards_shuffled(table, rng):
    """Everything that the seat in turn cannot see, in the deal as dealt and in the hands as they are now."""
    seat, dealt = table.seat, table.deal
    own = sum(only(hand, seat == number + 1) for number, hand in enumerate(dealt.hands))
    blind = table.decision is Decision.NAME_TRUMP
    farmer = table.farmer if isinstance(table, Bidding) else table.contract.farmer
    known = only(own | dealt.kitty, farmer == seat) | (own * (not blind))
    *hands, kitty = shuffled([*dealt.hands, dealt.kitty], ~known, rng)
    table = table.replace(deal=dealt.replace(hands=tuple(hands), kitty=kitty))
    if isinstance(table, Bidding):
        *hands, gave, _ = shuffled([*table.hands, table.farmer_gave, only(dealt.kitty, farmer == 0)], ~known, rng)
        return table.replace(hands=tuple(hands), farmer_gave=gave)
    view, trump = table.view(), table.contract.trump
    buried = ranked(only(dealt.kitty, farmer == 0), trump)
    *hands, discard, _ = shuffled([*table.hands, table.discard, buried], ~(view.hand | view.discard), rng)
    gave, _ = shuffled([table.farmer_gave, dealt.kitty], ~known, rng)
    table = table.replace(discard=discard, farmer_gave=gave)
    if not isinstance(table, Play):
        return table.replace(hands=tuple(hands))
    put_down = [table._put_down_by(left_of(table.tricks.leaders[-1], place)) for place in range(4)]
    played = [cards & table.tricks.played for cards in table.ever_held]
    ever_held = tuple(map(np.bitwise_or.reduce, zip(hands, put_down, played, strict=True)))
    return table.replace(ever_held=ever_held, unburied=~np.bitwise_or.reduce(put_down))


def arrays_in(value):
    if isinstance(value, np.ndarray):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from arrays_in(item)
    elif dataclasses.is_dataclass(value):
        yield from arrays_in(tuple(getattr(value, field.name) for field in dataclasses.fields(value)))


@functools.cache
def opening(rules, in_game):
    """Deals with a farmer or Benny on top come first."""
    dealt = deal(keys_for(5, np.arange(20_000)), rules)
    start = Bidding.start(dealt, TABLES["all rules"])
    farmers = np.flatnonzero(sum(start.replace(step=step).legal for step in range(4)))
    rows = np.concatenate([farmers, np.flatnonzero(start.benny_turned)[:50], np.arange(ROWS)])[:ROWS]
    points = np.random.default_rng(0).integers(5, 10, (2, ROWS)).astype(np.int16)
    return Bidding.start(dealt.take(rows), rules, Score(*points) if in_game else None)


def questions(seating, rules, in_game):
    """Each turn of a batch of hands, with the choices made."""
    table = opening(rules, in_game)
    while not (isinstance(table, Play) and table.finished):
        choice = decide(table, seating)
        yield table, choice
        table = table.apply(choice)


@pytest.mark.parametrize("table_name", TABLES)
@pytest.mark.parametrize("name", STRATEGIES)
def test_choices_do_not_depend_on_hidden_cards(name, table_name):
    rng = np.random.default_rng(1)
    # The random team makes sure that there are loners to defend against and cards to play, whoever is tested.
    for seating in (seated(load_strategy(name), load_strategy("random")), [load_strategy(name)] * 4):
        for table, choice in questions(seating, TABLES[table_name], in_game=table_name == "all rules"):
            assert np.array_equal(decide(with_hidden_cards_shuffled(table, rng), seating), choice)


def test_every_card_player_is_among_those_tested():
    assert {name.split("=")[1] for name in STRATEGIES} == set(catalogue.PLAYERS)


def test_a_view_holds_nothing_that_moves_with_hidden_cards():
    rng, asked = np.random.default_rng(2), set()
    for table, _ in questions([load_strategy("random:play=random")] * 4, TABLES["all rules"], in_game=True):
        rows = np.flatnonzero(table.legal)
        other = with_hidden_cards_shuffled(table, rng)
        assert np.mean(sum(a != b for a, b in zip(table.deal.hands, other.deal.hands, strict=True)) > 0) > 0.9
        for one, two in zip(arrays_in(table.view().take(rows)), arrays_in(other.view().take(rows)), strict=True):
            assert np.array_equal(one, two)
        asked |= {table.decision} if len(rows) else set()
    assert asked == set(Decision)


def test_the_shuffle_moves_the_cards_still_held():
    tables = [table for table, _ in questions([load_strategy("standard")] * 4, Rules(), in_game=False)]
    at_first_lead = next(table for table in tables if isinstance(table, Play))
    other = with_hidden_cards_shuffled(at_first_lead, np.random.default_rng(3))
    assert np.array_equal(other.hands[0], at_first_lead.hands[0])
    assert np.mean(other.hands[1] != at_first_lead.hands[1]) > 0.8
