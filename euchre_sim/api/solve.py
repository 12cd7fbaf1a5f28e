"""`solve`: with all cards face up, who makes what?"""

from collections.abc import Mapping, Sequence
from typing import Unpack, cast

from euchre_sim.analysis.advice.typed_position import typed_cards
from euchre_sim.analysis.open_hand import best_discards, each_choice, every_contract, open_tricks
from euchre_sim.api import arguments
from euchre_sim.api.arguments import command
from euchre_sim.api.options import Count
from euchre_sim.api.result import Records, Result
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.wording import SUIT_SYMBOLS, card, cards, counted, listed, rules_in_words
from euchre_sim.engine.bidding import BID_TURNS, Bidding
from euchre_sim.engine.bits import Small
from euchre_sim.engine.cards import BENNY, CARD_NAMES, SUITS, Cards, card_names, names_by_bit
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.play import Play
from euchre_sim.engine.preparation import Preparation
from euchre_sim.engine.rules import RuleOptions, Rules
from euchre_sim.engine.scoring import TRICKS_TO_MAKE
from euchre_sim.engine.seats import SEATS, same_team
from euchre_sim.errors import InputError
from euchre_sim.formats.card_text import SUIT_NAMES, Typed, bower_suit, parse_bids, parse_cards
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


class Solved(Result):
    """The makers' tricks with perfect play: in each contract, or after each card that may be played next."""

    hands: list[list[str]]
    upcard: str
    rules: Rules
    contracts: list[SolvedContract]  # once trump is named, that one alone, from the first lead
    seat: int | None = None  # in turn
    options: list[SolvedChoice] | None = None  # the best for that seat first

    def _blocks(self) -> Sequence[Block]:
        hands = [[str(seat), cards(hand)] for seat, hand in zip(SEATS, self.hands, strict=True)]
        return [
            Text(f"All cards face up, with {card(self.upcard)} turned", "heading"),
            Table(["Seat", "Dealt"], hands, labels=2),
            *(_option_blocks(self, self.options) if self.options else _contract_blocks(self)),
            Text(f"Exact, with everyone seeing every card. Rules: {rules_in_words(self.rules)}.", "note"),
        ]

    def _tables(self) -> Mapping[str, Records]:
        return {**({"options": self.options} if self.options else {}), "contracts": self.contracts}


@command
def solve(
    *hands: Typed,
    upcard: str,
    bids: Typed | None = None,
    discard: str | None = None,
    played: Typed | None = None,
    lone_defender: int | None = None,
    seed: Count | None = None,
    jobs: Count | None = None,
    **rules: Unpack[RuleOptions],
) -> Solved:
    """The makers' tricks when everyone sees the four `hands`, of seats 1 to 4, and plays perfectly.

    It solves every contract, or with `bids` up to a call, each card that may follow those `played`.
    """
    arguments.seed_from(seed), arguments.workers_from(jobs)  # checked as everywhere, though neither is needed
    arguments.warn_of_idle_game_rules(rules, "on one deal")
    defender = arguments.optional_count(lone_defender, "--lone-defender", len(SEATS), least=0)
    table = arguments.rules_from(rules)
    turned = typed_cards("--upcard", upcard, 1, table)
    offered = None if turned == BENNY else CARD_NAMES[turned][1]
    calls = parse_bids(bids or "", offered)
    bowers = bower_suit(calls, offered)
    dealt = _hands(hands, turned, table, bowers)
    found = Solved(hands=list(map(card_names, dealt)), upcard=CARD_NAMES[turned], rules=table, contracts=[])
    hand = Hand.start(known_deal(dealt, turned), table).after_bids(calls)
    if hand.finished:
        raise InputError("Everyone passed twice, so the hand is thrown in and there is nothing to decide.")
    if not isinstance(hand.table, Bidding):
        return _next_card(found, hand, discard, defender or 0, parse_cards(played or "", bowers))
    if discard or played or defender:
        raise InputError("--discard, --played and --lone-defender need --bids up to the call, as in pass,pass,H.")
    tables = every_contract(hand.table)
    contracts = _solved(tables, *best_discards(tables, tables.legal))
    still_open = [each for each in contracts if BID_TURNS[len(calls)][1:] <= (each.round, each.maker)]
    return Solved.of(found, contracts=still_open)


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


def _next_card(found: Solved, bidden: Hand, discard: str | None, lone_defender: int, played: list[str]) -> Solved:
    """Each card open to the seat in turn. A discard that is not given is the best that the cards played allow."""
    hands = {bit: hand.after_defenders(lone_defender) for bit, hand in _discards(bidden, discard).items()}
    tables = (*(step.table for step in bidden.steps), bidden.table)
    table = next(table for table in tables if isinstance(table, Preparation))
    for name in played:
        fitting = {bit: hand.after(name) for bit, hand in hands.items() if not hand.refusal(name)}
        if not fitting:
            raise InputError(str(next(iter(hands.values())).refusal(name)))
        hands = fitting
        if (hand := next(iter(hands.values()))).finished:
            taken = cast(Play, hand.table).maker_tricks[0]
            raise InputError(f"The hand is over after {name}, with {taken} tricks for the makers.")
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
    return Solved.of(found, contracts=_solved(table, best, tricks), seat=hand.seat, options=options)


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


def _contract_blocks(found: Solved) -> list[Block]:
    def makes(seats: tuple[int, ...]) -> str:
        made = (each.trump for each in found.contracts if each.maker in seats and each.tricks >= TRICKS_TO_MAKE)
        suits = [SUIT_NAMES[suit] for suit in dict.fromkeys(made)]
        return f"{seats[0]} and {seats[1]} can make {listed(suits, 'or') if suits else 'nothing'}"

    tricks = {(each.maker, each.trump, each.alone): str(each.tricks) for each in found.contracts}
    calls = [(suit, alone) for suit in dict.fromkeys(each.trump for each in found.contracts) for alone in (False, True)]
    rows = [[str(seat), *(tricks.get((seat, *call), "") for call in calls)] for seat in SEATS]
    columns = ["Maker", *(SUIT_SYMBOLS[suit] + (" alone" if alone else "") for suit, alone in calls)]
    return [
        Text(f"Seats {makes(SEATS[::2])}, and seats {makes(SEATS[1::2])}.", "verdict"),
        Table(columns, [row for row in rows if any(row[1:])], "The makers' tricks"),
    ]


def _option_blocks(found: Solved, options: list[SolvedChoice]) -> list[Block]:
    (contract,), tricks = found.contracts, options[0].maker_tricks
    best = [card(option.choice) for option in options if option.maker_tricks == tricks]
    discard = f", and the dealer discarded {card(contract.discard)}" if contract.discard else ""
    return [
        Text(
            f"Seat {contract.maker} named {SUIT_NAMES[contract.trump]}{' alone' if contract.alone else ''}{discard}. "
            f"From the first lead, that was worth {counted(contract.tricks, 'trick')}."
        ),
        Text(
            f"Seat {found.seat} plays {listed(best, 'or')}, and the makers end with {counted(tricks, 'trick')}.",
            "verdict",
        ),
        Table(
            ["Card", "The makers' tricks"],
            [[card(option.choice), str(option.maker_tricks)] for option in options],
            marked=range(len(best)),
        ),
    ]
