"""Seats are 1 to 4, clockwise from the dealer's left, and move with the deal. 0 means nobody.

Players are 0 to 3, clockwise, and stay put for a whole game. Players 0 and 2 are team 0.
"""

from typing import TypeAlias, TypeVar

import numpy as np

from euchre_sim.engine.bits import Flags, Small

Seats: TypeAlias = Small
_Seat = TypeVar("_Seat", int, Seats)

SEATS = (1, 2, 3, 4)
DEALERS_PARTNER = 2
DEALER = 4
NOBODY = 0
PLAYERS = 4


def left_of(seat: _Seat, places: int | Small = 1) -> _Seat:
    return ((seat + (places + 3)) & 3) + 1  # type: ignore[return-value]


def partner_of(seat: _Seat) -> _Seat:
    return left_of(seat, 2)


def same_team(seat: Seats, other: Seats | int) -> Flags:
    return ((seat ^ other ^ 1) & 1).view(np.bool_)


def on_dealers_team(seat: int) -> bool:
    return seat % 2 == DEALER % 2


def team_of(player: int) -> int:
    return player % 2


def after_player(player: int, places: int = 1) -> int:
    return (player + places) % PLAYERS


def player_in(seat: int, dealer: int) -> int:
    """Who has that seat when player `dealer` deals."""
    return after_player(dealer, seat)


def seat_of(player: int, dealer: int) -> int:
    return after_player(player, -dealer - 1) + 1


def everywhere(seat: int, size: int) -> Seats:
    """The same seat at every table."""
    return np.full(size, seat, np.uint8)
