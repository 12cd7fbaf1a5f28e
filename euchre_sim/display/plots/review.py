"""The chance of winning through a game."""

import math
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from euchre_sim.analysis.review.findings import Findings, GameFindings, decisions_in
from euchre_sim.display.plots.marks import ends
from euchre_sim.display.plots.style import BAND_ALPHA, BLUE, GREY, ORANGE, RED, label, new_plot, zero_line
from euchre_sim.display.review import stand_ins, team_name, verdict
from euchre_sim.display.wording import rules_in_words
from euchre_sim.engine.seats import team_of
from euchre_sim.errors import InputError

_MAX_PANELS = 12
_MAX_SCORES_SHOWN = 16


def review_figure(found: Findings, games: Sequence[GameFindings] = ()) -> Figure:
    games = games or found.games
    shown = games[:_MAX_PANELS]
    columns = 1 if len(shown) <= 2 else 2
    rows = math.ceil(len(shown) / columns)
    title = verdict(games[0]) if len(games) == 1 else "How each game went"
    rules = {rules_in_words(game.rules, games=True) for game in shown}
    caption = f"Rules: {rules.pop() if len(rules) == 1 else 'those of each file'}."
    if any(game.initial_win is not None for game in shown):
        caption = f"Chances are for {stand_ins(found)} playing on from each score, with 95% bands. {caption}"
    if len(games) > len(shown):
        caption += f" The first {len(shown)} of {len(games)} games."
    with new_plot(title, caption, size=(8 if columns == 1 else 14, 1.2 + 3.4 * rows)) as figure:
        for place, game in enumerate(shown, 1):
            axes = figure.add_subplot(rows, columns, place)
            _draw_game(axes, game)
            if len(games) > 1:
                axes.set_title(label(game.title))
    return figure


def review_panel(axes: Axes, found: Findings) -> None:
    if len(found.games) > 1:
        raise InputError("A review of several games has several panels, so it needs its own figure. Leave out ax.")
    _draw_game(axes, found.games[0])


def _draw_game(axes: Axes, game: GameFindings) -> None:
    deals, team = game.deals, label(team_name(game, 0))
    steps, scores = range(len(deals) + 1), [game.initial_score, *(deal.score for deal in deals)]
    if game.initial_win is not None:
        wins = [game.initial_win, *(deal.win for deal in deals if deal.win)]
        heights, lows, highs = ends(wins).tolist()
        axes.fill_between(steps, lows, highs, color=BLUE, alpha=BAND_ALPHA, linewidth=0)
        axes.axhline(0.5, color=GREY, linewidth=0.8, zorder=1)
        axes.set(ylim=(-0.1, 1.1), ylabel=f"Chance of winning\n{team}")
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    else:  # no usual ending, so no chance of reaching it
        heights = [first - second for first, second in scores]
        zero_line(axes)
        axes.set(ylabel=f"Lead in points\n{team}", ymargin=0.15)
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.plot(steps, heights, color=BLUE, marker="o")
    _mark_mistakes(axes, game, heights)
    if len(steps) <= _MAX_SCORES_SHOWN:
        axes.set_xticks(steps, [f"{step or 'start'}\n{a}-{b}" for step, (a, b) in enumerate(scores)], fontsize=9)
        axes.set_xlabel("Deal, and the score after it")
    else:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set_xlabel("Deal")


def _mark_mistakes(axes: Axes, game: GameFindings, heights: Sequence[float]) -> None:
    """Each arrow points the way that the mistake pushed the line."""
    low, high = axes.get_ylim()
    mistakes = [each for each in decisions_in([game]) if each.mistake]
    for team, marker, colour, side in ((0, "v", RED, -1), (1, "^", ORANGE, 1)):
        if marked := sorted({each.deal for each in mistakes if team_of(each.player) == team}):
            places = [heights[number] + side * (high - low) * 0.05 for number in marked]
            axes.scatter(marked, places, marker=marker, color=colour, label=f"Mistake: {label(team_name(game, team))}")
            axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0, handletextpad=0.1)
