"""What the card network sees of a view, and which card each of its outputs stands for.

Cards count by their *live rank* among those unplayed, so a king whose ace has gone looks like an ace. The side suits
are sorted by everything known about them, so suits that are alike are treated alike.
"""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bits import ONE, Bits, Rows, Small, above, bit_at, index_of
from euchre_sim.engine.cards import NINES, TRUMP, Cards, rank_of, whole_suits
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.seats import NOBODY, same_team
from euchre_sim.engine.tricks import PLACES, turned
from euchre_sim.engine.views import PlayView
from euchre_sim.players.expert.network import Features, by_suit, byte_of, one_hot, thermometer

INPUTS = 8 * (4 * 8 + 6)  # eight bytes a suit, and six about the table
OUTPUTS = 32  # eight ranks for each sorted suit

_SUIT_IS_NEXT = np.uint32(0x0000_8000)  # a bit that no card of that suit uses


@functools.cache
def _live_rank_tables() -> tuple[Small, Small]:
    """One suit's cards by live rank (indexed by live, cards), and the card at each live rank (by live, live rank)."""
    live, cards = np.arange(256)[:, None], np.arange(256)[None, :]
    ranks, card_at = np.zeros((256, 256), np.uint8), np.zeros((256, 8), np.uint8)
    for rank in range(8):
        is_live = live >> rank & 1
        live_rank = 7 - np.bitwise_count(live >> rank + 1).astype(np.int64)
        ranks |= ((cards >> rank & is_live) << live_rank).astype(np.uint8)
        card_at[live, live_rank] |= (is_live << rank).astype(np.uint8)
    return ranks.ravel(), card_at.ravel()


@dataclass(frozen=True)
class LiveRanks(Batch):
    """A view's cards by live rank: the best live card of each suit is the top bit of its byte."""

    live: Cards
    hand: Bits
    winners: Bits  # the live cards that would take the trick as it stands
    choices: Bits  # legal, keeping only the lowest of cards that nothing separates

    @classmethod
    def of(cls, view: PlayView) -> "LiveRanks":
        live = view.hand | view.unseen
        beating = above(view.tricks.winning) & (view.tricks.suit_led | TRUMP)
        hand, winners, legal = (_by_live_rank(cards, live) for cards in (view.hand, beating, view.legal))
        has_equal_below = (legal << ONE) & ~(winners ^ winners << ONE) & ~NINES
        return cls(live, hand, winners, legal & ~has_equal_below)

    def card(self, live_rank: Bits) -> Cards:
        """The card that one bit stands for."""
        index = index_of(live_rank).astype(np.uint32)
        shift = index & np.uint32(24)
        suit = self.live >> shift & np.uint32(0xFF)
        card: Cards = _live_rank_tables()[1].take(suit << 3 | index & 7).astype(np.uint32)
        return card * bit_at(shift)


def _by_live_rank(cards: Cards, live: Cards) -> Bits:
    index = live.view(np.uint8).astype(np.uint16) << 8 | cards.view(np.uint8)
    ranks: Small = _live_rank_tables()[0].take(index)
    return ranks.view(np.uint32)


@dataclass(frozen=True)
class Encoded:
    """A view as a card network's inputs, with the order that its suits were sorted into."""

    features: Features
    suit_order: Small  # for each table, the suit behind each group of eight outputs

    def take(self, rows: Rows) -> "Encoded":
        return Encoded(self.features.take(rows, axis=0), self.suit_order.take(rows, axis=0))

    def outputs_of(self, ranks: Bits) -> Bits:
        """Bits by live rank, moved to the outputs that value them."""
        suits = np.take_along_axis(by_suit(ranks), self.suit_order, axis=1)
        return suits.view("<u4").ravel()

    def live_rank_of(self, output: Small, rows: Rows) -> Bits:
        suit = self.suit_order[rows, output >> 3]
        return bit_at(suit * 8 + (output & 7))


def encode(view: PlayView, ranks: LiveRanks) -> Encoded:
    played, led = _history(view)
    voids = [view.tricks.voids[(view.tricks.place + step) % PLACES] for step in (1, 2, 3)]
    if view.decision is Decision.DISCARD:  # nobody has shown a void, and places do not count from the dealer yet
        voids = [np.zeros_like(view.hand)] * 3
    facts = [*voids, *led, view.tricks.suit_led, whole_suits(view.contract.ranked_upcard)]
    planes = (
        view.hand | _SUIT_IS_NEXT,
        *played,
        ranks.winners,
        _by_live_rank(view.unseen, ranks.live),
        ranks.hand,
        functools.reduce(np.bitwise_or, (suits & NINES << np.uint32(bit) for bit, suits in enumerate(facts))),
    )
    words = np.stack([by_suit(plane) for plane in planes], axis=-1).view("<u8")[:, :, 0]
    suit_order = _sorted_suits(words)
    suits = np.take_along_axis(words, suit_order, axis=1).view(np.uint8)
    return Encoded(np.concatenate([suits, _table_bytes(view, ranks)], axis=1), suit_order)


def _sorted_suits(words: NDArray[np.uint64]) -> Small:
    first, second, third = words[:, 0], words[:, 1], words[:, 2]
    comparisons = byte_of([first > second, first > third, second > third], len(words))
    return _ORDERS.take(comparisons, axis=0)


def _order_for(comparisons: int) -> list[int]:
    first_second, first_third, second_third = (comparisons >> bit & 1 for bit in range(3))
    places = first_second + first_third, 1 - first_second + second_third, 2 - first_third - second_third
    return [*sorted(range(3), key=places.__getitem__), 3]


_ORDERS = np.array([_order_for(comparisons) for comparisons in range(8)], np.uint8)


def _history(view: PlayView) -> tuple[list[Cards], list[Cards]]:
    """The cards played, and the suits led, by the players to the left, opposite and to the right."""
    nothing = np.zeros_like(view.hand)
    played, leads = [nothing] * 3, [nothing] * 3
    cards = (*view.tricks.cards, *[nothing] * (-len(view.tricks.cards) % PLACES))
    for start, leader in zip(range(0, len(cards), PLACES), view.tricks.leaders, strict=False):
        _, *others = turned(cards[start : start + PLACES], view.seat - leader)
        played = [so_far | card for so_far, card in zip(played, others, strict=True)]
        leads = [so_far | (card & cards[start]) for so_far, card in zip(leads, others, strict=True)]
    return played, [whole_suits(cards) for cards in leads]


def _table_bytes(view: PlayView, ranks: LiveRanks) -> Small:
    contract, tricks, size = view.contract, view.tricks, len(view)
    defenders_tricks = tricks.number - tricks.maker_tricks
    partner_winning = tricks.place > 1 and tricks.cards[-2] & tricks.winning != 0
    dealers_upcard = by_suit(_by_live_rank(contract.picked_up & view.unseen, ranks.live))[:, 3]
    discarding = view.decision is Decision.DISCARD
    situation = [
        contract.alone,
        contract.lone_defender != NOBODY,
        contract.round == 2,
        contract.stuck,
        same_team(view.seat, contract.maker),
        partner_winning,
        tricks.winning & TRUMP != 0,
        discarding,
    ]
    moment = np.full(size, (0 if discarding else 1 << tricks.place) | 16 << tricks.number & 0xFF, np.uint8)
    columns = (
        moment,
        thermometer(tricks.maker_tricks) | thermometer(defenders_tricks) * 16,
        one_hot((contract.maker - view.seat) & np.uint8(3)) | one_hot(view.seat + 3),
        byte_of(situation, size),
        one_hot(rank_of(contract.upcard)),
        dealers_upcard,
    )
    return np.stack(columns, axis=1)
