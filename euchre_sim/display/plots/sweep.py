"""A sweep: a curve with its band over the rates that explain it, or a heat map for a grid."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from euchre_sim.analysis.experiments.ledgers import stake_of
from euchre_sim.analysis.experiments.sweep import Curve, Param
from euchre_sim.display.experiments import sweep as words
from euchre_sim.display.plots import marks
from euchre_sim.display.plots.style import BLUE, GREEN, INK, ORANGE, PURPLE, RED, SEQUENTIAL, new_plot
from euchre_sim.display.summary import key_in_words

_MAX_TICKS = 17
_AS_GOOD = "Not to be told from the best"


def sweep_figure(findings: Curve) -> Figure:
    is_grid = len(findings.params) == 2
    margin = max(stake_of(point).margin for point in findings.points)
    widest = f"Each 95% interval is ± {margin:{'.2%' if findings.games else '.4f'}} or less."
    intervals = "" if findings.groups else widest if is_grid else marks.INTERVALS
    where = f"Only where {findings.where}." if findings.where else ""
    caption = " ".join(filter(None, [words.sweep_caption(findings), intervals, where]))
    title = words.groups_verdict(findings) if findings.groups else words.sweep_verdict(findings)
    with new_plot(title, caption, (8, 6.2)) as figure:
        if is_grid or findings.groups or not words.rates_shown(findings):
            sweep_panel(figure.subplots(), findings)
        else:
            top, bottom = figure.subplots(2, sharex=True, height_ratios=(3, 2))
            _curve(top, findings)
            _rates(bottom, findings)
    return figure


def sweep_panel(axes: Axes, findings: Curve) -> None:
    param, *others = findings.params
    (_grid if others else _by_group if findings.groups else _curve)(axes, findings)
    axes.set_xlabel(words.param_text(param))


def _unit(findings: Curve) -> str:
    return "Games won" if findings.games else "Net points a hand"


def _mark_best(axes: Axes, findings: Curve, x: NDArray[Any], y: NDArray[Any], **style: Any) -> None:
    """Stars the best point and dots those as good."""
    best = np.array([point.setting == findings.best for point in findings.points])
    as_good = np.array([point.as_good_as_best for point in findings.points]) & ~best
    for name, chosen, marker, size in (("Best", best, "*", 220), (_AS_GOOD, as_good, "o", 36)):
        if chosen.any():
            axes.scatter(x[chosen], y[chosen], size, color=ORANGE, marker=marker, label=name, zorder=3, **style)


def _curve(axes: Axes, findings: Curve) -> None:
    (param,), points = findings.params, findings.points
    places = _places(param.tried)
    estimates = [stake_of(point) for point in points]
    _series(axes, param, estimates, BLUE, marker=".")
    across, up = np.array(places), marks.ends(estimates)[0]
    _mark_best(axes, findings, across, up)
    if any(current := [point.current for point in points]):
        axes.scatter(across[current], up[current], 260, fc="none", ec=INK, label="The strategy as it is", zorder=3)
    axes.set_ylabel(_unit(findings))
    axes.margins(y=0.1)
    axes.legend(labelspacing=1)
    if findings.games:
        marks.as_percent(axes.yaxis)
    _ticks(axes.xaxis, param, places)


def _by_group(axes: Axes, findings: Curve) -> None:
    """A row for each group: its best value, among those that cannot be told from it."""
    (param,), groups = findings.params, findings.groups or []
    tried = {value for group in groups for point in group.points for value in words.values_in(point.setting)}
    values = sorted(tried, key=lambda value: math.inf if isinstance(value, str) else value)
    place = dict(zip(values, _places(values), strict=True))
    near = [
        (place[words.values_in(each)[0]], row) for row, group in enumerate(groups) for each in group.as_good_as_best
    ]
    axes.plot(*np.transpose(near), "o", color=BLUE, label=_AS_GOOD)
    bests = [place[words.values_in(group.best)[0]] for group in groups]
    axes.scatter(bests, range(len(groups)), marker="*", s=220, color=ORANGE, zorder=3, label="Best")
    axes.axvline(place[words.values_in(findings.best)[0]], color=INK, linestyle=":", label="Best for all")
    marks.rows(axes, [", ".join(map(key_in_words, group.key.values())) for group in groups])
    _ticks(axes.xaxis, Param.of(param, tried=values), list(place.values()))
    axes.set_ylabel(", ".join(groups[0].key))
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3)


def _rates(axes: Axes, findings: Curve) -> None:
    (param,), points = findings.params, findings.points
    for key, colour, marker in zip(words.rates_shown(findings), (GREEN, RED, PURPLE), "s^D", strict=False):
        name = words.calls_text(findings) if key == "calls" else f"{key.capitalize()}, of those calls"
        _series(axes, param, [point[key] for point in points], colour, marker=marker, markersize=4, label=name)
    axes.set(ylabel="Share", ylim=(0, None), xlabel=words.param_text(param))
    marks.as_percent(axes.yaxis)
    axes.legend()


def _series(axes: Axes, param: Param, estimates: Sequence[Any], colour: str, **line: Any) -> None:
    """Numbers are joined by a line. Words such as `never`, and values too few for a band, get whiskers."""
    places = _places(param.tried)
    numbers = sum(not isinstance(value, str | bool) for value in param.tried)
    joined = numbers if numbers > 1 else 0
    if joined:
        marks.curve(axes, places[:joined], estimates[:joined], colour, **line)
        line = line | {"label": None}
    if joined < len(places):
        value, low, high = marks.ends(estimates[joined:])
        axes.errorbar(places[joined:], value, (value - low, high - value), color=colour, ls="none", capsize=3, **line)
        axes.margins(x=0.05 if joined else 0.5)


def _places(values: Sequence[Any]) -> list[float]:
    """The values' places on an axis. `never` stands a little past the last number."""
    numbers = [float(value) for value in values if not isinstance(value, str)]
    gap = max(np.diff(numbers).min(), np.ptp(numbers) / 8) if len(numbers) > 1 else 1
    return numbers + [max(numbers, default=0) + gap] * (len(values) - len(numbers))


def _ticks(axis: Any, param: Param, places: Sequence[float]) -> None:
    values, stride = param.tried, -(-len(places) // _MAX_TICKS)
    shown = [index for index, value in enumerate(values) if index % stride == 0 or isinstance(value, str)]
    axis.set_ticks([places[index] for index in shown], [words.value_text(param, values[index]) for index in shown])


def _grid(axes: Axes, findings: Curve) -> None:
    (across, up), points = findings.params, findings.points
    shape = len(across.tried), len(up.tried)
    values = marks.ends([stake_of(point) for point in points])[0].reshape(shape)
    heat = axes.imshow(values.T, SEQUENTIAL, origin="lower", aspect="auto")
    colours = axes.figure.colorbar(heat, label=_unit(findings))
    if findings.games:
        marks.as_percent(colours.ax.yaxis)
    columns, rows = np.indices(shape)
    _mark_best(axes, findings, columns.ravel(), rows.ravel(), ec=INK)
    for axis, param in ((axes.xaxis, across), (axes.yaxis, up)):
        _ticks(axis, param, range(len(param.tried)))
        axis.set_label_text(words.param_text(param))
    axes.grid(visible=False)
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
