"""What a history of drills shows: the cost of a question by kind and by week, and whether it has fallen."""

import math
from collections.abc import Sequence
from datetime import timedelta
from typing import get_args

from euchre_sim.formats.records import Record
from euchre_sim.stats.estimates import LEVEL, Estimate, level_for, mean
from euchre_sim.storage.drill_history import DrillAnswer, DrillKind

FEWEST_FOR_A_CHANGE = 20  # new questions of one kind

_USUAL_MISS = 0.4  # points; it keeps a few right answers from looking like a perfect player


class DrillTally(Record):
    questions: int
    missed: int
    cost: Estimate  # in points a question


class KindProgress(DrillTally):
    kind: str
    change: Estimate  # in cost, from the earlier half of its new questions to the later


class WeekProgress(DrillTally):
    week: str  # its Monday


class ProgressRecord(DrillTally):
    repeats: int
    kinds: list[KindProgress]
    weeks: list[WeekProgress]
    improved: list[str]  # the kinds whose whole interval of change lies below zero


def progress_of(history: Sequence[DrillAnswer]) -> ProgressRecord:
    """A repeated question may be remembered, so only first answers count."""
    answers = [answer for answer in history if answer.origin != "repeat"]
    by_kind = {kind: [answer for answer in answers if answer.kind == kind] for kind in get_args(DrillKind)}
    kinds = [KindProgress.of(_tally(each), kind=kind, change=_change(each)) for kind, each in by_kind.items() if each]
    by_week: dict[str, list[DrillAnswer]] = {}
    for answer in answers:
        by_week.setdefault(str(answer.time.date() - timedelta(answer.time.weekday())), []).append(answer)
    return ProgressRecord.of(
        _tally(answers),
        repeats=len(history) - len(answers),
        kinds=kinds,
        weeks=[WeekProgress.of(_tally(by_week[week]), week=week) for week in sorted(by_week)],
        improved=[each.kind for each in kinds if each.change.side_of(0) < 0],
    )


def _tally(answers: Sequence[DrillAnswer]) -> DrillTally:
    cost = _cost(answers, LEVEL)
    never_below_zero = Estimate(cost.value, cost.low and max(cost.low, 0.0), cost.high)
    return DrillTally(questions=len(answers), missed=sum(answer.missed for answer in answers), cost=never_below_zero)


def _change(answers: Sequence[DrillAnswer]) -> Estimate:
    """Compared within a kind, as the mix of kinds shifts. A player's own mistakes were picked for being missed."""
    new = [answer for answer in answers if answer.origin == "new"]
    if len(new) < FEWEST_FOR_A_CHANGE:
        return Estimate()
    half, level = len(new) // 2, level_for(len(get_args(DrillKind)))
    earlier, later = _cost(new[:half], level), _cost(new[half:], level)
    return Estimate.around(float(later) - float(earlier), math.hypot(earlier.margin, later.margin))


def _cost(answers: Sequence[DrillAnswer], level: float) -> Estimate:
    costs = [answer.cost for answer in answers]
    return mean(len(costs), sum(costs), sum(cost**2 for cost in costs), level=level, step=_USUAL_MISS)
