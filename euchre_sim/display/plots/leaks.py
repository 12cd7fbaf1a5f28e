"""What each line gains."""

import re
import textwrap
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from euchre_sim.analysis.lines.leaks import Leak, Mending
from euchre_sim.display.experiments.leaks import leaks_caption, leaks_verdict
from euchre_sim.display.plots import marks
from euchre_sim.display.plots.style import new_plot, zero_line

_LINE_WIDTH = 44


def leaks_figure(findings: Mending) -> Figure:
    return lines_figure(findings.leaks, leaks_verdict(findings), leaks_caption(findings))


def lines_figure(leaks: Sequence[Leak], title: str, caption: str) -> Figure:
    with new_plot(title, f"{caption} Whiskers are 95% intervals.", (9, 2.2 + 0.45 * len(leaks))) as figure:
        leaks_panel(figure.subplots(), leaks)
    return figure


def leaks_panel(axes: Axes, leaks: Sequence[Leak]) -> None:
    unbroken = (re.sub(" (?!and )", "\N{NO-BREAK SPACE}", leak.line) for leak in leaks)
    lines = [textwrap.fill(line, _LINE_WIDTH, break_long_words=False) for line in unbroken] or ["no line"]
    marks.bars(axes, [leak.gain for leak in leaks])
    marks.rows(axes, lines)
    axes.set_yticklabels(lines)  # whole, unlike a name
    zero_line(axes, vertical=True)
    axes.set_xlabel("Points a hand gained, given the lines above")
