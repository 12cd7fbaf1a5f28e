"""The decisions in a replayed deal, stepped through as a `Hand`: those that can be valued, and what the rest lack."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from euchre_sim.analysis.advice.layouts import ANY_CARD, FARMERS_CARDS, Pile, PileDealer, pack_of
from euchre_sim.analysis.advice.position import MAX_FORGOTTEN, Position
from euchre_sim.analysis.review.opening import recorded_bid
from euchre_sim.analysis.review.replay import Known, Replayed
from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.bits import members
from euchre_sim.engine.cards import BENNY, CARD_BITS, CARD_NAMES, RANKED_PACK, card_names, printed, ranked
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import HAND_SIZE, KITTY_SIZE, Deal, rng_seeds
from euchre_sim.engine.games import Standing
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import Keys, keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import DEALER, SEATS, team_of
from euchre_sim.errors import InputError
from euchre_sim.formats.card_text import UNKNOWN, is_unknown, possible_cards
from euchre_sim.formats.records import Record
from euchre_sim.simulation.hand import FACE_DOWN, Hand, known_deal, one

_THE_DISCARD = "the discard"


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
    if (known := deal.known) is None or _obstacle(deal):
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
            return _THE_DISCARD
    return None if held == HAND_SIZE else "the five cards dealt"


def _possible_discards(deal: Replayed, known: Known) -> list[int]:
    """If the dealer's five cards at the first lead are known but the sixth is not: what it may be, weakest first."""
    played = [each.card for each in known.plays if each.seat == DEALER and not is_unknown(each.card)]
    only_the_discard = known.held[DEALER - 1].bit_count() == HAND_SIZE - 1 and len(played) == HAND_SIZE
    if not (only_the_discard and deal.trump and deal.record.upcard in played):
        return []
    trumps = possible_cards(UNKNOWN + deal.trump, deal.trump)
    return sorted(members(known.unplaced), key=lambda card: (bool(card & trumps), (card.bit_length() - 1) % 8))


def why_none(deal: Replayed, unvalued: Sequence[Unvalued]) -> str:
    """Why a deal has no question."""
    if any(each.needs == _THE_DISCARD for each in unvalued):
        return "the dealer's discard is not known"
    if deal.known and any(hand.bit_count() == HAND_SIZE for hand in deal.known.held):
        return _obstacle(deal) or "the record shows no choice by a player whose cards are known"
    return _obstacle(deal) or "no player's five cards are known"


def _obstacle(deal: Replayed) -> str | None:
    """Why nothing in the deal can be valued, whoever's cards are known."""
    if deal.known is None:
        return "it is a misdeal" if deal.has("misdeal") else "trump is not known"
    if deal.record.upcard is None:
        return "the upcard is not known"
    if deal.has("illegal_bid"):
        return "a bid breaks the rules"
    for swap in deal.known.swaps:
        low = swap.gave if deal.rules.go_under else swap.gave | _kept(deal.known)
        too_many = len(deal.known.swaps) > 1 or max(swap.gave.bit_count(), swap.took.bit_count()) > KITTY_SIZE
        if not deal.rules.swaps or too_many or low & ~int(FARMERS_CARDS):
            return "the rules, as they are played here, do not allow its swap with the kitty"
    return None


def recorded_hand(deal: Replayed, known: Known, standing: Standing | None = None) -> Hand:
    """The deal as far as its record goes, or to a first lead that no rule explains. It has only the known cards."""
    record, hands, kitty = deal.record, list(known.held), 0
    swaps = dict.fromkeys(SEATS, "pass")
    for seat, gave, *_ in known.swaps:
        is_whole = (gave | (kept := _kept(known))).bit_count() == HAND_SIZE
        swaps[seat] = " ".join(card_names(gave)) if is_whole else FACE_DOWN
        hands[seat - 1], kitty = (gave | kept, hands[seat - 1] ^ kept) if is_whole else (0, 0)
    score = standing.as_score(dealing=team_of(record.dealer) == 0) if standing else None
    hand, plays = Hand.start(known_deal(hands, CARD_BITS[str(record.upcard)], kitty), deal.rules, score), [*known.plays]
    while not hand.finished:
        if hand.decision is Decision.PLAY:
            choice = plays.pop(0).example if plays and plays[0].seat == hand.seat else None
        elif hand.decision is Decision.SWAP:
            choice = swaps[hand.seat]
        elif hand.decision is Decision.DISCARD:
            choice = CARD_NAMES.get(known.discard, FACE_DOWN)
        else:
            choice = recorded_bid(hand, record.calls, record.alone, record.lone_defenders_seat)
            choice = choice if _is_recorded(hand, deal) else None
        if choice is None:
            break
        hand = hand.after_unchecked(choice)
    return hand


def _kept(known: Known) -> int:
    """Two cards that the farmer may have kept. Which they were changes nothing after the swap."""
    swap = known.swaps[0]
    cards = members(known.held[swap.seat - 1] & ~swap.took)
    likeliest = sorted(cards, key=lambda card: (not card & swap.kept, not card & FARMERS_CARDS))
    return sum(likeliest[: HAND_SIZE - KITTY_SIZE])


def _is_recorded(hand: Hand, deal: Replayed) -> bool:
    """Whether the record goes as far as this bid or lone defence."""
    record = deal.record
    if hand.decision is Decision.DEFEND_ALONE:
        return bool(record.tricks) or record.lone_defender is not None
    return bool(record.trump) or (Decision.BID, hand.round, hand.seat) in BID_TURNS[: len(record.calls)]


def whole_deal(deal: Replayed, seed: int = 0) -> Deal:
    """The deal of one table, with the cards that its record leaves out dealt at random where they fit the play."""
    if (why := _obstacle(deal)) or deal.known is None:
        raise InputError(f"This deal cannot be played again, because {why}.")
    hand, upcard = recorded_hand(deal, deal.known), CARD_BITS[str(deal.record.upcard)]
    held, barred = [int(cards[0]) for cards in hand.table.deal.hands], dict.fromkeys(SEATS, 0)
    kitty = int(hand.table.deal.kitty[0])
    for swap in deal.known.swaps:  # one made face down is left out
        held[swap.seat - 1] = held[swap.seat - 1] or deal.known.held[swap.seat - 1]
    for before, card in hand.moves:
        if isinstance(table := before.table, Play):
            trump, led = table.contract.trump, table.tricks.suit_led
            held[before.seat - 1] |= CARD_BITS[card] & ~upcard & ~kitty
            if not (ranked(one(CARD_BITS[card]), trump) & led)[0]:
                barred[before.seat] |= int(printed(led & (RANKED_PACK | BENNY), trump)[0])
    if hand.finished:  # all that can be missing from a hand is the discard, which may be of any suit
        barred[DEALER] = 0
    allowed = [ANY_CARD & ~barred[seat] for seat in SEATS]
    return filled_deals(held, allowed, upcard, kitty, deal.rules, keys_for(seed, np.arange(1), "recorded deal"))


def filled_deals(
    held: Sequence[int], allowed: Sequence[int], upcard: int, kitty: int, rules: Rules, keys: Keys
) -> Deal:
    """A deal for each key, in which each seat's cards are made up to five from those that it is allowed."""
    piles = [Pile(HAND_SIZE - cards.bit_count(), more) for cards, more in zip(held, allowed, strict=True)]
    piles += [Pile(KITTY_SIZE - kitty.bit_count()), Pile(int(rules.benny))]
    spare = pack_of(rules) & ~sum(held) & ~upcard & ~kitty
    if min(pile.size for pile in piles) < 0 or not (dealer := PileDealer(spare, piles)).ways:
        raise InputError("No deal fits this record. Check its hands, its tricks and any swap.")
    *hands, kitties = (more | np.uint32(cards) for more, cards in zip(dealer.deal(keys), (*held, kitty), strict=False))
    return Deal(tuple(hands), np.full(len(keys), upcard, np.uint32), kitties, rng_seeds(keys))
