"""What the other seats' choices say about their cards: a layout stays only if their strategies would choose the same.

Bids, swaps, discards and lone defences count. The cards played are weighed in `card_clues`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from euchre_sim.analysis.advice.layouts import Layouts
from euchre_sim.analysis.advice.memory import Memory, ask, uses_chance
from euchre_sim.analysis.advice.position import Action, Position
from euchre_sim.engine.bidding import turns
from euchre_sim.engine.bits import Bits, Rows, first_nonempty
from euchre_sim.engine.cards import printed
from euchre_sim.engine.choices import BID_BITS, PASS, Decision
from euchre_sim.engine.hand import HandState
from euchre_sim.engine.preparation import Preparation
from euchre_sim.engine.seats import DEALER
from euchre_sim.players.loading import load_strategy
from euchre_sim.players.strategy import RULE_SECONDS, Strategy
from euchre_sim.simulation.costs import decision_seconds

STAND_IN = "standard"

_BID_NAMES = {bit: name for name, bit in BID_BITS.items()}


@dataclass(frozen=True)
class Assumption:
    """What is assumed of a seat whose strategy would not have chosen as it did."""

    seat: int
    decision: Decision
    choice: str
    strategy: str
    stand_in: str | None  # whose judgement is used instead; None if the choice is taken to say nothing

    def __str__(self) -> str:
        instead = f"it chose as {self.stand_in} would" if self.stand_in else "the choice says nothing about its cards"
        return (
            f"Seat {self.seat} ({self.strategy}) would never, or almost never, {self.choice}. "
            f"The advice assumes that {instead}."
        )


class Clue:
    """One choice by another seat."""

    def __init__(self, position: Position, action: Action, strategy: Strategy) -> None:
        self.position, self.action, self.strategy = position, action, strategy
        self.seconds = 0.0
        self._trust(strategy)

    def _trust(self, judge: Strategy | None) -> None:
        self.judge = judge
        self.seen = self.kept = 0
        self._memory = Memory(np.uint32)
        self._asks_afresh: bool | None = None

    def relax(self) -> None:
        """Falls back on a stand-in's judgement, and then on none."""
        stand_in, decision = load_strategy(STAND_IN), self.action.decision
        is_new = self.judge and self.judge.decider(decision).definition != stand_in.decider(decision).definition
        self._trust(stand_in if is_new else None)

    @property
    def assumption(self) -> Assumption | None:
        if self.judge is self.strategy:
            return None
        stand_in = self.judge.name if self.judge else None
        return Assumption(self.action.seat, self.action.decision, self._deed(), self.strategy.name, stand_in)

    def sift(self, layouts: Layouts) -> Layouts:
        if self.judge is None or not len(layouts):
            return layouts
        table = layouts.replayed(self.position, self.action.step)
        chosen = self._choices(table, self.judge)
        if self.action.decision is Decision.SWAP:
            chosen = first_nonempty(
                chosen, np.full_like(chosen, PASS)
            )  # a seat that cannot swap looks like one that passes
        played, voids = self.position.shown
        any_would_do = not voids[DEALER] and not self.position.forgotten
        if isinstance(table, Preparation) and self.action.decision is Decision.DISCARD and any_would_do:
            # Each unplayed card was as likely to be dealt as the discard, so the strategy's own may take its place.
            layouts = layouts.replace(discard=printed(chosen, table.contract.trump))
            fits = layouts.discard & np.uint32(played[DEALER]) == 0
        else:
            fits = chosen == layouts.choice(self.position, self.action, table)
        self.seen += len(layouts)
        self.kept += int(fits.sum())
        return layouts.take(np.flatnonzero(fits))

    def _choices(self, table: HandState, judge: Strategy) -> Bits:
        def asked(rows: Rows) -> Bits:
            self.seconds += len(rows) * decision_seconds(judge, self.action.decision)
            return ask(table.take(rows), judge)

        if self._asks_afresh is None:
            is_quick = decision_seconds(judge, self.action.decision) <= RULE_SECONDS
            self._asks_afresh = is_quick or self.action.seat == self.position.farmer or uses_chance(table, judge)
        if self._asks_afresh:
            return asked(np.arange(len(table.deal)))
        return self._memory.recall([table.view().hand, table.deal.upcard], asked)

    def _deed(self) -> str:
        choice = self.action.choice
        if self.action.decision is Decision.BID:
            round_ = turns(self.position.rules)[self.action.step].round
            return f"bid {_BID_NAMES[choice]}" if choice and choice != PASS else f"pass in round {round_}"
        if self.action.decision is Decision.DISCARD:
            return "keep the cards that it has played"
        if self.action.decision is Decision.SWAP:
            return "keep its cards" if choice == PASS else "swap"
        return "decline to defend alone" if choice == PASS else "defend alone"


class Clues:
    """Every clue in a position. A call says the most, so it is tried first."""

    def __init__(self, position: Position, seating: Sequence[Strategy]) -> None:
        actions = [action for action in position.actions if _is_clue(action, position)]
        actions.sort(
            key=lambda action: action.choice == PASS if action.decision in (Decision.SWAP, Decision.BID) else 2
        )
        self.clues = [Clue(position, action, seating[action.seat - 1]) for action in actions]

    @property
    def seconds(self) -> float:
        return sum(clue.seconds for clue in self.clues)

    @property
    def assumptions(self) -> tuple[Assumption, ...]:
        in_order = sorted(self.clues, key=lambda clue: clue.action.step)
        return tuple(dict.fromkeys(clue.assumption for clue in in_order if clue.assumption))

    def sift(self, layouts: Layouts) -> Layouts:
        for clue in self.clues:
            layouts = clue.sift(layouts)
        return layouts

    def relax(self) -> bool:
        """Eases the clue that has ruled out the largest share of layouts, if any has ruled one out."""
        strict = [clue for clue in self.clues if clue.kept < clue.seen]
        if strict:
            min(strict, key=lambda clue: (clue.kept + 1) / (clue.seen + 2)).relax()
        return bool(strict)


def _is_clue(action: Action, position: Position) -> bool:
    telling = action.decision not in (Decision.PLAY, Decision.NAME_TRUMP)
    return telling and action.seat != position.seat and action.asked
