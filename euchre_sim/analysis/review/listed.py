"""Where a record puts the cards before any is played."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from euchre_sim.analysis.review.faults import misdeal
from euchre_sim.engine.cards import BENNY, CARD_BITS, PACK
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.formats.card_text import card_set
from euchre_sim.formats.egn.record import PLAYERS, RecordedDeal


@dataclass(frozen=True)
class Listed:
    """Printed sets of cards."""

    pack: int
    hands: tuple[int, ...]  # seats 1 to 4, with the upcard if it was taken, and without a known discard
    discard: int
    buried: int  # all that is known to be in no hand
    discard_unknown: bool  # so the dealer's hand is one card too long

    def room(self, seat: int) -> int:
        return HAND_SIZE + (seat == DEALER and self.discard_unknown)


def check_pack(record: RecordedDeal, rules: Rules) -> None:
    swapped = [swap.gave + swap.took for swap in record.swaps]
    groups = (record.upcard, record.discard), record.kitty, *record.hands, *record.tricks, *swapped
    for card in (card for group in groups for card in group if card):
        if not CARD_BITS.get(card, 0) & pack_of(rules):
            raise misdeal(f"the pack under the file's rules has no {card}", card=card)


def listed_cards(record: RecordedDeal, rules: Rules, names: Sequence[str], *, picked_up: bool) -> Listed:
    if any(record.hands[len(PLAYERS) :]):
        raise misdeal("more than four hands are listed")
    discard = record.discard if picked_up else None
    hands = [list(record.hands[record.player_in(seat)]) for seat in SEATS]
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
    return Listed(pack_of(rules), held, thrown, card_set(buried) | thrown, picked_up and not discard)


def pack_of(rules: Rules) -> int:
    return int(PACK | BENNY if rules.benny else PACK)
