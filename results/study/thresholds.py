"""Where should the order-up threshold be?"""

import re
from typing import Any

import numpy as np
import polars as pl
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure

import euchre_sim
from results.study import short_lists
from results.study.examples import bid_or_pass, first_agreed
from results.study.setting import CLUB, EASY, PLAY, STRONG, STRONGEST, Study
from results.study.strategies import costs
from results.study.writing import Section, csv, percent, picture, table

DECISIONS, CHECK_DECISIONS, GAMES = 400_000, 40_000, 200_000
SEATS = {1: "Seat 1", 2: "Seat 2", 3: "Seat 3", 4: "The dealer"}

_UPCARDS = ("9", "T", "Q", "K", "A", "J")
_EACH_SIDE = 4  # counts drawn on each side of a threshold
_SCALE = Normalize(-0.8, 0.8)  # points, the same in every panel
_COLOURS = LinearSegmentedColormap.from_list("pass or order", ["#D55E00", "#F7F7F7", "#0072B2"])


def section(study: Study) -> Section:
    least = dict(zip(SEATS, euchre_sim.strategies(EASY).settings["thresholds.order"], strict=True))
    sheet = study.path("runs/study/count.md")
    euchre_sim.strategies(EASY, card=sheet, lang="en", play=PLAY, hands=100, jobs=1)  # for its words alone
    _, _, rule, thresholds, worked, notes, *_ = sheet.read_text("utf-8").split("\n\n")
    (count,) = re.findall(r"\*\*Your count is (.+?)\.\*\*", rule)
    won = {name: study.games_won(f"{name}-{CLUB}", name, CLUB, GAMES) for name in (EASY, "ten-rules")}
    return Section(
        "Where should my order-up threshold be?",
        f"Carry one count: {count}. Order with {least[1]} in seat 1, {least[2]} in seat 2 and {least[3]} in seat 3, "
        f"and pick up with {least[4]}. That wins {percent(won[EASY])} of games against a sound club player.",
        [
            "### One count to carry",
            *(rule, thresholds, worked, notes),
            f"This is the bidder `{EASY}`, and [the crib sheet](crib-sheet.md) prints it. It loses "
            f"{costs(study)[EASY]} points a hand to `{STRONGEST}`, where a sound club player loses "
            f"{costs(study)[CLUB]}. Head to head it wins {percent(won[EASY])} of {study.scaled(GAMES):,} games "
            "against that player.",
            "### By seat and upcard",
            *_by_upcard(study, least),
            *_under_the_strongest(study, least),
            *short_lists.paragraphs(study, won["ten-rules"]),
        ],
    )


def _by_upcard(study: Study, least: dict[int, int]) -> list[str]:
    options: dict[str, Any] = {"strategy": EASY, "against": STRONG, "play": PLAY, "hands": study.scaled(DECISIONS)}
    figure, frames, clear = Figure(figsize=(11, 8), layout="constrained"), {}, []
    for (seat, name), axes in zip(SEATS.items(), figure.subplots(2, 2).flat, strict=True):
        counts = range(least[seat] - _EACH_SIDE, least[seat] + _EACH_SIDE)
        where = f"seat = {seat} and round = 1 and {counts[0]} <= count <= {counts[-1]}"
        values = euchre_sim.decisions(where, by="count,upcard_rank", **options, **study.saved(f"orders-{seat}"))
        frames[name], gains = values.table(), np.full((len(counts), len(_UPCARDS)), np.nan)
        for group in (group for group in values.groups if group.options[0].behind.value is not None):
            (count, upcard), (bids, is_clear, _) = group.key.values(), bid_or_pass(group.options, seat)
            behind = {option.choice: float(option.behind) for option in group.options}
            row, column = counts.index(count), _UPCARDS.index(upcard)
            gain = gains[row, column] = behind.pop("pass") - min(behind.values())
            ink = "white" if abs(gain) > 0.6 else "#222222"
            axes.text(column, row, f"{gain:+.2f}{'' if is_clear else '?'}", ha="center", va="center", color=ink)
            clear += [bids == (count >= least[seat])] * is_clear
        image = axes.imshow(gains, _COLOURS, _SCALE, origin="lower", aspect="auto")
        axes.axhline(_EACH_SIDE - 0.5, color="#222222", linewidth=2)
        axes.set_xticks(range(len(_UPCARDS)), [rank.replace("T", "10") for rank in _UPCARDS])
        axes.set_yticks(range(len(counts)), map(str, counts))
        axes.set(title=name, xlabel="Upcard", ylabel="Count")
    figure.colorbar(image, ax=figure.axes, extend="both", shrink=0.6, label="The better bid less a pass, in points")
    figure.suptitle("Order or pass? The count says to order above the line", x=0.01, ha="left", fontweight="bold")
    study.require(np.mean(clear) > 0.75, "the count is right in most cells")
    return [
        picture(study, "thresholds", figure, "Order or pass, by seat, count and upcard"),
        f"Each cell sets the better bid against a pass, with `{STRONG}` bidding for the other team. A ? marks a gap "
        f"that may be luck. No hand has a blank cell's count. The count is on the right side in {sum(clear)} of the "
        f"{len(clear)} clear cells. Each seat "
        f"made {options['hands']:,} decisions; the intervals are in {csv(study, 'thresholds', frames)}.",
    ]


def _under_the_strongest(study: Study, least: dict[int, int]) -> list[str]:
    options: dict[str, Any] = {"strategy": EASY, "against": STRONGEST, "play": STRONGEST}
    hands, rows = study.scaled(CHECK_DECISIONS), []
    for enough in (True, False):
        spans = {seat: (count, count + 1) if enough else (count - 2, count - 1) for seat, count in least.items()}
        where = " or ".join(f"seat = {seat} and count in {span}" for seat, span in spans.items())
        saved = study.saved(f"orders-{STRONGEST}-{enough}")
        values = euchre_sim.decisions(f"round = 1 and ({where})", by="seat", hands=hands, **options, **saved)
        for group in values.groups:
            (seat,) = group.key.values()
            bids, clear, average = bid_or_pass(group.options, seat)
            study.require(bids == enough or not clear, f"seat {seat}'s threshold holds under {STRONGEST}")
            dealt = values.scan_decisions().filter(pl.col("seat") == seat).select("cards", "upcard")
            example = first_agreed(study, dealt.head(8).collect().rows(), seat, bids=enough)
            rows.append([seat, "{} or {}".format(*spans[seat]), average, *example])
    return [
        f"Here are the hands on either side of each line, with `{STRONGEST}` as the other team and playing all the "
        "cards. A pass often wins because it keeps a chance to euchre the dealer, or to call next. "
        "Each gap is between the best bid and a pass.",
        table(
            ["Seat", "Count", "On average", "For example", "`hand` says"],
            [[SEATS[seat], *cells] for seat, *cells in sorted(rows, key=lambda row: row[0])],
            labels=5,
        ),
        f"The averages come from {2 * hands:,} decisions. An example is the first such hand on which `hand`, with "
        f"`{STRONGEST}` in every seat, clearly agrees with the count. A count is only an average, so for finer lines "
        "see [the chart](chart.md), and for one hand ask `hand`.",
    ]
