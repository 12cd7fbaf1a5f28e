"""Lines that gain, in words and tables."""

from collections.abc import Mapping, Sequence

from euchre_sim.analysis.lines.leaks import Leak, Mend, Mending
from euchre_sim.display.document import Block, Table, Text, narrow
from euchre_sim.display.matchup import circumstances, opening
from euchre_sim.display.wording import SUIT_SYMBOLS, bid_in_words, card, cards, counted, number, percent, points
from euchre_sim.players.sentences.writing import count_sentence

FITTED = Text("It is fitted to this opponent and this card play. Use compare to try it against others.", "note")


def leaks_caption(findings: Mending) -> str:
    return circumstances(findings, " to find lines on, as many to screen them, and as many to measure them")


def leaks_verdict(findings: Mending) -> str:
    name = findings.strategies[0].strategy
    if not findings.leaks:
        return f"No line clearly gains in front of {name}. More --hands would show smaller leaks."
    return f"In front of {name}, {counted(len(findings.leaks), 'line')} would gain {total_gain(findings)}."


def total_gain(mend: Mend | Mending) -> str:
    games = f", and {percent(mend.win_gain)} of games" if mend.win_gain else ""
    return f"{number(mend.gain)} points a hand{games}"


def leak_blocks(findings: Mending) -> list[Block]:
    name, file = findings.strategies[0].strategy, findings.file
    part = f" in the {findings.moment}" if findings.moment else ""
    title = f"Where does {name} lose{part}{f' when {findings.where}' if findings.where else ''}?"
    blocks: list[Block] = [*opening(findings, title, leaks_caption(findings)), Text(leaks_verdict(findings), "verdict")]
    if findings.leaks:
        blocks += *line_blocks(findings.leaks, findings.count), mended_file(file), FITTED
    elif file:
        blocks.append(Text(f"So {file} is just {name}."))
    return narrow(blocks)


def mended_file(file: str | None) -> Text:
    use = f"The mended strategy is in {file}. Use it as: --strategy {file}"
    return Text(use if file else "Add --to mended.toml to write the mended strategy.")


def count_blocks(count: Mapping[str, int] | None) -> list[Block]:
    return [Text(count_sentence(count))] if count else []


def line_blocks(leaks: Sequence[Leak], count: Mapping[str, int] | None) -> list[Block]:
    columns = ["", "The first line that fits decides", "Hands that\nit changes", "Gain, given\nthose above"]
    rows, examples = [], []
    for n, leak in enumerate(leaks, 1):
        rows.append([f"{n}.", leak.sentence or leak.line, percent(leak.share), points(leak.gain)])
        examples.append([f"{n}.", *_example(leak).values()])
    for_example = Table(["", *_example(leaks[0])], examples, "For example", labels=7)
    return [*count_blocks(count), Table(columns, rows, labels=2), for_example]


def _example(leak: Leak) -> dict[str, str]:
    """The cells of its example, by heading."""
    example = leak.example
    if example.bid:
        upcard = f"{card(example.upcard)} {'up' if example.round == 1 else 'down'}"
        now, bid = (bid_in_words(bid, example.round, example.seat) for bid in (leak.now, example.bid))
        hand = {"Seat": str(example.seat), "Hand": cards(example.hand), "Upcard": upcard}
        return hand | {"Now": now, "With the line": bid}
    role = ("lone maker" if example.role == "maker" else "against a loner") if example.alone else str(example.role)
    return {
        "Role": role,
        "Trump": SUIT_SYMBOLS[str(example.trump)],
        "Hand": cards(example.hand),
        "On the table": cards(example.on_table or ()),
        "Now": card(leak.now),
        "With the line": card(str(example.card)),
    }
