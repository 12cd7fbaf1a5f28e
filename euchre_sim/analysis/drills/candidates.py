"""Candidates for a drill: decisions at a club table on which the built-in rule players disagree."""

import functools
import itertools
import random
from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Flags
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import HandState, Seating, decide
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import SEATS
from euchre_sim.engine.views import BidView
from euchre_sim.formats.conditions import Condition
from euchre_sim.players.catalogue import standard_count
from euchre_sim.players.facts import FACTS, Facts, condition_at
from euchre_sim.players.loading import load_strategy
from euchre_sim.simulation.hand import Hand
from euchre_sim.storage.drill_history import DrillKind

_DEALS_AT_ONCE, _MOST_BARREN_DEALS = 2048, 200_000
# Bidders and card players. The first plays the hand up to the question.
_PANEL = (("standard", "standard"), ("tuned", "sharp"), ("trump-count", "beginner"), ("aggressive", "beginner"))
_LIKENESS = {"bid": ("seat", "round"), "discard": ("role",), "lead": ("role", "alone"), "play": ("role", "place")}


class Topic(NamedTuple):
    """A kind of decision, and the conditions that it must fit."""

    kind: DrillKind
    conditions: tuple[Condition, ...] = ()

    def fits(self, table: HandState) -> Flags:
        """At which tables the decision in turn is such a one. In round 2, any suit on offer may fit."""
        view, fits = table.view(), np.zeros(len(table.deal), np.bool_)
        if kind_of(table) == self.kind:
            for suit in view.suits_on_offer() if isinstance(view, BidView) else [None]:
                facts = Facts.of(view, standard_count(), suit)
                fits |= np.logical_and.reduce([facts.fit(each) for each in self.conditions])
        return fits

    def like(self, hand: Hand) -> Self:
        """The topic narrowed to decisions like this one: the same seat and round, or the same role and place."""
        facts = Facts.of(hand.table.view(), standard_count())
        same = " and ".join(f"{name} = {FACTS[name].shown(facts[name][0])}" for name in _LIKENESS[self.kind])
        return self._replace(conditions=(*self.conditions, condition_at(self.kind, same)))


def kind_of(table: HandState) -> DrillKind | None:
    if isinstance(table, Play):
        return "play" if table.tricks.cards else "lead"
    return "bid" if table.decision is Decision.BID else "discard" if table.decision is Decision.DISCARD else None


def candidates(topic: Topic, rules: Rules, dice: random.Random) -> Iterator[tuple[Hand, set[str]]]:
    """Hands at a disputed decision, each with the panel's choices. They end when too many deals in a row have none."""
    seed, panel, barren = dice.getrandbits(64), _panel(), 0
    for first in itertools.count(0, _DEALS_AT_ONCE):
        deals = deal(keys_for(seed, np.arange(first, first + _DEALS_AT_ONCE), "drills"), rules)
        found = list(_disputes(topic, Bidding.start(deals, rules)))
        if (barren := 0 if found else barren + _DEALS_AT_ONCE) > _MOST_BARREN_DEALS:
            return
        for row, step in dict(dice.sample(found, len(found))).items():  # at most one of each deal
            hand = Hand.start(deals.take(np.array([row])), rules)
            while len(hand.steps) < step:
                hand = hand.after(hand.choice_of(panel[0]))
            yield hand, {hand.choice_of(seating) for seating in panel}


def _disputes(topic: Topic, table: HandState) -> Iterator[tuple[int, int]]:
    """The row and the engine's step of each decision that fits the topic and divides the panel."""
    club, *others = _panel()
    for step in itertools.count():
        if isinstance(table, Play) and (table.last_trick or (table.tricks.cards and topic.kind != "play")):
            return
        usual = decide(table, club)
        if (fits := topic.fits(table)).any():
            disputed = np.any([decide(table, seating) != usual for seating in others], axis=0)
            yield from ((row, step) for row in np.flatnonzero(fits & disputed).tolist())
        table = table.apply(usual)


@functools.cache
def _panel() -> list[Seating]:
    return [[load_strategy(bidder, player)] * len(SEATS) for bidder, player in _PANEL]
