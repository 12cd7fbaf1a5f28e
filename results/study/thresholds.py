"""Where should the order-up threshold be?"""

from typing import Any

import polars as pl
from matplotlib.figure import Figure

import euchre_sim
from euchre_sim.analysis.experiments.axes import settings_of
from euchre_sim.api.sweep import Sweep
from euchre_sim.display.experiments.sweep import sweep_caption
from euchre_sim.display.plots import marks
from euchre_sim.display.plots.style import COLOURS, INK, MARKERS, new_plot, zero_line
from euchre_sim.display.wording import card, listed, points
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.players.loading import load_strategy
from results.study.writing import Section, Study, stacked, table

HANDS = 6_000_000  # for each value
CASES = {
    "Against standard": {},
    "Beginner card play": {"play": "beginner"},
    "Against cautious": {"against": "cautious"},
    "Against aggressive": {"against": "aggressive"},
    "Against tuned": {"against": "tuned"},
}
SEAT_NAMES = {1: "Seat 1, left of the dealer", 2: "Seat 2, the dealer's partner", 3: "Seat 3", DEALER: "The dealer"}

_MAIN = next(iter(CASES))
_BELOW, _ABOVE = 13, 9  # counts tried either side of the seat's own threshold
_DEEPEST = -0.06  # on the plot
_SLIP = 3  # counts either side of the best


def section(study: Study) -> Section:
    sweeps = {(case, seat): _sweep(study, case, seat) for case in CASES for seat in SEATS}
    main = {seat: sweeps[_MAIN, seat] for seat in SEATS}
    frames = {
        key: sweep.table().select("setting", pl.col("^(net_points|calls|euchred).*$")) for key, sweep in sweeps.items()
    }
    link = study.csv("thresholds", stacked({f"{case}, seat {seat}": frame for (case, seat), frame in frames.items()}))
    shares = [f"{_point(sweep, sweep.best)['calls'].value:.0%}" for sweep in main.values()]
    answer = (
        f"By the `standard` count, at {listed([_best_text(sweep) for sweep in main.values()])} in seats 1 to 4. "
        f"Those seats then order up on {listed(shares)} of all deals."
    )
    drift = max(abs(sweep.best - main[seat].best) for (_, seat), sweep in sweeps.items())
    cost = max(_point(sweep, main[seat].best)["behind_best"].value for (_, seat), sweep in sweeps.items())
    slip = max(
        point["behind_best"].value
        for sweep in main.values()
        for point in sweep.points
        if abs(point["setting"] - sweep.best) <= _SLIP
    )
    return Section(
        "Where should my order-up threshold be?",
        answer,
        [
            f"One seat's threshold moves at a time. {_the_count()}",
            study.figure("thresholds", _figure(main)),
            table(
                ["Seat", "Just enough", "Just short", "Best count", "Orders", "Gain on `standard`"],
                [_row(seat, sweep) for seat, sweep in main.items()],
                labels=3,
            ),
            f"Hearts are turned up. The gain is measured on fresh deals. Missing the best count by up to {_SLIP} in "
            f"one seat costs at most {slip:.3f} points a hand.",
            table(
                ["Best count", *(f"Seat {seat}" for seat in SEATS)],
                [[case, *(_best_text(sweeps[case, seat]) for seat in SEATS)] for case in CASES],
            ),
            f"Brackets hold the counts that cannot be told from the best. Across these cases the best count moves by "
            f"at most {drift}, and keeping to the first row costs at most {cost:.4f} points a hand in any one seat.",
            f"Each count played {study.scaled(HANDS):,} hands in the first row, and half as many in the rest. "
            f"Table: {link}.",
        ],
    )


def _sweep(study: Study, case: str, seat: int) -> Sweep:
    options: dict[str, Any] = {"strategy": "standard", "against": "standard", "play": "standard", **CASES[case]}
    hands = study.scaled(HANDS) // (1 if case == _MAIN else 2)
    key = f"order.seat{seat}"
    own = round(float(settings_of(load_strategy("standard"))[key]))
    values = range(own - _BELOW, own + _ABOVE + 1)
    sweep: Sweep = euchre_sim.sweep(key, values=values, hands=hands, jobs=study.jobs, no_save=True, **options)
    return sweep


def _the_count() -> str:
    settings = settings_of(load_strategy("standard"))
    trumps = ", ".join(
        str(settings[f"trump.{word}"]) for word in ("right", "left", "ace", "king", "queen", "ten", "nine")
    )
    return (
        f"`standard` counts the trumps, from the right bower down, as {trumps}, and an ace of the other colour as "
        f"{settings['side.ace.other']}. It never orders with fewer than {settings['min_trumps']} trumps. "
        "`euchre-sim strategies standard` gives the rest: length, voids and the upcard."
    )


def _point(sweep: Sweep, setting: int) -> dict[str, Any]:
    return next(point for point in sweep.points if point["setting"] == setting)


def _row(seat: int, sweep: Sweep) -> list[str]:
    commonest = {
        row["above"]: f"{' '.join(map(card, row['hand'].split()))}, {card(row['upcard'])} up"
        for row in reversed(sweep.typical_hands)
    }
    hands = [commonest.get(True, "a loner"), commonest.get(False, "too few trumps")]
    best = _point(sweep, sweep.best)
    gain = "none: it is there" if best["current"] else points(sweep.fresh["gain"])
    return [SEAT_NAMES[seat], *hands, str(sweep.best), f"{best['calls'].value:.0%}", gain]


def _best_text(sweep: Sweep) -> str:
    as_good = sweep.as_good_as_best
    return str(sweep.best) + ("" if sweep.clearly_best else f" ({min(as_good)} to {max(as_good)})")


def _figure(sweeps: dict[int, Sweep]) -> Figure:
    caption = f"{sweep_caption(sweeps[1])} Bands are 95% intervals, and a star marks each seat's best."
    with new_plot("What it costs to order up too lightly, or too seldom", caption) as figure:
        axes = figure.subplots()
        for index, (seat, sweep) in enumerate(sweeps.items()):
            counts, losses = [point["setting"] for point in sweep.points], [-p["behind_best"] for p in sweep.points]
            marks.curve(
                axes,
                counts,
                losses,
                COLOURS[index],
                marker=MARKERS[index],
                ms=4,
                label=f"{SEAT_NAMES[seat]}: {sweep.best}",
            )
            axes.scatter([sweep.best], [0], 220, COLOURS[index], marker="*", ec=INK, zorder=3)
        zero_line(axes)
        axes.set(xlabel="The least count to order up", ylabel="Net points a hand, less the best")
        axes.set_ylim(max(axes.get_ylim()[0], _DEEPEST), -_DEEPEST / 12)
        axes.locator_params(axis="x", integer=True)
        axes.legend()
    return figure
