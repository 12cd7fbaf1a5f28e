"""Advice on many positions: the first rows for people, and every row for analysts."""

from collections.abc import Mapping
from typing import Any

from euchre_sim.analysis.advice.many_positions import PositionRow, ValuedPositions
from euchre_sim.display.advice import TOTAL_POINTS_NOTE
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.matchup import who_played
from euchre_sim.display.wording import counted, number, percent
from euchre_sim.stats.estimates import Estimate

_ROWS_SHOWN = 20


def positions_blocks(found: ValuedPositions) -> list[Block]:
    """With choices, the costliest come first."""
    valued, bad = ([row for row in found.positions if bool(row.error) == failed] for failed in (False, True))
    judged = [row.cost for row in valued if row.cost]
    shown = sorted(valued, key=lambda row: -float(row.cost or 0))[:_ROWS_SHOWN]
    title = f"The {'costliest' if judged else 'first'} {len(shown)}; export has them all" * (len(shown) < len(valued))
    columns = ["Row", "Cards", "Upcard", "Seat", "Best", "At a club table", "Choice", "Cost"]
    kept = [column for column in zip(columns, *map(_cells, shown), strict=True) if any(column[1:])]
    headings, *rows = zip(*kept, strict=True) if kept else [()]
    behind = (
        f"Clearly behind the best: {sum(cost.side_of(0) > 0 for cost in judged):,} of {counted(len(judged), 'choice')}."
    )
    by_own_points = any(row.ranked_by == "own_points" for row in valued)
    return [
        Text(f"{counted(len(valued), 'position')} valued" + f", and {len(bad):,} refused" * bool(bad), "heading"),
        *([Text(behind, "verdict")] if judged else []),
        *([Table(headings, rows, title, len(headings) - bool(judged))] if rows else []),
        *(Text(f"Row {row.row}: {row.error}", "warning") for row in bad[:_ROWS_SHOWN]),
        Text(f"Played out by {who_played(found)}. A ? marks a best choice that is not clearly so.", "note"),
        *([Text(TOTAL_POINTS_NOTE, "note")] if by_own_points else []),
    ]


def _cells(row: PositionRow) -> list[str]:
    given, club = row.columns, row.club and ("holds" if row.club.holds else row.club.best)
    cost = row.cost and (percent if row.ranked_by == "win" else number)(row.cost)
    best = f"{row.best}{'' if row.clear else ' ?'}"
    return [
        str(row.row),
        given["cards"],
        given["upcard"],
        given["seat"],
        best,
        club or "",
        given.get("choice") or "",
        cost or "",
    ]


def positions_tables(found: ValuedPositions) -> dict[str, list[dict[str, Any]]]:
    """`positions` has a row for each, and `options` one for each of its choices."""

    def beside(row: PositionRow, ours: Mapping[str, Any]) -> dict[str, Any]:
        """A given column whose name is taken gets `given_` in front."""
        taken = {"row", *(name + end for name in ours for end in ("", "_low", "_high"))}
        return {
            "row": row.row,
            **{"given_" * (name in taken) + name: cell for name, cell in row.columns.items()},
            **ours,
        }

    def summary(row: PositionRow) -> dict[str, Any]:
        return {
            "best": row.best,
            "clear": row.clear,
            "holds": row.club.holds if row.club else None,
            "ranked_by": row.ranked_by,
            "value": row.options[0][row.ranked_by] if row.ranked_by else Estimate(),
            "cost": row.cost or Estimate(),
            "error": row.error,
        }

    return {
        "positions": [beside(row, summary(row)) for row in found.positions],
        "options": [beside(row, option.columns) for row in found.positions for option in row.options],
    }
