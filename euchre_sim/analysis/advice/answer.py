"""Advice on one position, as its result says it."""

from euchre_sim.analysis.advice.advise import Advice, Option
from euchre_sim.analysis.advice.habit import CountedHand, counted_hand, usual_choice
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.matchup import About, Matchup
from euchre_sim.engine.play import Play
from euchre_sim.players.lines.layering import deciding_line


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
    options: list[Option]  # the best first
    best: str
    clear: bool
    close: list[str]
    layouts: int
    assumptions: list[str]
    usual_choice: str
    count: CountedHand | None
    line: str | None = None  # the rule in words that makes the usual choice


def answer(position: Position, advice: Advice, matchup: Matchup) -> Answer:
    hand, own = position.hand, matchup.players[0]
    contract, line = hand.contract, deciding_line(own, hand.table.view())
    return Answer.of(
        matchup.about,
        decision=str(position.decision),
        seat=position.seat,
        round=int(contract.round[0]) if contract else hand.round,
        hand=hand.held(position.seat),
        upcard=hand.upcard,
        trump=hand.trump,
        maker=contract and int(contract.maker[0]),
        alone=bool(contract and contract.alone[0]),
        trick=[card for _, card in hand.plays[len(hand.plays) - _cards_down(position) :]],
        options=advice.options,
        best=advice.best,
        clear=advice.clear,
        close=advice.close,
        layouts=advice.layouts,
        assumptions=[str(assumption) for assumption in advice.assumptions],
        usual_choice=usual_choice(position, own),
        count=counted_hand(position, own),
        line=line.text if line else None,
    )


def _cards_down(position: Position) -> int:
    """How many cards lie in the trick being played."""
    table = position.table
    return sum(bool(card[0]) for card in table.tricks.current) if isinstance(table, Play) else 0
