"""A tuning in words and tables."""

from euchre_sim.analysis.tuning.tune import Tuned
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.experiments.setting import circumstances, gap_words, opening
from euchre_sim.display.wording import counted, number, points


def tuning_caption(findings: Tuned) -> str:
    return circumstances(findings, f" to tune on, and {findings.hands:,} fresh ones to measure on", findings.tuned_on)


def tuning_verdict(findings: Tuned) -> str:
    gain = findings.gain
    start, opponent = (entrant.strategy for entrant in findings.strategies)
    if gain.value is None:
        return "Too few hands to measure a gain. Give more --hands."
    if findings.lines is not None:
        lines = counted(len(findings.lines), "line")
        net, change = (
            points(findings.net_points),
            f"{number(-gain)} worse" if gain.value < 0 else f"{number(gain)} better",
        )
        return f"Against {opponent}, {lines} would net {net} points a hand. That is {change} than {start}."
    if gain.side_of(0) <= 0:
        return (
            f"Tuning found no clear gain on {start}: {points(gain)} points a hand against {opponent}, on fresh deals."
        )
    return f"Tuning {start} gains {gap_words(findings, gain)} against {opponent}, on fresh deals."


def tuning_blocks(findings: Tuned) -> list[Block]:
    both = [["Before", points(findings.before.net_points)], ["Tuned", points(findings.net_points)]]
    changes = [[change.setting, str(change.before), str(change.after)] for change in findings.changes]
    file, lines = findings.file, [[f"{n}.", line] for n, line in enumerate(findings.lines or (), 1)]
    if lines:
        lines.append(["", "otherwise, bid as the base does" if findings.has_base else "otherwise, pass"])
    return [
        *opening(
            findings,
            "Which settings are best together?" if findings.lines is None else "Which lines are worth remembering?",
            tuning_caption(findings),
        ),
        Text(tuning_verdict(findings), "verdict"),
        Table(["", "Net points a hand"], both),
        *([Table(["Setting", "Before", "Tuned"], changes, counted(len(changes), "change"))] if changes else []),
        *([Table(["", "The first line that fits decides"], lines, labels=2)] if lines else []),
        *([Text(f"The strategy is in {file}. Use it as: --strategy {file}")] if file else []),
        Text("It is fitted to this opponent and this card play. Use compare to try it against others.", "note"),
    ]
