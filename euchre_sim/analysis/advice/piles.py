"""Dealing cards into piles when not every card may go everywhere. Each way that fits is equally likely."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import members, when
from euchre_sim.engine.cards import Cards
from euchre_sim.engine.rng import Keys, draw

ANY_CARD = 0xFFFF_FFFF
_CERTAIN = 1 << 31  # chances are whole numbers out of this


class Pile(NamedTuple):
    size: int
    allowed: int = ANY_CARD


class PileDealer:
    """Sends each card to a pile, with a chance in proportion to the ways of dealing the rest from there."""

    def __init__(self, cards: int, piles: Sequence[Pile]) -> None:
        self._cards = members(cards)
        self._pile_count = len(piles)
        self._open = [index for index, pile in enumerate(piles) if pile.size]
        shape = [piles[index].size + 1 for index in self._open]
        # ways[room] counts the ways for the cards after this one to fill exactly that much room in each pile.
        ways = np.zeros(shape)
        ways.flat[0] = 1
        self._strides = np.array(ways.strides) // ways.itemsize
        self._all_room = ways.size - 1
        self._bounds: list[NDArray[np.uint32]] = []
        for card in reversed(self._cards):
            through = [_one_more(ways, axis) * bool(card & piles[pile].allowed) for axis, pile in enumerate(self._open)]
            running = np.cumsum(through, axis=0)
            ways = running[-1]
            bounds = running[:-1] / np.maximum(ways, 1) * _CERTAIN
            self._bounds.insert(0, bounds.astype(np.uint32).reshape(-1, ways.size))
        self.ways = int(ways.flat[-1])

    def deal(self, keys: Keys, stand_ins: Sequence[Cards] | None = None) -> list[Cards]:
        """The piles, once for each key. `stand_ins` take the cards' places, lowest first, and may differ by row."""
        room = np.full(len(keys), self._all_room)
        from_pile_on = np.zeros((len(self._open) + 1, len(keys)), np.uint32)
        cards: Sequence[Cards | np.uint32] = (
            [np.uint32(card) for card in self._cards] if stand_ins is None else stand_ins
        )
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
