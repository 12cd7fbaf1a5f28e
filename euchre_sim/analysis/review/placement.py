"""Where a record places the cards before any is played: in a hand, or out of play."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations
from typing import NamedTuple

from euchre_sim.analysis.advice.layouts import FARMERS_CARDS, KITTY_SIZE
from euchre_sim.analysis.review.faults import misdeal
from euchre_sim.engine.cards import BENNY, CARD_BITS, PACK
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.formats.card_text import card_set
from euchre_sim.formats.recorded.game import EVERYONE, RecordedDeal, Swap


class KnownSwap(NamedTuple):
    """What is known of a swap with the kitty, as printed sets."""

    seat: int
    gave: int
    kept: int
    took: int


@dataclass(frozen=True)
class Placement:
    """The cards that a record lists, by where they are at the first lead. All are printed sets."""

    pack: int
    hands: tuple[int, ...]  # seats 1 to 4, with the upcard if it was taken, and without a known discard
    discard: int
    buried: int  # all that is known to be in no hand
    discard_unknown: bool  # so the dealer's hand is one card too long
    swaps: tuple[KnownSwap, ...]

    def room(self, seat: int) -> int:
        """How many cards may be placed with that seat."""
        return HAND_SIZE + (seat == DEALER and self.discard_unknown)


def check_pack(record: RecordedDeal, rules: Rules) -> None:
    swapped = [swap.gave + swap.took for swap in record.swaps]
    groups = (record.upcard, record.discard), record.kitty, *record.hands, *record.tricks, *swapped
    for card in (card for group in groups for card in group if card):
        if not CARD_BITS.get(card, 0) & pack_of(rules):
            raise misdeal(f"the pack under the file's rules has no {card}", card=card)


def place_cards(record: RecordedDeal, rules: Rules, names: Sequence[str], *, picked_up: bool) -> Placement:
    """The record's placement, or a misdeal if it has a card in two places or too many in one hand."""
    if any(record.hands[len(EVERYONE) :]):
        raise misdeal("more than four hands are listed")
    discard = record.discard if picked_up else None
    hands = [list(record.hands[record.player_in(seat)]) for seat in SEATS]
    swaps = tuple(_known_swap(swap, record) for swap in record.swaps)
    for swap in record.swaps:
        hands[record.seat_of(swap.player) - 1] = list(swap.after(record.hands[swap.player]))
    if picked_up:  # files list the dealer's hand from before the pick-up or from after it
        dealers = hands[DEALER - 1]
        dealers += [card for card in dict.fromkeys((record.upcard, discard)) if card and card not in dealers]
    for seat, hand in zip(SEATS, hands, strict=True):
        if len(hand) > HAND_SIZE + (seat == DEALER and picked_up):
            raise misdeal(f"{names[record.player_in(seat)]} holds too many cards", record.player_in(seat))
    buried = _buried(record, discard, picked_up=picked_up)
    for card, times in Counter(chain(*hands, buried)).items():
        if card and times > 1:
            raise misdeal(f"{card} is dealt twice", card=card)
    thrown = CARD_BITS[discard] if discard else 0
    held = tuple(card_set(filter(None, hand)) & ~thrown for hand in hands)
    return Placement(pack_of(rules), held, thrown, card_set(buried) | thrown, picked_up and not discard, swaps)


def _known_swap(swap: Swap, record: RecordedDeal) -> KnownSwap:
    """The cards kept are known only if the hand is listed from before the swap, and so has a card that was given."""
    gave, took = card_set(swap.gave), card_set(swap.took)
    listed = card_set(card for card in record.hands[swap.player] if card and card != record.upcard)
    return KnownSwap(record.seat_of(swap.player), gave, listed & ~gave & ~took if listed & gave else 0, took)


def _buried(record: RecordedDeal, discard: str | None, *, picked_up: bool) -> list[str]:
    """The cards left in the kitty, those given to it, and an upcard that nobody took."""
    moved = {record.upcard, discard, *(card for swap in record.swaps for card in swap.gave + swap.took)}
    buried = [card for card in record.kitty if card not in moved]
    buried += [card for swap in record.swaps for card in swap.gave]
    return buried + ([record.upcard] if record.upcard and not picked_up else [])


def possible_swaps(record: RecordedDeal) -> Iterator[RecordedDeal]:
    """The record with each swap that it leaves open: any three nines and tens of a listed hand."""
    for swap in record.swaps or [Swap(player, (), ()) for player in EVERYONE]:
        low = [card for card in record.hands[swap.player] if card and CARD_BITS.get(card, 0) & FARMERS_CARDS]
        for gave in combinations(low, KITTY_SIZE):
            if set(swap.gave) < set(gave) and len(record.swaps) <= 1:
                yield replace(record, swaps=(replace(swap, gave=gave),), kitty=())


def surest_swap(records: Sequence[RecordedDeal]) -> RecordedDeal:
    """The first of several `possible_swaps`, without the cards that its player gives in some and keeps in others."""
    (swap,), hands = records[0].swaps, list(records[0].hands)
    given = [set(each.swaps[0].gave) for each in records if each.swaps[0].player == swap.player]
    doubtful = set.union(*given) - set.intersection(*given)
    hands[swap.player] = tuple(card for card in hands[swap.player] if card not in doubtful)
    sure = replace(swap, gave=tuple(card for card in swap.gave if card not in doubtful))
    return replace(records[0], hands=tuple(hands), swaps=(sure,))


def pack_of(rules: Rules) -> int:
    return int(PACK | BENNY if rules.benny else PACK)
