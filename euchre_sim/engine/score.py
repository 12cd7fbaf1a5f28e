"""The score of the game that a hand belongs to."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.seats import DEALER, Seats, same_team

Points: TypeAlias = NDArray[np.int16]


@dataclass(frozen=True)
class Score(Batch):
    """Both teams' points before the hand."""

    dealers: Points  # seats 2 and 4
    others: Points
    hands_left: int | None = None  # in a game of fixed hands, counting this one

    def seen_from(self, seat: Seats) -> tuple[Points, Points]:
        """Ours, then theirs."""
        ours = self.others + (self.dealers - self.others) * same_team(seat, DEALER)
        return ours, self.dealers + self.others - ours
