"""What is the least I need to bid?"""

import euchre_sim
from euchre_sim.analysis.chart.sheet import MIN_HANDS
from euchre_sim.display.chart import method
from euchre_sim.engine.seats import SEATS
from results.study.writing import Study, table

HANDS = 10_000_000

# The hands that players argue about most.
HOLDINGS = {"Rxx": "The right and two more", "xxx": "Three small", "RL": "Both bowers", "Rx": "The right and one more"}
TURNS = {("order", "low"): "Order a small card", ("next", "not jack"): "Call next", ("crossing", "any"): "Cross"}


def write(study: Study) -> None:
    chart = euchre_sim.chart(hands=max(study.scaled(HANDS), MIN_HANDS), jobs=study.jobs, no_save=True)
    picture = study.figure("chart", chart.plot(study.folder / "figures" / "chart.pdf"))
    bids = {(row["trumps"], row["call"], row["upcard"], row["seat"]): row for row in chart.chart if not row["alone"]}
    rows = [
        [name, turn, *(_needs(bids.get((trumps, *column, seat))) for seat in SEATS)]
        for trumps, name in HOLDINGS.items()
        for column, turn in TURNS.items()
    ]
    study.page(
        "chart.md",
        "# What is the least I need to bid?",
        "This is the chart that `euchre-sim chart` makes. [Print it from the PDF](figures/chart.pdf), or "
        "[make one for your own table's rules](../docs/chart.md).",
        picture,
        "## The common hands",
        "What the other cards must hold for a bid to beat a pass, on average. The dealer counts the upcard among "
        "the trumps.",
        table(["Trumps", "Turn", *(f"Seat {seat}" for seat in SEATS)], rows, labels=2 + len(SEATS)),
        "A strong hand can be worth a pass in round 1, when it would euchre the dealer or makes a better call later.",
        f"{method(chart)} The chart's cells are in "
        f"{study.csv('chart', chart.table())}, and the value of each choice, with its interval, is in "
        f"{study.csv('chart-groups', chart.table('groups'))}.",
    )


def _needs(row: dict[str, object] | None) -> str:
    if row is None:
        return ""
    if row["needs"] in ("any", "never"):
        return ("" if row["sure"] else "mostly ") + ("bid" if row["needs"] == "any" else "pass")
    counts = (row["side_aces"], "ace"), (row["voids"], "void")
    return ", ".join(f"{count} {noun}{'s' * (count != 1)}" for count, noun in counts if count)
