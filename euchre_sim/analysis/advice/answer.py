"""Advice on one position, as its result says it."""

from euchre_sim.analysis.advice.advise import Advice, Option
from euchre_sim.analysis.advice.habit import CountedHand, counted_hand, usual_choice
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.matchup import About, Matchup
from euchre_sim.engine.cards import CARD_NAMES, SUITS
from euchre_sim.engine.choices import ALONE
from euchre_sim.engine.naming import hand_names, trump_in
from euchre_sim.engine.seats import SEATS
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
    view, own = position.table.view(), matchup.players[0]
    trump, line = trump_in(view, 0), deciding_line(own, view)
    return Answer.of(
        matchup.about,
        decision=str(position.decision),
        seat=position.seat,
        round=position.passes // len(SEATS) + 1,
        hand=hand_names(view, 0),
        upcard=CARD_NAMES[position.upcard],
        trump=None if trump is None else SUITS[trump],
        maker=None if trump is None else position.passes % len(SEATS) + 1,
        alone=bool(position.call & ALONE),
        trick=[CARD_NAMES[card] for card in position.plays[len(position.plays) // 4 * 4 :] if card],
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
