"""A run's summary, and its hands split up, in words and tables."""

from collections.abc import Mapping, Sequence
from typing import Any

from euchre_sim.analysis.summary import Summary
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.wording import counted, number, percent, points, rules_in_words
from euchre_sim.stats.estimates import Estimate

TEAM_RATE_LABELS = {
    "calls": "Calls, of all hands",
    "euchred": "Euchred, of its calls",
    "march": "Marches, of its calls",
    "alone": "Alone, of its calls",
}
RATE_LABELS = {
    "thrown_in": "Thrown in",
    "euchred": "Euchred",
    "march": "March",
    "alone": "Alone",
    "lone_march": "Lone march",
    "dealer_team_scores": "Dealer's team scores",
    "stuck": "Dealer stuck",
    "lone_defender": "Defended alone",
    "farmer": "Farmer's swap",
    "benny_turned": "Benny turned up",
}


def title(summary: Summary) -> str:
    return " against ".join(team["strategy"] for team in summary["teams"].values())


def conditions(summary: Summary) -> str:
    """How much was played, and how."""
    games = summary.get("games")
    amount = counted(summary["hands"], "hand")
    if games:
        start = " from {}-{}".format(*games["score"]) if any(games["score"]) else ""
        amount = f"{counted(games['count'], 'game')}{start} ({amount})"
    players = " and ".join(dict.fromkeys(team["play"] for team in summary["teams"].values()))
    return (
        f"{amount}{' on duplicate deals' if summary['duplicate'] else ''}, seed {summary['seed']}. "
        f"Card play: {players}. Rules: {rules_in_words(summary['rules'], games=bool(games))}."
    )


def heading(summary: Summary) -> list[Block]:
    return [Text(title(summary), "heading"), Text(conditions(summary))]


def summary_blocks(summary: Summary) -> list[Block]:
    teams, games = summary["teams"].values(), summary.get("games")
    team_rows = [
        ["Net points a hand", points(summary["net_points"]), points(-summary["net_points"])],
        ["Points a hand", *(number(team["points"]) for team in teams)],
        *([label, *(percent(team[key]) for team in teams)] for key, label in TEAM_RATE_LABELS.items()),
    ]
    rows = [[RATE_LABELS[key], percent(share)] for key, share in summary["rates"].items()]
    rows.append(["Dealer's net points", points(summary["dealer_net_points"])])
    tables = [Table(["All hands", ""], rows)]
    if games:
        team_rows.insert(0, ["Games won", percent(games["win_rate"]), percent(_rest(games["win_rate"]))])
        length, first = number(games["hands_per_game"]), percent(games["first_dealer_win_rate"])
        tables.append(Table(["All games", ""], [["Hands a game", length], ["First dealer's team wins", first]]))
    return [
        Table(["", *(f"{side}: {team['strategy']}" for side, team in summary["teams"].items())], team_rows),
        *tables,
        Text(verdict(summary), "verdict"),
        Text("Each ± is a 95% interval.", "note"),
    ]


def verdict(summary: Summary) -> str:
    a, b = (team["strategy"] for team in summary["teams"].values())
    games = summary.get("games")
    lead, even = (games["win_rate"], 0.5) if games else (summary["net_points"], 0)
    unit = "games" if games else "hands"
    if lead.value is None:
        return f"Too few {unit} to tell."
    if games and games["score"][0] != games["score"][1]:
        return "From {}-{}, ".format(*games["score"]) + f"{a} (team a) wins {percent(lead)} of games."
    if not summary["duplicate"]:
        return "Both teams play alike, so any gap between them is luck."
    if not lead.side_of(even):
        return f"Too close to call. More {unit} would narrow the interval."
    a_leads = lead.side_of(even) > 0
    better = f"{a} is better than {b}" if a_leads else f"{b} is better than {a}"
    if games:
        return f"{better}: it wins {percent(lead if a_leads else _rest(lead))} of games."
    return f"{better}, by {number(lead if a_leads else -lead)} points a hand."


def _rest(share: Estimate) -> Estimate:
    return Estimate(*(None if part is None else 1 - part for part in (share.value, share.high, share.low)))


def breakdown_blocks(keys: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> list[Block]:
    cells = [
        [
            *(key_in_words(row[key]) for key in keys),
            percent(row["share"]),
            points(row["net_points"]),
            percent(row["euchred"]),
            percent(row["march"]),
        ]
        for row in rows
    ]
    columns = [*(key.capitalize() for key in keys), "Of all hands", "Net points", "Euchred", "March"]
    return [
        Table(columns, cells, f"The makers, by {' and '.join(keys)}", labels=len(keys)),
        Text("The rows say how calls turned out. They do not compare calling with passing.", "note"),
        Text("Each ± is a 95% interval.", "note"),
    ]


def key_in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return {"T": "10", "BB": "Benny"}.get(str(value), str(value))
