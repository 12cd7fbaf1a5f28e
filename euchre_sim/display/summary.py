"""A run's summary, and its hands split up, in words and tables."""

from collections.abc import Mapping, Sequence
from typing import Any

from euchre_sim.analysis.summary import GameFigures, Rates, Summary, TeamFigures
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.wording import counted, number, percent, points, rules_in_words
from euchre_sim.formats.counts import score_text
from euchre_sim.formats.records import Record
from euchre_sim.simulation.match import DealsAbout
from euchre_sim.stats.estimates import Estimate
from euchre_sim.stats.metrics import metrics_of


def shares_in(figures: Record, kind: type) -> dict[str, Estimate]:
    """The figures that are shares, by their labels."""
    return {each.label: figures[name] for name, each in metrics_of(kind).items() if each.is_share and name in figures}


def caption(summary: Summary) -> str:
    return f"{title(summary)}. {conditions(summary)}"


def title(summary: Summary) -> str:
    return " against ".join(team.name for team in summary.teams.values())


def conditions(summary: Summary) -> str:
    """How much was played, and how."""
    games = summary.games
    amount = counted(summary.hands, "hand")
    if games:
        start = f" from {score_text(games.score)}" if any(games.score) else ""
        amount = f"{counted(games.count, 'game')}{start} ({amount})"
    players = " and ".join(dict.fromkeys(team.play for team in summary.teams.values()))
    return (
        f"{amount}{' on duplicate deals' if summary.duplicate else ''}, seed {summary.seed}. "
        f"Card play: {players}. Rules: {rules_in_words(summary.rules, games=bool(games))}."
        f"{given_deals_text(summary.given_deals)}"
    )


def given_deals_text(about: DealsAbout | None) -> str:
    """A sentence to end a caption with, if the deals were given."""
    if about is None:
        return ""
    if about.cards_left_out:
        rows = counted(about.rows, "row")
        return f" From the {rows} of {about.file}, with the other cards at random: it holds for those rows alone."
    return f" From the {counted(about.rows, 'deal')} of {about.file}."


def summary_blocks(summary: Summary) -> list[Block]:
    teams, games = summary.teams.values(), summary.games
    team_rows = [["Net points a hand", points(summary.net_points), points(-summary.net_points)]]
    team_rows += _rows(TeamFigures, *teams)
    dealers = ["Dealer's net points", points(summary.dealer_net_points)]
    tables = [Table(["All hands", ""], [*_rows(Rates, summary.rates), dealers])]
    if games:
        team_rows.insert(0, ["Games won", percent(games.win_rate), percent(_rest(games.win_rate))])
        tables.append(Table(["All games", ""], _rows(GameFigures, games)[1:]))
    return [
        Table(["", *(f"{side}: {team.name}" for side, team in summary.teams.items())], team_rows),
        *tables,
        Text(verdict(summary), "verdict"),
        Text("Each ± is a 95% interval.", "note"),
    ]


def verdict(summary: Summary) -> str:
    a, b = (team.name for team in summary.teams.values())
    games = summary.games
    lead, even = (games.win_rate, 0.5) if games else (summary.net_points, 0)
    unit = "games" if games else "hands"
    if lead.value is None:
        return f"Too few {unit} to tell."
    if games and games.score[0] != games.score[1]:
        return f"From {score_text(games.score)}, {a} (team a) wins {percent(lead)} of games."
    if not summary.duplicate and summary.given_deals:
        return f"On these deals the dealer's team nets {points(summary.dealer_net_points)} points a hand."
    if not summary.duplicate:
        return "Both teams play alike, so any gap between them is luck."
    if not lead.side_of(even):
        return f"Too close to call. More {unit} would narrow the interval."
    a_leads = lead.side_of(even) > 0
    better = f"{a} is better than {b}" if a_leads else f"{b} is better than {a}"
    if games:
        return f"{better}: it wins {percent(lead if a_leads else _rest(lead))} of games."
    return f"{better}, by {number(lead if a_leads else -lead)} points a hand."


def _rows(kind: type, *columns: Record) -> list[list[str]]:
    return [
        [metric.label, *((percent if metric.is_share else number)(figures[name]) for figures in columns)]
        for name, metric in metrics_of(kind).items()
        if name in columns[0]
    ]


def _rest(share: Estimate) -> Estimate:
    return (-share).shifted(1)


def breakdown_title(keys: Sequence[str], where: str | None) -> str:
    makers = f"The makers with {where}" if where else "The makers"
    return f"{makers}, by {' and '.join(keys)}" if keys else makers


def breakdown_blocks(keys: Sequence[str], where: str | None, rows: Sequence[Mapping[str, Any]]) -> list[Block]:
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
    columns = [*(key.capitalize().replace("_", " ") for key in keys), "Of all hands", "Net points", "Euchred", "March"]
    return [
        Table(columns, cells, breakdown_title(keys, where), labels=len(keys)),
        Text("The rows say how calls turned out. They do not compare calling with passing.", "note"),
        Text("Each ± is a 95% interval.", "note"),
    ]


def key_in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:g}"
    return {"T": "10", "BB": "Benny", "None": "none"}.get(str(value), str(value))
