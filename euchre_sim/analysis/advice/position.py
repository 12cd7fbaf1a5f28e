"""What one seat knows when it must decide."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.engine.bidding import BID_TURNS, Bidding, turns
from euchre_sim.engine.bits import Bits, bit_at
from euchre_sim.engine.cards import Cards, printed, ranked
from euchre_sim.engine.choices import DEFEND_ALONE, Decision, call, swaps
from euchre_sim.engine.dealing import Deal
from euchre_sim.engine.hand import HandState
from euchre_sim.engine.naming import legal_choices
from euchre_sim.engine.play import Play
from euchre_sim.engine.preparation import Preparation
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score
from euchre_sim.engine.seats import DEALER, NOBODY, SEATS, on_dealers_team


class Move(NamedTuple):
    """One step of the engine, as the asker saw it."""

    step: int
    decision: Decision
    seat: int
    asked: bool  # or may have been: nobody sees who could have swapped
    choice: int | None  # a bit; 0 for a pass, or if nobody was asked; None if it was made face down


@dataclass(frozen=True)
class Position:
    """Cards are printed sets. The position lies `steps` steps of the engine into the hand."""

    rules: Rules
    seat: int
    cards: int  # as dealt; none for a dealer who names trump blind
    upcard: int
    standing: Standing | None = None
    steps: int = 0
    farmer: int = NOBODY
    gave: int = 0  # the asker's own swap
    took: int = 0
    named: int = 0  # the bid bit of the suit named on a turned-up Benny
    passes: int = 0
    call: int = 0  # the bid that followed those passes
    discard: int = 0  # the asker's own
    lone_defender: int = NOBODY
    plays: tuple[int, ...] = ()  # four to a trick, with 0 for a seat that sits out

    @classmethod
    def at(cls, table: HandState) -> Self:
        """What the seat in turn knows of a batch of one table."""
        seat, view = int(table.seat[0]), table.view()
        gave = 0 if view.gave is None else int(view.gave[0])
        known: dict[str, Any] = {
            "rules": view.rules,
            "seat": seat,
            "cards": int(table.deal.hands[seat - 1][0]),
            "upcard": int(table.deal.upcard[0]),
            "standing": _standing(table.score, table),
            "gave": gave,
            "took": int(table.deal.kitty[0]) if gave else 0,
        }
        public = _bidding_so_far(table) if isinstance(table, Bidding) else _hand_so_far(table)
        position = cls(**known, **public)
        return position.blind() if table.decision is Decision.NAME_TRUMP else position

    def blind(self) -> Self:
        """Without the asker's own cards, which a dealer may not use to name trump on a turned-up Benny."""
        return replace(self, cards=0, gave=0, took=0, farmer=NOBODY if self.farmer == self.seat else self.farmer)

    @property
    def table(self) -> HandState:
        """A table of one, at which only the asker holds cards."""
        return self._replayed[0]

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._replayed[1]

    @property
    def decision(self) -> Decision:
        return self.table.decision

    @property
    def choices(self) -> dict[str, int]:
        return legal_choices(self.table.view(), 0)

    def score(self, tables: int) -> Score | None:
        if self.standing is None:
            return None
        return self.standing.as_score(dealing=on_dealers_team(self.seat), tables=tables)

    @cached_property
    def _replayed(self) -> tuple[HandState, tuple[Move, ...]]:
        hands = tuple(one(self.cards if seat == self.seat else 0) for seat in SEATS)
        table: HandState = Bidding.start(
            Deal(hands, one(self.upcard), one(self.took), one(0)), self.rules, self.score(1)
        )
        moves = []
        for step in range(self.steps):
            moves.append(Move(step, table.decision, int(table.seat[0]), bool(table.legal[0]), self._choice_at(table)))
            table = table.apply(one(moves[-1].choice or 0))
            if isinstance(table, Bidding) and moves[-1].choice is None:  # a swap whose cards we did not see
                table = table.replace(farmer=np.array([self.farmer], np.uint8))
        return table, tuple(moves)

    def _choice_at(self, table: HandState) -> int | None:
        seat = int(table.seat[0])
        if isinstance(table, Play):
            return int(ranked(one(self.plays[len(table.tricks.cards)]), table.contract.trump)[0])
        if isinstance(table, Preparation):
            if table.decision is Decision.DEFEND_ALONE:
                return int(DEFEND_ALONE) if seat == self.lone_defender else 0
            hidden = self.seat != DEALER and table.contract.picked_up[0]
            return None if hidden else int(ranked(one(self.discard), table.contract.trump)[0])
        if table.decision is Decision.SWAP:
            if seat != self.farmer:
                return 0
            return int(swap_choice(one(self.cards), one(self.gave))[0]) if seat == self.seat else None
        if table.decision is Decision.NAME_TRUMP:
            return self.named
        return self.call if BID_TURNS.index(table.turn) == self.passes else 0


def one(bits: int) -> Bits:
    return np.array([bits], np.uint32)


def swap_choice(dealt: Cards, gave: Cards) -> Bits:
    """The choice by which a farmer gives those three cards."""
    return bit_at(np.argmax(swaps(dealt) == gave, axis=0))


def _standing(score: Score | None, table: HandState) -> Standing | None:
    if score is None:
        return None
    ours, theirs = score.seen_from(table.seat)
    return Standing(int(ours[0]), int(theirs[0]), score.hands_left)


def _bidding_so_far(table: Bidding) -> dict[str, Any]:
    named = table.offered & table.benny_turned if table.decision is Decision.BID else one(0)
    return {
        "steps": table.step,
        "farmer": int(table.farmer[0]),
        "named": int((named & -named)[0]),
        "passes": int(table.passes[0]),
    }


def _hand_so_far(table: Preparation | Play) -> dict[str, Any]:
    contract, rules = table.contract, table.contract.rules
    prepared = 3 if rules.defend_alone else 1
    since_bidding = table.step if isinstance(table, Preparation) else prepared + len(table.tricks.cards)
    return {
        "steps": len(turns(rules)) + since_bidding,
        "farmer": int(contract.farmer[0]),
        "named": 1 << int(contract.trump[0]) if contract.benny_turned[0] else 0,
        "passes": (int(contract.round[0]) - 1) * len(SEATS) + int(contract.maker[0]) - 1,
        "call": int(call(contract.trump, contract.alone)[0]),
        "discard": int(printed(table.view().discard, contract.trump)[0]),
        "lone_defender": int(contract.lone_defender[0]),
        "plays": tuple(int(printed(card, contract.trump)[0]) for card in table.tricks.cards),
    }
