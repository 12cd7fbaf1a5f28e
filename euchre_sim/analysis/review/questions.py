"""The decisions in a replayed deal: those that can be valued, and what the record lacks for the others."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from euchre_sim.analysis.advice.forgotten import MAX_FORGOTTEN
from euchre_sim.analysis.advice.layouts import KITTY_SIZE
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.analysis.review.recorded_hand import obstacle, recorded_hand
from euchre_sim.analysis.review.replay import Known, Replayed
from euchre_sim.engine.bits import members
from euchre_sim.engine.cards import SUITS, printed, ranked
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.play import Play
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import DEALER
from euchre_sim.formats.card_text import UNKNOWN, is_unknown, possible_cards
from euchre_sim.formats.records import Record
from euchre_sim.players.holdings import weakest
from euchre_sim.simulation.hand import Hand, one

THE_DISCARD = "the discard"


@dataclass(frozen=True)
class Question:
    """A decision to value. Where a dealer's discard went unrecorded, there is a hand for each card that it could be."""

    hands: tuple[Hand, ...]  # before the choice, with an example in the place of each forgotten card
    choice: str
    forgotten: Mapping[int, int]  # as a `Position` has them
    discard_unknown: bool = False

    @property
    def positions(self) -> list[Position]:
        return [replace(Position.of(hand), forgotten=self.forgotten) for hand in self.hands]


class Unvalued(Record):
    """A player with decisions in a deal that cannot be valued."""

    player: int
    needs: str  # what the record would have to show


def questions(deal: Replayed, standing: Standing | None) -> tuple[list[Question], list[Unvalued]]:
    """A deal's open choices, and what is lacking for those left out. `standing` is that of players 0 and 2."""
    if (known := deal.known) is None or obstacle(deal):
        return [], []
    found, lacking = [], dict[int, str]()
    for question, needs in _decisions(last := recorded_hand(deal, known, standing), deal, known):
        if needs:
            lacking.setdefault(deal.record.player_in(question.hands[0].seat), needs)
        else:
            found.append(question)
    if isinstance(last.table, Play) and deal.opening and not deal.has("renege"):
        done = last.table.tricks.number
        if last.table.tricks.place == 0 and done < min(len(deal.record.tricks), TRICKS - 1):  # it stops too soon
            needs = f"who took trick {done}" if done else "a first lead by the rules"
            lacking = {deal.record.player_in(seat): needs for seat in deal.opening.in_play} | lacking
    by_step: dict[int, Question] = {}
    for discard in _possible_discards(deal, known):
        supposed = replace(known, held=(*known.held[:-1], known.held[-1] | discard), discard=discard)
        for question, needs in _decisions(recorded_hand(deal, supposed, standing), deal, supposed):
            (hand,) = question.hands
            if hand.seat == DEALER and hand.decision not in (Decision.SWAP, Decision.DISCARD) and not needs:
                earlier = by_step[len(hand.steps)].hands if len(hand.steps) in by_step else ()
                by_step[len(hand.steps)] = replace(question, hands=(*earlier, hand), discard_unknown=True)
    unvalued = [Unvalued(player=player, needs=needs) for player, needs in sorted(lacking.items())]
    return sorted([*found, *by_step.values()], key=lambda question: len(question.hands[0].steps)), unvalued


def _decisions(hand_so_far: Hand, deal: Replayed, known: Known) -> Iterator[tuple[Question, str | None]]:
    """Each move that may have been a choice, and what the record would have to show for it to be valued."""
    plays, forgotten, own_forgotten = iter(known.plays), dict[int, int](), dict[int, str]()
    suit_led_unknown = False
    for hand, choice in hand_so_far.moves:
        question, trick, of_others = Question((hand,), choice, dict(forgotten)), 0, None
        if isinstance(hand.table, Play):
            trick = hand.table.tricks.number + 1
            card, leads = next(plays).card, hand.table.tricks.place == 0
            if (suit_led_unknown := card == UNKNOWN if leads else suit_led_unknown) and not leads:
                of_others = f"the suit led to trick {trick}"
            elif len(forgotten) > MAX_FORGOTTEN:
                of_others = f"all but {MAX_FORGOTTEN} of the cards played"
            if is_unknown(card):
                forgotten[len(hand.steps)] = possible_cards(card, deal.trump)
                own_forgotten.setdefault(hand.seat, f"the card played to trick {trick}")
        needs = _lacking(hand, deal, known) or own_forgotten.get(hand.seat) or of_others
        # Nobody can tell whether a hand of unknown cards was free to swap.
        was_open = trick < TRICKS and hand.decision is not Decision.SWAP if needs else len(hand.legal) > 1
        if was_open and hand.decision is not Decision.NAME_TRUMP:
            yield question, needs


def _lacking(hand: Hand, deal: Replayed, known: Known) -> str | None:
    """What the seat in turn knew before the play, and the record does not show."""
    seat, record = hand.seat, deal.record
    held = known.held[seat - 1].bit_count()
    if any(swap.seat == seat and swap.gave.bit_count() < KITTY_SIZE for swap in known.swaps):
        return "the three cards swapped"
    if hand.decision is Decision.SWAP:  # a hand known from its play alone may be the outcome of an unrecorded swap
        is_listed = known.swaps or record.hands[record.player_in(seat)]
        return None if is_listed and known.hands[seat - 1].bit_count() == HAND_SIZE else "the five cards dealt"
    if seat == DEALER and deal.opening and deal.opening.picked_up and not known.discard:
        shows_the_upcard = record.upcard in (*record.hands[record.dealer], *(each.card for each in known.plays))
        if hand.round is None if held == HAND_SIZE else held == HAND_SIZE - 1 and shows_the_upcard:
            return THE_DISCARD
    return None if held == HAND_SIZE else "the five cards dealt"


def _possible_discards(deal: Replayed, known: Known) -> list[int]:
    """If the dealer's five cards at the first lead are known but the sixth is not: what it may be, weakest first."""
    played = [each.card for each in known.plays if each.seat == DEALER and not is_unknown(each.card)]
    only_the_discard = known.held[DEALER - 1].bit_count() == HAND_SIZE - 1 and len(played) == HAND_SIZE
    if not (only_the_discard and deal.trump and deal.record.upcard in played):
        return []
    trump = np.array([SUITS.index(deal.trump)], np.uint8)
    left, found = ranked(one(known.unplaced), trump), []
    for _ in members(known.unplaced):
        found.append(int(printed(weakest(left), trump)[0]))
        left = left ^ weakest(left)
    return found
