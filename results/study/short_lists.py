"""The ten rules, and what a list of rules costs by its length."""

from pathlib import Path

import polars as pl
from matplotlib.figure import Figure

import euchre_sim
from euchre_sim import Estimate
from results.study.setting import CLUB, EASY, PLAY, STRONG, STRONGEST, Study
from results.study.strategies import costs
from results.study.writing import csv, percent, picture, times

LENGTHS = (1, 2, 3, 4, 6, 10)
FITTING_HANDS, HANDS = 1_000_000, 4_000_000

_BLUE, _ORANGE, _GREY = "#0072B2", "#E69F00", "#666666"


def cost_of(study: Study, name: str, bidder: str | Path) -> Estimate:
    """What it loses a hand at the large tables' strong bidder."""
    return times(-1, study.duel(f"cost-{name}", bidder, STRONG, HANDS))


def paragraphs(study: Study, games_won: Estimate) -> list[str]:
    # Only the sentences are wanted here, and a sheet cannot be had without some hands.
    sheet = euchre_sim.strategies(
        "ten-rules", card=study.path("runs/study/ten.md"), lang="en", play=PLAY, hands=100, jobs=1
    )
    files = _learned(study)
    by_length = {length: cost_of(study, f"lines-{length}", file) for length, file in files.items()}
    others = {name: cost_of(study, name, name) for name in (CLUB, EASY, "ten-rules")}
    enough = next((n for n, cost in by_length.items() if float(cost) + cost.margin < float(others[CLUB])), None)
    study.require(enough is not None, f"a short list costs less than {CLUB}")
    rows = [
        {"lines": length, **vars(by_length[length]), "bids": "; ".join(euchre_sim.strategies(file).bids or ())}
        for length, file in files.items()
    ]
    cost = costs(study)["ten-rules"]
    return [
        "### The most that words can do",
        f"The bidder `ten-rules` is the best list of ten found. It loses {cost} points a hand to `{STRONGEST}`, and "
        f"wins {percent(games_won)} of games against a sound club player. But it needs several sums, which is too "
        "much for a table. Take the suit on offer as trump, follow the first line that fits, and pass if none does.",
        "\n".join(f"{number}. {line.sentence}" for number, line in enumerate(sheet.lines, 1)),
        picture(study, "short-lists", _figure(by_length, others), "What a list of rules costs, by its length"),
        f"Plainer lists, with one sum at most, do well too. With only {enough} rules a team already loses less to "
        f"`{STRONG}` than a sound club player does. `tune --lines` found each list by extending the one before; a "
        f"better one may exist. Each then played {study.scaled(HANDS):,} fresh hands. The lists are in "
        f"{csv(study, 'short-lists', pl.DataFrame(rows).rename({'value': 'cost'}))}.",
    ]


def _learned(study: Study) -> dict[int, str]:
    files, start, hands = {}, "never", study.scaled(FITTING_HANDS)
    for length in LENGTHS:
        saved = study.saved(f"lines-{length}", seed=0)
        found = euchre_sim.tune(strategy=start, against=STRONG, play=PLAY, lines=length, hands=hands, **saved)
        files[length] = start = str(found.file)
    return files


def _figure(by_length: dict[int, Estimate], others: dict[str, Estimate]) -> Figure:
    figure = Figure(figsize=(8, 4.6), layout="constrained")
    axes = figure.subplots()
    values, margins = list(map(float, by_length.values())), [cost.margin for cost in by_length.values()]
    axes.errorbar(list(by_length), values, margins, color=_BLUE, marker="o", label="A plain list of that many rules")
    for length, cost in by_length.items():
        under_a_line = 0 < float(others[EASY]) - float(cost) < 0.008
        offset = (-14, -16) if under_a_line else (5, 6)
        axes.annotate(f"{cost:.3f}", (length, float(cost)), offset, textcoords="offset points", color=_BLUE)
    axes.scatter(10, float(others["ten-rules"]), 260, _ORANGE, marker="*", label="The ten rules above")
    for name, words, style in ((CLUB, "A sound club player", "--"), (EASY, "The count to carry", ":")):
        axes.axhline(float(others[name]), color=_GREY, linestyle=style, label=f"{words}: {others[name]:.3f}")
    axes.set(xlabel="Rules to remember", ylabel="Points lost a hand", xticks=range(1, 11), xlim=(0.5, 11), ylim=0)
    axes.set_title(f"What a short list of rules loses to {STRONG}'s bidding", loc="left", fontweight="bold")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    caption = (
        f"Both teams use {PLAY} card play, on duplicate deals. The 95% intervals are at most ± {max(margins):.3f}."
    )
    figure.supxlabel(caption, x=0.01, ha="left", fontsize=8, color=_GREY)
    return figure
