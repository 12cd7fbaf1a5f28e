"""What each line gains."""

import textwrap
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from euchre_sim.analysis.lines.leaks import Leak, Mending
from euchre_sim.display.experiments.leaks import leaks_caption, leaks_verdict
from euchre_sim.display.plots import marks
from euchre_sim.display.plots.style import new_plot, zero_line
from euchre_sim.players.sentences.writing import count_sentence

_LINE_WIDTH = 60


def leaks_figure(findings: Mending) -> Figure:
    return lines_figure(findings.leaks, leaks_verdict(findings), leaks_caption(findings), findings.count)


def lines_figure(leaks: Sequence[Leak], title: str, caption: str, count: Mapping[str, int] | None = None) -> Figure:
    caption = f"{count_sentence(count)} {caption}" if count else caption
    with new_plot(title, f"{caption} Whiskers are 95% intervals.", (9, 2.2 + 0.55 * len(leaks))) as figure:
        _bars(figure.subplots(), leaks)
    return figure


def leaks_panel(axes: Axes, findings: Mending) -> None:
    _bars(axes, findings.leaks)


def _bars(axes: Axes, leaks: Sequence[Leak]) -> None:
    lines = [textwrap.fill(leak.sentence or leak.line, _LINE_WIDTH) for leak in leaks] or ["no line"]
    marks.bars(axes, [leak.gain for leak in leaks])
    marks.rows(axes, lines)
    axes.set_yticklabels(lines)  # whole, unlike a name
    zero_line(axes, vertical=True)
    axes.set_xlabel("Points a hand gained, given the lines above")
