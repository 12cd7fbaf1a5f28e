"""How a hand ended, as one small number. Whatever is counted about hands is then a look-up in a short table."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.bits import Flags, Small
from euchre_sim.engine.play import Play
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.scoring import Outcome, lone_players, point_table
from euchre_sim.engine.seats import DEALER, SEATS, same_team

Endings: TypeAlias = Small

_LONE_PLAYERS = 3  # none, the maker, or a defender too


class Facts(NamedTuple):
    """What each ending says, indexed by ending. The maker and round of a hand thrown in mean nothing."""

    maker: Small
    round: Small
    alone: Flags
    outcome: Small
    dealers_net: NDArray[np.int16]


def endings_of(play: Play) -> Endings:
    contract = play.contract
    turn = (contract.round * len(SEATS) + contract.maker - len(SEATS) - 1) * contract.made
    endings: Endings = (turn * _LONE_PLAYERS + lone_players(contract)) * len(Outcome) + play.outcome
    return endings


def facts(rules: Rules) -> Facts:
    turn, lone, outcome = np.indices((len(BID_TURNS), _LONE_PLAYERS, len(Outcome)), np.uint8).reshape(3, -1)
    maker, makers_net = turn % len(SEATS) + 1, point_table(rules)[lone, outcome]
    dealers_net = np.where(same_team(maker, DEALER), makers_net, -makers_net)
    return Facts(maker, turn // len(SEATS) + 1, lone > 0, outcome, dealers_net)
