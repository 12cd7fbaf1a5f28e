"""The turns that the chart covers, and hands grouped as players think: trumps held, side aces and voids."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.layouts import KITTY_SIZE, Layouts, Pile, PileDealer
from euchre_sim.engine.bits import Rows, count, lowest
from euchre_sim.engine.cards import ACES, BENNY, CARD_BITS, PACK, RANKS, SIDE, SUITS, TRUMP, Cards, ranked, whole_suits
from euchre_sim.engine.dealing import HAND_SIZE, Deal, rng_seeds
from euchre_sim.engine.rng import Keys, below, draw
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.players.bid_tables import every_hand
from euchre_sim.players.holdings import best_discard

# The three highest trumps are R, L and A, and x is any other. A hand goes by the last name that fits it.
HOLDINGS = (
    *("", "x", "L", "R"),
    *("xx", "Ax", "Lx", "LA", "Rx", "RA", "RL"),
    *("xxx", "Axx", "Lxx", "LAx", "Rxx", "RAx", "RLx", "RLA"),
    *("xxxx", "Lxxx", "Rxxx", "RLxx", "xxxxx"),
)

_UPCARD_SUIT = "H"  # every suit would give the same chart
_TRUMPS = {"order": "H", "next": "D", "crossing": "S"}
_UPCARDS = {"jack": "J", "ace": "A", "low": "9TQK", "not jack": "9TQKA", "any": RANKS}
_COLUMNS = (
    *(("order", upcard) for upcard in ("jack", "ace", "low")),
    *(("next", "not jack"), ("next", "jack"), ("crossing", "any")),
)
_SIDE_SUITS = 3


class Situation(NamedTuple):
    """A turn to bid: one column of one seat's table."""

    seat: int
    call: str  # order, next or crossing
    upcard: str  # its kind

    @property
    def round(self) -> int:
        return 1 if self.call == "order" else 2

    @property
    def trump(self) -> str:
        return _TRUMPS[self.call]

    @property
    def upcards(self) -> list[int]:
        return [CARD_BITS[rank + _UPCARD_SUIT] for rank in _UPCARDS[self.upcard]]


SITUATIONS = tuple(Situation(seat, *column) for seat in SEATS for column in _COLUMNS)


class HandGroup(NamedTuple):
    """The hands that the chart does not tell apart."""

    trumps: str
    side_aces: int
    voids: int


class GroupDealer:
    """Deals the seat a hand from a group of the caller's choosing, and the other cards at random."""

    def __init__(self, situation: Situation, rules: Rules) -> None:
        self._situation, self._rules = situation, rules
        self._pack = PACK | BENNY if rules.benny else PACK
        fives = every_hand(rules.benny)
        hands = np.tile(fives, len(situation.upcards))
        upcards = np.repeat(np.array(situation.upcards, np.uint32), len(fives))
        hands, upcards = hands[hands & upcards == 0], upcards[hands & upcards == 0]
        codes = self._codes_of(hands, upcards)
        in_order = np.argsort(codes, kind="stable")
        self.hands, self.upcards = hands[in_order], upcards[in_order]  # a hand goes by its row in these
        self._keys, self._rows = np.unique(_key(self.hands, self.upcards), return_index=True)
        codes, self._firsts, self.sizes = np.unique(codes[in_order], return_index=True, return_counts=True)
        self.groups = [HandGroup(_spelled(code >> 4, rules), code >> 2 & 3, code & 3) for code in codes.tolist()]
        self.weights: NDArray[np.float64] = np.ones(len(self.groups))  # how often to deal each group
        self.only: Rows | None = None  # the hands to deal instead, each as often
        self.holdings: dict[str, slice] = {}  # the rows with those trumps
        for group, first, size in zip(self.groups, self._firsts.tolist(), self.sizes.tolist(), strict=True):
            self.holdings[group.trumps] = slice(self.holdings.get(group.trumps, slice(first, 0)).start, first + size)
        self._unseen = int(self._pack).bit_count() - HAND_SIZE - 1
        piles = [*[Pile(HAND_SIZE)] * (len(SEATS) - 1), Pile(KITTY_SIZE), Pile(int(rules.benny))]
        self._piles = PileDealer((1 << self._unseen) - 1, piles)

    def deal(self, keys: Keys) -> Layouts:
        bounds = np.cumsum(self.weights)
        group = np.searchsorted(bounds / bounds[-1], below(draw(keys, "group"), 1 << 31) / (1 << 31), side="right")
        row = self._firsts[group] + below(draw(keys, "hand in group"), 1 << 31) % self.sizes[group]
        if self.only is not None:
            row = self.only[below(draw(keys, "hand in group"), 1 << 31) % len(self.only)]
        hand, upcard = self.hands[row], self.upcards[row]
        rest, unseen = self._pack ^ hand ^ upcard, []
        for _ in range(self._unseen):
            unseen.append(lowest(rest))
            rest = rest ^ unseen[-1]
        *hands, kitty, _ = self._piles.deal(keys, unseen)
        hands.insert(self._situation.seat - 1, hand)
        nothing = np.zeros_like(hand)
        return Layouts(Deal(tuple(hands), upcard, kitty, rng_seeds(keys)), gave=nothing, discard=nothing)

    def rows_of(self, deal: Deal) -> Rows:
        return self._rows[np.searchsorted(self._keys, _key(deal.hands[self._situation.seat - 1], deal.upcard))]

    def groups_of(self, deal: Deal) -> Rows:
        return np.searchsorted(self._firsts, self.rows_of(deal), side="right") - 1

    def held(self, hands: Cards, upcards: Cards) -> Cards:
        """Ranked. A dealer who picks up counts after a usual discard."""
        trump = np.array([SUITS.index(self._situation.trump)], np.uint8)
        held = ranked(hands, trump)
        if self._situation.seat == DEALER and self._situation.round == 1:
            held = held | ranked(upcards, trump)
            held = held ^ best_discard(held)
        return held

    def _codes_of(self, hands: Cards, upcards: Cards) -> Rows:
        """Numbers that sort by holding, then aces, then voids."""
        held = self.held(hands, upcards)
        voids = _SIDE_SUITS - count(whole_suits(held & SIDE)) // 8
        top_three = held >> (29 if self._rules.benny else 28) & 7
        holding: Rows = _holding_numbers()[count(held & TRUMP), top_three]
        return holding << 4 | count(held & SIDE & ACES) << 2 | voids


def _key(hands: Cards, upcards: Cards) -> NDArray[np.int64]:
    return hands.astype(np.int64) << 32 | upcards


def _spelled(holding: int, rules: Rules) -> str:
    """With Benny the three highest trumps are B, R and L."""
    return HOLDINGS[holding].translate(str.maketrans("RLA", "BRL" if rules.benny else "RLA")) or "none"


@functools.cache
def _holding_numbers() -> Rows:
    """The place in `HOLDINGS`, by the number of trumps and by which of the top three are among them."""
    numbers = np.zeros((HAND_SIZE + 1, 8), np.intp)
    for number, name in enumerate(HOLDINGS):
        named = sum(bit for letter, bit in zip("RLA", (4, 2, 1), strict=True) if letter in name)
        numbers[len(name), np.arange(8) & named == named] = number
    return numbers
