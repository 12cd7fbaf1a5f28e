"""One deal as a player types it, solved: every contract, or each choice from some point in the hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from euchre_sim.analysis.advice.layouts import Layouts
from euchre_sim.analysis.advice.position import Position, one
from euchre_sim.analysis.advice.typed_position import TypedPosition, typed_cards
from euchre_sim.analysis.open_hand.contracts import best_discards, every_contract, first_lead
from euchre_sim.analysis.open_hand.search import each_choice, open_tricks
from euchre_sim.engine.bidding import BID_TURNS, Bidding
from euchre_sim.engine.bits import Small
from euchre_sim.engine.cards import CARD_NAMES, SUITS, Cards, card_names, names_by_bit
from euchre_sim.engine.dealing import HAND_SIZE, Deal
from euchre_sim.engine.hand import next_question
from euchre_sim.engine.naming import hand_names, legal_choices
from euchre_sim.engine.play import Play
from euchre_sim.engine.preparation import Preparation
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER, SEATS, same_team
from euchre_sim.errors import InputError
from euchre_sim.formats.card_text import Typed, parse_cards
from euchre_sim.formats.records import Record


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


@dataclass(frozen=True)
class TypedDeal:
    """The options of `solve`, by their own names."""

    hands: Sequence[Typed]
    upcard: str
    bids: Typed | None
    discard: str | None
    played: Typed | None
    lone_defender: int | None

    def solved(self, rules: Rules) -> Solution:
        typed = TypedPosition("", self.upcard, DEALER, bids=self.bids)
        upcard = typed_cards("--upcard", self.upcard, 1, rules)
        hands = self._hands(upcard, rules, typed.bowers)
        deal = Deal(tuple(map(one, hands)), one(upcard), one(0), one(0))
        found = Solution(hands=list(map(card_names, hands)), upcard=CARD_NAMES[upcard], rules=rules, contracts=[])
        position = Position(rules, DEALER, hands[-1], upcard)
        position = typed.after_bids(position) if self.bids else position
        table = Layouts(deal, one(0), one(0)).replayed(position, position.steps)
        if isinstance(table, Preparation):
            return self._from_here(found, self._defended(table), parse_cards(self.played or "", typed.bowers))
        if self.discard or self.played or self.lone_defender:
            raise InputError("--discard, --played and --lone-defender need --bids up to the call, as in pass,pass,H.")
        assert isinstance(table, Bidding)
        tables = every_contract(table)
        contracts = _solved(tables, *best_discards(tables, tables.legal))
        still_open = [each for each in contracts if BID_TURNS[position.passes][1:] <= (each.round, each.maker)]
        return Solution.of(found, contracts=still_open)

    def _hands(self, upcard: int, rules: Rules, bowers: str | None) -> list[int]:
        typed = self.hands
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

    def _defended(self, table: Preparation) -> Preparation:
        contract, seat = table.contract, self.lone_defender
        if not seat:
            return table
        if not (contract.rules.defend_alone and contract.alone[0]) or same_team(contract.maker, seat)[0]:
            raise InputError(f"Seat {seat} cannot defend alone: that takes --defend-alone and an opponent's loner.")
        return table.replace(contract=replace(contract, lone_defender=np.array([seat], np.uint8)))

    def _from_here(self, found: Solution, table: Preparation, played: list[str]) -> Solution:
        """The dealer's discard, unless it is given, is the best that the cards played allow."""
        discards = legal_choices(table.view(), 0)
        if self.discard:
            given = CARD_NAMES[typed_cards("--discard", self.discard, 1, found.rules, SUITS[table.contract.trump[0]])]
            if given not in discards:
                reason = f"it held {' '.join(discards)}" if discards else "it did not take the upcard"
                raise InputError(f"The dealer cannot have discarded {given}: {reason}.")
            discards = {given: discards[given]}
        plays, faults = {}, []
        for discard in discards.values() or [0]:
            try:
                plays[discard] = _after(first_lead(table, one(discard)), played)
            except _CannotPlayError as fault:
                faults.append(fault)
        if not plays:
            raise InputError(str(max(faults, key=lambda fault: fault.cards_down)))
        best, tricks = best_discards(table, one(sum(plays)))
        play = plays[int(best[0])]
        rows, cards = each_choice(play.legal)
        names, makers = names_by_bit(int(play.contract.trump[0])), same_team(play.seat, play.contract.maker)[0]
        options = [
            SolvedChoice(choice=names[card], maker_tricks=taken)
            for card, taken in zip(cards.tolist(), open_tricks(play.take(rows).apply(cards)).tolist(), strict=True)
        ]
        options.sort(key=lambda option: option.maker_tricks, reverse=bool(makers))
        return Solution.of(found, contracts=_solved(table, best, tricks), seat=int(play.seat[0]), options=options)


class _CannotPlayError(Exception):
    def __init__(self, play: Play, card: str) -> None:
        self.cards_down, held = len(play.tricks.cards), hand_names(play.view(), 0)
        legal = " or ".join(legal_choices(play.view(), 0))
        reason = f"it had to follow suit with {legal}" if card in held else f"it held {' '.join(held)}"
        super().__init__(f"Seat {play.seat[0]} cannot have played {card} to trick {play.tricks.number + 1}: {reason}.")


def _after(play: Play, cards: list[str]) -> Play:
    for card in cards:
        if card not in (legal := legal_choices(play.view(), 0)):
            raise _CannotPlayError(play, card)
        after = next_question(play.apply(one(legal[card])))
        assert isinstance(after, Play)
        if (play := after).finished:
            raise InputError(f"The hand is over after {card}, with {play.maker_tricks[0]} tricks for the makers.")
    return play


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
