"""The bidding chart, one table for each seat."""

from typing import TypeAlias

from euchre_sim.analysis.chart.sheet import ANY, MUST, NEVER, Entry, Sheet
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.matchup import at_score, who_played
from euchre_sim.display.wording import card, cards, counted, percent, points
from euchre_sim.engine.seats import SEATS

# Each column's call and kind of upcard, and its heading.
COLUMNS = {
    ("order", "jack"): "jack up",
    ("order", "ace"): "ace up",
    ("order", "low"): "other up",
    ("next", "not jack"): "next",
    ("next", "jack"): "next,\njack down",
    ("crossing", "any"): "cross",
}
SEAT_NAMES = {
    1: "Seat 1, on the dealer's left",
    2: "Seat 2, the dealer's partner",
    3: "Seat 3",
    4: "Seat 4, the dealer",
}

_EXCEPTIONS_SHOWN = 8
# One holding of trumps: in each column, the least to bid and to go alone, or None if it cannot be held.
Cells: TypeAlias = list[tuple[Entry, Entry] | None]


def lines_by_seat(found: Sheet) -> dict[int, dict[str, Cells]]:
    """The strongest holdings first, down to the last that any seat may freely bid."""
    entries = {(row.seat, row.trumps, row.call, row.upcard, row.alone): row for row in found.chart}
    holdings = list(dict.fromkeys(row.trumps for row in found.groups if row.call == "crossing"))
    bidden = {row.trumps for row in found.chart if row.needs not in (NEVER, MUST) or row.exception}
    weakest = next((index for index, trumps in enumerate(holdings) if trumps in bidden), 0)

    def line(seat: int, trumps: str) -> Cells:
        keys = [(seat, trumps, *column) for column in COLUMNS]
        return [(entries[*key, False], entries[*key, True]) if (*key, True) in entries else None for key in keys]

    return {seat: {trumps: line(seat, trumps) for trumps in reversed(holdings[weakest:])} for seat in SEATS}


def chart_blocks(found: Sheet) -> list[Block]:
    columns = ["Trumps", *(f"{call}\n{words}" if call == "order" else words for (call, _), words in COLUMNS.items())]
    tables = [
        Table(columns, [[trumps, *map(_cell, cells)] for trumps, cells in lines.items()], SEAT_NAMES[seat], 7)
        for seat, lines in lines_by_seat(found).items()
    ]
    return [
        Text(title(found), "heading"),
        Text("Each cell is the least that the other cards must hold: to bid, and then to go alone."),
        *tables,
        *_exceptions(found),
        *(Text(f"{name}: {meaning}") for name, meaning in key(found).items()),
        *(Text(assumption, "warning") for assumption in found.assumptions),
        Text(f"A ? marks a close call, where a step more or less is within the 95% interval. {method(found)}", "note"),
    ]


def title(found: Sheet) -> str:
    return f"The least you need to bid{at_score(found)}"


def key(found: Sheet) -> dict[str, str]:
    top = "R is the right bower, L the left, A the ace"
    if found.rules.benny:
        top = "B is Benny, R the right bower, L the left"
    return {
        "Trumps": f"{top}, x any other. Use the highest line that fits, and pass below the last. "
        "To pick up, the dealer counts the upcard and discards first.",
        "The rest": "A is a side ace and v a side suit that you are void in, so Av on the line Rx is the right bower, "
        "another trump, a side ace and a void. More aces always do. A blank does not come up.",
        "Averages": "A cell averages over all that it does not name: which small trumps, your kings, your jacks and "
        "length in other suits, the exact upcard, and the hidden cards, given the passes so far. So a single hand can "
        "differ. Most means yes on average, and few means no. Only where the hand least likely to agree was tried, "
        "and did agree, does it say any, or a dash for never.",
        "Round 1": "A strong hand may still do best to pass, to euchre the dealer or to call next.",
        "Round 2": "Next is the colour of the card turned down, and cross is the other colour.",
    }


def method(found: Sheet) -> str:
    aim = "net points" if found.score is None else "the chance of winning the game"
    return f"Bids are judged by {aim}, on {counted(found.hands, 'hand')} played by {who_played(found)}."


def needs(entry: Entry) -> str:
    words = {NEVER: "–"} if entry.sure else {NEVER: "few", ANY: "most"}
    return words.get(entry.needs, entry.needs)


def _exceptions(found: Sheet) -> list[Table]:
    def row(entry: Entry) -> list[str]:
        hand, upcard = cards(entry.exception.split()), card(entry.exception_upcard)
        cell = f"{COLUMNS[entry.call, entry.upcard]}, {entry.trumps}".replace("\n", " ")
        timid, bold = ("not alone", "alone") if entry.alone else ("pass", "bid")
        better = bold if entry.needs == NEVER else timid
        gain = points(entry.exception_gain) if found.score is None else percent(entry.exception_gain, signed=True)
        return [str(entry.seat), cell, hand, upcard, better, gain]

    every = sorted((row for row in found.chart if row.exception), key=lambda row: -float(row.exception_gain))
    shown = list({(row.seat, row.call, row.exception): row for row in reversed(every)}.values())
    shown = sorted(shown, key=every.index)[:_EXCEPTIONS_SHOWN]
    title = f"Hands that clearly disagree with their cell ({len(shown)} of {len(every)}; --csv has them all)"
    columns = ["Seat", "Cell", "Hand", "Upcard", "Better", "By"]
    return [Table(columns, list(map(row, shown)), title, len(columns) - 1)] if shown else []


def _cell(pair: tuple[Entry, Entry] | None) -> str:
    """With a ? for a close call, but not after `most`, which leaves no room for one in 80 columns."""
    words = [needs(entry) + ("" if entry.clear or needs(entry) == "most" else "?") for entry in pair or ()]
    return f"{words[0]:<4} {words[1]}" if words else ""
