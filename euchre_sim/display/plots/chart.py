"""The bidding chart on one page, of a size that fits both A4 and Letter."""

import textwrap

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from euchre_sim.analysis.chart.sheet import ANY, MUST, NEVER, Entry, Sheet
from euchre_sim.display.chart import COLUMNS, SEAT_NAMES, Cells, key, lines_by_seat, method, needs, title
from euchre_sim.display.plots.style import BLUE, GREY, INK, ORANGE, PALE, new_plot
from euchre_sim.engine.seats import DEALER

_PAGE = 8.0, 10.6
_LABEL_WIDTH, _ROUND_GAP = 1.7, 0.25  # in cells, two to a column
_HEADER_ROWS = 3.9
_KEY_LETTERS = 132
_ROUND_1_COLUMNS = 3


def chart_figure(found: Sheet) -> Figure:
    assumed = " Some turns are almost never reached, and rest on assumptions." if found.assumptions else ""
    with new_plot(title(found), method(found) + assumed, size=_PAGE) as figure:
        panels = figure.subplot_mosaic("kk;12;34", height_ratios=[0.42, 1, 1])
        _draw_key(panels["k"], found)
        for seat, lines in lines_by_seat(found).items():
            _draw_seat(panels[str(seat)], seat, lines)
    return figure


def _draw_key(axes: Axes, found: Sheet) -> None:
    lead = (
        "Find your seat and your trumps. The cell is the least that your other cards must hold: blue to bid, orange to "
        "go alone. Italics mark a close call, where a step more or less is within the 95% interval."
    )
    top = 0.0
    for name, meaning in ({"To use it": lead} | key(found)).items():
        wrapped = textwrap.wrap(meaning, _KEY_LETTERS)
        axes.text(0, top, name, fontsize=7, fontweight="bold", va="top")
        for line in wrapped:
            axes.text(0.085, top, line, fontsize=7, va="top")
            top += 1
        top += 0.25
    axes.set(xlim=(0, 1), ylim=(top, 0))
    axes.set_axis_off()


def _draw_seat(axes: Axes, seat: int, lines: dict[str, Cells]) -> None:
    lefts = [2 * column + _ROUND_GAP * (column >= _ROUND_1_COLUMNS) for column in range(len(COLUMNS))]
    width = lefts[-1] + 2
    rounds = ("Round 1: pick up" if seat == DEALER else "Round 1: order"), "Round 2: call"
    for heading, left in zip(rounds, lefts[::_ROUND_1_COLUMNS], strict=True):
        axes.text(left + _ROUND_1_COLUMNS, -3.3, heading, ha="center", va="center", fontsize=7.5, fontweight="bold")
    for heading, left in zip(COLUMNS.values(), lefts, strict=True):
        axes.text(left + 1, -1.8, heading, ha="center", va="center", fontsize=7, linespacing=0.95)
        for offset, word in ((0.5, "bid"), (1.5, "alone")):
            axes.text(left + offset, -0.45, word, ha="center", va="center", fontsize=5.5, color=GREY)
    lengths = [0 if trumps == "none" else len(trumps) for trumps in lines]
    for row, (trumps, cells) in enumerate(lines.items()):
        axes.text(-0.2, row + 0.55, trumps, ha="right", va="center", fontsize=7.5, fontweight="bold")
        for left, pair in zip(lefts, cells, strict=True):
            for offset, entry in enumerate(pair or ()):
                _draw_entry(axes, left + offset, row, entry)
        begins_length = row == 0 or lengths[row] != lengths[row - 1]
        axes.hlines(row, -_LABEL_WIDTH, width, INK if begins_length else PALE, linewidth=0.6 if begins_length else 0.4)
    axes.hlines(len(lines), -_LABEL_WIDTH, width, INK, linewidth=0.6, clip_on=False)
    axes.vlines(sorted({*lefts, *(left + 2 for left in lefts)}), 0, len(lines), GREY, linewidth=0.4, clip_on=False)
    axes.set(xlim=(-_LABEL_WIDTH, width), ylim=(len(lines), -_HEADER_ROWS))
    axes.set_title(SEAT_NAMES[seat], pad=2)
    axes.set_axis_off()


def _draw_entry(axes: Axes, left: float, top: int, entry: Entry) -> None:
    """The less it needs, the deeper its colour."""
    if entry.needs != NEVER:
        depth = 0.45 if entry.needs in (ANY, MUST) else 0.2
        fill = to_rgba(ORANGE, depth * 1.4) if entry.alone else to_rgba(BLUE, depth * 0.85)
        axes.add_artist(Rectangle((left, top), 1, 1, facecolor=fill, linewidth=0, in_layout=False))
    style = "normal" if entry.clear else "italic"
    colour = GREY if entry.needs == NEVER else INK
    words = needs(entry)
    size = 6 if len(words) > 3 else 7
    text = axes.text(left + 0.5, top + 0.55, words, ha="center", va="center", size=size, color=colour, style=style)
    text.set_in_layout(False)  # measuring a thousand of them takes seconds
