"""What the cards that others chose to play say about the cards that they kept.

A seat either plays just as its strategy does, or is a person who strays from it, and now and then plays any legal card.
So no card rules a layout out, and a card that the strategy would never play shows that the seat strays.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.layouts import Layouts
from euchre_sim.analysis.advice.memory import Memory, ask
from euchre_sim.analysis.advice.position import Action, Position
from euchre_sim.engine.bits import count
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.costs import decision_seconds

DOUBT_OF_STRATEGIES, DOUBT_OF_PEOPLE = 0.01, 0.9  # the chance, before it has played a card, that a seat strays
STRAY_CARDS = 0.4  # the share of such a seat's cards; as a model of `standard`, the expert is that far out
_PROBES = 128


class CardClue:
    """All the cards that one other seat has played."""

    def __init__(self, position: Position, actions: Sequence[Action], strategy: Strategy, doubt: float) -> None:
        self._position, self._actions, self._strategy, self._doubt = position, actions, strategy, doubt
        self._memory = Memory(np.float64)
        self._uses_chance: bool | None = None
        self.seconds = 0.0

    def likelihood(self, layouts: Layouts) -> NDArray[np.float64]:
        """The chance, in each layout, that the seat would play just those cards."""
        seat, deal = self._actions[0].seat, layouts.deal
        if self._uses_chance is None:
            twice = layouts.take(np.tile(np.arange(min(len(layouts), _PROBES)), 2))
            seeds = np.arange(len(twice), dtype=np.uint32)
            first, second = np.split(self._worked_out(twice.replace(deal=twice.deal.replace(rng_seed=seeds))), 2)
            self._uses_chance = bool((first != second).any())
        if self._uses_chance:
            return self._worked_out(layouts)
        hand, put_down = deal.hands[seat - 1], layouts.discard * (seat == DEALER)
        if seat == self._position.farmer:
            hand, put_down = hand ^ layouts.gave ^ deal.kitty, put_down | layouts.gave
        return self._memory.recall(
            [hand & ~put_down, put_down, *layouts.forgotten], lambda rows: self._worked_out(layouts.take(rows))
        )

    def _worked_out(self, layouts: Layouts) -> NDArray[np.float64]:
        self.seconds += len(layouts) * len(self._actions) * decision_seconds(self._strategy, Decision.PLAY)
        faithful, straying = np.ones((2, len(layouts)))
        cards = {action.step: action for action in self._actions}
        for step, table in enumerate(layouts.replaying(self._position, max(cards))):
            if step in cards:
                as_usual = ask(table, self._strategy) == layouts.choice(self._position, cards[step], table)
                faithful *= as_usual
                straying *= (1 - STRAY_CARDS) * as_usual + STRAY_CARDS / count(table.legal)
        chances: NDArray[np.float64] = (1 - self._doubt) * faithful + self._doubt * straying
        return chances


def card_clues(position: Position, seating: Sequence[Strategy], doubt: float) -> list[CardClue]:
    played = [action for action in position.actions if action.decision is Decision.PLAY and action.choice != 0]
    by_seat = {seat: [action for action in played if action.seat == seat] for seat in SEATS if seat != position.seat}
    return [CardClue(position, actions, seating[seat - 1], doubt) for seat, actions in by_seat.items() if actions]
