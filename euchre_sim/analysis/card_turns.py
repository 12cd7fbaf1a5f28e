"""The turns on which one player has a choice of discard or card, found by playing some deals through."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import numpy as np

from euchre_sim.engine.bits import Flags, Rows, without_lowest
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.hand import decide
from euchre_sim.engine.play import Play
from euchre_sim.engine.preparation import Preparation
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import DEALER, everywhere
from euchre_sim.engine.tricks import PLACES
from euchre_sim.formats.conditions import Condition
from euchre_sim.players.facts import SCORE_FACTS, Facts, Moment
from euchre_sim.players.lines.layering import counter_of
from euchre_sim.simulation.contracts import settled
from euchre_sim.simulation.sides import Side

# What a seat knows once trump is named, whatever its cards and however they are played.
_OF_THE_CONTRACT = SCORE_FACTS | {"seat", "dealer", "round", "call", "upcard_rank", "role", "alone", "maker"}


class CardTurn(NamedTuple):
    """The tables at which the player is to choose, on one turn of the hand."""

    rows: Rows  # of the side's deals
    table: Preparation | Play
    facts: Facts


def card_turns(side: Side, moment: Moment, where: Condition | None) -> Iterator[CardTurn]:
    """The player's discards, first leads or plays that fit the condition, and at which several cards are legal."""
    if moment == "discard" and DEALER not in side.seats:
        return
    prepared = settled(side.table.opening, side.table.contracts(side.seating))
    rows = np.flatnonzero(prepared.contract.made & _may_fit(prepared, side, moment, where))
    for table in _turns(prepared.take(rows), side, moment, where) if len(rows) else ():
        if len(kept := np.flatnonzero((without_lowest(table.legal) != 0) & _fits(table, side, where))):
            asked = table.take(kept)
            yield CardTurn(rows[kept], asked, _facts(asked, side))


def _turns(
    table: Preparation | Play, side: Side, moment: Moment, where: Condition | None
) -> Iterator[Preparation | Play]:
    """The tables on each turn of that kind. Play stops after the last one that could fit."""
    if moment == "discard":
        yield table
        return
    while table.decision is not Decision.PLAY:
        table = table.apply(decide(table, side.seating))
    yield table
    if moment == "play":
        on_trick, tricks = where and where.about(["trick"]), np.arange(1, TRICKS)  # the last trick leaves no choice
        last = tricks[on_trick.holds(lambda _: tricks) if on_trick else ...].max(initial=0)
        for _ in range(PLACES * last - 1):
            table = table.apply(decide(table, side.seating))
            yield table


def _may_fit(table: Preparation, side: Side, moment: Moment, where: Condition | None) -> Flags:
    """False where the contract rules the condition out, so that no card need be played there."""
    if moment == "lead":  # unless the dealer leads or a defender may sit out, the leader's facts are known by now
        early, contract = Play.start(table, table.tricks), table.contract
        unsure: Flags = (early.seat == DEALER) | (contract.alone & contract.rules.defend_alone)
        return unsure | _fits(early, side, where)
    facts, known = _facts(table, side), where and where.about(_OF_THE_CONTRACT)
    return reduce(np.logical_or, (replace(facts, seat=everywhere(seat, len(facts))).fit(known) for seat in side.seats))


def _fits(table: Preparation | Play, side: Side, where: Condition | None) -> Flags:
    return np.isin(table.seat, side.seats) & _facts(table, side).fit(where)


def _facts(table: Preparation | Play, side: Side) -> Facts:
    return Facts.at_card(table.view(), counter_of(side.seating[side.seats[0] - 1]))
