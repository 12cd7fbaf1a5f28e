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
from euchre_sim.players.card_kinds import CARD_KINDS
from euchre_sim.players.counting import UNIT
from euchre_sim.players.facts import CARD_FACTS, FACTS, HAND_FACTS, Facts
from euchre_sim.players.loading import load_strategy
from euchre_sim.players.user_code.plain_view import plain_views
from tests.support import plain_facts

COUNTER = load_strategy("standard").point_count
TABLES = {"plain": Rules(), "house rules": Rules(benny=True, go_under=True, loner_lead=True, defend_alone=True)}


def views(table_name, strategy, decisions=(Decision.BID,), size=50):
    """Each turn of those kinds. With house rules it is in a game."""
    rules, points = TABLES[table_name], np.random.default_rng(0).integers(10, size=(2, size), dtype=np.int16)
    table = Bidding.start(deal(keys_for(1, np.arange(size)), rules), rules, Score(*points) if rules.benny else None)
    seating = [load_strategy(strategy)] * 4
    while not (isinstance(table, Play) and table.finished):
        if table.decision in decisions:
            yield table.view().take(np.flatnonzero(table.legal))
        table = table.apply(decide(table, seating))


def shown(facts, row, names):
    return {name: FACTS[name].shown(facts[name][row]) for name in names}


@pytest.mark.parametrize("table", TABLES)
def test_the_facts_of_a_bid(table):
    calls = set()
    for view in views(table, "never"):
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
    assert HAND_FACTS.keys() - expected.keys() == {"count", "role", "alone", "maker"}


@pytest.mark.parametrize("table", TABLES)
def test_the_facts_and_the_card_of_each_kind_at_every_discard_and_card(table):
    values, named = {name: set() for name in CARD_FACTS}, set()
    for view in views(table, "random:play=random", (Decision.DISCARD, Decision.PLAY), 110):
        facts, cards = Facts.of(view, COUNTER), {name: kind.card(view) for name, kind in CARD_KINDS.items()}
        for row, (plain, _) in enumerate(plain_views(view)):
            expected = plain_facts.in_play(plain)
            assert shown(facts, row, expected) == expected
            for name, seen in values.items():
                seen.add(expected[name])
            for kind in CARD_KINDS:
                card = card_names(int(cards[kind][row]), SUITS.index(plain.trump))
                assert card in ([[each] for each in plain_facts.cards_of_kind(kind, plain)] or [[]]), kind
                named.update([kind] * len(card))
    assert FACTS.keys() - expected.keys() == {"count"}
    assert all(len(seen) > 1 for seen in values.values())
    assert named == CARD_KINDS.keys()


def test_the_count_stays_that_of_the_hand_before_the_play():
    discard, *cards = views("plain", "aggressive", (Decision.DISCARD, Decision.PLAY))
    counts = {}
    for view in (*cards, discard):
        seats = zip(view.rng_seed.tolist(), view.seat.tolist(), strict=True)
        for seat, count in zip(seats, Facts.of(view, COUNTER)["count"], strict=True):
            assert counts.setdefault(seat, count) == count
    assert len(set(counts.values())) > 20


@pytest.mark.parametrize("name", ["standard:min_trumps=0", "tuned:min_trumps=0", "fitz:min_trumps=0"])
def test_the_count_is_the_one_that_the_strategy_bids_on(name):
    counter = load_strategy(name).point_count
    choosy = load_strategy(name.replace("=0", "=3")).point_count
    for view in views("plain", "never"):
        counts = [Facts.at_bid(view, suit, choosy)["count"] for suit in view.suits_on_offer()]
        assert np.array_equal(np.max(counts, axis=0), counter.appraise(view).count / UNIT)
