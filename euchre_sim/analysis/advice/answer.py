"""Advice as the records that its JSON shows: on one position, or on each row of a table.

A row that cannot be read gets an error, and the rest are still valued.
"""

import math
import statistics
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from msgspec import UNSET, UnsetType

from euchre_sim.analysis.advice.advise import Consultation, consult
from euchre_sim.analysis.advice.layouts import LayoutDealer
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.advice.typed_position import NEEDED_COLUMNS, POSITION_COLUMNS, TypedPosition, typed_choice
from euchre_sim.analysis.advice.valuation import Measure, ValuedChoice
from euchre_sim.analysis.matchup import About, Matchup
from euchre_sim.analysis.odds.win_chances import chances_for
from euchre_sim.engine.cards import SUITS
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.games import Standing
from euchre_sim.engine.hand import BATCH_ROWS, decide
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.seats import SEATS
from euchre_sim.engine.views import BidView
from euchre_sim.errors import InputError, StrategyError
from euchre_sim.formats.records import Record
from euchre_sim.players.counting import TOO_FEW_TRUMPS, UNIT
from euchre_sim.players.lines.layering import deciding_line
from euchre_sim.players.settings import NEVER, Value
from euchre_sim.players.small_count import small_count_of
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.costs import slowest_hand
from euchre_sim.stats.estimates import Estimate
from euchre_sim.storage.folders import SavedResult
from euchre_sim.storage.store import Store

Cells: TypeAlias = dict[str, Any]

_PROBES = 200
_HANDS_A_ROW, _SECONDS_A_ROW, _SECONDS_A_TASK = 10_000, 0.02, 0.5  # nominal
_NOT_VALUED: Cells = {"best": None, "clear": None, "options": [], "cost": None, "assumptions": []}


class CountedHand(Record):
    """A point count's counts beside its thresholds. A count is None with too few trumps."""

    suit: str
    count: float | None
    threshold: Value
    alone_count: float | UnsetType | None = UNSET  # of a bid
    alone_threshold: Value | None = None


class ClubAnswer(Record):
    """The same question at the club table."""

    best: str
    clear: bool
    holds: bool
    options: list[ValuedChoice]


class Answer(About):
    """The position, and the advice on it."""

    decision: str
    seat: int
    round: int
    hand: list[str]
    upcard: str
    trump: str | None
    maker: int | None
    alone: bool
    trick: list[str]
    ranked_by: Measure
    options: list[ValuedChoice]  # the best first
    best: str
    clear: bool
    close: list[str]
    club: ClubAnswer | None = None
    holds: bool | None = None
    layouts: int
    assumptions: list[str]
    usual_choice: str
    count: CountedHand | None
    line: str | None = None  # the rule in words that makes the usual choice


def answer(position: Position, consultation: Consultation, matchup: Matchup) -> Answer:
    hand, own, advice = position.hand, matchup.players[0], consultation.advice
    contract, line = hand.contract, None if position.forgotten else deciding_line(own, hand.table.view())
    club = _club_answer(consultation)
    return Answer.of(
        matchup.about,
        decision=str(position.decision),
        seat=position.seat,
        round=int(contract.round[0]) if contract else hand.round,
        hand=hand.held(position.seat),
        upcard=hand.upcard,
        trump=hand.trump,
        maker=int(contract.maker[0]) if contract else None,
        alone=bool(contract and contract.alone[0]),
        trick=[card for _, card in position.tricks[-1]],
        ranked_by=advice.ranked_by,
        options=advice.options,
        best=advice.best,
        clear=advice.clear,
        close=advice.close,
        club=club,
        holds=club.holds if club else None,
        layouts=advice.layouts,
        assumptions=advice.assumptions,
        usual_choice=usual_choice(position, own),
        count=_counted_hand(position, own),
        line=line.text if line else None,
    )


def _club_answer(consultation: Consultation) -> ClubAnswer | None:
    if (club := consultation.club) is None:
        return None
    return ClubAnswer(best=club.best, clear=club.clear, holds=consultation.holds, options=club.options)


def usual_choice(position: Position, strategy: Strategy) -> str:
    """Where cards are forgotten, it is the choice that the strategy makes most often, whatever they were."""
    table = position.table
    if position.forgotten and len(layouts := LayoutDealer(position).deal(keys_for(0, np.arange(BATCH_ROWS)))):
        table = layouts.take(np.arange(min(len(layouts), _PROBES))).replayed(position, position.steps)
    chosen = statistics.mode(decide(table, [strategy] * len(SEATS)).tolist())
    return next(name for name, bit in position.choices.items() if bit == chosen)


def _counted_hand(position: Position, strategy: Strategy) -> CountedHand | None:
    """The asker's point count, if it has one that decides here."""
    bidder, view = strategy.point_count, position.table.view()
    if isinstance(view, BidView) and position.decision is Decision.BID and (small_count := small_count_of(strategy)):
        suit, total, thresholds = small_count.appraise_one(view)
        needed: list[Value] = [NEVER if each is None else each for each in thresholds]
        return CountedHand(suit=suit, count=total, threshold=needed[0], alone_count=total, alone_threshold=needed[1])
    if bidder is None or strategy.decider(position.decision) is strategy.user_code:
        return None
    if isinstance(view, BidView) and position.decision is Decision.BID:
        appraisal = bidder.appraise(view)
        least, least_alone = (bidder.settings[key] for key in bidder.threshold_keys(view.round, view.seat))
        return CountedHand(
            suit=SUITS[appraisal.suit[0]],
            count=_points(appraisal.count[0]),
            threshold=least,
            alone_count=_points(appraisal.lone_count[0]),
            alone_threshold=least_alone,
        )
    if not isinstance(view, BidView) and position.decision is Decision.DEFEND_ALONE:
        count = _points(bidder.count_hand(view.hand)[0])
        return CountedHand(suit=SUITS[view.contract.trump[0]], count=count, threshold=bidder.settings["defend_alone"])
    return None


def _points(units: int) -> float | None:
    return None if units < TOO_FEW_TRUMPS // 2 else int(units) / UNIT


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
            club=_club_answer(found),
            assumptions=advice.assumptions,
            columns=cells,
        )

    size = math.ceil(_SECONDS_A_TASK / (_SECONDS_A_ROW + _HANDS_A_ROW * slowest_hand(matchup.players)))
    asked = [(number, cells, starts.get(number)) for number, cells in rows.items()]
    tasks = {f"rows-{first}": asked[first : first + size] for first in range(0, len(rows), size)}
    parts = store.records("Valuing", lambda task: [valued(*row) for row in task], tasks, list[PositionRow])
    return ValuedPositions.of(matchup.about, positions=[row for part in parts for row in part])
