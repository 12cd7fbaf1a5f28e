"""Finding team a's decisions that fit a condition, and how the hand ends after each choice."""

import functools
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from euchre_sim.analysis.card_turns import CardTurn, card_turns
from euchre_sim.engine.bits import Bits, Flags, Rows, bit_at, nth_lowest
from euchre_sim.engine.cards import Suits, printed
from euchre_sim.engine.choices import PASS
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.hand import decide
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import DEALER
from euchre_sim.engine.tricks import PLACES
from euchre_sim.engine.views import BidView, own_cards
from euchre_sim.formats.conditions import Condition
from euchre_sim.players.card_kinds import CARD_KINDS, DISCARD_KINDS, LEAD_KINDS
from euchre_sim.players.facts import Facts, Moment
from euchre_sim.players.lines.layering import counter_of
from euchre_sim.simulation.contracts import Contracts, contracts_of, reaches
from euchre_sim.simulation.match import Match
from euchre_sim.simulation.rollouts import roll_out
from euchre_sim.simulation.sides import Side, sides
from euchre_sim.stats.sums import Arrays

CHOICES: Mapping[Moment, tuple[str, ...]] = {
    "bid": ("pass", "call", "alone"),
    "lead": tuple(LEAD_KINDS),
    "discard": tuple(DISCARD_KINDS),
    "play": tuple(CARD_KINDS),
}


class Turns(NamedTuple):
    """Some decisions on one turn of the hand, with one suit as trump. No choice is tried until `try_choices`.

    That gives arrays with the decisions along their last axis. `endings` and `chosen` have a row for each
    of `CHOICES`, which is unplayed and false where it is not open. The other arrays are for the data set.
    """

    side: Side
    deals: Rows
    facts: Facts
    try_choices: Callable[[], Arrays]


@dataclass(frozen=True)
class DecisionQuery:
    """Which of team a's decisions are asked about."""

    match: Match
    moment: Moment
    where: Condition | None
    score: tuple[int, int] | None = None  # team a's points, then b's

    def turns(self, deals: Rows) -> Iterator[Turns]:
        """The fitting decisions that those deals really come to."""
        for side in sides(self.match, deals, self.score):
            if self.moment == "bid":
                yield from self._bids(side)
            else:
                for turn in card_turns(side, self.moment, self.where):
                    yield Turns(
                        side,
                        side.numbers[turn.rows],
                        turn.facts,
                        functools.partial(_try_cards, side, turn, self.moment),
                    )

    def _bids(self, side: Side) -> Iterator[Turns]:
        """Only deals with a fitting hand are bid."""
        fitting = [(turn, *found) for turn in side.turns for found in self._fitting(side.table.at(turn).view())]
        wanted = np.flatnonzero(np.logical_or.reduce([fits for *_, fits in fitting]))
        if not len(wanted):
            return
        contracts = np.zeros(len(side.numbers), np.uint8)
        contracts[wanted] = side.table.contracts(side.seating, rows=wanted)
        for turn, view, suit, fits in fitting:
            if len(rows := np.flatnonzero(fits & reaches(contracts, turn))):
                facts = Facts.at_bid(view.take(rows), suit[rows], counter_of(self.match.a))
                bids = np.array([np.full(len(rows), PASS), bit_at(facts.trump), bit_at(facts.trump + 4)])
                tried = side, turn, rows, bids & view.legal[rows], contracts[rows]
                yield Turns(side, side.numbers[rows], facts, functools.partial(_try_bids, *tried))

    def _fitting(self, view: BidView) -> Iterator[tuple[BidView, Suits, Flags]]:
        """For each suit on offer, the tables where the hand fits with that suit as trump."""
        counter, probe = counter_of(self.match.a), view.take(np.zeros(1, np.intp))
        if self.where and self.where.holds(Facts.at_bid(probe, probe.suit, counter).value) is np.False_:
            return  # the seat or the round rules it out at every table
        for suit in view.suits_on_offer():
            yield view, suit, Facts.at_bid(view, suit, counter).fit(self.where) & (view.legal != 0)


def _try_bids(side: Side, turn: int, rows: Rows, bids: Bits, reached: Contracts) -> Arrays:
    """`reached` are the contracts that the strategies make by themselves."""
    endings = side.table.try_bids(side.seating, turn, rows, bids, reached)
    chosen = (bids != 0) & np.where(bids == PASS, reaches(reached, turn + 1), contracts_of(bids, turn) == reached)
    return {"endings": endings, "chosen": chosen, "cards": side.table.at(turn).view().hand[rows]}


def _try_cards(side: Side, turn: CardTurn, moment: Moment) -> Arrays:
    """Beyond the first lead, every legal card is tried too, whether or not it is of any kind."""
    table, trump, view = turn.table, turn.facts.trump, turn.table.view()
    kinds, chosen = np.array([CARD_KINDS[kind].card(view) for kind in CHOICES[moment]]), decide(table, side.seating)
    legal = np.array(
        [nth_lowest(table.legal, skipped) for skipped in np.arange(HAND_SIZE + 1, dtype=np.uint8)[:, None]]
    )
    endings = roll_out(table, kinds if moment == "lead" else np.vstack([kinds, legal]), side.seating).endings
    tried = {"endings": endings[: len(kinds)], "chosen": kinds == chosen}
    if moment == "lead":
        return tried | {"cards": printed(view.hand, trump)}
    ranked = {"legal": legal, "card_chosen": chosen, "held": view.hand}
    nets = {"legal_nets": side.net_points[endings[len(kinds) :]]}
    return {**tried, **nets, **_position(turn), **{name: printed(cards, trump) for name, cards in ranked.items()}}


def _position(turn: CardTurn) -> Arrays:
    """What the player knows beside the facts, in printed cards, as `hand` would be told it."""
    table, contract = turn.table, turn.table.contract
    played = np.zeros((TRICKS * PLACES, len(turn.rows)), np.uint32)
    for number, card in enumerate(table.tricks.cards):
        played[number] = printed(card, contract.trump)
    return {
        "cards": np.choose(table.seat - 1, table.deal.hands),
        "discard": printed(own_cards(table.discard, DEALER, table.seat), contract.trump),
        "played": played,
        "farmer": contract.farmer,
        "gave": own_cards(table.farmer_gave, contract.farmer, table.seat),
        "took": own_cards(table.deal.kitty, contract.farmer, table.seat),
        "lone_defender": contract.lone_defender,
    }
