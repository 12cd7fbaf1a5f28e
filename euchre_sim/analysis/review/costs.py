"""What a decision cost.

A glance with rule players clears most choices. For the rest, one sample picks the best choice and a fresh one measures
the gap, so that picking adds nothing to the cost.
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
CLEARED = 0.07  # points: a choice this near the best at a glance costs nothing

_EFFORTS = {"glance": 0.01, "pick": 0.04, "rough": 0.04, "fine": 0.25, "club": 0.05}  # by the use of a sample
_PRECISION = 0.03  # points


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
    few_decisions: int = 24  # a review of no more has the time to take no shortcut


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
        if not (rivals := self._rivals(first, choice)):
            return valued
        best = rivals[0]
        if not set(rivals) <= set(first.equals[best]):
            best = self._advise(first, self.seating, "pick", among=[*rivals, choice], until_clear=choice).best
        if best in first.equals[choice]:
            return valued
        measured = self._measured(valued, first, best)
        for position in others:  # a mistake only if it is one whatever the discard was, and then at its least cost
            if measured.mistake:
                other = self._measured(valued, position, best)
                measured = min(measured, other, key=lambda each: (each.mistake, each.points_lost.value))
        return measured

    def _rivals(self, position: Position, choice: str) -> list[str]:
        """The choices that are worth the stand-ins' time. A glance leaves only those that may be much better."""
        same = position.equals[choice]
        rivals = [each for each in reversed(position.choices) if each not in same]  # cards from the lowest
        quick = club_seating(self.seating, position.seat) if self.method.club else quick_seating(self.seating)
        if self.decisions <= self.method.few_decisions or quick == self.seating:
            return rivals
        is_early = len(position.tricks) <= 1  # later on, reading the play finds what both of them miss
        if is_early and all(position.hand.choice_of(seating) in same for seating in (quick, self.seating)):
            return []
        glance = self._advise(position, quick, "glance", until_clear=choice)
        return [each for each in rivals if float(glance.gap(each, choice)) > CLEARED * glance.stakes.a_point]

    def _measured(self, valued: Valued, position: Position, best: str) -> Valued:
        """The decision with its cost beside `best`. A small sample serves, unless it leaves the verdict in doubt."""
        pair, level = (best, valued.choice), level_for(self.decisions)
        for use in ("rough", "fine") if self.decisions > self.method.few_decisions else ("fine",):
            advice = self._advise(position, self.seating, use, among=pair)
            gap, slack = replace(advice, confidence=level).gap(*pair), SLACK * advice.stakes.a_point
            if (mistake := gap.side_of(slack) > 0) or float(gap) < slack:
                break
        if mistake and self.method.club:
            club = self._advise(position, club_seating(self.seating, position.seat), "club", confidence=level)
            mistake = club.is_mistake(valued.choice, SLACK)
        found: dict[str, Any] = {"assumptions": list(map(str, advice.assumptions))}
        if float(gap) > 0:
            found |= {"best": best, "kind": _kind(position.hand, *pair), "cost": advice.points_gap(*pair)}
            if advice.stakes is not advice.points:
                found["own_cost" if self.method.total_points else "win_cost"] = advice.gap(*pair)
        return Valued.of(valued, mistake=mistake, **found)

    def _advise(self, position: Position, seating: Sequence[Strategy], use: str, **more: Any) -> Advice:
        """Each sample has its own seed, so that the errors of many decisions add up as independent ones do."""
        method, seed = self.method, int.from_bytes(f"{self.method.seed} {self.deal} {position.steps} {use}".encode())
        chances = self.chances and self.chances.seen_by(self.record.player_in(position.seat))
        more |= {"chances": chances, "total_points": method.total_points, "doubt": method.doubt}
        return advise(position, seating, seed=seed, precision=_PRECISION, effort=_EFFORTS[use], **more)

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


def _kind(hand: Hand, best: str, choice: str) -> str:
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
