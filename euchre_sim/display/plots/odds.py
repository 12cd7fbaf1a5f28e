"""The odds from every score as a heat map."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.ticker import MaxNLocator

from euchre_sim.analysis.odds.win_chances import EveryScore
from euchre_sim.display.odds import Grid, grids, method, title, verdict
from euchre_sim.display.plots.style import DIVERGING, INK, new_plot, unframed

_MAX_LABELLED = 22  # rows or columns; the figures would not fit in more


def odds_figure(found: EveryScore) -> Figure:
    with new_plot(title(found), f"{verdict(found)} {method(found)}", size=(10, 5.4)) as figure:
        panels = figure.subplots(1, 2, sharey=True)
        images = [_draw(axes, grid) for axes, grid in zip(panels, grids(found), strict=True)]
        panels[1].set_ylabel("")
        figure.colorbar(images[0], ax=panels, shrink=0.8, format="{x:.0f}%").outline.set_visible(False)
    return figure


def _draw(axes: Axes, grid: Grid) -> AxesImage:
    rows, columns = grid.rows, grid.columns
    percents = np.full((rows[-1] - rows[0] + 1, columns[-1] - columns[0] + 1), np.nan)
    for (row, column), win in grid.cells.items():
        percents[row - rows[0], column - columns[0]] = 100 * (win.value or 0)
    edges = columns[0] - 0.5, columns[-1] + 0.5, rows[0] - 0.5, rows[-1] + 0.5
    image = axes.imshow(percents, DIVERGING, vmin=0, vmax=100, origin="lower", extent=edges, aspect="auto")
    if max(percents.shape) <= _MAX_LABELLED:
        for row, column in grid.cells:
            value = percents[row - rows[0], column - columns[0]]
            text = "<1" if 0 < value < 0.5 else ">99" if 99.5 <= value < 100 else f"{value:.0f}"
            colour, size = "white" if value > 85 else INK, min(9, 125 / max(percents.shape))
            axes.text(column, row, text, ha="center", va="center", color=colour, fontsize=size)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(16, integer=True, min_n_ticks=1))
    axes.set(title=grid.title, xlabel=grid.across.capitalize(), ylabel=grid.down.capitalize())
    unframed(axes)
    return image
