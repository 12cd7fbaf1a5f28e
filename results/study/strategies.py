"""Which bidding strategy is best?"""

from typing import Any

import euchre_sim
from euchre_sim import Estimate
from results.study.setting import CLUB, EASY, PLAY, STRONG, STRONGEST, Study
from results.study.writing import Section, csv, listed, percent, picture, side, signed, table, times

POINT_COUNTS = ("tuned", "standard", "aggressive", "cautious", "fitz", "ohio", "trump-count")
BIDDERS = (STRONG, "ten-rules", EASY, *POINT_COUNTS)
HANDS, GAMES, CHECK_HANDS = 4_000_000, 30_000, 400_000  # for each pair


def _check(study: Study) -> Any:
    bidders, hands = list(dict.fromkeys((STRONGEST, *BIDDERS))), study.scaled(CHECK_HANDS)
    return euchre_sim.compare(bidders, play=STRONGEST, hands=hands, **study.saved(f"ranking-{STRONGEST}"))


def costs(study: Study) -> dict[str, Estimate]:
    """What each other bidder loses a hand to the strongest, with its card play on both sides."""
    return {pair.b: pair.net_points for pair in _check(study).pairs if pair.a == STRONGEST}


def section(study: Study) -> Section:
    hands, games = study.scaled(HANDS), study.scaled(GAMES)
    main = euchre_sim.compare(BIDDERS, play=PLAY, hands=hands, **study.saved("ranking"))
    weak = euchre_sim.compare(BIDDERS, play="beginner", hands=hands, **study.saved("ranking-beginner"))
    in_games = euchre_sim.compare(BIDDERS, play=PLAY, games=games, **study.saved("ranking-games"))
    check, cost = _check(study), costs(study)
    about = {bidder.name: bidder.about for bidder in euchre_sim.strategies().bidders}
    won = {row.strategy: row.win_rate or Estimate() for row in in_games.ranking}
    rows = [
        [
            f"`{row.strategy}`",
            about[row.strategy],
            signed(row.net_points),
            percent(won[row.strategy]),
            *(f"{rate:.0%}" for rate in (row.calls, row.euchred, row.alone)),
            signed(times(-1, cost[row.strategy])) if row.strategy in cost else "",
        ]
        for row in main.ranking
    ]
    cases = {f"With `{STRONGEST}` card play": check, "With a beginner's card play": weak, "In games to 10": in_games}
    results = {f"With {PLAY} card play": main} | {case.replace("`", ""): result for case, result in cases.items()}
    links = [
        csv(study, f"strategies-{name}", {case: result.table(name) for case, result in results.items()})
        for name in ("ranking", "pairs")
    ]
    columns = ["Bidder", "", "Points a hand", "Games won", "Calls", "Euchred", "Alone", f"Against `{STRONGEST}`"]
    return Section(
        "Which bidding strategy is best?",
        _answer(study, cost, in_games),
        [
            picture(study, "strategies", main.plot(), "The bidders ranked, and head to head"),
            table(columns, rows, labels=2),
            "Points and games are against all the others. Calls are a share of hands; euchres and loners, of its own "
            f"calls. The last column is head to head, with `{STRONGEST}` card play on both sides.",
            "\n".join(f"- **{case},** {_order(result, main)}" for case, result in cases.items()),
            f"Each pair played {hands:,} hands and {games:,} games, and {check.hands:,} hands with `{STRONGEST}` card "
            f"play. Tables: {listed(links)}.",
        ],
    )


def _answer(study: Study, cost: dict[str, Estimate], in_games: Any) -> str:
    study.require(all(side(each) >= 0 for each in cost.values()), f"no bidder beats {STRONGEST}")
    level = [f"`{name}`" for name, each in cost.items() if side(each) == 0]
    study.require(float(cost["ten-rules"]) < float(cost[EASY]) < float(cost[CLUB]) / 2, "the count comes close")
    (won,) = (pair.win_rate for pair in in_games.pairs if (pair.a, pair.b) == (STRONG, CLUB))
    return (
        f"`{STRONGEST}`, which learned by playing itself{f', level with {listed(level)}' if level else ''}. A sound "
        f"club player is {cost[CLUB]} points a hand behind, and `{STRONG}` wins {percent(won)} of their games. "
        f"[One count that you can carry](crib-sheet.md) is only {cost[EASY]} behind, and ten intricate rules, the most "
        f"that words have done, {cost['ten-rules']}."
    )


def _order(result: Any, main: Any) -> str:
    if [row.strategy for row in result.ranking] == [row.strategy for row in main.ranking]:
        return "the order is the same."
    marks = {True: " > ", False: " ≈ ", None: ""}
    return f"the order is {''.join(f'`{row.strategy}`{marks[row.clear_of_next]}' for row in result.ranking)}."
