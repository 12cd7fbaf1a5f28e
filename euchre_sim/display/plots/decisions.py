"""Each choice's worth as dots, or for two facts a heat map of the best choice."""

from collections import Counter
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from euchre_sim.analysis.decisions.values import ChoiceValue, DecisionGroup, DecisionValues
from euchre_sim.display.decisions import best_in_words, method, offered, question, rivals
from euchre_sim.display.plots import marks
from euchre_sim.display.plots.style import COLOURS, DIVERGING, INK, SEQUENTIAL, new_plot, zero_line
from euchre_sim.display.summary import key_in_words
from euchre_sim.players.facts import FACTS
from euchre_sim.stats.estimates import Estimate

_BY_GAP = ("discard", "play")  # their kinds are legal on very different hands, so only gaps compare
_MAX_ROWS = 30
_MAX_LABELLED = 12  # rows or columns of a heat map
_FIRM = 30  # decisions; a cell with fewer is pale, and does not set the scale
_WIDEST_SCALE = {"points": 1.5, "% of games": 10}  # the close cells are the interesting ones
_DARK = 0.7  # of the colour scale: past it, a cell needs white letters


def decisions_figure(found: DecisionValues) -> Figure:
    rows, choices = min(len(found.groups), _MAX_ROWS), len(_drawn(found) if found.by else offered(found.groups[0]))
    size = (8, 5.6) if len(found.by) == 2 else (8, 2.2 + rows * choices * (0.14 if found.by else 0.3))
    if len(found.by) == 2:
        note = f"A ? marks a best choice that may be luck. Cells with under {_FIRM} decisions are faded."
    else:
        note = f"These are the {rows} commonest of {len(found.groups)} groups." if rows < len(found.groups) else ""
    with new_plot(question(found), f"{method(found)} {note}", size) as figure:
        decisions_panel(figure.subplots(), found)
    return figure


def decisions_panel(axes: Axes, found: DecisionValues) -> None:
    if len(found.by) == 2:
        _heat_map(axes, found)
        return
    if found.by:
        _dots(axes, found)
    else:
        options = offered(found.groups[0])
        marks.dots(axes, [_worth(option, found) for option in options])
        marks.rows(axes, [option.choice for option in options])
    what = "behind the best kind, where both are legal" if found.moment in _BY_GAP else "after that choice"
    axes.set_xlabel(f"{'Chance of winning' if found.score else 'Net points'} {what}")
    if found.score:
        marks.as_percent(axes.xaxis)
    if found.moment in _BY_GAP or not found.score:
        zero_line(axes, vertical=True)


def _worth(option: ChoiceValue, found: DecisionValues) -> Estimate:
    return option.behind if found.moment in _BY_GAP else option.win or option.net_points


def _drawn(found: DecisionValues) -> list[str]:
    """The choices that there are colours for: those most often best, and then those best known."""
    choices = [option.choice for option in found.groups[0].options]
    margins = np.array([[option.net_points.margin for option in group.options] for group in found.groups]).min(axis=0)
    best = Counter(group.best for group in found.groups)
    kept = sorted(range(len(choices)), key=lambda number: (-best[choices[number]], margins[number]))
    return [choices[number] for number in sorted(kept[: len(COLOURS)])]


def _dots(axes: Axes, found: DecisionValues) -> None:
    commonest = sorted(found.groups, key=lambda group: -group.decisions)[:_MAX_ROWS]
    groups, choices = [group for group in found.groups if group in commonest], _drawn(found)
    for series, choice in enumerate(choices):
        worths = [_worth(option, found) for group in groups for option in group.options if option.choice == choice]
        marks.dots(axes, worths, series, 0.7 * ((series + 0.5) / len(choices) - 0.5), choice)
    marks.rows(axes, [", ".join(map(key_in_words, group.key.values())) for group in groups])
    axes.set_ylabel(", ".join(found.by))
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=4)


def _heat_map(axes: Axes, found: DecisionValues) -> None:
    down, across = (_values(name, found.groups) for name in found.by)
    gains, is_firm = np.full((len(down), len(across)), np.nan), np.zeros((len(down), len(across)), np.bool_)
    scale, unit = (100, "% of games") if found.score else (1, "points")
    places = [
        (down.index(first), across.index(second)) for first, second in (each.key.values() for each in found.groups)
    ]
    for place, group in zip(places, found.groups, strict=True):
        gains[place], is_firm[place] = _gain(group, found.moment) * scale, group.decisions >= _FIRM
    reach = min(np.nan_to_num(abs(gains[is_firm])).max(initial=0) or 1, _WIDEST_SCALE[unit])
    colours, low = (DIVERGING, -reach) if found.moment == "bid" else (SEQUENTIAL, 0)
    image = axes.imshow(
        gains, colours, vmin=low, vmax=reach, alpha=np.where(is_firm, 1, 0.3), origin="lower", aspect="auto"
    )
    meaning = "The better bid less a pass" if found.moment == "bid" else "The best kind less the next best"
    axes.figure.colorbar(image, extend="both" if low else "max", label=f"{meaning}, in {unit}")
    for (row, column), group in zip(places, found.groups, strict=True) if max(gains.shape) <= _MAX_LABELLED else ():
        gain = gains[row, column]
        text = "" if np.isnan(gain) else f"\nby {abs(gain):.2f}"
        colour = "white" if is_firm[row, column] and abs(gain) > _DARK * reach else INK
        axes.text(column, row, best_in_words(group) + text, ha="center", va="center", fontsize=9, color=colour)
    for axis, name, values in ((axes.yaxis, found.by[0], down), (axes.xaxis, found.by[1], across)):
        ticks = range(0, len(values), len(values) // (2 * _MAX_LABELLED) + 1)
        axis.set_ticks(ticks, [key_in_words(values[tick]) for tick in ticks])
        axis.set_label_text(name)
    axes.grid(visible=False)


def _values(fact: str, groups: list[DecisionGroup]) -> list[Any]:
    seen, words = {group.key[fact] for group in groups}, FACTS[fact].kind.words
    return [word for word in words if word in seen] if words else sorted(seen, key=lambda value: float(value or 0))


def _gain(group: DecisionGroup, moment: str) -> float:
    if moment != "bid":
        return next((float(each.behind) for each in rivals(group)), np.nan)
    behind = {each.choice: each.behind.value for each in group.options if each.behind.value is not None}
    return behind.get("pass", np.nan) - min((behind[bid] for bid in ("call", "alone") if bid in behind), default=np.nan)
