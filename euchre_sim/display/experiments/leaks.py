"""Lines that gain, in words and tables."""

from collections.abc import Sequence

from euchre_sim.analysis.lines.leaks import Leak, Mending
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.experiments.setting import circumstances, opening
from euchre_sim.display.wording import bid_in_words, card, counted, number, percent, points


def leaks_caption(findings: Mending) -> str:
    return circumstances(findings, " to find lines on, as many to screen them, and as many to measure them")


def leaks_verdict(findings: Mending) -> str:
    name = findings.strategies[0].strategy
    if not findings.leaks:
        return f"No line clearly gains in front of {name}. More --hands would show smaller leaks."
    return (
        f"In front of {name}, {counted(len(findings.leaks), 'line')} would gain {number(findings.gain)} points a hand."
    )


def leak_blocks(findings: Mending) -> list[Block]:
    name, file = findings.strategies[0].strategy, findings.file
    blocks: list[Block] = [
        *opening(findings, f"Where does {name} lose?", leaks_caption(findings)),
        Text(leaks_verdict(findings), "verdict"),
    ]
    if not findings.leaks:
        return [*blocks, Text(f"So {file} is just {name}.")] if file else blocks
    use = f"The mended strategy is in {file}. Use it as: --strategy {file}"
    return [
        *blocks,
        *line_blocks(findings.leaks, name),
        Text(use if file else "Add --to mended.toml to write the mended strategy."),
        Text("It is fitted to this opponent and this card play. Use compare to try it against others.", "note"),
    ]


def line_blocks(leaks: Sequence[Leak], name: str) -> list[Block]:
    rows = [[f"{n}.", leak.line, percent(leak.share), points(leak.gain)] for n, leak in enumerate(leaks, 1)]
    return [
        Table(["", "Line", "Changes a bid,\nof all hands", "Gain, given\nthe lines above"], rows, labels=2),
        Table(
            ["", "Seat", "Hand", "Upcard", f"{name} now", "With the line"],
            [[f"{n}.", *_example(leak)] for n, leak in enumerate(leaks, 1)],
            "For example",
            labels=6,
        ),
    ]


def _example(leak: Leak) -> list[str]:
    example = leak.example
    upcard = f"{card(example.upcard)} {'up' if example.round == 1 else 'down'}"
    bids = (bid_in_words(bid, example.round, example.seat) for bid in (leak.now, example.bid))
    return [str(example.seat), " ".join(map(card, example.hand)), upcard, *bids]
