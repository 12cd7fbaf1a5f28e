"""Where should the order-up threshold be?"""

from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

import euchre_sim
from results.study import short_lists
from results.study.examples import bid_or_pass, checked, shown
from results.study.setting import CLUB, PLAY, STRONG, STRONGEST, Study
from results.study.writing import Section, csv, listed, picture, table

EASY_COUNT = Path(__file__).parents[1] / "easy-count.toml"
HANDS, DECISIONS, CHECK_DECISIONS = 2_000_000, 600_000, 80_000
SEATS = {1: "Seat 1", 2: "Seat 2", 3: "Seat 3", 4: "The dealer"}
# For each seat, a hand at its threshold and one just below. Hearts are turned up.
EXAMPLES = {
    1: [("JH AH 9H AS TC", "KH"), ("JH JD AD KD KC", "KH")],
    2: [("KH QH 9H KS TC", "TH"), ("KH 9H QS JC 9D", "TH")],
    3: [("JH AH 9H AS TC", "KH"), ("JD KH 9H AS TC", "JH")],
    4: [("QH 9H KS TC 9D", "KH"), ("9H KS QC JC TD", "KH")],
}

_TURNS = "round = 1 and trumps >= 2 and count <= 5"


def section(study: Study) -> Section:
    settings = euchre_sim.strategies(EASY_COUNT).settings
    least = {seat: int(settings[f"order.seat{seat}"]) for seat in SEATS}
    study.require(least[1] == least[3] and least[2] == least[4], "partners share a threshold")
    rule = (
        f"Count one for each trump, two for the right bower, and one for each side ace. Holding at least two trumps, "
        f"order with {least[4]} if the upcard goes to your team, and {least[1]} if it goes to theirs."
    )
    cost, clubs = short_lists.cost_of(study, "easy-count", EASY_COUNT), short_lists.cost_of(study, CLUB, CLUB)
    return Section(
        "Where should my order-up threshold be?",
        f"The ten rules are best, but one easy count does well. {rule}",
        [
            *short_lists.paragraphs(study),
            "### By seat and upcard",
            f"{rule} The dealer counts the upcard. In round 2 call with {settings['call.seat1']}, counting one more "
            f"for next in seat 1 and for the other colour in seat 2. Go alone with {settings['order_alone.seat1']}. "
            f"This is [easy-count.toml](easy-count.toml). It loses {cost} points a hand to `{STRONG}`, where a sound "
            f"club player loses {clubs}.",
            *_by_upcard(study, least),
            *_under_the_strongest(study, least),
        ],
    )


def _by_upcard(study: Study, least: dict[int, int]) -> list[str]:
    players: dict[str, Any] = {"strategy": EASY_COUNT, "against": STRONG, "play": PLAY}
    hands, decisions = study.scaled(HANDS), study.scaled(DECISIONS)
    figure, frames, exceptions = Figure(figsize=(11, 7.4), layout="constrained"), {}, []
    for (seat, name), axes in zip(SEATS.items(), figure.subplots(2, 2).flat, strict=True):
        saved = study.saved(f"sweep-{seat}")
        sweep = euchre_sim.sweep(f"order.seat{seat}", values="2:5", hands=hands, **players, **saved)
        study.require(sweep.best == least[seat], f"seat {seat} does best to order with {least[seat]}")
        where, saved = f"seat = {seat} and {_TURNS}", study.saved(f"orders-{seat}")
        values = euchre_sim.decisions(where, by="count,upcard_rank", hands=decisions, **players, **saved)
        values.plot(ax=axes)
        axes.set(title=name, xlabel="Upcard", ylabel="Count")
        frames[name] = values.table()
        for group in values["groups"]:
            count, upcard = group["key"].values()
            if group["clear"] and (group["best"] != "pass") != (count >= least[seat]):
                verb = "pass" if group["best"] == "pass" else "order"
                exceptions.append(f"{name.lower()} should {verb} with a count of {count:g} and the {upcard} up")
    figure.suptitle("Order or pass? The best choice, and by how many points", x=0.01, ha="left", fontweight="bold")
    return [
        picture(study, "thresholds", figure, "Order or pass, by seat, count and upcard"),
        f"Each cell sets the better bid against a pass, with `{STRONG}` bidding for the other team. *Call* is an order "
        f"with a partner, and a ? marks a best choice that may be luck. Each seat made {decisions:,} decisions; the "
        f"intervals are in {csv(study, 'thresholds', frames)}.",
        "The upcard changes what a hand is worth, but seldom the choice. "
        + (f"The clear exceptions: {listed(exceptions)}." if exceptions else "No cell is a clear exception."),
    ]


def _under_the_strongest(study: Study, least: dict[int, int]) -> list[str]:
    players: dict[str, Any] = {"strategy": EASY_COUNT, "against": STRONGEST, "play": STRONGEST}
    hands, saved = study.scaled(CHECK_DECISIONS), study.saved(f"orders-{STRONGEST}")
    borders = " or ".join(f"seat = {seat} and count in ({count - 1}, {count})" for seat, count in least.items())
    values = euchre_sim.decisions(f"{_TURNS} and ({borders})", by="seat,count", hands=hands, **players, **saved)
    groups, rows = {tuple(group.key.values()): group for group in values.groups}, []
    for seat, name in SEATS.items():
        for count, (cards, upcard) in zip((least[seat], least[seat] - 1), EXAMPLES[seat], strict=True):
            enough, group = count >= least[seat], groups.get((seat, count))
            bids, clear, average = bid_or_pass(group.options, seat) if group else (enough, False, "")
            study.require(bids == enough or not clear, f"seat {seat}'s threshold holds under {STRONGEST}")
            counted = euchre_sim.hand(cards, upcard, seat, hands=2, strategy=EASY_COUNT, against=CLUB, play=PLAY)
            study.require(counted["count"]["count"] == count, f"{cards} counts {count} in seat {seat}")
            advice = checked(study, cards, upcard, seat, bids=enough)
            rows.append([name, str(count), average, shown(cards, upcard), advice])
    return [
        f"Here are the hands on either side of each line, with `{STRONGEST}` as the other team and playing all the "
        "cards. A pass often wins because it keeps a chance to euchre the dealer, or to call next. "
        "Each gap is between the best bid and a pass.",
        table(["Seat", "Count", "On average", "For example", "`hand` says"], rows, labels=5),
        f"The averages come from {hands:,} decisions. For the examples `{STRONGEST}` sits in every seat. A count is "
        "only an average, so for finer lines see [the chart](chart.md), and for one hand ask `hand`.",
    ]
