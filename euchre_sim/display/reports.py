"""Several results together: a list of them, and the difference between two summaries."""

import json
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from euchre_sim.analysis.summary import Changes, Edges, GameFigures, Rates, Summary
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.summary import caption, key_in_words
from euchre_sim.display.wording import counted, number, percent, points
from euchre_sim.stats.estimates import Estimate
from euchre_sim.stats.metrics import Metric, metrics_of
from euchre_sim.storage.folders import Manifest

_ABOUT_TEAM_A = ("net_points", "games.win_rate")
_GAMES_WON = "games won"


class FigureRow(NamedTuple):
    """One figure of two summaries, and how far it moved."""

    key: str
    metric: Metric
    before: Estimate
    after: Estimate
    change: Estimate

    @property
    def cells(self) -> list[str]:
        """The three estimates as text. A ? marks a change that may be luck."""
        doubt = " ?" if self.change.value and not self.change.side_of(0) else ""
        if self.metric.is_share:
            return [percent(self.before), percent(self.after), percent(self.change, signed=True) + doubt]
        shown = points if self.key.endswith("net_points") else number
        return [shown(self.before), shown(self.after), points(self.change) + doubt]


def figure_rows(before: Summary, after: Summary, change: Changes) -> list[FigureRow]:
    """A row for each figure. Team a's own are left out where the teams are alike and start level."""
    sides = before, after, change
    rows = [FigureRow(name, each, *(side[name] for side in sides)) for name, each in metrics_of(Edges).items()][::-1]
    for group, kind in (("rates", Rates), ("games", GameFigures)):
        for name in change.get(group, ()):
            rows.append(FigureRow(f"{group}.{name}", metrics_of(kind)[name], *(side[group][name] for side in sides)))
    uneven = any(side.duplicate or (side.games and len(set(side.games.score)) > 1) for side in (before, after))
    return [row for row in rows if uneven or row.key not in _ABOUT_TEAM_A]


def difference_blocks(a: Summary, b: Summary, change: Changes, *, paired: bool) -> list[Block]:
    rows = [[row.metric.label, row.cells[1], row.cells[0], row.cells[2]] for row in figure_rows(b, a, change)]
    how = "share their deals, so the differences are paired" if paired else "have other deals, so nothing is paired"
    return [
        Text("Run A less run B", "heading"),
        Text(f"A: {caption(a)}\nB: {caption(b)}", "note"),
        Table(["", "A", "B", "A less B"], rows),
        Text(f"The runs {how}. An edge is net points a hand. A ? marks a difference that may be luck.", "note"),
    ]


def listing(results: Sequence[tuple[Mapping[str, Any], Path | None, Manifest]]) -> list[dict[str, Any]]:
    """A row for each result: its folder and command, the settings that differ, and its headline figure."""
    settings = [{"command": manifest.kind} | _settings(result) for result, _, manifest in results]
    variants = [f"{zlib.crc32(json.dumps(manifest.settings).encode()):08x}" for *_, manifest in results]
    looks = list(map(str, settings))
    if len(set(zip(looks, variants, strict=True))) > len(set(looks)):  # as with an edited file
        settings = [each | {"variant": variant} for each, variant in zip(settings, variants, strict=True)]
    names = dict.fromkeys(name for each in settings for name in each)
    shown = [name for name in names if name == "command" or len({each.get(name) for each in settings}) > 1]
    return [
        {"folder": str(folder), **{name: each.get(name) for name in shown}}
        | dict(zip(("headline", "figure"), _headline(result), strict=True))
        for (result, folder, _), each in zip(results, settings, strict=True)
    ]


def _settings(result: Mapping[str, Any]) -> dict[str, Any]:
    """What was asked, under the names of the options."""
    teams = result.get("teams", {})
    players = list(teams.values()) or result.get("strategies", [])
    names = [player["strategy"] for player in players]
    partner = result.get("partner") or teams.get("partner") or teams.get("a", {}).get("partner")
    games = result.get("games") or {}
    found = {
        "strategy": ", ".join(names if "ranking" in result else names[:1]),
        "against": None if "ranking" in result else "".join(names[1:2]),
        "partner": partner and partner["strategy"],
        "play": ", ".join(dict.fromkeys(player["play"] for player in players)),
        "param": ", ".join(param["name"] for param in result.get("params", ())) or None,
        **{name: result.get(name) for name in ("rule", "of", "where")},
        "deals": (result.get("given_deals") or {}).get("file"),
        "score": "-".join(map(str, games.get("score") or result.get("score") or ())) or None,
    }
    counts = {"seed": result.get("seed"), "hands": result.get("hands"), "games": games.get("count")}
    return {**found, **vars(result["rules"]), **counts}


def _headline(result: Mapping[str, Any]) -> tuple[str | None, Estimate]:
    """The one figure that sums a result up, and what it is."""

    def stake(row: Mapping[str, Any], whose: str) -> tuple[str, Estimate]:
        won = row.get("win_rate")
        return (f"{whose}{_GAMES_WON}", won) if won else (f"{whose}net points", row["net_points"])

    match result:
        case {"gain": gain}:
            return "gain", gain
        case {"rule": rule, "change": change} if "=" in rule:
            return "change in net points", change["net_points"]
        case {"change": change}:
            return "change in the dealer's edge", change["dealer_net_points"]
        case {"ranking": [first, *_]}:
            return stake(first, f"best, {first['strategy']}: ")
        case {"points": tried, "best": best}:
            return stake(next(point for point in tried if point["setting"] == best), f"best, {best}: ")
        case {"groups": [{"best": best, "options": options}]}:
            return stake(next(option for option in options if option["choice"] == best), f"best, {best}: ")
        case {"duplicate": False, "dealer_net_points": edge} if "games" not in result:
            return "dealer's edge", edge
        case {"duplicate": _}:
            return stake({**result, **result.get("games", {})}, "")
        case {"odds": [first, *_]}:
            return f"from {first['us']}-{first['them']}, with the deal: {_GAMES_WON}", first["win"]
    return None, Estimate()


def listing_blocks(rows: Sequence[Mapping[str, Any]]) -> list[Block]:
    def cell(value: object) -> str:
        return "" if value is None else f"{value:,}" if type(value) is int else key_in_words(value)

    names = [name for name in rows[0] if name != "figure"]
    cells = [
        [
            *(cell(row[name]) for name in names),
            (percent if str(row["headline"]).endswith(_GAMES_WON) else points)(row["figure"]),
        ]
        for row in rows
    ]
    columns = [name.replace("_", " ").capitalize() for name in (*names, "figure")]
    return [
        Table(columns, cells, counted(len(rows), "saved result"), labels=len(names)),
        Text("Settings that they all share are left out. Name one folder for all of its figures.", "note"),
    ]
