"""Recorded tricks on the engine, many deals at once.

A *reading* of a record is one way to fill in its unknown cards. Each reading is a row of a batch, so an unknown card
multiplies a deal's rows by the cards that it could be. Only what all of a deal's readings agree on is taken as known.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.review.opening import Fault, Script, StartOfPlay, misdeal
from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bits import Flags, Rows, count, members, when
from euchre_sim.engine.cards import CARD_NAMES, Cards, ranked, whole_suits
from euchre_sim.engine.contract import Contract
from euchre_sim.engine.dealing import HAND_SIZE, Deal
from euchre_sim.engine.play import AfterBidding, Play
from euchre_sim.engine.scoring import TRICKS, net_points
from euchre_sim.engine.seats import DEALER, NOBODY, SEATS
from euchre_sim.engine.tricks import PLACES, Tricks, turned

MAX_READINGS = 50_000

NO_RENEGE = TRICKS * PLACES  # a turn after the last


class TrickReading(NamedTuple):
    """One way that a deal's tricks may have gone. Lists of turns have four to a trick."""

    seats: list[int]  # by turn
    cards: list[int]  # by turn, ranked; 0 for a seat that sits out
    shown: list[int]  # by seat, printed: the cards that it surely played
    dealers_nets: list[int]  # if the makers take none of any missing tricks, and if they take all
    doubtful: int  # ranked: cards that may have been played at other turns
    first_renege: int  # a turn, or `NO_RENEGE`
    maker_tricks: int
    cut_short: bool  # by too many unknown cards


@dataclass(frozen=True)
class _Tables(Batch):
    """Readings under way."""

    deal: Rows  # which deal each row reads, in order
    start: Play  # at the first lead, with empty hands
    play: Play  # as far as the record goes
    listed: Cards  # printed, like the next three: each seat's listed cards, a row for each seat
    buried: Cards
    shown: Cards  # what each seat has played
    sure: Cards  # the part of `shown` that the readings merged into this one share
    room: NDArray[np.intp]  # how many cards each seat may have
    doubtful: Cards  # ranked: the cards that merged readings play at different turns

    def merged(self) -> Self:
        """Between tricks, one reading for all that differ only in the order of a suit's unlisted cards."""
        tricks, listed = self.play.tricks, ranked(np.bitwise_or.reduce(self.listed), self.start.contract.trump)
        turns = [np.where(card & listed, card, whole_suits(card)) for card in tricks.cards]
        keys = np.array([tricks.played, *tricks.leaders, *turns, self.deal])
        order = np.lexsort(keys)
        starts = np.flatnonzero(np.append(True, np.diff(keys[:, order]).any(axis=0)))
        cards = np.array(tricks.cards)[:, order]
        moved = np.bitwise_or.reduceat(cards, starts, axis=1) ^ np.bitwise_and.reduceat(cards, starts, axis=1)
        return self.take(order[starts]).replace(
            sure=np.bitwise_and.reduceat(self.sure[:, order], starts, axis=1),
            doubtful=np.bitwise_or.reduceat(self.doubtful[order], starts) | np.bitwise_or.reduce(moved),
        )

    def could_hold(self, rows: Rows, cards: Cards) -> Flags:
        """Whether the seat in turn at each of those rows could hold its card."""
        seat = self.play.seat[rows] - 1
        own = (self.listed | self.shown)[seat, rows]
        placed = (np.bitwise_or.reduce(self.listed) | self.buried)[rows]
        elsewhere = np.bitwise_or.reduce(self.shown)[rows] | (placed & ~own)
        fits: Flags = (cards & elsewhere == 0) & (count(own | cards) <= self.room[seat, rows])
        return fits

    def after(self, cards: Cards) -> Self:
        by_seat = cards * np.equal(self.play.seat, np.array(SEATS)[:, None])
        play = self.play.apply(ranked(cards, self.play.contract.trump))
        return self.replace(play=play, shown=self.shown | by_seat, sure=self.sure | by_seat)

    def first_reneges(self) -> Rows:
        """The turn of each reading's first card that failed to follow suit."""
        held = self.shown | self.listed * (self.room == HAND_SIZE)  # any of six listed cards may be the discard
        hands = tuple(ranked(hand, self.start.contract.trump) for hand in held)
        table, first = Play.start(self.start, hands, self.start.tricks), np.full(len(held[0]), NO_RENEGE)
        for turn, card in enumerate(self.play.tricks.cards):
            first[(first == NO_RENEGE) & (card & ~table.legal != 0)] = turn
            table = table.apply(card)
        return first


def read_tricks(scripts: Sequence[Script]) -> list[list[TrickReading] | Fault]:
    """Each deal's readings, or why it has none. Several share a call only if they are plain, under the same rules."""
    readings, pack = _before_any_card(scripts), np.array([*members(scripts[0].placement.pack), 0], np.uint32)
    recorded = np.array([each.cards + [(0, 0)] * (NO_RENEGE + 1 - len(each.cards)) for each in scripts], np.uint32)
    lengths = np.array([len(each.cards) for each in scripts])
    misdeals, cut_short = {}, False
    for turn in range(PLACES * len(scripts[0].record.tricks)):
        # Readings differ in who leads, and so in the place of a seat that sits out.
        so_far = count(np.bitwise_or.reduce(readings.shown))
        plays = ~readings.start.contract.sits_out(readings.play.seat)
        if (plays & (so_far >= lengths[readings.deal])).any():
            break
        among, named = recorded[readings.deal, so_far].T & when(plays)
        rows, options = np.nonzero(np.column_stack([among[:, None] & pack[:-1], ~plays]))
        if cut_short := len(rows) > MAX_READINGS + len(scripts):
            break
        in_turn = (named == NOBODY) | (named == readings.play.seat)
        fits = readings.could_hold(rows, pack[options]) & in_turn[rows]
        for deal in np.setdiff1d(readings.deal, readings.deal[rows[fits]]).tolist():
            row = int(np.searchsorted(readings.deal, deal))
            seat, card = int(readings.play.seat[row]), CARD_NAMES.get(int(among[row]))
            misdeals[deal] = _misplay(scripts[deal], turn // PLACES + 1, seat, int(named[row]), card)
        if not fits.any():
            return [misdeals[deal] for deal in range(len(scripts))]
        readings = readings.take(rows[fits]).after(pack[options[fits]])
        if len(scripts) == 1 < len(readings.deal) and turn % PLACES == PLACES - 1:
            readings = readings.merged()
    found: list[list[TrickReading]] = [[] for _ in scripts]
    for deal, reading in zip(readings.deal.tolist(), _as_lists(readings, cut_short), strict=True):
        found[deal].append(reading)
    return [misdeals.get(deal, each) for deal, each in enumerate(found)]


def at_first_lead(openings: Sequence[StartOfPlay], hands: Cards) -> Play:
    """A table for each opening, all under the same scoring. `hands` are printed, with a row for each seat."""
    arrays = {
        field.name: np.concatenate([getattr(each.contract, field.name) for each in openings])
        for field in fields(Contract)
        if field.name != "rules"
    }
    contract = openings[0].contract.replace(**arrays)
    tricks, leaders = Tricks.before_lead(contract), np.array([each.leader for each in openings], np.uint8)
    tricks = tricks.replace(leaders=(leaders,), voids=turned(tricks.voids, leaders - tricks.leaders[0]))
    nothing, held = np.zeros_like(hands[0]), tuple(ranked(hand, contract.trump) for hand in hands)
    deal = Deal(tuple(hands), contract.upcard, nothing, nothing)
    return Play.start(AfterBidding(deal, nothing, None, contract, nothing), held, tricks)


def _before_any_card(scripts: Sequence[Script]) -> _Tables:
    nothing = np.zeros((len(SEATS), len(scripts)), np.uint32)
    start, placements = at_first_lead([each.opening for each in scripts], nothing), [each.placement for each in scripts]
    return _Tables(
        np.arange(len(scripts)),
        start,
        start,
        listed=np.array([each.hands for each in placements], np.uint32).T,
        buried=np.array([each.buried for each in placements], np.uint32),
        shown=nothing,
        sure=nothing,
        room=HAND_SIZE + np.outer(np.equal(SEATS, DEALER), [each.discard_unknown for each in placements]).astype(int),
        doubtful=nothing[0],
    )


def _as_lists(readings: _Tables, cut_short: bool) -> Iterator[TrickReading]:
    contract, tricks, rows = readings.play.contract, readings.play.tricks, len(readings.deal)
    seats = [tricks.seat_of(turn) for turn in range(len(tricks.cards))]
    nets = [net_points(contract, tricks.maker_tricks + more, DEALER) for more in (0, TRICKS - tricks.number)]
    lists = (np.reshape(each, (len(each), rows)).T.tolist() for each in (seats, tricks.cards, readings.sure, nets))
    numbers = (each.tolist() for each in (readings.doubtful, readings.first_reneges(), tricks.maker_tricks))
    return map(TrickReading, *lists, *numbers, [cut_short] * rows)


def _misplay(script: Script, trick: int, seat: int, named: int, card: str | None) -> Fault:
    """The misdeal when the seat in turn cannot have played the record's card, or is not the seat that it names."""
    record, player = script.record, script.record.player_in(seat)
    if named not in (NOBODY, seat):
        cause = f"{script.names[record.player_in(named)]} plays in {script.names[player]}'s turn in trick {trick}"
        return misdeal(f"{cause}, if the cards are in the order played", trick=trick).fault
    if card is None or card not in record.tricks[trick - 1]:
        return misdeal(f"no card is left to be the unknown one in trick {trick}", trick=trick).fault
    why = {record.discard: "was discarded", record.upcard: "is the upcard"}.get(card, "is not in that hand")
    return misdeal(f"{script.names[player]} plays {card} in trick {trick}, but it {why}", player, trick, card).fault
