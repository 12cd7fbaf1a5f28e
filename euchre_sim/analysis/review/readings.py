"""Recorded tricks on the engine, many deals at once.

A *reading* of a record is one way to fill in its unknown cards. Each reading is a row of a batch, so an unknown card
multiplies a deal's rows by the cards that it could be. Only what all of a deal's readings agree on is taken as known.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.review.faults import Fault, UnplayableError, misdeal
from euchre_sim.analysis.review.opening import Opening, Placement, at_first_lead
from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bits import Flags, Rows, count, members, when
from euchre_sim.engine.cards import CARD_BITS, CARD_NAMES, Cards, ranked, whole_suits
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.play import Play
from euchre_sim.engine.scoring import TRICKS, net_points
from euchre_sim.engine.seats import DEALER, NOBODY, SEATS
from euchre_sim.engine.tricks import PLACES
from euchre_sim.formats.card_text import card_set
from euchre_sim.formats.recorded.game import RecordedDeal, Unknown

MAX_READINGS = 50_000

_NO_RENEGE = TRICKS * PLACES  # a turn after the last
_IN_DOUBT = np.iinfo(np.int64).min


class Script(NamedTuple):
    """A recorded deal, ready for its tricks to be read."""

    record: RecordedDeal
    names: Sequence[str]
    opening: Opening
    placement: Placement
    cards: list[tuple[int, int]]  # in the order played: the printed set that each may be, and any seat named for it

    @property
    def is_plain(self) -> bool:
        """Whether it names every card of five tricks, and so has one reading and can share a batch."""
        return len(self.cards) == TRICKS * len(self.opening.in_play) and all(map(all, self.record.tricks))


class Agreed(NamedTuple):
    """What the readings of one deal agree on, with None where they differ. Lists go by turn, four to a trick."""

    seats: list[int | None]
    cards: list[int | None]  # ranked; 0 for a seat that sits out
    suits: list[int | None]  # every bit of the card's ranked suit
    example: list[int]  # the cards of one reading
    shown: list[int]  # printed: the cards that each seat surely played
    first_renege: int | None  # the earliest turn in any reading, if all have one
    renege_is_certain: bool
    maker_tricks: int | None
    dealers_net: int | None  # however any missing tricks go
    cut_short: bool  # by too many unknown cards


@dataclass(frozen=True)
class _Readings(Batch):
    deal: Rows  # which script each row reads, in order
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
        table, first = Play.start(self.start.replace(hands=hands), self.start.tricks), np.full(len(held[0]), _NO_RENEGE)
        for turn, card in enumerate(self.play.tricks.cards):
            first[(first == _NO_RENEGE) & (card & ~table.legal != 0)] = turn
            table = table.apply(card)
        return first


def cards_in_order(record: RecordedDeal, players: int, spare: int) -> list[tuple[int, int]]:
    """A script's cards. An unknown one may be any `spare` card that the tricks do not name."""
    if len(record.tricks) > TRICKS:
        raise misdeal(f"the record has {len(record.tricks)} tricks")
    cards: list[str | Unknown] = []
    seats = []
    for number, written in enumerate(record.tricks, 1):
        trick = list(zip_longest(written, record.played_by[number - 1] if record.played_by else ()))
        while len(trick) > players and (blanks := [each for each in trick if each[0] == Unknown()]):
            trick.remove(blanks[0])  # for a seat that sat out
        if len(trick) > players or (len(trick) < players and number < len(record.tricks)):
            raise misdeal(f"trick {number} has {len(trick)} of its {players} cards", trick=number)
        for card, player in trick:
            if card and card in cards:
                raise misdeal(f"{card} is played twice", trick=number, card=card)
            cards.append(card)
            seats.append(NOBODY if player is None else record.seat_of(player))
    spare &= ~card_set([card for card in cards if card])
    sets = (card.among & spare if isinstance(card, Unknown) else CARD_BITS[card] for card in cards)
    return list(zip(sets, seats, strict=True))


def read_tricks(scripts: Sequence[Script]) -> dict[int, Agreed | Fault]:
    """Each script's outcome, by its index. Several share a call only if they are plain, and under the same rules."""
    readings, pack = _before_any_card(scripts), np.array([*members(scripts[0].placement.pack), 0], np.uint32)
    recorded = np.array([each.cards + [(0, 0)] * (_NO_RENEGE + 1 - len(each.cards)) for each in scripts], np.uint32)
    lengths = np.array([len(each.cards) for each in scripts])
    outcomes: dict[int, Agreed | Fault] = {}
    cut_short = False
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
            outcomes[deal] = _misplay(scripts[deal], turn // PLACES + 1, seat, int(named[row]), card).fault
        if not fits.any():
            return outcomes
        readings = readings.take(rows[fits]).after(pack[options[fits]])
        if len(scripts) == 1 < len(readings.deal) and turn % PLACES == PLACES - 1:
            readings = readings.merged()
    return outcomes | _agreed(readings, cut_short)


def _before_any_card(scripts: Sequence[Script]) -> _Readings:
    nothing = np.zeros((len(SEATS), len(scripts)), np.uint32)
    start, placements = at_first_lead([each.opening for each in scripts], nothing), [each.placement for each in scripts]
    return _Readings(
        np.arange(len(scripts)),
        start,
        start,
        listed=np.array([each.hands for each in placements], np.uint32).T,
        buried=np.array([each.buried for each in placements], np.uint32),
        shown=nothing,
        sure=nothing,
        room=np.array([[each.room(seat) for each in placements] for seat in SEATS]),
        doubtful=nothing[0],
    )


def _agreed(readings: _Readings, cut_short: bool) -> dict[int, Agreed]:
    """Readings with a renege count only if a deal has no other, since an unknown card is not held against anyone."""
    reneges = readings.first_reneges()
    counts = np.flatnonzero((reneges == _NO_RENEGE) | ~np.isin(readings.deal, readings.deal[reneges == _NO_RENEGE]))
    readings, reneges = readings.take(counts), reneges[counts]
    deals, starts = np.unique(readings.deal, return_index=True)

    def common(*values: NDArray[np.integer]) -> list[list[int | None]]:
        """For each deal, each of the values if all its rows have the same."""
        table = np.array(values, np.int64).reshape(len(values), len(counts))
        least, most = (extreme.reduceat(table, starts, axis=1).T for extreme in (np.minimum, np.maximum))
        agreed = np.where(least == most, least, _IN_DOUBT).tolist()
        return [[None if value == _IN_DOUBT else value for value in row] for row in agreed]

    contract, tricks = readings.play.contract, readings.play.tricks
    fewest, most = tricks.maker_tricks, tricks.maker_tricks + (TRICKS - tricks.number)
    nets = [net_points(contract, taken, DEALER) for taken in (fewest, most)]
    turns = range(len(tricks.cards))
    seats, suits = common(*map(tricks.seat_of, turns)), common(*map(whole_suits, tricks.cards))
    cards = common(*(np.where(card & readings.doubtful, _IN_DOUBT, card.astype(np.int64)) for card in tricks.cards))
    examples = np.array(tricks.cards).reshape(-1, len(counts)).T[starts].tolist()
    shown = np.bitwise_and.reduceat(readings.sure, starts, axis=1).T.tolist()
    earliest = np.minimum.reduceat(reneges, starts).tolist()
    return {
        int(deals[at]): Agreed(
            seats[at],
            cards[at],
            suits[at],
            examples[at],
            shown[at],
            first_renege=None if earliest[at] == _NO_RENEGE else earliest[at],
            renege_is_certain=renege is not None,
            maker_tricks=taken if tricks.number == TRICKS else None,
            dealers_net=net if net == other_net else None,
            cut_short=cut_short,
        )
        for at, (renege, taken, net, other_net) in enumerate(common(reneges, fewest, *nets))
    }


def _misplay(script: Script, trick: int, seat: int, named: int, card: str | None) -> UnplayableError:
    """The misdeal when the seat in turn cannot have played the record's card, or is not the seat that it names."""
    record, player = script.record, script.record.player_in(seat)
    if named not in (NOBODY, seat):
        cause = f"{script.names[record.player_in(named)]} plays in {script.names[player]}'s turn in trick {trick}"
        return misdeal(f"{cause}, if the cards are in the order played", trick=trick)
    if card is None or card not in record.tricks[trick - 1]:
        return misdeal(f"no card is left to be the unknown one in trick {trick}", trick=trick)
    why = {record.discard: "was discarded", record.upcard: "is the upcard"}.get(card, "is not in that hand")
    return misdeal(f"{script.names[player]} plays {card} in trick {trick}, but it {why}", player, trick, card)
