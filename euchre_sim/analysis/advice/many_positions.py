"""Advice on each row of a table. A row that cannot be read gets an error, and the rest are still valued."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

import msgspec
import numpy as np

from euchre_sim.analysis.advice.answer import ClubAnswer, Measure, club_answer, measure_of
from euchre_sim.analysis.advice.club import consult
from euchre_sim.analysis.advice.typed_position import TypedPosition, typed_choice
from euchre_sim.analysis.advice.valuation import ChoiceValue
from euchre_sim.analysis.matchup import About, Matchup
from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.analysis.odds.win_chances import WinChances
from euchre_sim.errors import InputError, StrategyError
from euchre_sim.formats.records import Record
from euchre_sim.simulation.costs import slowest_hand
from euchre_sim.stats.estimates import Estimate
from euchre_sim.stats.sums import Arrays
from euchre_sim.storage.results import SavedResult
from euchre_sim.storage.store import Store

POSITION_COLUMNS = tuple(field.name for field in fields(TypedPosition))
NEEDED_COLUMNS = POSITION_COLUMNS[:3]

_HANDS_A_ROW, _SECONDS_A_ROW, _SECONDS_A_TASK = 10_000, 0.02, 0.5  # nominal


class PositionRow(Record):
    """What `hand` says of one row, or why it can say nothing."""

    row: int
    best: str | None
    clear: bool | None
    options: list[ChoiceValue]
    cost: Estimate | None  # of the row's `choice`
    error: str | None
    ranked_by: Measure | None = None
    club: ClubAnswer | None = None
    assumptions: list[str] | None = None
    columns: dict[str, Any]  # the row as it was read


class ValuedPositions(About, SavedResult):
    positions: list[PositionRow]

    def _size(self) -> tuple[int, bool]:
        return len(self.positions), True


# A row's number, its cells, and its score with the chances from there, or else what is wrong with that score.
AskedRow = tuple[int, dict[str, Any], tuple[Standing, WinChances] | str | None]


def value_positions(rows: Sequence[AskedRow], matchup: Matchup, store: Store, **options: Any) -> ValuedPositions:
    """`options` are those of `consult`."""
    seconds = _SECONDS_A_ROW + _HANDS_A_ROW * slowest_hand(matchup.players)
    size = max(int(_SECONDS_A_TASK / seconds), 1)
    tasks = {f"rows-{first}": rows[first : first + size] for first in range(0, len(rows), size)}
    valued: list[PositionRow] = []
    with store.progress("Valuing", len(rows)) as advance:
        for name, found in store.answers(functools.partial(_task, matchup, options), tasks, seconds * len(rows)):
            valued += msgspec.json.decode(found["json"].tobytes(), type=list[PositionRow])
            advance(len(tasks[name]))
    return ValuedPositions.of(matchup.about, positions=sorted(valued, key=lambda each: each.row))


def _task(matchup: Matchup, options: Mapping[str, Any], rows: Sequence[AskedRow]) -> Arrays:
    return {"json": np.frombuffer(msgspec.json.encode([_valued(row, matchup, options) for row in rows]), np.uint8)}


def _valued(row: AskedRow, matchup: Matchup, options: Mapping[str, Any]) -> PositionRow:
    number, cells, score = row
    try:
        if lacking := [name for name in NEEDED_COLUMNS if cells[name] is None]:
            raise InputError(f"It has no {' and no '.join(lacking)}.")
        if isinstance(score, str):
            raise InputError(score)
        standing, chances = score or (None, None)
        position = TypedPosition(**{name: cells.get(name) for name in POSITION_COLUMNS}).read(matchup.rules, standing)
        choice = cells.get("choice") and typed_choice(cells["choice"], position)
        found = consult(position, matchup.seating(position.seat), chances=chances, seed=matchup.seed, **options)
    except StrategyError:
        raise
    except InputError as error:
        return PositionRow(row=number, best=None, clear=None, options=[], cost=None, error=str(error), columns=cells)
    advice = found.advice
    return PositionRow(
        row=number,
        best=advice.best,
        clear=advice.clear,
        options=advice.options,
        cost=choice and advice.gap(advice.best, choice),
        error=None,
        ranked_by=measure_of(advice),
        club=club_answer(found),
        assumptions=advice.assumptions or None,
        columns=cells,
    )
