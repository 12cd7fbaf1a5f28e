"""A deal solved with all cards face up, for people to read."""

from euchre_sim.analysis.open_hand.solution import Solution, SolvedChoice
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.wording import SUIT_SYMBOLS, card, cards, counted, listed, rules_in_words
from euchre_sim.engine.scoring import TRICKS_TO_MAKE
from euchre_sim.engine.seats import SEATS
from euchre_sim.formats.card_text import SUIT_NAMES


def solution_blocks(found: Solution) -> list[Block]:
    hands = [[str(seat), cards(hand)] for seat, hand in zip(SEATS, found.hands, strict=True)]
    return [
        Text(f"All cards face up, with {card(found.upcard)} turned", "heading"),
        Table(["Seat", "Dealt"], hands, labels=2),
        *(_options(found, found.options) if found.options else _contracts(found)),
        Text(f"Exact, with everyone seeing every card. Rules: {rules_in_words(found.rules)}.", "note"),
    ]


def _contracts(found: Solution) -> list[Block]:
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


def _options(found: Solution, options: list[SolvedChoice]) -> list[Block]:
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
