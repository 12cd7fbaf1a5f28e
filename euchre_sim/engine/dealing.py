"""Dealing. Each card in turn goes to a random free place, which is a shuffle without a sort."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bits import Bits, Small, count, if_any
from euchre_sim.engine.cards import BENNY, CARD_BITS, PACK, RANKS, SUITS, Cards
from euchre_sim.engine.rng import Keys, below, draw
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.tape import taped

HAND_SIZE = 5
KITTY_SIZE = 3  # under the upcard

_PILE_ENDS = np.array([5, 10, 15, 20, 21], np.uint8)  # four hands and the upcard; the rest is the kitty
_FREE_PLACES = (range(24, 17, -1), range(17, 10, -1), range(10, 0, -1))  # each group's product fits 32 bits
_PATIENCE = 20  # a tape saves only a sixth of the dealing
_CARDS_WITH_BENNY = np.array(list(CARD_BITS.values()), np.uint32)


@dataclass(frozen=True)
class Deal(Batch):
    """Where every card lies, in the printed layout."""

    hands: tuple[Cards, ...]  # seats 1 to 4
    upcard: Cards
    kitty: Cards  # the top three hidden cards; with Benny, a fourth lies under them and never moves
    rng_seed: Bits  # seeds the strategies' random choices, and says nothing of the cards

    def __len__(self) -> int:
        return len(self.upcard)


def deal(keys: Keys, rules: Rules) -> Deal:
    """One deal for each key. With Benny it is the same deal, but for the card whose place he takes."""
    *piles, rng_seed = taped(_piles, keys, patience=_PATIENCE)
    if rules.benny:
        displaced = _CARDS_WITH_BENNY.take(below(draw(keys, "benny"), len(_CARDS_WITH_BENNY)))
        piles = [pile ^ ((displaced | BENNY) & if_any(pile & displaced)) for pile in piles]
    *hands, upcard, kitty = piles
    return Deal(tuple(hands), upcard, kitty, rng_seed)


def deal_around(given: Cards, keys: Keys, rules: Rules) -> Deal:
    """Deals in which each pile holds its given cards, and the rest fall at random. `given` has a row for each pile."""
    piles, placed = given.copy(), np.bitwise_or.reduce(given)
    sizes = np.array([*[HAND_SIZE] * 4, 1, KITTY_SIZE], np.uint8)[:, None]
    ends = (sizes - count(given)).cumsum(axis=0, dtype=np.uint8)  # the free places in piles 0 to p
    left = ends[-1] + np.uint8(rules.benny)  # with Benny, one card stays under the kitty
    if not rules.benny and not ends[-2].any():
        piles[-1] |= PACK ^ placed
    else:
        for card in _CARDS_WITH_BENNY[_CARDS_WITH_BENNY & (PACK | BENNY * rules.benny) != 0]:
            is_free = placed & card == 0
            place = ((draw(keys, f"place of {card}") >> 32) * left >> 32).astype(np.uint8)
            sent = (place < ends) & is_free
            piles |= np.diff(sent, axis=0, prepend=False) * card
            ends -= sent
            left -= is_free
    *hands, upcard, kitty = piles
    return Deal(tuple(hands), upcard, kitty, rng_seeds(keys))


def rng_seeds(keys: Keys) -> Bits:
    return draw(keys, "dice").astype(np.uint32)


def _piles(keys: Keys) -> tuple[Cards, ...]:
    # ends[p] counts the free places in piles 0 to p, and up_to[p] collects the cards sent to any of those piles.
    ends: list[Any] = list(_PILE_ENDS)
    up_to: list[Any] = [np.uint32(0)] * len(ends)
    places = _places(keys)
    for _ in SUITS:
        suit: list[Any] = [np.uint8(0)] * len(ends)
        for place in itertools.islice(places, len(RANKS)):
            for pile, end in enumerate(ends):
                sent = (place < end).view(np.uint8)
                ends[pile], suit[pile] = end - sent, suit[pile] + suit[pile] | sent
        up_to = [cards << 8 | byte for cards, byte in zip(up_to, suit, strict=True)]
    return up_to[0], *map(np.bitwise_xor, up_to, [*up_to[1:], PACK]), rng_seeds(keys)


def _places(keys: Keys) -> Iterator[Small]:
    """For each card, which of the free places it takes: the digits of three mixed-radix numbers."""
    for group, radices in enumerate(_FREE_PLACES):
        number = below(draw(keys, f"places {group}"), math.prod(radices))
        for radix in radices:
            rest = number // radix
            yield number.astype(np.uint8) - rest.astype(np.uint8) * radix
            number = rest
