"""A house rule's effect in words and tables."""

from euchre_sim.analysis.experiments.effect import BeforeAndAfter, GroupEffect, Stuck
from euchre_sim.analysis.summary import Rates
from euchre_sim.display.document import Block, Table, Text, narrow
from euchre_sim.display.experiments.leaks import line_blocks, mended_file, total_gain
from euchre_sim.display.matchup import circumstances, opening
from euchre_sim.display.reports import FigureRow, figure_rows
from euchre_sim.display.summary import key_in_words
from euchre_sim.display.wording import counted, number, percent, points
from euchre_sim.engine.rules import ABOUT
from euchre_sim.stats.metrics import metrics_of


def figures_of(sides: BeforeAndAfter | GroupEffect) -> list[FigureRow]:
    return figure_rows(sides.without_rule, sides.with_rule, sides.change)


def rule_text(findings: BeforeAndAfter) -> str:
    who, _, newcomer = findings.rule.partition("=")
    if newcomer:
        return f"{newcomer} as {'partner' if who == 'partner' else 'the opponents'}"
    name = findings.rule.replace("-", "_")
    return ABOUT[name].words.format(getattr(findings.with_rule.rules, name))


def effect_caption(findings: BeforeAndAfter) -> str:
    if "=" in findings.rule:
        return circumstances(findings, " without the change and with it, on the same deals")
    words = circumstances(findings, " without the rule and with it, on the same deals")
    return words.replace("; no house rules;", "; no other house rules;")


def effect_verdict(findings: BeforeAndAfter) -> str:
    of_players, rule = "=" in findings.rule, rule_text(findings)
    change = findings.change.net_points if of_players else findings.change.dealer_net_points
    edge = "team a's edge" if of_players else "the dealer's edge"
    if findings.adapted:
        edge = f"once both teams adapt, {edge}"
    if change.value is None:
        return f"Too few hands to tell what {rule} changes."
    if not change.side_of(0):
        return f"With {rule}, {edge} does not clearly change: {points(change)} points a hand."
    verb, size = ("grows", change) if change.value > 0 else ("shrinks", -change)
    return f"With {rule}, {edge} {verb} by {number(size)} points a hand."


def effect_blocks(findings: BeforeAndAfter) -> list[Block]:
    events = {name: rate for name, rate in findings.with_rule.rates.items() if name not in findings.without_rule.rates}
    blocks = [
        *opening(findings, f"What does {rule_text(findings)} change?", effect_caption(findings)),
        *_advice(findings),
        Text(effect_verdict(findings), "verdict"),
        *(Text(f"{metrics_of(Rates)[name].label}: {percent(rate)} of hands.") for name, rate in events.items()),
        Table(["", "Without", "With", "Change"], [[row.metric.label, *row.cells] for row in figures_of(findings)]),
        Text(
            "An edge is net points a hand, and rates are shares of all hands. A ? marks a change that may be luck.",
            "note",
        ),
        Text(_adaptation(findings), "note"),
        *_stuck(findings),
        *_groups(findings),
    ]
    return blocks if findings.advice is None else narrow(blocks)


def _adaptation(findings: BeforeAndAfter) -> str:
    if findings.advice is not None:
        return "This table is for the strategies as they are, before any advice."
    if (adapted := findings.adapted) is None:
        return "An effect depends on who plays, and in this table nobody adapts. Try --adapt a, or --adapt both."
    without, with_it = map(points, adapted.further_gain.values())
    return (
        f"Both teams refitted their bidding to each side on {counted(adapted.fitted_on, 'hand')}, {adapted.fits} times "
        "over, and the intervals include the spread between those fits. A further best response by team a would gain "
        f"{without} points a hand without the change, and {with_it} with it."
    )


def advice_verdict(findings: BeforeAndAfter) -> str:
    name, change = findings.strategies[0].strategy, rule_text(findings)
    if not findings.advice:
        return f"With {change}, {name} need change nothing: no line clearly gains more with it than without."
    gain = f" That gains {total_gain(findings.mend)}." if findings.mend else ""
    return f"With {change}, {name} should add {counted(len(findings.advice), 'line')}.{gain}"


def _advice(findings: BeforeAndAfter) -> list[Block]:
    if findings.advice is None:
        return []
    verdict = Text(advice_verdict(findings), "verdict")
    count, file = (findings.mend.count, findings.mend.file) if findings.mend else (None, None)
    if not findings.advice:
        return [verdict, Text("More --hands would show smaller gains.", "note"), *([mended_file(file)] if file else [])]
    return [
        verdict,
        *line_blocks(findings.advice, count),
        Text("Each line clearly gains with the change, and clearly more than without it.", "note"),
        mended_file(file),
    ]


def _stuck(findings: BeforeAndAfter) -> list[Block]:
    kinds = {"Stuck": findings.stuck, "Forced": findings.forced}
    metrics = metrics_of(Stuck)
    rows = [
        [kind, *((percent if metric.is_share else points)(figures[name]) for name, metric in metrics.items())]
        for kind, figures in kinds.items()
        if figures
    ]
    note = "Stuck: any dealer after seven passes, even with a good hand. Forced: those who pass without the rule."
    table = Table(["Dealer", *(metric.label for metric in metrics.values())], rows, "How a stuck dealer's hands end")
    return [table, Text(note, "note")] if rows else []


def edges_by_group(findings: BeforeAndAfter) -> dict[str, FigureRow]:
    """The figure that the verdict is about, for each rank of upcard."""
    key = "net_points" if "=" in findings.rule else "dealer_net_points"
    groups = findings.groups or ()
    return {key_in_words(*each.key.values()): row for each in groups for row in figures_of(each) if row.key == key}


def _groups(findings: BeforeAndAfter) -> list[Block]:
    edges = edges_by_group(findings)
    rows = [[rank, *row.cells] for rank, row in edges.items()]
    titles = {f"{row.metric.label}, by upcard" for row in edges.values()}
    return [Table(["Upcard", "Without", "With", "Change"], rows, title) for title in titles]
