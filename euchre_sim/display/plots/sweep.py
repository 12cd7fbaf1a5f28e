"""A sweep: a curve with its band over the rates that explain it, or a heat map for a grid."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from euchre_sim.display.experiments.setting import Findings, in_games, stake
from euchre_sim.display.experiments.sweep import (
    calls_text,
    param_text,
    rates_shown,
    sweep_caption,
    sweep_verdict,
    value_text,
)
from euchre_sim.display.plots import marks
from euchre_sim.display.plots.style import BLUE, GREEN, INK, ORANGE, PURPLE, RED, SEQUENTIAL, new_plot

_MAX_TICKS = 17
_AS_GOOD = "Not to be told from the best"


def sweep_figure(findings: Findings) -> Figure:
    unit = "Games won" if in_games(findings) else "Net points a hand"
    is_grid = len(findings["params"]) == 2
    caption = f"{sweep_caption(findings)} {_widest(findings) if is_grid else marks.INTERVALS}"
    with new_plot(sweep_verdict(findings), caption, (8, 6.2)) as figure:
        (_grid if is_grid else _curves)(figure, findings, unit)
    return figure


def _widest(findings: Findings) -> str:
    margin = max(point[stake(findings)].margin for point in findings["points"])
    return f"Each 95% interval is ± {margin:{'.2%' if in_games(findings) else '.4f'}} or less."


def _curves(figure: Figure, findings: Findings, unit: str) -> None:
    (param,), points = findings["params"], findings["points"]
    top, bottom = figure.subplots(2, sharex=True, height_ratios=(3, 2))
    places = _places(param["values"])
    estimates = [point[stake(findings)] for point in points]
    _series(top, param, estimates, BLUE, marker=".")
    heights = marks.ends(estimates)[0]
    for name, chosen, style in (
        (
            "Best",
            [point["setting"] == findings["best"] for point in points],
            {"marker": "*", "s": 220, "color": ORANGE},
        ),
        (
            _AS_GOOD,
            [point["as_good_as_best"] and point["setting"] != findings["best"] for point in points],
            {"color": ORANGE},
        ),
        ("The strategy as it is", [point["current"] for point in points], {"s": 260, "fc": "none", "ec": INK}),
    ):
        if any(chosen):
            top.scatter(np.array(places)[chosen], heights[chosen], label=name, zorder=3, **style)
    top.set_ylabel(unit)
    top.margins(y=0.1)
    top.legend(labelspacing=1)
    if in_games(findings):
        marks.as_percent(top.yaxis)
    for key, colour, marker in zip(rates_shown(findings), (GREEN, RED, PURPLE), "s^D", strict=False):
        name = calls_text(findings) if key == "calls" else f"{key.capitalize()}, of those calls"
        _series(bottom, param, [point[key] for point in points], colour, marker=marker, markersize=4, label=name)
    bottom.set(ylabel="Share", ylim=(0, None), xlabel=param_text(param))
    marks.as_percent(bottom.yaxis)
    bottom.legend()
    _ticks(bottom.xaxis, param, places)


def _series(axes: Axes, param: Findings, estimates: Sequence[Any], colour: str, **line: Any) -> None:
    """Numbers are joined by a line. Words such as `never`, and values too few for a band, get whiskers."""
    places = _places(param["values"])
    numbers = sum(not isinstance(value, str | bool) for value in param["values"])
    joined = numbers if numbers > 1 else 0
    if joined:
        marks.curve(axes, places[:joined], estimates[:joined], colour, **line)
        line = line | {"label": None}
    if joined < len(places):
        value, low, high = marks.ends(estimates[joined:])
        axes.errorbar(places[joined:], value, (value - low, high - value), color=colour, ls="none", capsize=3, **line)
        axes.margins(x=0.05 if joined else 0.5)


def _places(values: Sequence[Any]) -> list[float]:
    """`never` stands a little past the last number."""
    numbers = [float(value) for value in values if not isinstance(value, str)]
    gap = max(np.diff(numbers).min(), np.ptp(numbers) / 8) if len(numbers) > 1 else 1
    return numbers + [max(numbers, default=0) + gap] * (len(values) - len(numbers))


def _ticks(axis: Any, param: Findings, places: Sequence[float]) -> None:
    values, stride = param["values"], -(-len(places) // _MAX_TICKS)
    shown = [index for index, value in enumerate(values) if index % stride == 0 or isinstance(value, str)]
    axis.set_ticks([places[index] for index in shown], [value_text(param, values[index]) for index in shown])


def _grid(figure: Figure, findings: Findings, unit: str) -> None:
    (across, up), points = findings["params"], findings["points"]
    shape = len(across["values"]), len(up["values"])
    values = marks.ends([point[stake(findings)] for point in points])[0].reshape(shape)
    axes = figure.subplots()
    colours = figure.colorbar(axes.imshow(values.T, SEQUENTIAL, origin="lower", aspect="auto"), label=unit)
    if in_games(findings):
        marks.as_percent(colours.ax.yaxis)
    best = [point["setting"] == findings["best"] for point in points]
    as_good = [point["as_good_as_best"] and point["setting"] != findings["best"] for point in points]
    for name, chosen, marker, size in (("Best", best, "*", 220), (_AS_GOOD, as_good, "o", 36)):
        if any(chosen):
            columns, rows = np.nonzero(np.reshape(chosen, shape))
            axes.scatter(columns, rows, size, ORANGE, marker=marker, ec=INK, label=name)
    for axis, param in ((axes.xaxis, across), (axes.yaxis, up)):
        _ticks(axis, param, range(len(param["values"])))
        axis.set_label_text(param_text(param))
    axes.grid(visible=False)
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
