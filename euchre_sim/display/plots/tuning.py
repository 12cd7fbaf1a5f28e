"""A tuning: the gain, and the thresholds and card values before and after."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from euchre_sim.analysis.tuning.tuner import SettingChange, Tuned
from euchre_sim.display.experiments.tuning import tuning_caption, tuning_verdict
from euchre_sim.display.plots import marks
from euchre_sim.display.plots.style import BLUE, GREY, PALE, new_plot
from euchre_sim.players.settings import NEVER, is_threshold


def tuning_figure(findings: Tuned) -> Figure:
    if not findings.settings:
        with new_plot(tuning_verdict(findings), f"{tuning_caption(findings)} {marks.INTERVALS}", (9, 2.6)) as figure:
            tuning_panel(figure.subplots(), findings)
        return figure
    thresholds = [change for change in findings.changes if is_threshold(change.setting)]
    values = [change for change in findings.changes if change not in thresholds]
    height = 0.22 * max(len(thresholds), len(values), 4)
    caption = f"{tuning_caption(findings)} Whiskers are 95% intervals. A threshold of never is not drawn."
    with new_plot(tuning_verdict(findings), caption, (9, 3.6 + height)) as figure:
        panels = figure.subplot_mosaic("gg;tv", height_ratios=(0.7, height))
        tuning_panel(panels["g"], findings)
        _moves(panels["t"], "Thresholds that changed", thresholds)
        _moves(panels["v"], "Card values that changed", values)
        panels["t"].legend()
    return figure


def tuning_panel(axes: Axes, findings: Tuned) -> None:
    marks.net_points(axes, [findings.before.net_points, findings.net_points])
    marks.rows(axes, ["Before", "Tuned"])
    axes.set_xlabel("Net points a hand, on fresh deals")


def _moves(axes: Axes, title: str, changes: list[SettingChange]) -> None:
    before, after = ([np.nan if row[side] == NEVER else row[side] for row in changes] for side in ("before", "after"))
    places = range(len(changes))
    axes.hlines(places, before, after, color=PALE, linewidth=3)
    axes.plot(before, places, "o", color=GREY, markerfacecolor="white", label="Before")
    axes.plot(after, places, "o", color=BLUE, label="Tuned")
    marks.rows(axes, [row.setting for row in changes] or ["none"])
    axes.set(title=title, xlabel="Count")
