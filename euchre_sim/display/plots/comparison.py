"""A round robin: the ranking, and the matrix of pairs."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from euchre_sim.analysis.experiments.compare import Ranking
from euchre_sim.analysis.experiments.ledgers import stake_of
from euchre_sim.display.experiments.comparison import comparison_caption, comparison_verdict, head_to_head, lead_text
from euchre_sim.display.plots import marks
from euchre_sim.display.plots.style import DIVERGING, INK, label, new_plot, unframed

_DARK = 0.7  # of the colour scale: past it, a cell needs white letters


def comparison_figure(findings: Ranking) -> Figure:
    ranking = findings.ranking
    names = [row.strategy for row in ranking]
    caption = f"{comparison_caption(findings)} Whiskers are 95% intervals, and a ? marks a gap that may be luck."
    matrix_width = 0.55 * len(names) + 0.8
    longest = max(len(label(name)) for name in names)
    size = (max(4.2 + 0.08 * longest + matrix_width, 8), 1.8 + 0.045 * longest + 0.4 * len(names))
    with new_plot(comparison_verdict(findings), caption, size) as figure:
        overall, matrix = figure.subplots(1, 2, sharey=True, width_ratios=(3.4, matrix_width))
        comparison_panel(overall, findings)
        _matrix(matrix, findings, names)
        marks.rows(overall, names)
    return figure


def comparison_panel(axes: Axes, findings: Ranking) -> None:
    draw = marks.games_won if findings.games else marks.net_points
    draw(axes, [stake_of(row) for row in findings.ranking])
    axes.set_title("Against all the others")
    marks.rows(axes, [row.strategy for row in findings.ranking])


def _matrix(axes: Axes, findings: Ranking, names: list[str]) -> None:
    leads = head_to_head(findings)
    values = np.array([[None if a == b else leads[a, b][0].value for b in names] for a in names], float)
    reach = np.nan_to_num(abs(values)).max() or 1
    axes.imshow(values, DIVERGING, vmin=-reach, vmax=reach, aspect="auto")
    for (a, b), (lead, real) in leads.items():
        colour = "white" if abs(lead.value or 0) > _DARK * reach else INK
        text = lead_text(findings, lead) + ("" if real else "?")
        axes.text(names.index(b), names.index(a), text, ha="center", va="center", fontsize=8, color=colour)
    axes.set_xticks(range(len(names)), map(label, names), rotation=30, ha="right", rotation_mode="anchor")
    axes.set_title("Row against column")
    unframed(axes)
