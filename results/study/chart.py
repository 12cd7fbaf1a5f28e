"""What is the least I need to bid?"""

import euchre_sim
from results.study.setting import STRONG, Study
from results.study.writing import csv, page

HANDS, FEWEST_HANDS = 10_000_000, 50_000


def write(study: Study) -> None:
    hands = max(study.scaled(HANDS), FEWEST_HANDS)
    chart = euchre_sim.chart(STRONG, STRONG, play=STRONG, hands=hands, **study.saved("chart", seed=0))
    for kind in ("pdf", "png"):
        chart.plot(study.fresh_path(f"figures/chart.{kind}"))
    page(
        study,
        "chart.md",
        "# What is the least I need to bid?",
        "[Print this chart from the PDF](figures/chart.pdf), or [make one for your own table's rules]"
        "(../docs/chart.md). For less to remember, see "
        "[one count to carry](crib-sheet.md).",
        "![The least you need to bid](figures/chart.png)",
        f"`{STRONG}` bid and played in every seat, for {chart.hands:,} hands. The chart's cells are in "
        f"{csv(study, 'chart', chart.table())}, and the value of each choice, with its interval, is in "
        f"{csv(study, 'chart-groups', chart.table('groups'))}.",
    )
