"""`positions`: `hand` for each row of a table."""

import functools
import hashlib
import itertools
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Unpack

import msgspec

from euchre_sim.analysis.advice.answer import PositionRow, ValuedPositions, value_positions
from euchre_sim.analysis.advice.clues import DOUBT_OF_STRATEGIES
from euchre_sim.analysis.advice.typed_position import NEEDED_COLUMNS, POSITION_COLUMNS
from euchre_sim.api.arguments import SavedAtScore, ScoreLike, command, optional_count, positive, score_from
from euchre_sim.api.hand import MAX_LAYOUTS
from euchre_sim.api.requests import advised, kept, open_store
from euchre_sim.api.result import Result
from euchre_sim.display.advice import TOTAL_POINTS_NOTE
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.matchup import who_played
from euchre_sim.display.wording import counted, number, percent
from euchre_sim.engine.games import Standing
from euchre_sim.engine.rules import Rules
from euchre_sim.errors import InputError, warn
from euchre_sim.formats.tables import ROW, TableLike, name_of, read_table
from euchre_sim.players.loading import StrategyLike
from euchre_sim.stats.estimates import Estimate

MAX_ROWS = 20_000
_ROWS_SHOWN = 20


def _blocks_of(found: ValuedPositions) -> list[Block]:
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


def _tables_of(found: ValuedPositions) -> dict[str, list[dict[str, Any]]]:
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


class Positions(Result, ValuedPositions):
    """Each row's best choice, the worth of every choice, and what the row's own `choice` cost."""

    _blocks = _blocks_of
    _tables = _tables_of


@command
def positions(
    file: TableLike,
    *,
    strategy: StrategyLike | None = None,
    against: StrategyLike | None = None,
    precision: float | str | None = None,
    total_points: bool = False,
    no_read_play: bool = False,
    **options: Unpack[SavedAtScore],
) -> Positions:
    """`hand` for each row of a CSV file, a Parquet file or a frame, whose columns are named as its arguments.

    With a column `choice`, it gives that choice's cost. `score` is for the rows that have none.
    """
    rows, score, hands = _rows_of(file), options.get("score"), options.get("hands")
    has_score = score is not None or any(cells.get("score") for cells in rows.values())
    matchup = advised(strategy, against, options | {"score": score or ((0, 0) if has_score else None)})
    matchup = replace(matchup, standing=None if score is None else matchup.standing)
    if hands is not None and precision is not None:
        raise InputError("Give --hands or --precision, not both.")
    layouts = optional_count(hands, "--hands", MAX_LAYOUTS, least=2)
    asked = {
        "layouts": layouts,
        "precision": positive(0.05 if precision is None else precision, "--precision", "0.05"),
        "club": strategy is None and against is None and options.get("partner") is None,
        "total_points": total_points,
        "doubt": None if no_read_play else DOUBT_OF_STRATEGIES,
    }
    settings = {**matchup.settings, **asked, "rows": hashlib.sha256(msgspec.json.encode(rows)).hexdigest()}
    with open_store("positions", matchup.names, settings, options) as store:
        found = value_positions(rows, functools.partial(_standing_of, matchup.rules, score), matchup, store, **asked)
        result = kept(Positions, found, store)
    if bad := [each for each in found.positions if each.error]:
        warn(f"{len(bad):,} of the {len(rows):,} rows could not be valued. Row {bad[0].row}: {bad[0].error}")
    return result


def _standing_of(rules: Rules, default: ScoreLike | None, cells: Mapping[str, Any]) -> Standing | None:
    points = score_from(cells.get("score") or default, rules)
    return points and Standing(*points, rules.hands_per_game)


def _rows_of(file: TableLike) -> dict[int, dict[str, Any]]:
    """Each row's cells by its number, as JSON can hold them."""
    frames = read_table(file, (*POSITION_COLUMNS, "score", "choice"))
    rows = list(itertools.islice((row for frame in frames for row in frame.iter_rows(named=True)), MAX_ROWS + 1))
    if not 0 < len(rows) <= MAX_ROWS:
        raise InputError(f"{name_of(file)} has {'too many' if rows else 'no'} rows. Give from 1 to {MAX_ROWS:,}.")
    if lacking := [name for name in NEEDED_COLUMNS if name not in rows[0]]:
        raise InputError(f"{name_of(file)} has no column {lacking[0]}. It needs {', '.join(NEEDED_COLUMNS)}.")
    return {row.pop(ROW): row for row in msgspec.json.decode(msgspec.json.encode(rows, enc_hook=str))}
