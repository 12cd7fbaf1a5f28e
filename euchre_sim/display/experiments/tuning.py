"""A tuning in words and tables."""

from collections.abc import Mapping, Sequence

from euchre_sim.analysis.tuning.tuner import Tuned
from euchre_sim.display.document import Block, Table, Text, narrow
from euchre_sim.display.experiments.leaks import FITTED, count_blocks
from euchre_sim.display.matchup import circumstances, gap_words, opening
from euchre_sim.display.wording import counted, number, percent, points


def tuning_caption(findings: Tuned) -> str:
    return circumstances(findings, f" to tune on, and {findings.hands:,} fresh ones to measure on", findings.tuned_on)


def tuning_verdict(findings: Tuned) -> str:
    gain = findings.gain
    start, opponent = (entrant.strategy for entrant in findings.strategies)
    if gain.value is None:
        return "Too few hands to measure a gain. Give more --hands."
    if findings.lines is not None or findings.thresholds:
        what = "this count" if findings.lines is None else counted(len(findings.lines), "line")
        won = f", and win {percent(findings.win_rate)} of games" if findings.win_rate else ""
        change = f"{number(-gain)} worse" if gain.value < 0 else f"{number(gain)} better"
        games = f" ({percent(findings.win_gain, signed=True)} of games)" if findings.win_gain else ""
        net = f"{points(findings.net_points)} points a hand{won}"
        return f"Against {opponent}, {what} would net {net}. That is {change} than {start}{games}."
    if gain.side_of(0) <= 0:
        return (
            f"Tuning found no clear gain on {start}: {points(gain)} points a hand against {opponent}, on fresh deals."
        )
    return f"Tuning {start} gains {gap_words(findings, gain)} against {opponent}, on fresh deals."


def tuning_blocks(findings: Tuned) -> list[Block]:
    both = [["Before", points(findings.before.net_points)], ["Tuned", points(findings.net_points)]]
    changes = [[change.setting, str(change.before), str(change.after)] for change in findings.changes]
    title, fitted = "Which settings are best together?", list[Block]()
    if findings.lines is not None:
        title, fitted = "Which lines are worth remembering?", _lines(findings)
    elif findings.thresholds:
        title, fitted = "Which small count is best?", _thresholds(findings.thresholds)
    blocks = [
        *opening(findings, title, tuning_caption(findings)),
        Text(tuning_verdict(findings), "verdict"),
        *count_blocks(findings.count),
        *fitted,
        Table(["", "Net points a hand"], both),
        *([Table(["Setting", "Before", "Tuned"], changes, counted(len(changes), "change"))] if changes else []),
        *([Text(f"The strategy is in {file}. Use it as: --strategy {file}")] if (file := findings.file) else []),
        FITTED,
    ]
    return narrow(blocks) if fitted else blocks


def _lines(findings: Tuned) -> list[Block]:
    rows = [[f"{n}.", line] for n, line in enumerate(findings.sentences or findings.lines or (), 1)]
    base = f"{findings.moment} as {findings.strategies[0].play} does" if findings.moment else "bid as the base does"
    rows.append(["", f"Otherwise, {base if findings.has_base else 'pass'}."])
    return [Table(["", "The first line that fits decides"], rows, labels=2)]


def _thresholds(thresholds: Mapping[str, Sequence[int | str]]) -> list[Block]:
    rows = [[name.replace("_", ", ").capitalize(), *map(str, row)] for name, row in thresholds.items()]
    note = "The dealer counts after picking up. In round 2, take the suit that counts most; next wins a tie."
    return [Table(["Least count", "Seat 1", "Seat 2", "Seat 3", "Dealer"], rows), Text(note, "note")]
