"""`positions`: `hand` for each row of a table."""

import functools
import hashlib
import itertools
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Unpack

import msgspec

from euchre_sim.analysis.advice.clues import DOUBT_OF_STRATEGIES
from euchre_sim.analysis.advice.many_positions import NEEDED_COLUMNS, POSITION_COLUMNS, ValuedPositions, value_positions
from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.api.arguments import SavedAtScore, ScoreLike, command, optional_count, positive, score_from
from euchre_sim.api.hand import MAX_LAYOUTS
from euchre_sim.api.requests import advised, kept, open_store
from euchre_sim.api.result import Result
from euchre_sim.display.positions import positions_blocks, positions_tables
from euchre_sim.engine.rules import Rules
from euchre_sim.errors import InputError, warn
from euchre_sim.formats.tables import ROW, TableLike, name_of, read_table
from euchre_sim.players.loading import StrategyLike

MAX_ROWS = 20_000


class Positions(Result, ValuedPositions):
    """Each row's best choice, the worth of every choice, and what the row's own `choice` cost."""

    _blocks = positions_blocks
    _tables = positions_tables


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
