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
    """The costliest choices come first, and a column that nothing fills is left out."""
    valued, bad = ([row for row in found.positions if bool(row.error) == failed] for failed in (False, True))
    blocks: list[Block] = [Text(f"{counted(len(valued), 'position')} valued, and {len(bad):,} refused", "heading")]
    if costs := [row.cost for row in valued if row.cost]:
        behind = sum(cost.side_of(0) > 0 for cost in costs)
        blocks.append(Text(f"Clearly behind the best: {behind:,} of {counted(len(costs), 'choice')}.", "verdict"))
    if shown := [_cells(row) for row in sorted(valued, key=lambda row: -float(row.cost or 0))[:_ROWS_SHOWN]]:
        title = f"The {'costliest' if costs else 'first'} rows; export has them all" * (len(shown) < len(valued))
        blocks.append(Table.of(shown, title, len(shown[0])))
    blocks += [Text(f"Row {row.row}: {row.error}", "warning") for row in bad[:_ROWS_SHOWN]]
    note = f" {TOTAL_POINTS_NOTE}" if any(row.ranked_by == "own_points" for row in valued) else ""
    return [*blocks, Text(f"Played out by {who_played(found)}. A ? marks a best choice in doubt.{note}", "note")]


def _cells(row: PositionRow) -> dict[str, str | None]:
    return {
        "Row": str(row.row),
        **{name.capitalize(): row.columns.get(name) for name in ("cards", "upcard", "seat", "choice")},
        "Best": f"{row.best}{'' if row.clear else ' ?'}",
        "At a club table": ("holds" if row.club.holds else row.club.best) if row.club else None,
        "Cost": (percent if row.ranked_by == "win" else number)(row.cost) if row.cost else None,
    }


def positions_tables(found: ValuedPositions) -> dict[str, list[dict[str, Any]]]:
    """`positions` has a row for each, and `options` one for each of its choices."""

    def beside(row: PositionRow, ours: Mapping[str, Any]) -> dict[str, Any]:
        """A given column whose name is taken gets `given_` in front."""
        taken = {"row", *(name + end for name in ours for end in ("", "_low", "_high"))}
        given = {f"given_{name}" if name in taken else name: cell for name, cell in row.columns.items()}
        return {"row": row.row, **given, **ours}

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
