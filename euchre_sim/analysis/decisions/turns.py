"""Team a's bids, or first leads, that fit a condition, and how the hand ends after each choice."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import Bits, Flags, Rows, bit_at
from euchre_sim.engine.cards import Cards, printed
from euchre_sim.engine.choices import PASS
from euchre_sim.engine.hand import HandState, decide
from euchre_sim.engine.play import Play
from euchre_sim.engine.seats import DEALER
from euchre_sim.engine.views import BidView
from euchre_sim.formats.conditions import Condition
from euchre_sim.players.facts import Facts, Moment
from euchre_sim.players.lines.layering import counter_of
from euchre_sim.players.lines.leading import LEAD_CARDS
from euchre_sim.simulation.contracts import CALLS, THROWN_IN, Contracts, contracts_of, settled
from euchre_sim.simulation.endings import UNPLAYED, Endings
from euchre_sim.simulation.match import Match
from euchre_sim.simulation.rollouts import roll_out
from euchre_sim.simulation.sides import Side, sides

CHOICES = {"bid": ("pass", "call", "alone"), "lead": tuple(LEAD_CARDS)}


class Tried(NamedTuple):
    """A row for each choice, and a column for each decision."""

    endings: Endings  # unplayed where the choice is not open
    chosen: Flags


class Turns(NamedTuple):
    """Decisions at one turn, about one suit. No card is played until they are tried."""

    side: Side
    rows: Rows
    facts: Facts
    cards: Cards  # printed
    tried: Callable[[], Tried]

    @property
    def deals(self) -> Rows:
        return self.side.numbers[self.rows]


@dataclass(frozen=True)
class Question:
    match: Match
    moment: Moment
    where: Condition | None

    def turns(self, numbers: Rows) -> Iterator[Turns]:
        """Only those that the deals really come to."""
        for side in sides(self.match, numbers):
            found = self._bids(side) if self.moment == "bid" else self._leads(side)
            yield from (turns for turns in found if len(turns.rows))

    def _bids(self, side: Side) -> Iterator[Turns]:
        fitting = [(turn, *found) for turn in side.turns for found in self._fitting(side.table.at(turn).view())]
        wanted = np.flatnonzero(np.logical_or.reduce([fits for *_, fits in fitting]))
        if not len(wanted):
            return
        contracts = np.zeros(len(side.numbers), np.uint8)
        contracts[wanted] = side.table.bidding(side.seating, rows=wanted)
        for turn, view, suit, fits in fitting:
            rows = np.flatnonzero(fits & (contracts >= turn * CALLS))
            view, facts = view.take(rows), Facts.at_bid(view.take(rows), suit[rows], counter_of(self.match.a))
            bids = np.array([np.full(len(rows), PASS), bit_at(facts.trump), bit_at(facts.trump + 4)]) & view.legal
            yield Turns(
                side, rows, facts, view.hand, functools.partial(_try_bids, side, turn, rows, bids, contracts[rows])
            )

    def _fitting(self, view: BidView) -> Iterator[tuple[BidView, NDArray[Any], Flags]]:
        counter, probe = counter_of(self.match.a), view.take(np.zeros(1, np.intp))
        if self.where and self.where.holds(Facts.at_bid(probe, probe.suit, counter).value) is np.False_:
            return  # the seat or the round rules it out at every table
        for suit in view.suits_on_offer():
            yield view, suit, Facts.at_bid(view, suit, counter).fit(self.where) & (view.legal != 0)

    def _leads(self, side: Side) -> Iterator[Turns]:
        bid = settled(side.table.opening, side.table.bidding(side.seating))
        # Unless the dealer leads or a defender may sit out, the leader's facts are known before the discard.
        early, contract = Play.start(bid, bid.tricks), bid.contract
        unsure = (early.seat == DEALER) | (contract.alone & contract.rules.defend_alone)
        rows = np.flatnonzero(contract.made & (unsure | self._is_wanted(early, side)))
        table: HandState = bid.take(rows)
        while not isinstance(table, Play):
            table = table.apply(decide(table, side.seating))
        kept = np.flatnonzero(self._is_wanted(table, side))
        play = table.take(kept)
        facts = Facts.at_lead(play.view(), counter_of(self.match.a))
        yield Turns(
            side, rows[kept], facts, printed(facts.held, facts.trump), functools.partial(_try_leads, side, play)
        )

    def _is_wanted(self, play: Play, side: Side) -> Flags:
        return np.isin(play.seat, side.seats) & Facts.at_lead(play.view(), counter_of(self.match.a)).fit(self.where)


def _try_bids(side: Side, turn: int, rows: Rows, bids: Bits, contracts: Contracts) -> Tried:
    """`contracts` are those that the strategies reach by themselves."""
    table, called = side.table, np.flatnonzero(contracts // CALLS == turn)
    after_a_pass = contracts.copy()
    after_a_pass[called] = table.bidding(side.seating, turn + 1, rows[called]) if len(called) else THROWN_IN
    made = np.array([np.minimum(contracts_of(each, turn), after_a_pass) for each in bids])
    endings, is_open = np.full(bids.shape, UNPLAYED, np.uint16), bids != 0
    endings[is_open] = table.endings(np.array([table.cells(each, rows) for each in made])[is_open])[0]
    return Tried(endings, is_open & (made == contracts))


def _try_leads(side: Side, play: Play) -> Tried:
    cards = np.array([card_of(play.legal) for card_of in LEAD_CARDS.values()])
    return Tried(roll_out(play, cards, side.seating).endings, cards == decide(play, side.seating))
