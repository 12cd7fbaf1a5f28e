"""Each choice's worth, beside how the hand ends after it."""

import itertools
import re
import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from euchre_sim.analysis.advice.answer import Answer
from euchre_sim.analysis.advice.playouts import OUTCOMES
from euchre_sim.display.advice import MEASURE_WORDS, OUTCOME_WORDS, choice_in_words
from euchre_sim.display.document import Text
from euchre_sim.display.plots.marks import ends
from euchre_sim.display.plots.style import BLUE, DIVERGING, GREY, ORANGE, PALE, new_plot
from euchre_sim.formats.plain_text import one_line
from euchre_sim.stats.estimates import Estimate

# Each ending's shade, which is higher the better it is for us.
_SHADES = dict(zip(OUTCOMES, (1.0, 0.86, 0.62, 0.26, 0.5, 0.74, 0.38, 0.14, 0.0), strict=True))
_LETTERS_A_LINE, _INCHES_A_LINE = 118, 0.175


def advice_figure(found: Answer) -> Figure:
    """The result's own sentences around two charts: first the position and the verdicts, and last the command."""
    options, (heading, *blocks, method, command) = found.options, vars(found)["_text"]
    told = itertools.takewhile(lambda block: isinstance(block, Text), blocks)
    above = [line for block in told for line in textwrap.wrap(one_line(block.text), _LETTERS_A_LINE)]
    below = _command_lines(command.text)
    heights = [len(above) * _INCHES_A_LINE, max(1.9, 0.36 * len(options)), len(below) * _INCHES_A_LINE]
    with new_plot(heading.text, method.text, size=(9, sum(heights) + 1.7)) as figure:
        top, middle, bottom = figure.subfigures(3, squeeze=False, height_ratios=np.add(heights, [0, 1, 0])).flat
        top.text(0.012, 1, "\n".join(above), va="top", fontsize=9.5)
        bottom.text(0.012, 1, "\n".join(below), va="top", fontsize=8.5, family="monospace")
        worth, endings = middle.subplots(1, 2, sharey=True)
        advice_panel(worth, found)
        left = np.zeros(len(options))
        for name, shade in sorted(_SHADES.items(), key=lambda each: -each[1]):
            shares = np.array([option.outcomes[name].value for option in options])
            if shares.any():
                fill = PALE if name == "thrown_in" else DIVERGING(shade)
                endings.barh(range(len(options)), shares, 0.7, left, color=fill, ec="white", label=OUTCOME_WORDS[name])
                left += shares
        endings.set(title="How the hand ends", xlim=(0, 1))
        endings.grid(False)
        endings.xaxis.set_major_formatter(PercentFormatter(1))
        endings.legend(loc="upper left", bbox_to_anchor=(1.02, 1))
    return figure


def advice_panel(axes: Axes, found: Answer) -> None:
    rows = {option.choice: row for row, option in enumerate(found.options)}
    for option in found.options:
        _mark(axes, option[found.ranked_by], rows[option.choice], BLUE if option.choice in found.close else GREY, "o")
    if found.club:
        for option in found.club.options:
            mark = _mark(axes, option[found.ranked_by], rows[option.choice] + 0.2, ORANGE, "s")
        axes.legend([mark], ["At a club table"], frameon=True)
    axes.set_yticks(range(len(rows)), [choice_in_words(choice, found) for choice in rows])
    axes.invert_yaxis()
    axes.locator_params(axis="x", nbins=4)
    axes.set_title(MEASURE_WORDS[found.ranked_by])
    if found.ranked_by == "win":
        axes.xaxis.set_major_formatter(PercentFormatter(1))


def _mark(axes: Axes, estimate: Estimate, row: float, colour: str, marker: str) -> Line2D:
    value, *interval = ends([estimate])
    axes.plot(interval, [row, row], color=colour, linewidth=2)
    return axes.plot(value, row, marker, color=colour)[0]


def _command_lines(command: str) -> list[str]:
    """Broken only between its options."""
    unbroken = re.sub(" (?!--)", "\N{NO-BREAK SPACE}", one_line(command))
    lines = textwrap.wrap(unbroken, _LETTERS_A_LINE - 10, break_on_hyphens=False)
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in lines]
