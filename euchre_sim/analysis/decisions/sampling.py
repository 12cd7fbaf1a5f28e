"""Sampling decisions: deals are dealt and searched until enough of them come to a decision that fits.

Decisions are numbered, so that they can be worked out in blocks, saved and resumed like the hands of a run. Each
*chunk* of consecutive numbers is drawn from its own range of deals, and so does not depend on those before it.
"""

import functools
import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import Bits, Flags, Rows, bit_at, nth_lowest, without_lowest
from euchre_sim.engine.cards import Suits, printed
from euchre_sim.engine.choices import PASS, Decision
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.hand import BATCH_ROWS, decide
from euchre_sim.engine.play import Play
from euchre_sim.engine.preparation import Preparation
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import DEALER, everywhere
from euchre_sim.engine.tricks import PLACES
from euchre_sim.engine.views import BidView, own_cards
from euchre_sim.errors import InputError
from euchre_sim.formats.conditions import Condition
from euchre_sim.players.card_kinds import CARD_KINDS, DISCARD_KINDS, LEAD_KINDS
from euchre_sim.players.facts import SCORE_FACTS, Facts, Moment, kinds_at
from euchre_sim.players.lines.layering import counter_of
from euchre_sim.simulation.blocks import Pace
from euchre_sim.simulation.contracts import Contracts, contracts_of, reaches, settled
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.rollouts import roll_out
from euchre_sim.simulation.sides import Side, sides
from euchre_sim.stats.sums import Arrays, concatenated
from euchre_sim.storage.checkpoints import PART

CHOICES: Mapping[Moment, tuple[str, ...]] = {
    "bid": ("pass", "call", "alone"),
    "lead": tuple(LEAD_KINDS),
    "discard": tuple(DISCARD_KINDS),
    "play": tuple(CARD_KINDS),
}
_DEALS_A_CHUNK = 10**10  # more than any chunk can need
_SMALLEST_CHUNK, _LARGEST_CHUNK = 16, 2048
_SECONDS_A_DEAL = 0.1e-6  # nominal, to deal it and test the condition
_PILOT_SECONDS = 3  # nominal
_PILOT_DECISIONS = 20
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
        early, contract = Play.start(table, table.hands, table.tricks), table.contract
        unsure: Flags = (early.seat == DEALER) | (contract.alone & contract.rules.defend_alone)
        return unsure | _fits(early, side, where)
    facts, known = _facts(table, side), where and where.about(_OF_THE_CONTRACT)
    return reduce(np.logical_or, (replace(facts, seat=everywhere(seat, len(facts))).fit(known) for seat in side.seats))


def _fits(table: Preparation | Play, side: Side, where: Condition | None) -> Flags:
    return np.isin(table.seat, side.seats) & _facts(table, side).fit(where)


def _facts(table: Preparation | Play, side: Side) -> Facts:
    return Facts.at_card(table.view(), counter_of(side.seating[side.seats[0] - 1]))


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
                    try_cards = functools.partial(_try_cards, side, turn, self.moment)
                    yield Turns(side, side.numbers[turn.rows], turn.facts, try_cards)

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
    legal = np.array([nth_lowest(table.legal, np.array([skipped], np.uint8)) for skipped in range(HAND_SIZE + 1)])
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


@dataclass(frozen=True)
class DecisionSampler:
    """Draws the decisions of a query, and tries every choice at them."""

    query: DecisionQuery
    decisions_a_deal: float  # roughly
    saving: bool  # whether a block comes with its part of the data set

    @classmethod
    def from_pilot(cls, query: DecisionQuery, *, saving: bool) -> Self:
        """Sized by a pilot sample, which also refuses a condition that the play all but never comes to."""
        dealt, seen, size = 0, 0, _LARGEST_CHUNK
        while seen < _PILOT_DECISIONS and dealt * _seconds_to_search(query) < _PILOT_SECONDS:
            seen += sum(len(turns.deals) for turns in query.turns(np.arange(dealt, dealt + size)))
            dealt, size = dealt + size, min(2 * size, BATCH_ROWS)
        if not seen:
            turn = "choice of card" if query.moment == "play" else query.moment
            fault = f"In {dealt:,} deals, these strategies never came to a {turn} of team a's"
            if query.where:
                fault += f" that fits {query.where.text!r}. Widen the condition, or ask `hand` about exact cards"
            raise InputError(f"{fault}.")
        return cls(query, seen / dealt, saving)

    @property
    def chunk_size(self) -> int:
        """A power of two that a few batches of deals will fill."""
        in_a_few_batches = 8 * BATCH_ROWS * self.decisions_a_deal
        return int(np.clip(2 ** np.floor(np.log2(in_a_few_batches)), _SMALLEST_CHUNK, _LARGEST_CHUNK))

    @property
    def pace(self) -> Pace:
        """Blocks grow to about a second's work. Those of cards stay small, as each pair of kinds has its own sums."""
        seating, chunk = self.query.match.seating(True), self.chunk_size
        seconds = _seconds_to_search(self.query) / self.decisions_a_deal
        seconds += 3 * play_seconds(seating) + bidding_seconds(seating)
        doublings = 4 if self.query.moment in ("bid", "lead") else 2
        largest = chunk * 2 ** int(np.clip(-np.log2(seconds * chunk), 0, doublings))
        return Pace(seconds, max(largest // 2, chunk), largest, grain=chunk)

    def play(self, add_up: Callable[[Arrays], Arrays], by: Sequence[str], block: Block) -> Arrays:
        """The sums of a block of decisions, which are grouped by those facts."""
        columns = self._decisions(block, ["seat", *by, *(kinds_at(self.query.moment) if self.saving else ())])
        return {**add_up(columns), PART: self._as_parquet(columns)} if self.saving else add_up(columns)

    def _decisions(self, block: Block, facts: Iterable[str]) -> Arrays:
        """The block's decisions in the order of their deals, along the last axis of each array."""
        wanted = np.concatenate([self._deals_of(chunk) for chunk in block.cut(self.chunk_size)])
        deals, quotas = np.unique(wanted, return_counts=True)
        columns = concatenated([_columns(turns, facts) for turns in self.query.turns(deals)])
        # A chunk's last deal may have more decisions than the chunk has room for.
        order = np.argsort(columns["deal"], kind="stable")
        deal_of = deals.searchsorted(columns["deal"][order])
        number_in_deal = np.arange(len(order)) - deal_of.searchsorted(deal_of)
        kept = order[number_in_deal < quotas[deal_of]]
        return {name: column[..., kept] for name, column in columns.items()}

    def _deals_of(self, chunk: Block) -> Rows:
        """The deal that each of a chunk's decisions comes from."""
        first, found = chunk.first // self.chunk_size * _DEALS_A_CHUNK, np.zeros(0, np.intp)
        while len(found) < chunk.size:
            stop = first + min(round(1.1 * (chunk.size - len(found)) / self.decisions_a_deal) + 100, BATCH_ROWS)
            found = np.concatenate([found, *(turns.deals for turns in self.query.turns(np.arange(first, stop)))])
            first = stop
        return np.sort(found)[: chunk.size]

    def _as_parquet(self, columns: Arrays) -> NDArray[np.uint8]:
        from euchre_sim.storage.decision_rows import decision_rows

        query, file = self.query, io.BytesIO()
        decision_rows(columns, query.moment, CHOICES[query.moment], query.match.rules, query.score).write_parquet(file)
        return np.frombuffer(file.getvalue(), np.uint8)


def _seconds_to_search(query: DecisionQuery) -> float:
    """For one deal in both seatings. In a search for bids, only the few deals with a fitting hand are bid."""
    seating = query.match.seating(True)
    bidding = bidding_seconds(seating) * (0.01 if query.moment == "bid" else 2)
    return _SECONDS_A_DEAL + bidding + (2 * play_seconds(seating) if query.moment == "play" else 0)


def _columns(turns: Turns, facts: Iterable[str]) -> Arrays:
    tried = turns.try_choices()
    return {
        "deal": turns.deals,
        "upcard": turns.facts.upcard,
        "trump": turns.facts.trump,
        "nets": turns.side.net_points[tried["endings"]],
        **tried,
        **{name: turns.facts[name] for name in facts},
    }
