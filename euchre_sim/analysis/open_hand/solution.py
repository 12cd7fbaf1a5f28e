"""One deal as a player types it, solved: every contract, or each choice from some point in the hand."""

from collections.abc import Sequence
from typing import cast

from euchre_sim.analysis.advice.typed_position import typed_cards
from euchre_sim.analysis.open_hand.contracts import best_discards, every_contract
from euchre_sim.analysis.open_hand.search import each_choice, open_tricks
from euchre_sim.engine.bidding import BID_TURNS, Bidding
from euchre_sim.engine.bits import Small
from euchre_sim.engine.cards import BENNY, CARD_NAMES, SUITS, Cards, card_names, names_by_bit
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.play import Play
from euchre_sim.engine.preparation import Preparation
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import SEATS, same_team
from euchre_sim.errors import InputError
from euchre_sim.formats.card_text import Typed, bower_suit, parse_bids, parse_cards
from euchre_sim.formats.records import Record
from euchre_sim.simulation.hand import Hand, known_deal, one


class SolvedContract(Record):
    maker: int
    trump: str
    alone: bool
    tricks: int
    round: int
    discard: str | None


class SolvedChoice(Record):
    choice: str
    maker_tricks: int


class Solution(Record):
    hands: list[list[str]]
    upcard: str
    rules: Rules
    contracts: list[SolvedContract]  # once trump is named, that one alone, from the first lead
    seat: int | None = None  # in turn
    options: list[SolvedChoice] | None = None  # the best for that seat first


def solve_deal(
    typed_hands: Sequence[Typed],
    typed_upcard: str,
    typed_bids: Typed | None,
    discard: str | None,
    played: Typed | None,
    lone_defender: int,
    rules: Rules,
) -> Solution:
    upcard = typed_cards("--upcard", typed_upcard, 1, rules)
    offered = None if upcard == BENNY else CARD_NAMES[upcard][1]
    bids = parse_bids(typed_bids or "", offered)
    bowers = bower_suit(bids, offered)
    hands = _hands(typed_hands, upcard, rules, bowers)
    found = Solution(hands=list(map(card_names, hands)), upcard=CARD_NAMES[upcard], rules=rules, contracts=[])
    hand = Hand.start(known_deal(hands, upcard), rules).after_bids(bids)
    if hand.finished:
        raise InputError("Everyone passed twice, so the hand is thrown in and there is nothing to decide.")
    if not isinstance(hand.table, Bidding):
        return _next_card(found, hand, discard, lone_defender, parse_cards(played or "", bowers))
    if discard or played or lone_defender:
        raise InputError("--discard, --played and --lone-defender need --bids up to the call, as in pass,pass,H.")
    tables = every_contract(hand.table)
    contracts = _solved(tables, *best_discards(tables, tables.legal))
    still_open = [each for each in contracts if BID_TURNS[len(bids)][1:] <= (each.round, each.maker)]
    return Solution.of(found, contracts=still_open)


def _hands(typed: Sequence[Typed], upcard: int, rules: Rules, bowers: str | None) -> list[int]:
    if len(typed) != len(SEATS):  # as when the hands are not in quotes
        cards = [card for each in typed for card in parse_cards(each, bowers)]
        if len(cards) != len(SEATS) * HAND_SIZE:
            raise InputError(f"Give four hands of five cards, from seat 1 to the dealer, not {len(cards)} cards.")
        typed = [cards[start : start + HAND_SIZE] for start in range(0, len(cards), HAND_SIZE)]
    piles = {"the upcard": upcard}
    for seat, hand in zip(SEATS, typed, strict=True):
        held = typed_cards(f"Seat {seat}'s hand", hand, HAND_SIZE, rules, bowers)
        for name, pile in piles.items():
            if held & pile:
                raise InputError(f"{card_names(held & pile)[0]} is both {name} and in seat {seat}'s hand.")
        piles[f"in seat {seat}'s hand"] = held
    return list(piles.values())[1:]


def _next_card(found: Solution, bidden: Hand, discard: str | None, lone_defender: int, played: list[str]) -> Solution:
    """Each card open to the seat in turn. A discard that is not given is the best that the cards played allow."""
    hands = {bit: hand.after_defenders(lone_defender) for bit, hand in _discards(bidden, discard).items()}
    tables = (*(step.table for step in bidden.steps), bidden.table)
    table = next(table for table in tables if isinstance(table, Preparation))
    for card in played:
        fitting = {bit: hand.after(card) for bit, hand in hands.items() if not hand.refusal(card)}
        if not fitting:
            raise InputError(str(next(iter(hands.values())).refusal(card)))
        hands = fitting
        if (hand := next(iter(hands.values()))).finished:
            taken = cast(Play, hand.table).maker_tricks[0]
            raise InputError(f"The hand is over after {card}, with {taken} tricks for the makers.")
    table = table.replace(contract=next(iter(hands.values())).contract)
    best, tricks = best_discards(table, one(sum(hands)))
    hand = hands[int(best[0])]
    play = cast(Play, hand.table)
    rows, cards = each_choice(play.legal)
    names, makers = names_by_bit(int(play.contract.trump[0])), same_team(play.seat, play.contract.maker)[0]
    options = [
        SolvedChoice(choice=names[card], maker_tricks=taken)
        for card, taken in zip(cards.tolist(), open_tricks(play.take(rows).apply(cards)).tolist(), strict=True)
    ]
    options.sort(key=lambda option: option.maker_tricks, reverse=bool(makers))
    return Solution.of(found, contracts=_solved(table, best, tricks), seat=hand.seat, options=options)


def _discards(bidden: Hand, discard: str | None) -> dict[int, Hand]:
    """The hand after each discard that may have been made, by its bit, which is 0 if there is none to make."""
    given = discard and CARD_NAMES[typed_cards("--discard", discard, 1, bidden.rules, bidden.trump)]
    if bidden.decision is Decision.DISCARD:
        after = {card: bidden.after(card) for card in ([given] if given else bidden.legal)}
        return {bidden.legal[card]: hand for card, hand in after.items()}
    if given:
        raise InputError(f"The dealer cannot have discarded {given}: it did not take the upcard.")
    return {0: bidden}


def _solved(tables: Preparation, discards: Cards, tricks: Small) -> list[SolvedContract]:
    contract = tables.contract
    columns = (contract.maker, contract.trump, contract.alone, contract.round, discards, tricks)
    return [
        SolvedContract(
            maker=maker,
            trump=SUITS[suit],
            alone=alone,
            tricks=taken,
            round=round_,
            discard=names_by_bit(suit).get(card),
        )
        for maker, suit, alone, round_, card, taken in zip(*(column.tolist() for column in columns), strict=True)
    ]
