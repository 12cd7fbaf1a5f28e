"""Each choice's worth, beside how the hand ends after it."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from euchre_sim.analysis.advice.answer import Answer
from euchre_sim.display.advice import OUTCOME_WORDS, choice_in_words, method, question, verdict
from euchre_sim.display.plots.marks import ends
from euchre_sim.display.plots.style import BLUE, DIVERGING, GREY, PALE, new_plot

# From our best ending to our worst, with the shade of each.
_SHADES = {
    "we_march_alone": 1.0,
    "we_march": 0.86,
    "they_are_euchred": 0.74,
    "we_make": 0.62,
    "thrown_in": 0.5,
    "they_make": 0.38,
    "we_are_euchred": 0.26,
    "they_march": 0.14,
    "they_march_alone": 0.0,
}


def advice_figure(found: Answer) -> Figure:
    options = found.options
    caption = " ".join([verdict(found), *found.assumptions, method(found)])
    with new_plot(question(found), caption, size=(9, max(3.6, 1.8 + 0.36 * len(options)))) as figure:
        worth, endings = figure.subplots(1, 2, sharey=True)
        advice_panel(worth, found)
        left = np.zeros(len(options))
        for name, shade in _SHADES.items():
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
    for row, option in enumerate(found.options):
        colour = BLUE if option.choice in found.close else GREY
        value, *interval = ends([option.win or option.net_points])
        axes.plot(interval, [row, row], color=colour, linewidth=2)
        axes.plot(value, row, "o", color=colour)
    axes.set_yticks(range(len(found.options)), [choice_in_words(option.choice, found) for option in found.options])
    axes.invert_yaxis()
    axes.set_title("Net points" if found.score is None else "Chance of winning the game")
    if found.score is not None:
        axes.xaxis.set_major_formatter(PercentFormatter(1))
