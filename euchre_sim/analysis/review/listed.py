"""Where a record puts the cards before any is played."""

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


class Swapped(NamedTuple):
    """What is known of a swap, as printed sets."""

    seat: int
    gave: int
    kept: int
    took: int


@dataclass(frozen=True)
class Listed:
    """Printed sets of cards."""

    pack: int
    hands: tuple[int, ...]  # seats 1 to 4, with the upcard if it was taken, and without a known discard
    discard: int
    buried: int  # all that is known to be in no hand
    discard_unknown: bool  # so the dealer's hand is one card too long
    swaps: tuple[Swapped, ...]

    def room(self, seat: int) -> int:
        return HAND_SIZE + (seat == DEALER and self.discard_unknown)


def check_pack(record: RecordedDeal, rules: Rules) -> None:
    swapped = [swap.gave + swap.took for swap in record.swaps]
    groups = (record.upcard, record.discard), record.kitty, *record.hands, *record.tricks, *swapped
    for card in (card for group in groups for card in group if card):
        if not CARD_BITS.get(card, 0) & pack_of(rules):
            raise misdeal(f"the pack under the file's rules has no {card}", card=card)


def listed_cards(record: RecordedDeal, rules: Rules, names: Sequence[str], *, picked_up: bool) -> Listed:
    if any(record.hands[len(EVERYONE) :]):
        raise misdeal("more than four hands are listed")
    discard = record.discard if picked_up else None
    hands = [list(record.hands[record.player_in(seat)]) for seat in SEATS]
    swaps = []
    for swap in record.swaps:
        seat, gave, took = record.seat_of(swap.player), card_set(swap.gave), card_set(swap.took)
        before = card_set(card for card in hands[seat - 1] if card and card != record.upcard)
        swaps.append(Swapped(seat, gave, before & ~gave & ~took if before & gave else 0, took))
        hands[seat - 1] = list(swap.after(hands[seat - 1]))
    if picked_up:  # files list the dealer's hand from before the pick-up or from after it
        dealers = hands[DEALER - 1]
        dealers += [card for card in dict.fromkeys((record.upcard, discard)) if card and card not in dealers]
    for seat, hand in zip(SEATS, hands, strict=True):
        if len(hand) > HAND_SIZE + (seat == DEALER and picked_up):
            raise misdeal(f"{names[record.player_in(seat)]} holds too many cards", record.player_in(seat))
    moved = {record.upcard, discard, *(card for swap in record.swaps for card in swap.gave + swap.took)}
    buried = [card for card in record.kitty if card not in moved]
    buried += [card for swap in record.swaps for card in swap.gave]
    buried += [record.upcard] if record.upcard and not picked_up else []
    for card, times in Counter(chain(*hands, buried)).items():
        if card and times > 1:
            raise misdeal(f"{card} is dealt twice", card=card)
    thrown = CARD_BITS[discard] if discard else 0
    held = tuple(card_set([card for card in hand if card]) & ~thrown for hand in hands)
    return Listed(pack_of(rules), held, thrown, card_set(buried) | thrown, picked_up and not discard, tuple(swaps))


def possible_swaps(record: RecordedDeal) -> Iterator[RecordedDeal]:
    """The record with each three nines and tens that a listed hand may have given, where it does not name them."""
    for swap in record.swaps or [Swap(player, (), ()) for player in EVERYONE]:
        low = [card for card in record.hands[swap.player] if card and CARD_BITS.get(card, 0) & FARMERS_CARDS]
        for gave in combinations(low, KITTY_SIZE):
            if set(swap.gave) < set(gave) and len(record.swaps) <= 1:
                yield replace(record, swaps=(replace(swap, gave=gave),), kitty=())


def what_is_sure(records: Sequence[RecordedDeal]) -> RecordedDeal:
    """Of several possible swaps. The first one's player keeps no card that may or may not have gone."""
    (swap,), hands = records[0].swaps, list(records[0].hands)
    given = [set(each.swaps[0].gave) for each in records if each.swaps[0].player == swap.player]
    doubtful = set.union(*given) - set.intersection(*given)
    hands[swap.player] = tuple(card for card in hands[swap.player] if card not in doubtful)
    sure = replace(swap, gave=tuple(card for card in swap.gave if card not in doubtful))
    return replace(records[0], hands=tuple(hands), swaps=(sure,))


def pack_of(rules: Rules) -> int:
    return int(PACK | BENNY if rules.benny else PACK)
