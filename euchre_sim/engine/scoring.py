"""What a hand scores."""

from enum import IntEnum

import numpy as np

from euchre_sim.engine.bits import Small, look_up
from euchre_sim.engine.contract import Contract
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Points
from euchre_sim.engine.seats import NOBODY, Seats, same_team

TRICKS = 5
TRICKS_TO_MAKE = 3

MADE_POINTS = 1
MARCH_POINTS = 2
EUCHRE_POINTS = 2
LONE_DEFENDER_POINTS = 4


class Outcome(IntEnum):
    THROWN_IN = 0
    EUCHRED = 1
    MADE = 2
    MARCH = 3


def outcomes(contract: Contract, maker_tricks: Small) -> Small:
    """Each hand's `Outcome`."""
    steps = (maker_tricks >= TRICKS_TO_MAKE).view(np.uint8) + np.equal(maker_tricks, TRICKS).view(np.uint8)
    return (steps + 1) * contract.made.view(np.uint8)


def point_table(rules: Rules) -> Points:
    """The makers' points less the defenders', by the number of lone players (rows) and by `Outcome` (columns)."""
    return np.array(
        [
            [0, -EUCHRE_POINTS, MADE_POINTS, MARCH_POINTS],
            [0, -rules.loner_euchred_points, MADE_POINTS, rules.lone_march_points],
            [0, -LONE_DEFENDER_POINTS, MADE_POINTS, rules.lone_march_points],
        ],
        np.int16,
    )


def lone_players(contract: Contract) -> Small:
    """0, 1 for a lone maker, or 2 for a lone maker against a lone defender."""
    return contract.alone.view(np.uint8) + np.not_equal(contract.lone_defender, NOBODY).view(np.uint8)


def maker_points(contract: Contract, maker_tricks: Small) -> Points:
    """The makers' points, or minus the defenders'. Only one team scores."""
    return look_up(
        point_table(contract.rules).ravel(), lone_players(contract) * len(Outcome) + outcomes(contract, maker_tricks)
    )


def net_points(contract: Contract, maker_tricks: Small, seat: Seats | int) -> Points:
    """The points of that seat's team less the other team's."""
    sign = same_team(contract.maker, seat).view(np.int8) * 2 - 1
    return maker_points(contract, maker_tricks) * sign
