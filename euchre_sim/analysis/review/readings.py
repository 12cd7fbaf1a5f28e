"""A record's tricks on the engine. An unknown card is tried as every card that it could be, a row for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.review.faults import UnplayableError, misdeal
from euchre_sim.analysis.review.listed import Listed
from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bits import count, members, when
from euchre_sim.engine.cards import CARD_BITS, CARD_NAMES, Cards, ranked, whole_suits
from euchre_sim.engine.play import Play
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.engine.tricks import PLACES
from euchre_sim.formats.card_text import card_set
from euchre_sim.formats.recorded.game import RecordedDeal, Unknown

MAX_READINGS = 50_000


@dataclass(frozen=True)
class Readings(Batch):
    """Every way to read a record that puts each card in one place."""

    start: Play  # at the first lead, with empty hands
    play: Play  # as far as the record goes
    shown: Cards  # printed: what each seat has played, a row for each seat
    listed: Listed
    sure: Cards  # printed: the part of `shown` that the readings merged into this one share
    doubtful: Cards  # ranked: the cards that they play at different turns
    cut_short: bool = False  # by too many unknown cards

    def __len__(self) -> int:
        return len(self.play.deal)

    @cached_property
    def hands(self) -> Cards:
        """What each seat surely held at the first lead. Any of a dealer's listed cards may be an unknown discard."""
        listed = np.array(self.listed.hands, np.uint32)
        listed[DEALER - 1] *= not self.listed.discard_unknown
        return self.shown | listed[:, None]

    def merged(self) -> Self:
        """Between tricks, one reading for all that differ only in the order of a suit's unlisted cards."""
        tricks = self.play.tricks
        listed = ranked(np.full(len(self), sum(self.listed.hands), np.uint32), self.start.contract.trump)
        turns = [np.where(card & listed, card, whole_suits(card)) for card in tricks.cards]
        keys = np.array([tricks.played, *tricks.leaders, *turns])
        order = np.lexsort(keys)
        starts = np.flatnonzero(np.append(True, np.diff(keys[:, order]).any(axis=0)))
        cards = np.array(tricks.cards)[:, order]
        moved = np.bitwise_or.reduceat(cards, starts, axis=1) ^ np.bitwise_and.reduceat(cards, starts, axis=1)
        return self.take(order[starts]).replace(
            sure=np.bitwise_and.reduceat(self.sure[:, order], starts, axis=1),
            doubtful=np.bitwise_or.reduceat(self.doubtful[order], starts) | np.bitwise_or.reduce(moved),
        )

    def card_at(self, index: int) -> int | None:
        """The ranked card that every reading has there, or 0 for a seat that sits out."""
        cards = self.play.tricks.cards[index]
        return int(cards[0]) if (cards == cards[0]).all() and not (cards & self.doubtful).any() else None

    def first_reneges(self) -> NDArray[np.intp]:
        """In each reading, the index of the first card that failed to follow suit, or -1."""
        hands = tuple(ranked(hand, self.start.contract.trump) for hand in self.hands)
        table, first = Play.start(self.start.replace(hands=hands), self.start.tricks), np.full(len(self), -1)
        for index, card in enumerate(self.play.tricks.cards):
            first[(first < 0) & (card & ~table.legal != 0)] = index
            table = table.apply(card)
        return first


def read_tricks(start: Play, record: RecordedDeal, listed: Listed, names: Sequence[str]) -> Readings:
    players = sum(not start.contract.sits_out(seat)[0] for seat in SEATS)
    cards = _cards_in_order(record, players)
    named = card_set([card for card in cards if card])
    spare = listed.pack & ~named & ~listed.buried
    pack = np.array(members(listed.pack), np.uint32)
    nothing = np.zeros((len(SEATS), 1), np.uint32)
    readings = Readings(start, start, nothing, listed, sure=nothing, doubtful=nothing[0])
    # Readings differ in who leads, and so in the place of a seat that sits out.
    for number in range(len(record.tricks)):
        trick = [
            card.among & spare if isinstance(card, Unknown) else CARD_BITS[card]
            for card in cards[number * players :][:players]
        ]
        for _ in range(PLACES):
            turn = sum((card != 0 for card in readings.play.tricks.current), np.zeros(len(readings), np.intp))
            plays = ~readings.start.contract.sits_out(readings.play.seat)
            if (turn[plays] >= len(trick)).any():  # the record stops in this trick
                return readings
            among = np.array([*trick, 0], np.uint32)[turn] & when(plays)
            rows, options = np.nonzero(np.column_stack([among[:, None] & pack, ~plays]))
            if len(rows) > MAX_READINGS:
                return readings.replace(cut_short=True)
            readings = _after(readings.take(rows), np.append(pack, np.uint32(0))[options], record, names)
        if len(readings) > 1:
            readings = readings.merged()
    return readings


def _cards_in_order(record: RecordedDeal, players: int) -> list[str | Unknown]:
    if len(record.tricks) > TRICKS:
        raise misdeal(f"the record has {len(record.tricks)} tricks")
    cards: list[str | Unknown] = []
    for number, written in enumerate(record.tricks, 1):
        trick = list(written)
        while len(trick) > players and Unknown() in trick:  # a blank for a seat that sat out
            trick.remove(Unknown())
        if len(trick) > players or (len(trick) < players and number < len(record.tricks)):
            raise misdeal(f"trick {number} has {len(trick)} of its {players} cards", trick=number)
        for card in trick:
            if card and card in cards:
                raise misdeal(f"{card} is played twice", trick=number, card=card)
            cards.append(card)
    return cards


def _after(readings: Readings, card: Cards, record: RecordedDeal, names: Sequence[str]) -> Readings:
    """The readings in which the seat in turn could hold this card, once it is played."""
    listed, play, seat = readings.listed, readings.play, readings.play.seat
    own = np.array(listed.hands, np.uint32)[seat - 1] | readings.shown[seat - 1, np.arange(len(card))]
    placed = np.bitwise_or.reduce(readings.shown)
    elsewhere = placed | (np.uint32(sum(listed.hands) | listed.buried) & ~own)
    fits = (card & elsewhere == 0) & (count(own | card) <= np.array([*map(listed.room, SEATS)])[seat - 1])
    if not fits.any():
        raise _wrong_hand(readings, card, record, names)
    by_seat = card * np.equal(seat, np.array(SEATS)[:, None])
    after = readings.replace(
        play=play.apply(ranked(card, play.contract.trump)), shown=readings.shown | by_seat, sure=readings.sure | by_seat
    )
    return after.take(np.flatnonzero(fits))


def _wrong_hand(readings: Readings, cards: Cards, record: RecordedDeal, names: Sequence[str]) -> UnplayableError:
    trick = readings.play.tricks.number + 1
    card = CARD_NAMES[int(cards[0])] if len(cards) else None
    if card is None or card not in record.tricks[trick - 1]:
        return misdeal(f"no card is left to be the unknown one in trick {trick}", trick=trick)
    player = record.player_in(int(readings.play.seat[0]))
    why = {record.discard: "was discarded", record.upcard: "is the upcard"}.get(card, "is not in that hand")
    return misdeal(f"{names[player]} plays {card} in trick {trick}, but it {why}", player, trick, card)
