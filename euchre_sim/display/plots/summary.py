"""The pictures of a run: its summary, and its hands split up by `--by`."""

import heapq
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.figure import Figure

from euchre_sim.analysis.summary import Rates, Summary, TeamFigures
from euchre_sim.display.plots import marks
from euchre_sim.display.plots.style import label, new_plot, zero_line
from euchre_sim.display.summary import breakdown_title, caption, key_in_words, shares_in
from euchre_sim.display.wording import percent, points

_BREAKDOWN = {"share": "Share of all hands", "net_points": "Makers' net points", "euchred": "Euchred", "march": "March"}
_MAX_ROWS = 48


def summary_figure(summary: Summary) -> Figure:
    teams, games = summary.teams, summary.games
    rates, habits = shares_in(summary.rates, Rates), [shares_in(team, TeamFigures) for team in teams.values()]
    with new_plot(_headline(summary), f"{caption(summary)} Whiskers are 95% intervals.", (9, 5.8)) as figure:
        panels = figure.subplot_mosaic("pw;rh" if games else "pp;rh", height_ratios=(1, 3))
        marks.net_points(panels["p"], [summary.net_points, summary.dealer_net_points])
        marks.rows(panels["p"], ["Team a", "The dealer's team"])
        if games:
            marks.games_won(panels["w"], [games.win_rate, games.first_dealer_win_rate])
            marks.rows(panels["w"], ["Team a", "First dealer's team"])
        marks.bars(panels["r"], list(summary.rates.values()))
        names = [f"{team}: {teams[team].name}" for team in teams]
        marks.bars(panels["h"], *(list(team.values()) for team in habits), names=names)
        for axes, rows, unit in ((panels["r"], rates, "Share of all hands"), (panels["h"], habits[0], "Share")):
            marks.rows(axes, list(rows))
            marks.as_percent(axes.xaxis)
            axes.set_xlabel(unit)
        panels["h"].legend(loc="lower left", bbox_to_anchor=(0, 1))
    return figure


def _headline(summary: Summary) -> str:
    a, b = (label(team.name) for team in summary.teams.values())
    if not summary.duplicate:
        return f"{a} against itself: the deal is worth {points(summary.dealer_net_points)} points a hand"
    if summary.games:
        return f"{a} wins {percent(summary.games.win_rate)} of games against {b}"
    return f"{a} against {b}: {points(summary.net_points)} points a hand"


def breakdown_figure(keys: Sequence[str], where: str | None, rows: Sequence[Mapping[str, Any]], run: Summary) -> Figure:
    least = min(heapq.nlargest(_MAX_ROWS, (row["hands"] for row in rows)), default=0)
    shown = [row for row in rows if row["hands"] >= least][:_MAX_ROWS]
    names = [", ".join(_words(key, row[key]) for key in keys) or "all" for row in shown] or ["no calls"]
    cut = f" These are the {len(shown)} commonest of {len(rows)} rows." if len(shown) < len(rows) else ""
    title, size = breakdown_title(keys, where), (10, 2.2 + 0.28 * len(shown))
    with new_plot(title, f"{caption(run)} Whiskers are 95% intervals.{cut}", size) as figure:
        panels = figure.subplots(1, len(_BREAKDOWN), sharey=True)
        for axes, (column, unit) in zip(panels, _BREAKDOWN.items(), strict=True):
            marks.bars(axes, [row[column] for row in shown])
            marks.rows(axes, names)
            axes.locator_params(axis="x", nbins=4)
            axes.set_xlabel(unit)
            if column == "net_points":
                zero_line(axes, vertical=True)
            else:
                marks.as_percent(axes.xaxis)
    return figure


def _words(key: str, value: object) -> str:
    key = key.replace("_", " ")
    if isinstance(value, bool):
        return key if value else f"not {key}"
    words = key_in_words(value)
    if key in ("call", "role"):
        return words
    return f"{key}: {words}" if key.endswith("s") else f"{key} {words}"
