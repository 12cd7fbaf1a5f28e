"""What a decision cost.

A glance with rule players clears most decisions. For the rest, one sample picks the best choice and a fresh one
measures the gap, so that picking adds nothing to the cost.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import and_
from typing import Any

from euchre_sim.analysis.advice.advise import advise
from euchre_sim.analysis.advice.club import club_seating
from euchre_sim.analysis.advice.playouts import is_slow, with_sharp_play
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.advice.valuation import Advice
from euchre_sim.analysis.odds.win_chances import WinChances
from euchre_sim.analysis.review.questions import Question
from euchre_sim.engine.cards import card_names
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.play import Play
from euchre_sim.engine.seats import SEATS
from euchre_sim.formats.recorded.game import RecordedDeal
from euchre_sim.formats.records import Record
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.hand import Hand
from euchre_sim.stats.estimates import EXACTLY_ZERO, Estimate, level_for

SLACK = 0.15  # points that a mistake must surely exceed, as smaller gaps hang on the stand-ins' own habits
CLEARED = 0.1  # points: a choice this near the best at a glance costs nothing
FEW_DECISIONS = 24  # a review of no more has the time to do without the glance

_EFFORT_TO_GLANCE, _EFFORT_TO_PICK, _EFFORT_TO_MEASURE, _EFFORT_FOR_A_TRIFLE = 0.01, 0.07, 0.25, 0.03
_NEARLY_BEST, _PRECISION = 0.05, 0.03  # points


class Valued(Record):
    """One decision, and what it cost."""

    player: int
    decision: Decision
    seat: int
    round: int | None  # of a bid
    trick: int | None  # of a card, from 1
    hand: list[str]
    choice: str
    best: str  # the choice itself, if no other did better
    kind: str | None = None  # of error, if another did
    cost: Estimate  # in net points
    own_cost: Estimate | None = None  # in the side's own points, where those rank the choices
    win_cost: Estimate | None  # in the chance of winning the game
    mistake: bool
    discard_unknown: bool
    assumptions: list[str]

    @property
    def points_lost(self) -> Estimate:
        """The cost in the points that count. A choice that gained points but risked the game earns no credit."""
        cost = self.own_cost or self.cost
        return cost if cost.side_of(0) >= 0 else EXACTLY_ZERO


@dataclass(frozen=True)
class Method:
    """How a review values its decisions."""

    players: Sequence[Strategy]  # the stand-ins for players 0 to 3
    seed: int
    doubt: float | None  # as `advise` takes it
    club: bool  # whether a mistake must be one at the club table too
    total_points: bool


@dataclass(frozen=True)
class Valuer:
    """Values the decisions in one deal."""

    method: Method
    record: RecordedDeal
    deal: int  # its index, for the seeds
    chances: WinChances | None  # for players 0 and 2
    decisions: int  # in the whole review

    @property
    def seating(self) -> list[Strategy]:
        return [self.method.players[self.record.player_in(seat)] for seat in SEATS]

    def value(self, question: Question) -> Valued:
        (first, *others), choice, valued = question.positions, question.choice, self._as_good_as_any(question)
        if len(first.equals[choice]) == len(first.choices) or self._is_cleared(first, choice):
            return valued
        picked = self._advise(first, self.seating, "pick", _EFFORT_TO_PICK, precision=_NEARLY_BEST, until_clear=choice)
        valued = Valued.of(valued, assumptions=list(map(str, picked.assumptions)))
        if not (gap := picked.gap(picked.best, choice)).value:
            return valued
        valued = Valued.of(valued, best=picked.best, kind=_kind(first.hand, choice, picked.best))
        trifle = gap.side_of(SLACK * picked.stakes.a_point) < 0
        valued = self._measured(valued, first, _EFFORT_FOR_A_TRIFLE if trifle else _EFFORT_TO_MEASURE)
        for position in others:  # a mistake only if it is one whatever the discard was, and then at its least cost
            if valued.mistake:
                other = self._measured(valued, position, _EFFORT_TO_MEASURE)
                valued = min(valued, other, key=lambda each: (each.mistake, each.points_lost.value))
        return valued

    def _is_cleared(self, position: Position, choice: str) -> bool:
        """Whether quick players find the choice too near the best to be worth the time of slow ones."""
        quick = club_seating(self.seating, position.seat) if self.method.club else quick_seating(self.seating)
        if self.decisions <= FEW_DECISIONS or quick == self.seating:
            return False
        advice = self._advise(position, quick, "glance", _EFFORT_TO_GLANCE, precision=CLEARED, until_clear=choice)
        return float(advice.gap(advice.best, choice)) < CLEARED * advice.stakes.a_point

    def _measured(self, valued: Valued, position: Position, effort: float) -> Valued:
        pair, level = (valued.best, valued.choice), level_for(self.decisions)
        advice = self._advise(position, self.seating, "measure", effort, precision=_PRECISION, among=pair)
        mistake = replace(advice, confidence=level).gap(*pair).side_of(SLACK * advice.stakes.a_point) > 0
        if mistake and self.method.club:
            table = club_seating(self.seating, position.seat)
            club = self._advise(position, table, "club", _EFFORT_TO_PICK, precision=_PRECISION, confidence=level)
            mistake = club.is_mistake(valued.choice, SLACK)
        ranked = {"own_cost" if self.method.total_points else "win_cost": advice.gap(*pair)}
        more = ranked if advice.stakes is not advice.points else {}
        return Valued.of(valued, cost=advice.points_gap(*pair), mistake=mistake, **more)

    def _advise(self, position: Position, seating: Sequence[Strategy], use: str, effort: float, **more: Any) -> Advice:
        """Each sample has its own seed, so that the errors of many decisions add up as independent ones do."""
        method, seed = self.method, int.from_bytes(f"{self.method.seed} {self.deal} {position.steps} {use}".encode())
        chances = self.chances and self.chances.seen_by(self.record.player_in(position.seat))
        more |= {"chances": chances, "total_points": method.total_points, "doubt": method.doubt}
        return advise(position, seating, seed=seed, effort=effort, **more)

    def _as_good_as_any(self, question: Question) -> Valued:
        hand = question.hands[0]
        held = hand.held(hand.seat)
        if question.discard_unknown and hand.decision is Decision.BID:
            held = card_names(reduce(and_, (int(each.table.deal.hands[hand.seat - 1][0]) for each in question.hands)))
        return Valued(
            player=self.record.player_in(hand.seat),
            decision=hand.decision,
            seat=hand.seat,
            round=hand.round if hand.decision is Decision.BID else None,
            trick=hand.table.tricks.number + 1 if isinstance(hand.table, Play) else None,
            hand=held,
            choice=question.choice,
            best=question.choice,
            cost=EXACTLY_ZERO,
            own_cost=EXACTLY_ZERO if self.method.total_points else None,
            win_cost=EXACTLY_ZERO if hand.table.score else None,
            mistake=False,
            discard_unknown=question.discard_unknown,
            assumptions=[],
        )


def quick_seating(seating: Sequence[Strategy]) -> list[Strategy]:
    """The same players, with a rule player's card play in the place of a network's. Users' code stays as it is."""
    return [with_sharp_play(each) if is_slow([each]) and not each.users_parts else each for each in seating]


def _kind(hand: Hand, choice: str, best: str) -> str:
    """The kind of error, in a player's words."""
    if hand.decision is Decision.BID:
        if "pass" in (choice, best):
            return "missed call" if choice == "pass" else "thin call"
        return "wrong suit" if choice[0] != best[0] else "missed loner" if "alone" in best else "thin loner"
    if not isinstance(table := hand.table, Play):
        return {Decision.DEFEND_ALONE: "lone defence"}.get(hand.decision, hand.decision.value)
    if table.tricks.place == 0:
        return "later lead" if table.tricks.number else "first lead"
    return "following suit" if (table.legal & table.tricks.suit_led)[0] else "trumping or throwing off"
