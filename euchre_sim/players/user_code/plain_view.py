"""The view that a plain Python strategy gets: one decision, with cards as strings."""

import functools
import itertools
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.bits import index_of
from euchre_sim.engine.cards import CARD_NAMES, RANKS, SUITS, TRUMP, card_names, names_by_bit
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.engine.naming import legal_choices
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER, SEATS, partner_of
from euchre_sim.engine.views import BidView, PlayView, View
from euchre_sim.players.user_code.by_name import RowFacts

_NO_CARD = 32  # the index of an empty set


@dataclass
class PlainView:
    """What one player knows at one decision, and no more."""

    rules: Rules
    seat: int
    hand: list[str]
    legal: list[str]
    score: tuple[int, int] | None  # ours, then theirs
    hands_left: int | None
    farmer_gave: list[str]
    _seed: int = field(repr=False)
    _facts: RowFacts = field(repr=False, compare=False)
    round: int
    upcard: str
    bids: list[tuple[int, str]]
    farmer: int | None
    trump: str | None = None
    maker: int | None = None
    alone: bool = False
    lone_defender: int | None = None
    discard: str | None = None
    plays: list[tuple[int, str]] = field(default_factory=list)

    @functools.cached_property
    def rng(self) -> random.Random:
        """Seeded by the run's seed, the deal and this decision."""
        return random.Random(self._seed)

    @property
    def partner(self) -> int:
        return partner_of(self.seat)

    @property
    def trick(self) -> list[tuple[int, str]]:
        """The plays in the trick on the table."""
        players = len(SEATS) - self.alone - (self.lone_defender is not None)
        return self.plays[len(self.plays) // players * players :]

    @property
    def winning(self) -> tuple[int, str] | None:
        """The play that is taking the trick on the table."""
        trick = self.trick
        contenders = [play for play in trick if self.suit(play[1]) in (self.trump, self.suit(trick[0][1]))]
        return max(contenders, key=lambda play: self.strength(play[1]), default=None)

    def fact(self, name: str, trump: str | None = None) -> Any:
        """A fact, as the exports have it. Until trump is named it supposes that suit, or in round 1 the upcard's."""
        return self._facts(name, trump)

    def suit(self, card: str, trump: str | None = None) -> str | None:
        """The card's suit under that trump, or the one named. Benny has none until there is a trump."""
        return _suits(trump or self.trump)[card]

    def strength(self, card: str, trump: str | None = None) -> int:
        """0 to 5 from a side nine to a side ace, then 6 to 13 from the nine of trump to Benny."""
        return _strengths(trump or self.trump)[card]

    def trumps(self, trump: str | None = None) -> list[str]:
        """The trumps in hand, highest first, under that trump or the one named."""
        if not (trump := trump or self.trump):
            raise ValueError('there is no trump yet, so name a suit, as in view.trumps("H")')
        strengths, suits = _strengths(trump), _suits(trump)
        return sorted((card for card in self.hand if suits[card] == trump), key=strengths.__getitem__, reverse=True)


def plain_views(view: View) -> Iterator[tuple[PlainView, dict[str, int]]]:
    """Each row as a plain view, with the bit of each of its legal choices."""
    if len(view) > BATCH_ROWS:  # as lists, they take a kilobyte a row
        for rows in np.array_split(np.arange(len(view)), len(view) // BATCH_ROWS + 1):
            yield from plain_views(view.take(rows))
        return
    nothing = itertools.repeat(None)
    trumps = nothing if isinstance(view, BidView) else view.contract.trump.tolist()
    seats = np.full(len(view), view.seat, np.uint8)
    scores = zip(*(side.tolist() for side in view.score.seen_from(seats)), strict=True) if view.score else nothing
    hands_left = view.score.hands_left if view.score else None
    gave = itertools.repeat(0) if view.gave is None else view.gave.tolist()
    common = _during_bidding(view) if isinstance(view, BidView) else _after_bidding(view)
    columns = seats.tolist(), view.hand.tolist(), trumps, _choices(view, trumps), scores, gave
    facts = map(RowFacts, itertools.repeat(view), range(len(view)), itertools.repeat({}))
    for seat, hand, trump, choices, score, given, seed, own, rest in zip(
        *columns, view.random_bits().tolist(), facts, common, strict=False
    ):
        held, given_names = [*_by_name(hand, trump)], card_names(given) if given else []
        yield PlainView(view.rules, seat, held, [*choices], score, hands_left, given_names, seed, own, *rest), choices


def _choices(view: View, trumps: Iterable[int | None]) -> Iterator[dict[str, int]]:
    """Each row's legal choices by name. Rows with the same bids share them, but a swap's depend on the hand."""
    if view.decision in (Decision.PLAY, Decision.DISCARD):
        yield from map(_by_name, view.legal.tolist(), trumps)
        return
    named: dict[tuple[int, int | None], dict[str, int]] = {}
    keys = view.hand if view.decision is Decision.SWAP else view.legal
    for row, key in enumerate(zip(keys.tolist(), trumps, strict=False)):
        if key not in named:
            named[key] = legal_choices(view, row)
        yield named[key]


def _during_bidding(view: BidView) -> Iterator[tuple[Any, ...]]:
    passes = _passes(view.round, view.seat) if view.decision is Decision.BID else ()
    farmers = itertools.repeat(0) if view.farmer is None else view.farmer.tolist()
    for upcard, farmer in zip(map(CARD_NAMES.__getitem__, view.upcard.tolist()), farmers, strict=False):
        yield view.round, upcard, [] if upcard == "BB" else [*passes], farmer or None


def _after_bidding(view: PlayView) -> Iterator[tuple[Any, ...]]:
    contract = view.contract
    facts = contract.round, contract.upcard, contract.farmer, contract.trump, contract.maker, contract.alone
    columns = (column.tolist() for column in (*facts, contract.lone_defender, view.discard, _plays(view)))
    for round_, upcard_bit, farmer, trump, maker, alone, lone_defender, discard, plays in zip(*columns, strict=True):
        upcard, suit = CARD_NAMES[upcard_bit], SUITS[trump]
        bid = (maker, f"{suit} alone" if alone else suit)
        bids = [bid] if upcard == "BB" else [*_passes(round_, maker), bid]
        discarded, played = names_by_bit(trump).get(discard), [*filter(None, plays)]
        yield round_, upcard, bids, farmer or None, suit, maker, alone, lone_defender or None, discarded, played


def _plays(view: PlayView) -> Any:
    """A row for each table of `(seat, card)` pairs, with None where a seat sat out."""
    plays = np.empty((len(view), len(view.tricks.cards)), object)
    for index, card in enumerate(view.tricks.cards):
        plays[:, index] = _every_play()[view.tricks.seat_of(index), view.contract.trump, index_of(card)]
    return plays


@functools.cache
def _every_play() -> Any:
    plays = np.empty((DEALER + 1, len(SUITS), _NO_CARD + 1), object)
    for seat, trump in itertools.product(SEATS, range(len(SUITS))):
        for bit, card in names_by_bit(trump).items():
            plays[seat, trump, bit.bit_length() - 1] = (seat, card)
    return plays


@functools.cache
def _passes(round_: int, seat: int) -> tuple[tuple[int, str], ...]:
    return tuple((turn.seat, "pass") for turn in BID_TURNS if (turn.round, turn.seat) < (round_, seat))


def _by_name(cards: int, trump: int | None) -> dict[str, int]:
    """Each card's bit, from the highest down."""
    suit = _each_holding(trump)
    return {**suit[cards & 0xFF00_0000], **suit[cards & 0xFF_0000], **suit[cards & 0xFF00], **suit[cards & 0xFF]}


@functools.cache
def _each_holding(trump: int | None) -> dict[int, dict[str, int]]:
    """The names and bits of every set of cards within one suit."""
    highest_first = sorted(names_by_bit(trump).items(), reverse=True)
    holdings = (byte << shift for shift in (0, 8, 16, 24) for byte in range(256))
    return {cards: {name: bit for bit, name in highest_first if bit & cards} for cards in holdings}


@functools.cache
def _suits(trump: str | None) -> dict[str, str | None]:
    """Each card's suit under that trump."""
    if trump is not None and trump not in tuple(SUITS):
        raise ValueError(f"a trump is one of C, D, H and S, not {trump!r}")
    names = names_by_bit(None if trump is None else SUITS.index(trump))
    return {card: trump if card == "BB" or (trump and bit & TRUMP) else card[1] for bit, card in names.items()}


@functools.cache
def _strengths(trump: str | None) -> dict[str, int]:
    """Each card's bit within its suit, with the trumps raised above the side cards."""
    suits, names = _suits(trump), names_by_bit(None if trump is None else SUITS.index(trump))
    return {card: (bit.bit_length() - 1) % 8 + len(RANKS) * (suits[card] == trump) for bit, card in names.items()}
