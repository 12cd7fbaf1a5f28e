"""What does stick the dealer change?"""

from typing import Any

import polars as pl
from matplotlib.figure import Figure

import euchre_sim
from euchre_sim.api.effect import Effect
from euchre_sim.display.plots import marks
from euchre_sim.display.plots.style import new_plot, zero_line
from euchre_sim.display.wording import listed, percent, points
from euchre_sim.players.catalogue import PRESETS
from euchre_sim.stats.estimates import Estimate
from results.study.writing import Section, Study, stacked, table

HANDS, GAMES = 4_000_000, 100_000  # without the rule, and again with it

_NEXT_TO_NOTHING = 0.001  # of hands, or points a hand


def section(study: Study) -> Section:
    hands, games = study.scaled(HANDS), study.scaled(GAMES)
    main = {name: _effect(study, name, hands=hands) for name in PRESETS}
    main = dict(sorted(main.items(), key=lambda item: -item[1].without_rule["rates"]["thrown_in"].value))
    beginners = {name: _effect(study, name, hands=hands, play="beginner") for name in main}
    mixed = {name: _effect(study, name, hands=hands, against="standard") for name in main if name != "standard"}
    in_games = {name: _effect(study, name, games=games) for name in main}
    rows = [
        [
            f"`{name}`",
            percent(effect.without_rule["rates"]["thrown_in"]),
            percent(effect.stuck["euchred"]),
            *(points(each[name].change["dealer_net_points"]) for each in (main, beginners)),
            points(in_games[name].change["games"]["hands_per_game"]),
            percent(in_games[name].change["games"]["first_dealer_win_rate"], signed=True),
        ]
        for name, effect in main.items()
    ]
    cases = {"itself": main, "beginner card play": beginners, "against standard": mixed, "games": in_games}
    frames = {f"{name}, {case}": effect.table() for case, each in cases.items() for name, effect in each.items()}
    link = study.csv(
        "stick-the-dealer", stacked(frames).filter(pl.col("figure").str.contains("net_points|thrown|games"))
    )
    checks = [
        f"- **With standard card play,** {_who_gains(main, 'dealer_net_points', 'the dealer at tables of ')}",
        f"- **With beginner card play,** {_who_gains(beginners, 'dealer_net_points', 'the dealer at tables of ')}",
        f"- **Against `standard` opponents,** {_who_gains(mixed, 'net_points', '')}",
    ]
    columns = ["Everyone plays", "Thrown in without it", "Stuck dealer euchred", "Dealer's edge", "With beginner play"]
    return Section(
        "What does stick the dealer change?",
        _answer(main),
        [
            study.figure("stick-the-dealer", _figure(main, beginners, hands)),
            table([*columns, "Hands a game", "First dealer wins"], rows),
            "The last four columns are the changes that the rule makes. The dealer's edge is the net points a hand of "
            "the dealer's team. A dealer is stuck after any seven passes, even on a hand worth a call.",
            "\n".join(checks),
            f"Each table played {hands:,} hands and {games:,} games both ways, and nobody adapts their bids to the "
            f"rule. Table: {link}.",
        ],
    )


def _effect(study: Study, name: str, **changes: Any) -> Effect:
    options = {"strategy": name, "against": name, "play": "standard", "jobs": study.jobs, "no_save": True} | changes
    effect: Effect = euchre_sim.effect("stick-the-dealer", **options)
    return effect


def _answer(effects: dict[str, Effect]) -> str:
    thrown_in = {name: effect.without_rule["rates"]["thrown_in"].value for name, effect in effects.items()}
    sentences = ["It depends on how much the table passes."]
    for name in dict.fromkeys([max(thrown_in, key=thrown_in.__getitem__), "standard"]):
        sentences.append(
            f"`{name}` players throw in {thrown_in[name]:.1%} of hands, and the rule moves their dealer's edge by "
            f"{points(effects[name].change['dealer_net_points'])} points a hand."
        )
    if bold := [f"`{name}`" for name, share in thrown_in.items() if share < _NEXT_TO_NOTHING]:
        sentences.append(f"It hardly comes up for {listed(bold)}, who throw in under {_NEXT_TO_NOTHING:.1%}.")
    return " ".join(sentences)


def _verb(change: Estimate) -> str:
    if abs(change.value or 0) + change.margin < _NEXT_TO_NOTHING:
        return "makes next to no difference to"
    return {1: "helps", -1: "hurts", 0: "makes no clear difference to"}[change.side_of(0)]


def _who_gains(effects: dict[str, Effect], key: str, whom: str) -> str:
    names: dict[str, list[str]] = {}
    for name, effect in effects.items():
        names.setdefault(_verb(effect.change[key]), []).append(f"`{name}`")
    return "; ".join(f"it {verb} {whom}{listed(each)}" for verb, each in names.items()) + "."


def _figure(main: dict[str, Effect], beginners: dict[str, Effect], hands: int) -> Figure:
    caption = (
        f"Each strategy in all four seats; no other house rules; {hands:,} hands without the rule and with it, on the "
        "same deals. Whiskers are 95% intervals."
    )
    with new_plot("Stick the dealer, by who is playing", caption, (9, 4.6)) as figure:
        passing, edge = figure.subplots(1, 2, sharey=True, width_ratios=(2, 3))
        marks.bars(passing, [effect.without_rule["rates"]["thrown_in"] for effect in main.values()])
        marks.as_percent(passing.xaxis)
        for series, (name, each) in enumerate((("Standard card play", main), ("Beginner card play", beginners))):
            changes = [effect.change["dealer_net_points"] for effect in each.values()]
            marks.dots(edge, changes, series, offset=0.3 * series - 0.15, name=name)
        zero_line(edge, vertical=True)
        for axes in (passing, edge):
            marks.rows(axes, list(main))
        passing.set_xlabel("Hands thrown in without the rule")
        edge.set_xlabel("Change in the dealer's edge, net points a hand")
        edge.legend()
    return figure
