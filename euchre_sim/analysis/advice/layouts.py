"""Layouts: ways that the unseen cards may lie, given every card, void and swap that the asker has seen."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from euchre_sim.analysis.advice.piles import ANY_CARD, Pile, PileDealer
from euchre_sim.analysis.advice.position import Position, swap_choice
from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bidding import Bidding, legal_swaps
from euchre_sim.engine.cards import BENNY, CARD_BITS, NINES, PACK, RANKED_PACK, TENS, Cards, printed, ranked
from euchre_sim.engine.choices import Decision, swaps
from euchre_sim.engine.dealing import HAND_SIZE, Deal, rng_seeds
from euchre_sim.engine.hand import HandState
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import Keys, below, draw
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.errors import InputError
from euchre_sim.simulation.hand import one

KITTY_SIZE = 3
FARMERS_CARDS = NINES | TENS


@dataclass(frozen=True)
class Layouts(Batch):
    """Deals, with the choices that other seats made face down. Cards are printed."""

    deal: Deal
    gave: Cards
    discard: Cards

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
        for action in position.actions[:steps]:
            recorded = action.choice
            table = table.apply(self.face_down(table) if recorded is None else np.full(len(self), recorded, np.uint32))
            yield table

    def face_down(self, table: HandState) -> Cards:
        """The swap or the discard that these layouts suppose at that table."""
        if isinstance(table, Bidding):
            return swap_choice(table.hands[table.turn.seat - 1], self.gave)
        return ranked(self.discard, table.contract.trump)


def joined(first: Layouts, second: Layouts) -> Layouts:
    both = [
        (*each.deal.hands, each.deal.upcard, each.deal.kitty, each.deal.rng_seed, each.gave, each.discard)
        for each in (first, second)
    ]
    *hands, upcard, kitty, rng_seed, gave, discard = map(np.concatenate, zip(*both, strict=True))
    return Layouts(Deal(tuple(hands), upcard, kitty, rng_seed), gave, discard)


class LayoutDealer:
    """Deals every layout that fits the position's hard facts equally often. Nobody's judgement plays a part."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self.played, self.voids = shown(position)
        hidden = [action.decision for action in position.actions if action.choice is None]
        self._picked_up = position.upcard if Decision.DISCARD in hidden else 0
        self._other_farmer = position.farmer if position.farmer != position.seat else 0
        seen = position.cards | position.took | sum(self.played.values()) | (position.upcard ^ self._picked_up)
        pack = int(PACK | BENNY if position.rules.benny else PACK)
        not_upcard = ANY_CARD ^ position.upcard
        self._piles = PileDealer(
            pack & ~seen,
            [
                *(self._hand(seat) for seat in SEATS),
                Pile(1 if self._picked_up else 0),  # the discard
                Pile(KITTY_SIZE if self._other_farmer else 0, int(FARMERS_CARDS) & not_upcard),  # a farmer's gift
                Pile(0 if position.farmer else KITTY_SIZE, not_upcard),
                Pile(1 if position.rules.benny else 0, not_upcard),  # the card under the kitty
            ],
        )

    @property
    def possible(self) -> bool:
        return self._piles.ways > 0

    def deal(self, keys: Keys) -> Layouts:
        """A layout for each key, or fewer when another seat was a farmer."""
        if not self.possible:
            raise InputError("No deal fits this position: the unseen cards cannot fill the other hands.")
        position = self._position
        *held, discard, gave, kitty, _ = self._piles.deal(keys)
        hands = [hand | np.uint32(self.played[seat]) for seat, hand in zip(SEATS, held, strict=True)]
        hands[DEALER - 1] = (hands[DEALER - 1] | discard) & ~one(position.upcard)
        if position.cards:
            hands[position.seat - 1] = np.full(len(keys), position.cards, np.uint32)
        upcard = np.full(len(keys), position.upcard, np.uint32)
        deal = Deal(tuple(hands), upcard, kitty | np.uint32(position.took), rng_seeds(keys))
        layouts = Layouts(deal, gave, discard)
        return _before_swap(layouts, position, keys) if self._other_farmer else layouts

    def _hand(self, seat: int) -> Pile:
        if seat == self._position.seat and self._position.cards:
            return Pile(0)
        barred = self.voids[seat] | (0 if seat == DEALER else self._position.upcard)
        return Pile(HAND_SIZE - self.played[seat].bit_count(), ANY_CARD & ~barred)


def shown(position: Position) -> tuple[dict[int, int], dict[int, int]]:
    """For each seat, the cards that it has played, and those of the suits in which it is void."""
    played, voids, table = dict.fromkeys(SEATS, 0), dict.fromkeys(SEATS, 0), position.table
    if isinstance(table, Play):
        for seat, card in position.hand.plays:
            played[seat] |= CARD_BITS[card]
        for place, void in enumerate(table.tricks.voids):
            seat = int(table.tricks.seat_of(table.tricks.number * len(SEATS) + place)[0])
            if not table.contract.sits_out(seat)[0]:
                voids[seat] = int(printed(void & (RANKED_PACK | BENNY), table.contract.trump)[0])
    return played, voids


def _before_swap(layouts: Layouts, position: Position, keys: Keys) -> Layouts:
    """Any three of the farmer's five cards may be the kitty, so long as the hand that it was dealt could swap."""
    hands, farmer = list(layouts.deal.hands), position.farmer
    threes = swaps(hands[farmer - 1])
    took = threes[below(draw(keys, "kitty"), len(threes)), np.arange(len(keys))]
    hands[farmer - 1] = hands[farmer - 1] ^ took | layouts.gave
    fits = np.flatnonzero(legal_swaps(hands[farmer - 1], position.rules))
    return layouts.replace(deal=layouts.deal.replace(hands=tuple(hands), kitty=took)).take(fits)
