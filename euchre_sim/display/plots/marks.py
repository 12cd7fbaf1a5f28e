"""Estimates as marks: dots and bars with whiskers, and lines with bands."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter
from numpy.typing import NDArray

from euchre_sim.display.plots.style import BAND_ALPHA, BLUE, COLOURS, GREY, INK, MARKERS, label, zero_line
from euchre_sim.stats.estimates import Estimate

INTERVALS = "Whiskers and bands are 95% intervals."

_ROW_HEIGHT = 0.7


def ends(estimates: Sequence[Estimate]) -> NDArray[np.float64]:
    """Three rows: the values, the lows and the highs. What is unknown is NaN, and so is not drawn."""
    return np.array([(each.value, each.low, each.high) for each in estimates], float).reshape(-1, 3).T


def rows(axes: Axes, names: Sequence[str]) -> None:
    """A row for each name, the first on top."""
    axes.set_yticks(range(len(names)), [label(name) for name in names])
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.grid(visible=False, axis="y")
    axes.tick_params(axis="y", length=0)
    axes.locator_params(axis="x", nbins=5)


def bars(axes: Axes, *series: Sequence[Estimate], names: Sequence[str] = ()) -> None:
    """Horizontal bars with whiskers, side by side in each row if there are several series."""
    height = _ROW_HEIGHT / len(series)
    for index, estimates in enumerate(series):
        value, low, high = ends(estimates)
        places = np.arange(len(value)) + (index - (len(series) - 1) / 2) * height
        name = label(names[index]) if names else None
        axes.barh(places, np.nan_to_num(value), height, color=COLOURS[index], label=name)
        axes.errorbar(value, places, xerr=(value - low, high - value), fmt="none", color=INK, lw=1, capsize=2)


def dots(axes: Axes, estimates: Sequence[Estimate], series: int = 0, offset: float = 0, name: str = "") -> None:
    """A dot with whiskers in each row."""
    value, low, high = ends(estimates)
    style: dict[str, Any] = {"fmt": MARKERS[series], "color": COLOURS[series], "capsize": 3, "label": name or None}
    axes.errorbar(value, np.arange(len(value)) + offset, xerr=(value - low, high - value), **style)


def curve(axes: Axes, places: Sequence[float], estimates: Sequence[Estimate], colour: str = BLUE, **line: Any) -> None:
    value, low, high = ends(estimates)
    axes.fill_between(places, low, high, color=colour, alpha=BAND_ALPHA, linewidth=0)
    axes.plot(places, value, color=colour, **line)


def games_won(axes: Axes, estimates: Sequence[Estimate]) -> None:
    dots(axes, estimates)
    axes.axvline(0.5, color=GREY, linewidth=0.8)
    axes.set_xlabel("Games won")
    as_percent(axes.xaxis)


def net_points(axes: Axes, estimates: Sequence[Estimate]) -> None:
    bars(axes, estimates)
    zero_line(axes, vertical=True)
    axes.set_xlabel("Net points a hand")


def as_percent(axis: Any) -> None:
    axis.set_major_formatter(FuncFormatter(lambda share, _: f"{round(100 * share, 6) + 0:g}%".replace("-", "−")))
