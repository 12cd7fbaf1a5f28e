"""A house rule: each figure without it and with it, and the paired change."""

from matplotlib.figure import Figure

from euchre_sim.analysis.experiments.effect import BeforeAndAfter
from euchre_sim.display.experiments import effect as words
from euchre_sim.display.plots import marks
from euchre_sim.display.plots.leaks import lines_figure
from euchre_sim.display.plots.style import new_plot, zero_line
from euchre_sim.display.reports import FigureRow

_CHANGE_SERIES = 2


def effect_figure(findings: BeforeAndAfter) -> Figure:
    if findings.advice:
        count = findings.mend.count if findings.mend else None
        return lines_figure(findings.advice, words.advice_verdict(findings), words.effect_caption(findings), count)
    by_upcard = words.edges_by_group(findings)
    groups: dict[str, dict[str, FigureRow]] = {}
    for name, row in by_upcard.items() or [(row.metric.label, row) for row in words.figures_of(findings)]:
        groups.setdefault(row.metric.label if by_upcard else _unit(row), {})[name] = row
    heights = [len(rows) for rows in groups.values()]
    caption = f"{words.effect_caption(findings)} Whiskers are 95% intervals."
    size = 9, 1.6 + 0.38 * sum(heights) + 0.6 * len(heights)
    with new_plot(words.effect_verdict(findings), caption, size) as figure:
        panels = figure.subplots(len(groups), 2, sharey="row", height_ratios=heights, squeeze=False)
        for (levels, changes), (unit, named) in zip(panels, groups.items(), strict=True):
            rows = list(named.values())
            both = [row.before for row in rows], [row.after for row in rows]
            marks.bars(levels, *both, names=("Without it", "With it"))
            marks.dots(changes, [row.change for row in rows], _CHANGE_SERIES)
            zero_line(changes, vertical=True)
            for axes, title in ((levels, unit), (changes, f"Change in {unit.lower()}")):
                marks.rows(axes, [f"{name} up" if by_upcard else name for name in named])
                axes.set_xlabel(title)
                if rows[0].metric.is_share:
                    marks.as_percent(axes.xaxis)
        panels[0, 0].legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
    return figure


def _unit(row: FigureRow) -> str:
    if row.key.startswith("games."):
        return "Share of games" if row.metric.is_share else "Hands"
    return "Share of hands" if row.metric.is_share else "Net points a hand"
