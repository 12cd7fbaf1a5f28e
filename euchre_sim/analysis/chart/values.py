"""Passing, bidding and going alone, tried on every group of hands in one situation. Close calls get most deals.

Hands are grouped as players think: by the trumps held, side aces and voids.
"""

import functools
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.clues import Sampler
from euchre_sim.analysis.advice.layouts import Layouts, Pile, PileDealer, pack_of
from euchre_sim.analysis.advice.playouts import PlayoutRunner
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.matchup import Matchup
from euchre_sim.analysis.odds.win_chances import Stakes, possible_nets
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Rows, count, lowest
from euchre_sim.engine.cards import ACES, CARD_BITS, RANKS, SIDE, SUITS, TRUMP, Cards, ranked, whole_suits
from euchre_sim.engine.dealing import HAND_SIZE, KITTY_SIZE, Deal, rng_seeds
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.engine.rng import Keys, below, draw
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER, SEATS, on_dealers_team
from euchre_sim.formats.records import Record
from euchre_sim.players.bid_tables import every_hand
from euchre_sim.players.holdings import best_discard
from euchre_sim.simulation.contracts import after_each_bid
from euchre_sim.simulation.endings import ended
from euchre_sim.simulation.hand import Hand, known_deal
from euchre_sim.stats.estimates import Estimate

CHOICES = PASSING, WITH_PARTNER, ALONE = "pass", "with_partner", "alone"
_CHECKING_SHARE = 0.25  # of the deals, kept for single hands

_FIRST_LAYOUTS = 100  # for each group
_MAX_ROUNDS = 12
_SURE = 1.5  # a gain this many margins from zero needs no more deals
_FINE_ENOUGH = 0.01  # points
_SEARCH_SECONDS = 3  # nominal, allowed for finding layouts over and above the time to play them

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
        self._pack = np.uint32(pack_of(rules))
        fives = every_hand(rules.benny)
        hands = np.tile(fives, len(situation.upcards))
        upcards = np.repeat(np.array(situation.upcards, np.uint32), len(fives))
        hands, upcards = hands[hands & upcards == 0], upcards[hands & upcards == 0]
        codes = self._codes_of(hands, upcards)
        in_order = np.argsort(codes, kind="stable")
        self.hands, self.upcards = hands[in_order], upcards[in_order]  # a hand goes by its row in these
        self._keys, self._rows = np.unique(_key(self.hands, self.upcards), return_index=True)
        codes, self._firsts, self.sizes = np.unique(codes[in_order], return_index=True, return_counts=True)
        top_three = str.maketrans("RLA", "BRL" if rules.benny else "RLA")  # Benny is the highest trump
        spelled = [name.translate(top_three) or "none" for name in HOLDINGS]
        self.groups = [HandGroup(spelled[code >> 4], code >> 2 & 3, code & 3) for code in codes.tolist()]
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


@functools.cache
def _holding_numbers() -> Rows:
    """The place in `HOLDINGS`, by the number of trumps and by which of the top three are among them."""
    numbers = np.zeros((HAND_SIZE + 1, 8), np.intp)
    for number, name in enumerate(HOLDINGS):
        named = sum(bit for letter, bit in zip("RLA", (4, 2, 1), strict=True) if letter in name)
        numbers[len(name), np.arange(8) & named == named] = number
    return numbers


class ChartPlace(Record):
    """A line and a column of the chart."""

    seat: int
    round: int
    call: str
    upcard: str
    trumps: str


class GroupRow(ChartPlace):
    """What the choices were worth to one group of hands. A choice that the rules forbid has no estimate."""

    side_aces: int
    voids: int
    layouts: int
    passing: Estimate = msgspec.field(name="pass")
    with_partner: Estimate
    alone: Estimate
    bid_gain: Estimate  # the better bid less a pass
    alone_gain: Estimate  # alone less the best other choice


class Survey:
    """Deals for one situation, with every legal choice played out on each. It plays at most `hands` in all."""

    def __init__(self, situation: Situation, matchup: Matchup, stakes: Stakes, hands: int) -> None:
        seat, rules, standing = situation.seat, matchup.rules, matchup.standing
        score = standing and standing.as_score(dealing=on_dealers_team(seat))
        start = Hand.start(known_deal([0] * len(SEATS), situation.upcards[0]), rules, score)
        position = Position(start.after_bids(["pass"] * ((situation.round - 1) * len(SEATS) + seat - 1)), seat)
        typed = dict(zip(CHOICES, ("pass", situation.trump, f"{situation.trump} alone"), strict=True))
        self.choices = {name: position.choices[bid] for name, bid in typed.items() if bid in position.choices}
        self.stakes, self.dealer = stakes, GroupDealer(situation, rules)
        self._situation, self._position, self._seating = situation, position, matchup.seating(seat)
        self.sampler = Sampler(position, self._seating, matchup.seed, deal=self.dealer.deal)
        self.allowed, self._asked = hands // len(self.choices), 0  # layouts
        self.for_checking = self.allowed * _CHECKING_SHARE
        self._seconds = _SEARCH_SECONDS + hands * PlayoutRunner(position, self._seating).seconds_a_hand
        # For each hand: how many layouts it has had, and what each choice has brought it in all.
        self.layouts = np.zeros(len(self.dealer.hands))
        self.totals = np.zeros((len(self.dealer.hands), len(self.choices)))

    @property
    def hands(self) -> int:
        return int(self.layouts.sum()) * len(self.choices)

    def value_groups(self) -> list[GroupRow]:
        """Every group gets some deals, and then in rounds those that are still in doubt get more."""
        dealer, stakes, layouts = self.dealer, self.stakes, int(self.allowed * (1 - _CHECKING_SHARE))
        first = min(_FIRST_LAYOUTS * len(dealer.groups), layouts)
        rounds = min(math.ceil((layouts - first) * len(self.choices) / BATCH_ROWS), _MAX_ROUNDS)
        as_if_exact = Stakes(stakes.worth[:1], stakes.a_point)  # more deals would not remove the doubt of the chances
        pairs = self._play(first, dealer.groups_of, len(dealer.groups))
        for _ in range(rounds):
            doubts = [_doubt(row, stakes.a_point) for row in self._rows(pairs, as_if_exact)]
            if not any(doubts):
                break
            dealer.weights = dealer.sizes**0.25 * doubts  # more for common hands
            pairs += self._play((layouts - first) // rounds, dealer.groups_of, len(dealer.groups))
        return list(self._rows(pairs, stakes))

    def try_hands(self, rows: Rows, layouts: int) -> NDArray[np.int64]:
        """`_paired_counts` for each of those hands, which are in order."""
        self.dealer.only = rows
        return self._play(layouts, lambda deal: np.searchsorted(rows, self.dealer.rows_of(deal)), len(rows))

    def _play(self, layouts: int, groups_of: Callable[[Deal], Rows], groups: int) -> NDArray[np.int64]:
        position, worth = self._position, self.stakes.worth[0]
        self._asked += layouts
        until = self._seconds * (1 + 3 * self._asked / self.allowed) / 4
        outcomes = np.searchsorted(possible_nets(position.rules), ended(position.rules).net_points(position.seat))
        pairs = np.zeros((groups, len(self.choices), len(self.choices), len(worth), len(worth)), np.int64)
        size = BATCH_ROWS // len(self.choices)
        for start in range(0, layouts, size):
            found = self.sampler.take(min(size, layouts - start), until)
            if self.dealer.only is not None:  # the sampler had some in stock
                found = found.take(np.flatnonzero(np.isin(self.dealer.rows_of(found.deal), self.dealer.only)))
            if len(found):
                tables, rows = found.replayed(position, position.steps), self.dealer.rows_of(found.deal)
                assert isinstance(tables, Bidding)
                places = outcomes[np.array(after_each_bid(tables, list(self.choices.values()), self._seating))]
                pairs += _paired_counts(places, len(worth), groups_of(found.deal), groups)
                np.add.at(self.layouts, rows, 1)
                np.add.at(self.totals, rows, worth[places.T])
        return pairs

    def _rows(self, pairs: NDArray[np.int64], stakes: Stakes) -> Iterator[GroupRow]:
        places = {choice: place for place, choice in enumerate(self.choices)}
        for group, counts in zip(self.dealer.groups, pairs, strict=True):
            values = {choice: stakes.value(counts, place) for choice, place in places.items()}
            ranking = sorted(values, key=lambda choice: (values[choice].value or 0, choice), reverse=True)
            bid, safer = (next(places[each] for each in ranking if each != other) for other in (PASSING, ALONE))
            yield GroupRow(
                **self._situation._asdict(),
                **group._asdict(),
                round=self._situation.round,
                layouts=int(counts[0, 0].sum()),
                passing=values.get(PASSING, Estimate()),
                with_partner=values.get(WITH_PARTNER, Estimate()),
                alone=values[ALONE],
                bid_gain=stakes.gap(counts, bid, places[PASSING]) if PASSING in places else Estimate(),
                alone_gain=stakes.gap(counts, places[ALONE], safer),
            )


def _paired_counts(places: Rows, kinds: int, group: Rows, groups: int) -> NDArray[np.int64]:
    """`counts[g, a, b, i, j]` is how many layouts of group g gave choice a the net at place i, and b the one at j."""
    cells = [(group * kinds + one) * kinds + other for one in places for other in places]
    counts = np.stack([np.bincount(each, minlength=groups * kinds**2).reshape(groups, -1) for each in cells], axis=1)
    return counts.reshape(groups, len(places), len(places), kinds, kinds)


def _doubt(row: GroupRow, a_point: float) -> float:
    """From 0 to 1: more for a wide interval that leaves a choice open."""
    if row.layouts < _FIRST_LAYOUTS // 2:
        return 1
    gains = [gain for gain in (row.bid_gain, row.alone_gain) if gain.value is not None]
    doubts = [gain.margin / a_point for gain in gains if abs(float(gain)) < _SURE * gain.margin]
    return max((min(doubt, 1) for doubt in doubts if doubt > _FINE_ENOUGH), default=0)
