"""The decisions in a replayed deal that can be valued, each as its player knew it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from euchre_sim.analysis.advice.layouts import FARMERS_CARDS, KITTY_SIZE
from euchre_sim.analysis.advice.position import Position, one, swap_choice
from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.analysis.review.calls import is_recorded, recorded_choice
from euchre_sim.analysis.review.replay import Known, Replayed
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import members
from euchre_sim.engine.cards import CARD_BITS, SUITS, printed, ranked
from euchre_sim.engine.choices import PASS, Decision
from euchre_sim.engine.dealing import HAND_SIZE, Deal
from euchre_sim.engine.hand import HandState
from euchre_sim.engine.naming import legal_choices
from euchre_sim.engine.play import Play
from euchre_sim.engine.seats import DEALER, team_of
from euchre_sim.formats.recorded.game import RecordedDeal
from euchre_sim.players.holdings import weakest


@dataclass(frozen=True)
class Question:
    """There are several positions where a dealer's discard went unrecorded: one for each card that it could be."""

    positions: tuple[Position, ...]
    choice: str
    discard_unknown: bool = False


def questions(deal: Replayed, standing: Standing | None) -> list[Question]:
    """Every open choice of a player whose five cards are known. `standing` is that of players 0 and 2."""
    if (known := deal.known) is None or _obstacle(deal):
        return []
    found = [Question((position,), choice) for position, choice in _asked(deal, known, standing)]
    by_step: dict[int, list[tuple[Position, str]]] = {}
    for discard in _possible_discards(deal, known):
        *others, dealers = known.held
        supposed = replace(known, held=(*others, dealers | discard), discard=discard)
        for position, choice in _asked(deal, supposed, standing):
            if position.seat == DEALER and position.decision in (Decision.BID, Decision.DEFEND_ALONE, Decision.PLAY):
                by_step.setdefault(position.steps, []).append((position, choice))
    found += [Question(tuple(position for position, _ in each), each[0][1], True) for each in by_step.values()]
    return sorted(found, key=lambda question: question.positions[0].steps)


def why_none(deal: Replayed) -> str:
    """For a deal that has no question."""
    if deal.known and any(hand.bit_count() == HAND_SIZE for hand in deal.known.held):
        return _obstacle(deal) or "the record shows no choice by a player whose five cards are known"
    return _obstacle(deal) or "no player's five cards are known"


def _obstacle(deal: Replayed) -> str | None:
    if deal.known is None:
        return "it is a misdeal" if deal.has("misdeal") else "trump is not known"
    if deal.record.upcard is None:
        return "the upcard is not known"
    if deal.has("illegal_bid"):
        return "a bid breaks the rules"
    for swap in deal.known.swaps:
        low = swap.gave if deal.rules.go_under else deal.known.hands[swap.seat - 1]
        too_many = len(deal.known.swaps) > 1 or max(swap.gave.bit_count(), swap.took.bit_count()) > KITTY_SIZE
        if not deal.rules.swaps or too_many or low & ~int(FARMERS_CARDS):
            return "the rules, as they are played here, do not allow its swap with the kitty"
    return None


def _possible_discards(deal: Replayed, known: Known) -> list[int]:
    """If the dealer's five cards at the first lead are known but the sixth is not: what it may be, weakest first."""
    played = [card for seat, card in known.plays if seat == DEALER and card]
    only_the_discard = known.held[DEALER - 1].bit_count() == HAND_SIZE - 1 and len(played) == HAND_SIZE
    if not (only_the_discard and deal.trump and deal.record.upcard in played):
        return []
    trump = np.array([SUITS.index(deal.trump)], np.uint8)
    left, found = ranked(one(known.unplaced), trump), []
    for _ in members(known.unplaced):
        found.append(int(printed(weakest(left), trump)[0]))
        left = left ^ weakest(left)
    return found


def _asked(deal: Replayed, known: Known, standing: Standing | None) -> Iterator[tuple[Position, str]]:
    record = deal.record
    dealt = Deal(tuple(map(one, known.hands)), one(CARD_BITS[str(record.upcard)]), one(0), one(0))
    score = standing.as_score(dealing=team_of(record.dealer) == 0) if standing else None
    table: HandState = Bidding.start(dealt, deal.rules, score)
    while _goes_on(table, record, known):
        choice = _choice(table, record, known)
        if int(table.legal[0]).bit_count() > 1 and choice and _seen_whole(table, record, known):
            names = {bit: name for name, bit in legal_choices(table.view(), 0).items()}
            yield Position.at(table), names[choice]
        if isinstance(table, Bidding) and table.decision is Decision.SWAP:
            table = _after_swap(table, known)
        else:
            table = table.apply(one(choice))


def _goes_on(table: HandState, record: RecordedDeal, known: Known) -> bool:
    """It stops with the record, or at a first lead that no rule explains."""
    if not isinstance(table, Play):
        return is_recorded(table, record)
    played = len(table.tricks.cards)
    return played < len(known.plays) and known.plays[played][0] == table.seat[0]


def _seen_whole(table: HandState, record: RecordedDeal, known: Known) -> bool:
    """Whether the record tells all that the seat in turn knew, and that it chose so."""
    seat = int(table.seat[0])
    if table.decision is Decision.SWAP:  # a hand known from its play alone may be the outcome of an unrecorded swap
        is_listed = bool(known.swaps or record.hands[record.player_in(seat)])
        return is_listed and known.hands[seat - 1].bit_count() == HAND_SIZE
    if any(swap.seat == seat and swap.gave.bit_count() < KITTY_SIZE for swap in known.swaps):
        return False
    if not isinstance(table, Bidding) and seat == DEALER and table.contract.picked_up[0] and not known.discard:
        return False
    return known.held[seat - 1].bit_count() == HAND_SIZE and table.decision is not Decision.NAME_TRUMP


def _after_swap(table: Bidding, known: Known) -> HandState:
    """Which of its five cards a player took changes nothing from here on, so the record need not say."""
    seat, after = table.turn.seat, table.apply(one(0))
    for swap in (swap for swap in known.swaps if swap.seat == seat):
        held, dealt = known.held[seat - 1], list(table.deal.hands)
        low_first = sorted(members(held & ~swap.took), key=lambda card: not card & FARMERS_CARDS)
        kept = sum(low_first[: HAND_SIZE - KITTY_SIZE])
        dealt[seat - 1] = one(kept | swap.gave)
        deal = table.deal.replace(hands=tuple(dealt), kitty=one(held ^ kept))
        farmer = np.array([seat], np.uint8)
        after = after.replace(deal=deal, hands=tuple(map(one, known.held)), farmer=farmer, farmer_gave=one(swap.gave))
    return after


def _choice(table: HandState, record: RecordedDeal, known: Known) -> int:
    """0 where it is not known."""
    if isinstance(table, Play):
        _, card = known.plays[len(table.tricks.cards)]
        return int(ranked(one(CARD_BITS[card]), table.contract.trump)[0]) if card else 0
    if isinstance(table, Bidding) and table.decision is Decision.SWAP:
        gave = next((swap.gave for swap in known.swaps if swap.seat == table.turn.seat), None)
        if gave is None:
            return int(PASS)
        if gave.bit_count() != KITTY_SIZE:
            return 0
        return int(swap_choice(table.hands[table.turn.seat - 1], one(gave))[0])
    if not isinstance(table, Bidding) and table.decision is Decision.DISCARD:
        return int(ranked(one(known.discard), table.contract.trump)[0])
    return recorded_choice(table, record)
