"""Facts on the packed cards, against a plain version."""

import numpy as np
import pytest

from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.cards import SUITS, card_names
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import decide
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score
from euchre_sim.players.counting import UNIT
from euchre_sim.players.facts import FACTS, Facts
from euchre_sim.players.lines.leading import LEAD_CARDS
from euchre_sim.players.lines.text import LEADS
from euchre_sim.players.loading import load_strategy
from euchre_sim.players.user_code.plain_view import plain_views
from tests.support import oracle, plain_facts

COUNTER = load_strategy("standard").point_count
TABLES = {"plain": Rules(), "in a game, with house rules": Rules(benny=True, go_under=True, loner_lead=True)}


def views(table_name, strategy, size=120):
    """Each turn of bidding, and then the first lead."""
    rules, points = TABLES[table_name], np.random.default_rng(0).integers(10, size=(2, size), dtype=np.int16)
    table = Bidding.start(deal(keys_for(1, np.arange(size)), rules), rules, Score(*points) if rules.benny else None)
    while not (isinstance(table, Play) and table.tricks.cards):
        if table.decision in (Decision.BID, Decision.PLAY):
            yield table.view().take(np.flatnonzero(table.legal))
        table = table.apply(decide(table, [load_strategy(strategy)] * 4))


def shown(facts, row, names):
    return {name: FACTS[name].shown(facts[name][row]) for name in names}


@pytest.mark.parametrize("table", TABLES)
def test_the_facts_of_a_bid(table):
    calls = set()
    for view in list(views(table, "never"))[:-1]:
        for suit in view.suits_on_offer():
            facts = Facts.at_bid(view, suit, COUNTER)
            for row, (plain, _) in enumerate(plain_views(view)):
                trump, held = SUITS[suit[row]], plain.hand
                if (plain.round, plain.seat) == (1, 4):
                    held = card_names(int(facts.held[row]), int(suit[row]))
                    assert len({*plain.hand, plain.upcard} - {*held}) == 1
                expected = plain_facts.facts(
                    plain.hand, held, trump, plain.upcard, plain.seat, plain.round, plain.score
                )
                assert shown(facts, row, expected) == expected
                calls.add(expected["call"])
    assert calls == {"order", "next", "crossing"}
    assert FACTS.keys() - expected.keys() == {"count", "role", "alone", "maker"}


@pytest.mark.parametrize("table", TABLES)
def test_the_facts_of_the_first_lead_and_the_card_of_each_kind(table):
    *_, view = views(table, "random:play=random", 600)
    facts, seats = Facts.at_lead(view, COUNTER), set()
    cards = {kind: LEAD_CARDS[kind](view.hand) for kind in LEADS}
    for row, (plain, _) in enumerate(plain_views(view)):
        dealt = {*plain.hand, plain.discard} - {plain.upcard} if plain.discard else plain.hand
        expected = plain_facts.facts(dealt, plain.hand, plain.trump, plain.upcard, plain.seat, plain.round, plain.score)
        expected |= plain_facts.after_bidding(plain.seat, plain.maker, plain.alone)
        assert shown(facts, row, expected) == expected
        seats.add(plain.seat)
        for kind in LEADS:
            led = card_names(int(cards[kind][row]), SUITS.index(plain.trump))
            assert led in ([[card] for card in plain_facts.lead(kind, plain.hand, plain.trump)] or [[]])
    assert seats == (set(oracle.SEATS) if TABLES[table].loner_lead else {1, 2})


@pytest.mark.parametrize("name", ["standard:min_trumps=0", "tuned:min_trumps=0", "fitz:min_trumps=0"])
def test_the_count_is_the_one_that_the_strategy_bids_on(name):
    counter = load_strategy(name).point_count
    choosy = load_strategy(name.replace("=0", "=3")).point_count
    for view in list(views("plain", "never"))[:-1]:
        counts = [Facts.at_bid(view, suit, choosy)["count"] for suit in view.suits_on_offer()]
        assert np.array_equal(np.max(counts, axis=0), counter.appraise(view).count / UNIT)
