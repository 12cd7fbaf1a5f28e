"""The decisions in a replayed deal that can be valued, each as its player knew it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from euchre_sim.analysis.advice.position import Position, one, swap_choice
from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.analysis.review.calls import recorded_choice
from euchre_sim.analysis.review.replay import Known, Replayed
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import members
from euchre_sim.engine.cards import CARD_BITS, NINES, SUITS, TENS, printed, ranked
from euchre_sim.engine.choices import PASS, Decision
from euchre_sim.engine.dealing import HAND_SIZE, Deal
from euchre_sim.engine.hand import HandState
from euchre_sim.engine.naming import legal_choices
from euchre_sim.engine.play import Play
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER
from euchre_sim.formats.card_text import card_set
from euchre_sim.formats.egn.record import RecordedDeal, Swap
from euchre_sim.players.holdings import weakest


@dataclass(frozen=True)
class Question:
    """There are several positions where a dealer's discard went unrecorded: one for each card that it could be."""

    positions: tuple[Position, ...]
    choice: str
    discard_unknown: bool = False


def questions(deal: Replayed, rules: Rules, standing: Standing | None) -> list[Question]:
    """Every open choice of a player whose five cards are known. `standing` is that of players 0 and 2."""
    record, known = deal.record, deal.known
    if known is None or record.upcard is None or deal.has("illegal_bid") or not _swaps_fit(record, known, rules):
        return []
    found = [Question((position,), choice) for position, choice in _asked(record, known, rules, standing)]
    by_step: dict[int, list[tuple[Position, str]]] = {}
    for discard in _possible_discards(deal, known):
        *others, dealers = known.hands
        supposed = Known((*others, dealers | discard), discard, known.unplaced & ~discard, known.plays)
        for position, choice in _asked(record, supposed, rules, standing):
            if position.seat == DEALER and position.decision in (Decision.BID, Decision.DEFEND_ALONE, Decision.PLAY):
                by_step.setdefault(position.steps, []).append((position, choice))
    found += [Question(tuple(position for position, _ in each), each[0][1], True) for each in by_step.values()]
    return sorted(found, key=lambda question: question.positions[0].steps)


def _swaps_fit(record: RecordedDeal, known: Known, rules: Rules) -> bool:
    """Whether any swap is fully recorded, and is one that this project's rule allows."""

    def fits(swap: Swap) -> bool:
        hand = known.hands[record.seat_of(swap.player) - 1]
        whole = hand.bit_count() == HAND_SIZE and len(set(swap.gave)) == len(set(swap.took)) == 3
        return rules.farmers_hand and whole and not hand & ~int(NINES | TENS)

    return all(map(fits, record.swaps))


def _possible_discards(deal: Replayed, known: Known) -> list[int]:
    """If the dealer's five cards at the first lead are known but the sixth is not: what it may be, weakest first."""
    played = [card for seat, card in known.plays if seat == DEALER and card]
    only_the_discard = known.hands[DEALER - 1].bit_count() == HAND_SIZE - 1 and len(played) == HAND_SIZE
    if not (only_the_discard and deal.trump and deal.record.upcard in played):
        return []
    trump = np.array([SUITS.index(deal.trump)], np.uint8)
    left, found = ranked(one(known.unplaced), trump), []
    for _ in members(known.unplaced):
        found.append(int(printed(weakest(left), trump)[0]))
        left = left ^ weakest(left)
    return found


def _asked(
    record: RecordedDeal, known: Known, rules: Rules, standing: Standing | None
) -> Iterator[tuple[Position, str]]:
    took = card_set(record.swaps[0].took) if record.swaps else 0
    dealt = Deal(tuple(map(one, known.hands)), one(CARD_BITS[str(record.upcard)]), one(took), one(0))
    score = standing.as_score(dealing=record.dealer % 2 == 0) if standing else None
    table: HandState = Bidding.start(dealt, rules, score)
    while not (isinstance(table, Play) and len(table.tricks.cards) == len(known.plays)):
        seat, choice = int(table.seat[0]), _choice(table, record, known)
        sure = known.hands[seat - 1].bit_count() == HAND_SIZE and not _needs_the_discard(table, known)
        if sure and int(table.legal[0]).bit_count() > 1 and table.decision is not Decision.NAME_TRUMP:
            names = {bit: name for name, bit in legal_choices(table.view(), 0).items()}
            yield Position.at(table), names[choice]
        table = table.apply(one(choice))


def _needs_the_discard(table: HandState, known: Known) -> bool:
    if isinstance(table, Bidding):
        return False
    return bool(table.seat[0] == DEALER and table.contract.picked_up[0] and not known.discard)


def _choice(table: HandState, record: RecordedDeal, known: Known) -> int:
    if isinstance(table, Play):
        _, card = known.plays[len(table.tricks.cards)]
        return int(ranked(one(CARD_BITS[card]), table.contract.trump)[0]) if card else 0
    if isinstance(table, Bidding) and table.decision is Decision.SWAP:
        seat = table.turn.seat
        gave = next((card_set(swap.gave) for swap in record.swaps if record.seat_of(swap.player) == seat), 0)
        return int(swap_choice(table.hands[seat - 1], one(gave))[0] if gave else PASS)
    if not isinstance(table, Bidding) and table.decision is Decision.DISCARD:
        return int(ranked(one(known.discard), table.contract.trump)[0])
    return recorded_choice(table, record)
