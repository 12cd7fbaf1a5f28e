"""Layouts: ways that the unseen cards may lie, given every card, void and swap that the asker has seen."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.open_hand import each_choice
from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bidding import Bidding, legal_swaps
from euchre_sim.engine.bits import Bits, bit_at, members, when
from euchre_sim.engine.cards import BENNY, NINES, PACK, TENS, Cards, ranked
from euchre_sim.engine.choices import Decision, swaps
from euchre_sim.engine.dealing import HAND_SIZE, KITTY_SIZE, Deal, deal_around, rng_seeds
from euchre_sim.engine.hand import HandState
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import Keys, below, draw, keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.errors import InputError
from euchre_sim.players.bid_tables import every_hand, hand_numbers
from euchre_sim.simulation.hand import one

ANY_CARD = 0xFFFF_FFFF
_CERTAIN = 1 << 31  # chances are whole numbers out of this
FARMERS_CARDS = NINES | TENS


def pack_of(rules: Rules) -> int:
    return int(PACK | BENNY if rules.benny else PACK)


class Pile(NamedTuple):
    """A place for so many cards, of those allowed."""

    size: int
    allowed: int = ANY_CARD


class PileDealer:
    """Deals cards into piles, with each way that fits equally likely.

    A card goes to a pile with a chance in proportion to the ways of dealing the rest from there.
    """

    def __init__(self, cards: int, piles: Sequence[Pile]) -> None:
        self._cards, self._pile_count = members(cards), len(piles)
        self._open = [index for index, pile in enumerate(piles) if pile.size]
        shape = [piles[index].size + 1 for index in self._open]
        # ways[room] counts the ways for the cards after this one to fill exactly that much room in each pile.
        ways = np.zeros(shape)
        ways.flat[0] = 1
        self._strides, self._all_room = np.array(ways.strides) // ways.itemsize, ways.size - 1
        self._bounds: list[NDArray[np.uint32]] = []
        for card in reversed(self._cards):
            through = [_one_more(ways, axis) * bool(card & piles[pile].allowed) for axis, pile in enumerate(self._open)]
            running = np.cumsum(through, axis=0)
            ways = running[-1]
            bounds = running[:-1] / np.maximum(ways, 1) * _CERTAIN
            self._bounds.insert(0, bounds.astype(np.uint32).reshape(-1, ways.size))
        self.ways = int(ways.flat[-1])

    def deal(self, keys: Keys, stand_ins: Sequence[Cards] = ()) -> list[Cards]:
        """The piles, once for each key. `stand_ins` take the cards' places, lowest first, and may differ by row."""
        room = np.full(len(keys), self._all_room)
        from_pile_on = np.zeros((len(self._open) + 1, len(keys)), np.uint32)
        cards: Sequence[Cards | np.uint32] = stand_ins or list(map(np.uint32, self._cards))
        for number, (card, bounds) in enumerate(zip(cards, self._bounds, strict=True)):
            drawn = (draw(keys, f"unseen card {number}") >> np.uint64(33)).astype(np.uint32)
            beyond = bounds.take(room, axis=1, mode="wrap") <= drawn
            from_pile_on[0] |= card
            from_pile_on[1:-1] |= when(beyond) & card
            room -= self._strides.take(beyond.sum(axis=0, dtype=np.uint8), mode="wrap")
        dealt = dict(zip(self._open, from_pile_on[:-1] ^ from_pile_on[1:], strict=True))
        return [dealt.get(index, from_pile_on[-1]) for index in range(self._pile_count)]


def _one_more(ways: NDArray[np.float64], axis: int) -> NDArray[np.float64]:
    """The same ways, after one more card has gone to that pile."""
    moved = np.roll(ways, 1, axis)
    np.moveaxis(moved, axis, 0)[0] = 0
    return moved


@dataclass(frozen=True)
class Layouts(Batch):
    """Deals, with the choices of other seats that the asker did not see or has forgotten. Cards are printed."""

    deal: Deal
    gave: Cards
    discard: Cards
    forgotten: tuple[Cards, ...] = ()  # as the position lists them

    def __len__(self) -> int:
        return len(self.deal)

    def replayed(self, position: Position, steps: int) -> HandState:
        """The tables after that many of the position's actions."""
        return deque(self.replaying(position, steps), maxlen=1).pop()

    def replaying(self, position: Position, steps: int) -> Iterator[HandState]:
        """The tables as dealt, and after each of those actions."""
        score = position.table.score
        table: HandState = Bidding.start(self.deal, position.rules, score and score.take(np.zeros(len(self), np.intp)))
        yield table
        for step in range(steps):
            table = table.apply(self.choice(position, step, table))
            yield table

    def choice(self, position: Position, step: int, table: HandState) -> Cards:
        """The choice made at those tables: the one that the asker saw, or else the one that these layouts suppose."""
        if (seen := position.actions[step].choice) is not None:
            return np.full(len(self), seen, np.uint32)
        if isinstance(table, Bidding):
            return swap_choice(table.hands[table.turn.seat - 1], self.gave)
        card = self.forgotten[list(position.forgotten).index(step)] if isinstance(table, Play) else self.discard
        return ranked(card, table.contract.trump)

    def followed_by(self, more: "Layouts") -> "Layouts":
        both = [
            (*each.deal.hands, each.deal.upcard, each.deal.kitty, each.deal.rng_seed, each.gave, each.discard)
            for each in (self, more)
        ]
        *hands, upcard, kitty, rng_seed, gave, discard = map(np.concatenate, zip(*both, strict=True))
        forgotten = tuple(map(np.concatenate, zip(self.forgotten, more.forgotten, strict=True)))
        return Layouts(Deal(tuple(hands), upcard, kitty, rng_seed), gave, discard, forgotten)


class LayoutDealer:
    """Deals every layout that fits the position's hard facts equally often. Nobody's judgement plays a part."""

    def __init__(self, position: Position) -> None:
        self._position, self._forgotten_by = position, [position.actions[step].seat for step in position.forgotten]
        hidden = [action.decision for action in position.actions if action.choice is None]
        picked_up = position.upcard if Decision.DISCARD in hidden else 0
        self._other_farmer = position.farmer if position.farmer != position.seat else 0
        seen = position.cards | position.took | sum(position.played.values()) | (position.upcard ^ picked_up)
        not_upcard = ANY_CARD ^ position.upcard
        forgotten = zip(self._forgotten_by, position.forgotten.values(), strict=True)
        self._piles = PileDealer(
            pack_of(position.rules) & ~seen,
            [
                *(self._hand(seat) for seat in SEATS),
                Pile(1 if picked_up else 0),  # the discard
                Pile(KITTY_SIZE if self._other_farmer else 0, int(FARMERS_CARDS) & not_upcard),  # a farmer's gift
                Pile(0 if position.farmer else KITTY_SIZE, not_upcard),
                Pile(1 if position.rules.benny else 0, not_upcard),  # the card under the kitty
                *(Pile(1, cards & self._open_to(seat)) for seat, cards in forgotten),
            ],
        )

    @property
    def possible(self) -> bool:
        return self._piles.ways > 0

    def deal(self, keys: Keys) -> Layouts:
        """A layout for each key, or fewer when another seat was a farmer or a card is forgotten."""
        if not self.possible:
            raise InputError("No deal fits this position: the unseen cards cannot fill the other hands.")
        position, piles = self._position, self._piles.deal(keys)
        discard, gave, kitty, _, *forgotten = piles[len(SEATS) :]
        hands = [piles[seat - 1] | np.uint32(position.played[seat]) for seat in SEATS]
        for seat, card in zip(self._forgotten_by, forgotten, strict=True):
            hands[seat - 1] |= card
        hands[DEALER - 1] = (hands[DEALER - 1] | discard) & ~one(position.upcard)
        if position.cards:
            hands[position.seat - 1] = np.full(len(keys), position.cards, np.uint32)
        upcard = np.full(len(keys), position.upcard, np.uint32)
        deal = Deal(tuple(hands), upcard, kitty | np.uint32(position.took), rng_seeds(keys))
        layouts = Layouts(deal, gave, discard, tuple(forgotten))
        if self._other_farmer:
            layouts = _before_swap(layouts, position, keys)
        return _as_told(layouts, position) if forgotten else layouts

    def _hand(self, seat: int) -> Pile:
        if seat == self._position.seat and self._position.cards:
            return Pile(0)
        gone = self._position.played[seat].bit_count() + self._forgotten_by.count(seat)
        return Pile(HAND_SIZE - gone, self._open_to(seat) & ~self._position.voids[seat])

    def _open_to(self, seat: int) -> int:
        """Only the dealer can have the upcard."""
        return ANY_CARD if seat == DEALER else ANY_CARD ^ self._position.upcard


class ListDealer:
    """Deals layouts in proportion to their weight, where few have any. Nobody has swapped, and no card is forgotten.

    `weigh` keeps some of a seat's possible hands, and weighs them. Two seats draw from such lists. The third, whose
    cards the least is known of, gets them at random and keeps them by their weight.
    """

    def __init__(self, position: Position, weigh: Callable[[int, Layouts], tuple[Layouts, NDArray[Any]]]) -> None:
        self._position, hands, upcard, lists = position, every_hand(position.rules.benny), one(position.upcard), []
        seen = position.cards | position.upcard | sum(position.played.values())
        for seat in sorted({*SEATS} - {position.seat}):
            played = one(position.played[seat])
            discards = any(action.seat == seat and action.choice is None for action in position.actions)
            dealt = hands[hands & seen == played & ~upcard]
            held = (dealt | upcard * discards) ^ played
            rows, discard = each_choice(held * discards)
            fits = (held[rows] ^ discard) & position.voids[seat] == 0
            keys = keys_for(0, np.flatnonzero(fits))
            layouts, weights = weigh(seat, self._around({seat: dealt[rows[fits]]}, discard[fits], keys))
            lists.append((0 if discards else weights.sum() / weights.max(), seat, layouts, weights))
        *self._drawn, (_, self._third, layouts, weights) = sorted(lists)
        self._chances = np.zeros(len(hands))
        self._chances[hand_numbers(layouts.deal.hands[self._third - 1])] = weights / weights.max()

    def deal(self, keys: Keys) -> Layouts:
        """A layout for some of the keys."""
        hands, discard = {}, np.zeros(len(keys), np.uint32)
        for _, seat, layouts, weights in self._drawn:
            rows = np.searchsorted(weights.cumsum()[:-1], draw(keys, f"hand {seat}") * (weights.sum() / 2.0**64))
            hands[seat], discard = layouts.deal.hands[seat - 1][rows], discard | layouts.discard[rows]
        apart = np.bitwise_and(*hands.values()) == 0
        layouts = self._around({seat: cards[apart] for seat, cards in hands.items()}, discard[apart], keys[apart])
        chances = self._chances.take(hand_numbers(layouts.deal.hands[self._third - 1]))
        return layouts.take(np.flatnonzero(draw(keys[apart], "third hand") < chances * 2.0**64))

    def _around(self, hands: Mapping[int, Cards], discard: Cards, keys: Keys) -> Layouts:
        position, nothing = self._position, np.zeros_like(discard)
        known = position.played | {position.seat: position.cards} | dict(hands)
        given = [*((nothing + known[seat]) & ~one(position.upcard) for seat in SEATS), nothing + position.upcard]
        return Layouts(deal_around(np.array([*given, nothing]), keys, position.rules), nothing, discard)


def swap_choice(dealt: Cards, gave: Cards) -> Bits:
    """The choice by which a farmer gives those three cards."""
    return bit_at(np.argmax(swaps(dealt) == gave, axis=0))


def _as_told(layouts: Layouts, position: Position) -> Layouts:
    """Those in which nobody reneges, and each trick goes to the seat that took it."""
    fits = np.ones(len(layouts), bool)
    for action, table in zip(position.actions, layouts.replaying(position, position.steps), strict=False):
        if action.decision is Decision.PLAY:
            fits &= (table.seat == action.seat) & (layouts.choice(position, action.step, table) & ~table.legal == 0)
    layouts = layouts.take(np.flatnonzero(fits))
    return layouts.take(np.flatnonzero(layouts.replayed(position, position.steps).seat == position.seat))


def _before_swap(layouts: Layouts, position: Position, keys: Keys) -> Layouts:
    """Any three of the farmer's five cards may be the kitty, so long as the hand that it was dealt could swap."""
    hands, farmer = list(layouts.deal.hands), position.farmer
    threes = swaps(hands[farmer - 1])
    took = threes[below(draw(keys, "kitty"), len(threes)), np.arange(len(keys))]
    hands[farmer - 1] = hands[farmer - 1] ^ took | layouts.gave
    fits = np.flatnonzero(legal_swaps(hands[farmer - 1], position.rules))
    return layouts.replace(deal=layouts.deal.replace(hands=tuple(hands), kitty=took)).take(fits)
