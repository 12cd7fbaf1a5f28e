"""Rollouts: trying several choices at each table, by making each one and playing the hand out."""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import ONE, Bits, Rows, count
from euchre_sim.engine.hand import HandState, Seating, play_out
from euchre_sim.engine.play import Play
from euchre_sim.simulation.endings import UNPLAYED, Endings, endings_of

_Value = TypeVar("_Value", bound=np.generic)


class Rollouts(NamedTuple):
    """The finished hands that some choices led to."""

    play: Play  # one hand for each distinct choice at each table
    hands: Rows  # by choice and table: its row of `play`, or -1 where it was not tried

    def by_choice(self, values: NDArray[_Value], untried: int | _Value = 0) -> NDArray[_Value]:
        """A value for each hand of `play`, laid out with a row for each choice and a column for each table."""
        return np.append(values, np.array(untried, values.dtype))[self.hands]

    @property
    def endings(self) -> Endings:
        return self.by_choice(endings_of(self.play), UNPLAYED)


def roll_out(table: HandState, choices: Bits, seating: Seating) -> Rollouts:
    """Plays the tables out after each choice, in any phase. Equal choices at one table share a hand.

    `choices` has a row for each choice and a column for each table, or one column for all. An empty one is not tried.
    """
    choices = np.broadcast_to(choices, (len(choices), len(table.deal)))
    distinct, is_tried = np.bitwise_or.reduce(choices), choices != 0
    sizes = count(distinct).astype(np.intp)
    hands = np.where(is_tried, sizes.cumsum() - sizes + count(distinct & choices - ONE), -1)
    made = np.zeros(sizes.sum(), np.uint32)
    made[hands[is_tried]] = choices[is_tried]
    tried = table.take(np.repeat(np.arange(len(sizes)), sizes)).apply(made)
    return Rollouts(play_out(tried, seating, for_outcome=True), hands)
