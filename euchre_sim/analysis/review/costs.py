"""What a decision cost. One sample picks the best choice, and a fresh one measures the gap, so picking adds nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import and_

from euchre_sim.analysis.advice.advise import advise
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.odds.win_chances import WinChances
from euchre_sim.analysis.review.questions import Question
from euchre_sim.engine.cards import card_names
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.naming import hand_names
from euchre_sim.engine.tricks import PLACES
from euchre_sim.engine.views import BidView
from euchre_sim.formats.records import Record
from euchre_sim.players.strategy import Strategy
from euchre_sim.stats.estimates import Estimate

SLACK = 0.15  # points that a mistake must surely exceed, as smaller gaps hang on the stand-ins' own habits

_EFFORT_TO_PICK, _EFFORT_TO_MEASURE, _EFFORT_FOR_A_TRIFLE = 0.07, 0.25, 0.03
_NEARLY_BEST, _PRECISION = 0.05, 0.03  # points
_NOTHING = Estimate(0.0, 0.0, 0.0)


class Valued(Record):
    player: int
    decision: Decision
    seat: int
    round: int | None  # of a bid
    trick: int | None  # of a card, from 1
    hand: list[str]
    choice: str
    best: str  # the choice itself, if no other did better
    cost: Estimate  # in net points
    win_cost: Estimate | None  # in the chance of winning the game
    mistake: bool
    discard_unknown: bool
    assumptions: list[str]


@dataclass(frozen=True)
class Valuer:
    """For one seat at one deal."""

    player: int
    seating: Sequence[Strategy]
    chances: WinChances | None  # with this seat's player as player 0
    level: float  # at which a gap must be clear
    seed: str
    doubt: float | None  # as `advise` takes it

    def value(self, question: Question) -> Valued:
        first, *others = question.positions
        picked = advise(
            first,
            self.seating,
            chances=self.chances,
            seed=self._seed(first, "pick"),
            precision=_NEARLY_BEST,
            effort=_EFFORT_TO_PICK,
            until_clear=question.choice,
            doubt=self.doubt,
        )
        valued = self._as_good_as_any(question, [str(assumption) for assumption in picked.assumptions])
        gap = picked.gap(picked.best, question.choice)
        if not gap.value:
            return valued
        trifle = gap.side_of(SLACK * (picked.wins or picked.points).a_point) < 0
        valued = self._measured(Valued.of(valued, best=picked.best), first, trifle=trifle)
        for position in others:  # a mistake only if it is one whatever the discard was, and then at its least cost
            if valued.mistake:
                other = self._measured(valued, position, trifle=False)
                valued = min(valued, other, key=lambda each: (each.mistake, each.cost.value))
        return valued

    def _measured(self, valued: Valued, position: Position, *, trifle: bool) -> Valued:
        pair = valued.best, valued.choice
        advice = advise(
            position,
            self.seating,
            chances=self.chances,
            seed=self._seed(position, "measure"),
            precision=_PRECISION,
            effort=_EFFORT_FOR_A_TRIFLE if trifle else _EFFORT_TO_MEASURE,
            among=pair,
            doubt=self.doubt,
        )
        slack = SLACK * (advice.wins or advice.points).a_point
        mistake = replace(advice, confidence=self.level).gap(*pair).side_of(slack) > 0
        return Valued.of(
            valued, cost=advice.points_gap(*pair), win_cost=advice.gap(*pair) if advice.wins else None, mistake=mistake
        )

    def _as_good_as_any(self, question: Question, assumptions: list[str]) -> Valued:
        position = question.positions[0]
        view = position.table.view()
        hand = hand_names(view, 0)
        if question.discard_unknown and isinstance(view, BidView):
            hand = card_names(reduce(and_, (each.cards for each in question.positions)))
        return Valued(
            player=self.player,
            decision=position.decision,
            seat=position.seat,
            round=view.round if isinstance(view, BidView) and position.decision is Decision.BID else None,
            trick=len(position.plays) // PLACES + 1 if position.decision is Decision.PLAY else None,
            hand=hand,
            choice=question.choice,
            best=question.choice,
            cost=_NOTHING,
            win_cost=_NOTHING if self.chances and position.standing else None,
            mistake=False,
            discard_unknown=question.discard_unknown,
            assumptions=assumptions,
        )

    def _seed(self, position: Position, purpose: str) -> int:
        """Unrelated for each sample, so that the errors of many decisions add up as independent ones do."""
        return int.from_bytes(f"{self.seed} {position.steps} {purpose}".encode())
