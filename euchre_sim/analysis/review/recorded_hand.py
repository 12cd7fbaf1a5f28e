"""A replayed deal as a `Hand` to step through, and as a whole deal to play again."""

import numpy as np

from euchre_sim.analysis.advice.layouts import FARMERS_CARDS, KITTY_SIZE
from euchre_sim.analysis.advice.piles import ANY_CARD, Pile, PileDealer
from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.analysis.review.opening import recorded_bid
from euchre_sim.analysis.review.placement import pack_of
from euchre_sim.analysis.review.replay import Known, Replayed
from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.bits import members
from euchre_sim.engine.cards import BENNY, CARD_BITS, CARD_NAMES, RANKED_PACK, card_names, printed, ranked
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import HAND_SIZE, Deal
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.seats import SEATS, team_of
from euchre_sim.errors import InputError
from euchre_sim.simulation.hand import FACE_DOWN, Hand, known_deal, one


def obstacle(deal: Replayed) -> str | None:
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
    if (why := obstacle(deal)) or deal.known is None:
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
    piles = [Pile(HAND_SIZE - held[seat - 1].bit_count(), ANY_CARD & ~barred[seat]) for seat in SEATS]
    piles += [Pile(KITTY_SIZE - kitty.bit_count()), Pile(int(deal.rules.benny))]
    spare = pack_of(deal.rules) & ~sum(held) & ~upcard & ~kitty
    if min(pile.size for pile in piles) < 0 or not (dealer := PileDealer(spare, piles)).ways:
        raise InputError("This deal cannot be played again, because no deal fits its record.")
    *drawn, more, _ = (int(cards[0]) for cards in dealer.deal(keys_for(seed, np.arange(1), "recorded deal")))
    return known_deal([cards | rest for cards, rest in zip(held, drawn, strict=True)], upcard, kitty | more)
