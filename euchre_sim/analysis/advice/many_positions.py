"""Advice on each row of a table. A row that cannot be read gets an error, and the rest are still valued."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, TypeAlias

from euchre_sim.analysis.advice.advise import consult
from euchre_sim.analysis.advice.answer import ClubAnswer, club_answer
from euchre_sim.analysis.advice.typed_position import TypedPosition, typed_choice
from euchre_sim.analysis.advice.valuation import Measure, ValuedChoice
from euchre_sim.analysis.matchup import About, Matchup
from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.analysis.odds.win_chances import chances_for
from euchre_sim.errors import InputError, StrategyError
from euchre_sim.formats.records import Record
from euchre_sim.simulation.costs import slowest_hand
from euchre_sim.stats.estimates import Estimate
from euchre_sim.storage.folders import SavedResult
from euchre_sim.storage.store import Store

Cells: TypeAlias = dict[str, Any]

POSITION_COLUMNS = tuple(field.name for field in fields(TypedPosition))
NEEDED_COLUMNS = POSITION_COLUMNS[:3]

_HANDS_A_ROW, _SECONDS_A_ROW, _SECONDS_A_TASK = 10_000, 0.02, 0.5  # nominal
_NOT_VALUED: Cells = {"best": None, "clear": None, "options": [], "cost": None, "assumptions": []}


class PositionRow(Record):
    """What `hand` says of one row, or why it can say nothing."""

    row: int
    best: str | None
    clear: bool | None
    options: list[ValuedChoice]
    cost: Estimate | None  # of the row's `choice`
    error: str | None
    ranked_by: Measure | None = None
    club: ClubAnswer | None = None
    assumptions: list[str]
    columns: dict[str, Any]  # the row as it was read


class ValuedPositions(About, SavedResult):
    positions: list[PositionRow]

    def _size(self) -> tuple[int, bool]:
        return len(self.positions), True


def value_positions(
    rows: Mapping[int, Cells],
    standing_of: Callable[[Cells], Standing | None],
    matchup: Matchup,
    store: Store,
    **options: Any,
) -> ValuedPositions:
    """`rows` go by their number, and `options` are those of `consult`."""
    starts: dict[int, Standing] = {}  # of each row's table of chances; in a game to a winning score, one serves all
    for number, cells in rows.items():
        with suppress(InputError):
            if standing := standing_of(cells):
                starts[number] = standing.reduced() if standing.hands_left else Standing(0, 0)
    chances = {
        start: chances_for(replace(matchup, standing=start), options["layouts"], store=Store(store.workers))
        for start in set(starts.values())
    }

    def valued(number: int, cells: Cells, start: Standing | None) -> PositionRow:
        try:
            if lacking := [name for name in NEEDED_COLUMNS if cells[name] is None]:
                raise InputError(f"It has no {' and no '.join(lacking)}.")
            typed = TypedPosition(**{name: cell for name, cell in cells.items() if name in POSITION_COLUMNS})
            position, seating = typed.read(matchup.rules, standing_of(cells)), matchup.seating(typed.seat)
            choice = typed_choice(cells["choice"], position) if cells.get("choice") else None
            found = consult(position, seating, chances=start and chances[start], seed=matchup.seed, **options)
        except StrategyError:
            raise
        except InputError as fault:
            return PositionRow(row=number, **_NOT_VALUED, error=str(fault), columns=cells)
        advice = found.advice
        return PositionRow(
            row=number,
            best=advice.best,
            clear=advice.clear,
            options=advice.options,
            cost=advice.gap(advice.best, choice) if choice else None,
            error=None,
            ranked_by=advice.ranked_by,
            club=club_answer(found),
            assumptions=advice.assumptions,
            columns=cells,
        )

    size = math.ceil(_SECONDS_A_TASK / (_SECONDS_A_ROW + _HANDS_A_ROW * slowest_hand(matchup.players)))
    asked = [(number, cells, starts.get(number)) for number, cells in rows.items()]
    tasks = {f"rows-{first}": asked[first : first + size] for first in range(0, len(rows), size)}
    parts = store.records("Valuing", lambda task: [valued(*row) for row in task], tasks, list[PositionRow])
    return ValuedPositions.of(matchup.about, positions=[row for part in parts for row in part])
