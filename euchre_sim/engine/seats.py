"""Seats are 1 to 4, clockwise from the dealer's left. 0 means nobody."""

from typing import TypeAlias, TypeVar

import numpy as np

from euchre_sim.engine.bits import Flags, Small

Seats: TypeAlias = Small
_Seat = TypeVar("_Seat", int, Seats)

SEATS = (1, 2, 3, 4)
DEALERS_PARTNER = 2
DEALER = 4
NOBODY = 0


def left_of(seat: _Seat, places: int | Small = 1) -> _Seat:
    return ((seat + (places + 3)) & 3) + 1  # type: ignore[return-value]


def partner_of(seat: _Seat) -> _Seat:
    return left_of(seat, 2)


def same_team(seat: Seats, other: Seats | int) -> Flags:
    return ((seat ^ other ^ 1) & 1).view(np.bool_)


def everywhere(seat: int, size: int) -> Seats:
    """The same seat at every table."""
    return np.full(size, seat, np.uint8)
