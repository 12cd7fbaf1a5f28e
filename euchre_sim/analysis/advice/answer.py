"""Advice on one position, as the record that its JSON shows."""

from typing import Literal

from euchre_sim.analysis.advice.club import Consultation
from euchre_sim.analysis.advice.habit import CountedHand, counted_hand, usual_choice
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.advice.valuation import Advice, Option
from euchre_sim.analysis.matchup import About, Matchup
from euchre_sim.formats.records import Record
from euchre_sim.players.lines.layering import deciding_line

Measure = Literal["net_points", "own_points", "win"]


class ClubAnswer(Record):
    """The same question at the club table."""

    best: str
    clear: bool
    holds: bool
    options: list[Option]


class Answer(About):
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
    options: list[Option]  # the best first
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
    club = club_answer(consultation)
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
        ranked_by=measure_of(advice),
        options=advice.options,
        best=advice.best,
        clear=advice.clear,
        close=advice.close,
        club=club,
        holds=club.holds if club else None,
        layouts=advice.layouts,
        assumptions=[str(assumption) for assumption in advice.assumptions],
        usual_choice=usual_choice(position, own),
        count=counted_hand(position, own),
        line=line.text if line else None,
    )


def club_answer(consultation: Consultation) -> ClubAnswer | None:
    club = consultation.club
    return club and ClubAnswer(best=club.best, clear=club.clear, holds=consultation.holds, options=club.options)


def measure_of(advice: Advice) -> Measure:
    """The estimate by which the options are ranked."""
    return "own_points" if advice.stakes is advice.own_points else "win" if advice.wins else "net_points"
