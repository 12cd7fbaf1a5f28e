"""How a hand ended, as one small number. Whatever is counted about hands is then a look-up in a short table."""

import functools
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.bits import Flags, Small
from euchre_sim.engine.play import Play
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Points
from euchre_sim.engine.scoring import Outcome, lone_players, point_table
from euchre_sim.engine.seats import DEALER, NOBODY, SEATS, same_team

Endings: TypeAlias = NDArray[np.uint16]

# The digits: whether it was played, Benny turned, a swap, the turn that named trump, lone players, the outcome.
_DIGITS = (2, 2, 2, len(BID_TURNS), 3, len(Outcome))
ENDINGS = int(np.prod(_DIGITS))
UNPLAYED = 0


def endings_of(play: Play) -> Endings:
    contract = play.contract
    turn = (contract.round * len(SEATS) + contract.maker - len(SEATS) - 1) * contract.made
    dealt = 4 + contract.benny_turned.view(np.uint8) * 2 + np.not_equal(contract.farmer, NOBODY)
    played = (turn * _DIGITS[-2] + lone_players(contract)) * _DIGITS[-1] + play.outcome
    endings: Endings = dealt * np.uint16(np.prod(_DIGITS[-3:])) + played
    return endings


def endings_from(benny_turned: Flags, swap: Flags, turn: Small, lone_players: Small, outcome: Small) -> Endings:
    """The endings of hands that were played, from their digits."""
    return np.ravel_multi_index((1, benny_turned, swap, turn, lone_players, outcome), _DIGITS).astype(np.uint16)


@dataclass(frozen=True)
class Ended:
    """The table that decodes endings: each array is indexed by ending."""

    played: Flags
    benny_turned: Flags
    farmer: Flags
    maker: Small  # nobody in a hand thrown in
    round: Small
    stuck: Flags
    lone_players: Small
    outcome: Small
    maker_points: Points

    def makers(self, seat: int) -> Flags:
        """Whether that seat's team named trump."""
        return same_team(self.maker, seat) & np.not_equal(self.maker, NOBODY)

    def net_points(self, seat: int) -> Points:
        return np.where(self.makers(seat), self.maker_points, -self.maker_points)


@functools.cache
def ended(rules: Rules) -> Ended:
    played, benny, farmer, turn, lone, outcome = np.indices(_DIGITS, np.uint8).reshape(len(_DIGITS), -1)
    made = outcome != Outcome.THROWN_IN
    maker, round_ = (turn % len(SEATS) + 1) * made, (turn // len(SEATS) + 1) * made
    stuck = (maker == DEALER) & (round_ == 2) & rules.stick_the_dealer
    points = point_table(rules)[lone, outcome]
    return Ended(played > 0, benny > 0, farmer > 0, maker, round_, stuck, lone, outcome, points)
