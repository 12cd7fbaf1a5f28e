"""What is card play worth, what does each habit cost, and is its lore right?"""

import re
from typing import Any

import polars as pl
from matplotlib.figure import Figure

from euchre_sim import Estimate
from results.study import lore
from results.study.sayings import CARD_SAYINGS, HABITS
from results.study.setting import CLUB, SEED, STRONG, STRONGEST, Study
from results.study.writing import csv, listed, page, percent, picture, side, signed, table, times

PLAYERS = {"beginner": 1, "by-the-book": 1, "sharp": 1, STRONG: 0.1, STRONGEST: 0.05}  # and their share of the counts
HANDS, GAMES = 4_000_000, 200_000
TABLES = {
    "club": lore.Table(CLUB, CLUB, dict.fromkeys(("plays", "discards"), HANDS), 0),
    "strong": lore.Table(STRONG, STRONG, dict.fromkeys(("plays", "discards"), 400_000), 0),
}
CASES = [(saying, case) for saying, cases in CARD_SAYINGS.items() for case in cases]

_BLUE, _GREY = "#0072B2", "#666666"


def write(study: Study) -> None:
    (summary, *players), (costliest, *habits) = _players(study), _habits(study)
    page(
        study,
        "card-play.md",
        "# What does card play cost?",
        f"{summary} {costliest}",
        "## The card players",
        *players,
        "## What each habit costs",
        *habits,
        "## Is the lore right?",
        *_lore(study),
    )


def _against_the_club(study: Study, name: str, team: Any, share: float = 1) -> tuple[Estimate, Estimate]:
    """Net points a hand, and games won."""
    points = study.duel(name, team, CLUB, round(HANDS * share), CLUB)
    return points, study.games_won(name, team, CLUB, round(GAMES * share), CLUB)


def _players(study: Study) -> list[str]:
    found = {
        name: _against_the_club(study, f"cards-{name}", f"{CLUB}:play={name}", share) for name, share in PLAYERS.items()
    }
    (lost, beginner_wins), (booked, book_wins) = found["beginner"], found["by-the-book"]
    study.require(float(lost) < 2 * float(booked) < 0, "a page of rules wins back most of what a beginner loses")
    rows = [[f"`{name}`", signed(points), percent(won)] for name, (points, won) in found.items()]
    return [
        f"With the same bidding, a beginner loses {times(-1, lost)} points a hand to a sound club player, and wins "
        f"{percent(beginner_wins)} of their games. [One page of rules](crib-sheet.md) cuts that to "
        f"{times(-1, booked)}, and wins {percent(book_wins)}.",
        table(["Cards played as", "Points a hand", "Games won"], rows),
        f"Each plays against `{CLUB}`'s card play, and everyone bids as `{CLUB}`. The rule players played "
        f"{study.scaled(HANDS):,} hands and {study.scaled(GAMES):,} games, and the learned ones fewer.",
    ]


def _habits(study: Study) -> list[str]:
    found, file = {}, study.path("runs/study/habit.toml")
    for habit, (key, line) in HABITS.items():
        file.write_text(lore.as_toml(CLUB, key, [line]), "utf-8")
        points, won = _against_the_club(study, re.sub(r"\W+", "-", f"habit {habit}".lower()), file)
        found[habit] = times(-100, points), won
    found = dict(sorted(found.items(), key=lambda item: -float(item[1][0])))
    study.require(all(side(cost) > 0 for cost, _ in found.values()), "each of these habits costs something")
    rows = [[habit, str(cost), percent(won), f"`{HABITS[habit][1]}`"] for habit, (cost, won) in found.items()]
    records = [{"habit": habit, **vars(cost), "games_won": won.value} for habit, (cost, won) in found.items()]
    worst = listed(habit[0].lower() + habit[1:] for habit in list(found)[:2])
    return [
        f"Of the habits tried, the costliest are {worst}.",
        "A club team is given one bad habit, and plays a club team without it.",
        picture(study, "habits", _figure({habit: cost for habit, (cost, _) in found.items()}), "What each habit costs"),
        table(["Habit", "Points lost in 100 hands", "Games won", "As a line"], rows),
        "To find your own, [write down how you play](../docs/card-play.md) and ask `leaks --of play`. "
        f"Table: {csv(study, 'habits', pl.DataFrame(records).rename({'value': 'cost'}))}.",
    ]


def _figure(costs: dict[str, Estimate]) -> Figure:
    figure = Figure(figsize=(8, 4.2), layout="constrained")
    axes = figure.subplots()
    margins = [cost.margin for cost in costs.values()]
    bars = axes.barh(list(costs), list(map(float, costs.values())), xerr=margins, color=_BLUE)
    axes.bar_label(bars, fmt="%.1f", padding=4)
    axes.invert_yaxis()
    axes.set(xlabel="Points lost in 100 hands", xmargin=0.08)
    axes.spines[["top", "right"]].set_visible(False)
    figure.suptitle("What one bad habit costs a club team", x=0.01, ha="left", fontweight="bold")
    caption = f"Both teams otherwise bid and play as {CLUB}, on duplicate deals. Whiskers are 95% intervals."
    figure.supxlabel(caption, x=0.01, ha="left", fontsize=8, color=_GREY)
    return figure


def _lore(study: Study) -> list[str]:
    results, lines, records = lore.tested(study, CASES, TABLES)
    club, strong = (study.scaled(at.hands["plays"]) for at in TABLES.values())
    return [
        "Each saying is given to one team, and its opposite to another. The figures are the points that following it "
        f"gains in 100 hands. At the **club** table everyone otherwise bids and plays as `{CLUB}`, and at the "
        f"**strong** one as `{STRONG}`.",
        table(["Saying", "", "Verdict", "Club", "Strong"], results, labels=3),
        "A verdict is plain when both tables clearly agree, allowing for the number of rows. A row is an average over "
        "its hands, so a saying that is right may still have exceptions: ask `decisions --of play` for those. The club "
        f"table played {club:,} hands for each row, and the strong one {strong:,}, with `--seed {SEED}`. "
        f"Table: {csv(study, 'card-lore', pl.DataFrame(records).rename({'value': 'gain'}))}.",
        "These are the teams' `plays` or `discards` lines, to be tried as for [the lore of bidding]"
        "(lore.md#try-it-yourself):",
        table(["Saying", "", "The team that follows it", "The team that does not"], lines, labels=4),
    ]
