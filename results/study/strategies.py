"""Which bidding strategy is best?"""

import euchre_sim
from euchre_sim.api.compare import Comparison
from euchre_sim.display.experiments.comparison import not_beaten
from euchre_sim.display.wording import listed, number, percent, points
from euchre_sim.players.catalogue import PRESETS
from results.study.writing import Section, Study, stacked, table

HANDS, GAMES = 6_000_000, 100_000  # for each pair


def section(study: Study) -> Section:
    names, shared = list(PRESETS), {"jobs": study.jobs, "no_save": True}
    hands, games = study.scaled(HANDS), study.scaled(GAMES)
    main = euchre_sim.compare(names, play="standard", hands=hands, **shared)
    beginners = euchre_sim.compare(names, play="beginner", hands=hands, **shared)
    in_games = euchre_sim.compare(names, play="standard", games=games, **shared)
    weak, won = ({row["strategy"]: row for row in result.ranking} for result in (beginners, in_games))
    rows = [
        [
            f"`{row['strategy']}`",
            PRESETS[row["strategy"]],
            points(row["net_points"]),
            points(weak[row["strategy"]]["net_points"]),
            percent(won[row["strategy"]]["win_rate"]),
            *(f"{row[key].value:.0%}" for key in ("calls", "euchred", "alone")),
        ]
        for row in main.ranking
    ]
    cases = {"hands": main, "beginner card play": beginners, "games": in_games}
    links = [
        study.csv(f"strategies-{name}", stacked({case: result.table(name) for case, result in cases.items()}))
        for name in ("ranking", "pairs")
    ]
    best = main.ranking[0]
    answer = (
        f"Of {len(names)} point counts, `{main.best}` {'is best' if main.clearly_best else 'leads, perhaps by luck'}. "
        f"Against the others it nets {number(best['net_points'])} points a hand, "
        f"and wins {percent(won[main.best]['win_rate'])} of games."
    )
    checks = [
        f"- **Against each opponent:** {_head_to_head(main)}",
        f"- **With beginner card play:** {_holds(main, beginners)}",
        f"- **In whole games:** {_holds(main, in_games)}",
    ]
    columns = ["Strategy", "", "Net points", "With beginner play", "Games won", "Calls", "Euchred", "Alone"]
    return Section(
        "Which bidding strategy is best?",
        answer,
        [
            study.figure("strategies", main.plot()),
            table(columns, rows, labels=2),
            "Each figure is against all the others. Calls are a share of hands; euchres and loners, of its own calls.",
            "\n".join(checks),
            f"Each pair played {hands:,} hands and {games:,} games. Tables: {listed(links)}.",
        ],
    )


def _head_to_head(result: Comparison) -> str:
    if unbeaten := not_beaten(result):
        return f"`{result.best}` does not clearly beat {listed([f'`{name}`' for name in unbeaten])}."
    return f"`{result.best}` beats every one of them head to head."


def _holds(main: Comparison, check: Comparison) -> str:
    orders = [[row["strategy"] for row in result.ranking] for result in (main, check)]
    leader = f"`{check.best}` {'is' if check.clearly_best else 'is, though not clearly,'} best"
    if orders[0] == orders[1]:
        return f"{leader} again, and the whole ranking is the same."
    return f"{leader} {'again' if check.best == main.best else 'instead'}. The order is {', '.join(orders[1])}."
