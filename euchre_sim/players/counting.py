"""Counting a hand's points by table look-up. Counts are whole thousandths, so ties with a threshold are exact."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import look_up
from euchre_sim.engine.cards import LEFT_BOWER, RIGHT_BOWER, Cards
from euchre_sim.players.settings import DECIMALS, NEVER, NUMBER_WORDS, RANK_WORDS, TRUMP_WORDS, Settings, Value

Counts: TypeAlias = NDArray[np.int32]

UNIT = 10**DECIMALS
UNREACHABLE = 1 << 30
TOO_FEW_TRUMPS = -(1 << 26)  # below every threshold, and still ranks suits for a stuck dealer

_SUIT_BYTES = np.arange(256)
_HOLDS = _SUIT_BYTES[:, None] >> np.arange(8) & 1
_LENGTHS = _HOLDS.sum(axis=1)
_BOWERS = np.bitwise_count(_SUIT_BYTES & int(LEFT_BOWER | RIGHT_BOWER) >> 24).astype(np.int64)
_VOID_BITS = 2  # voids are not additive, so each table entry carries their number below its points


def units(value: Value) -> int:
    return UNREACHABLE if value == NEVER else round(float(value) * UNIT)


class HandCounter:
    """The points in five ranked cards, from two tables of two suits each."""

    def __init__(self, settings: Settings) -> None:
        other = _side_suit(settings, "other")
        self._upper = np.add.outer(_trump_suit(settings), other).astype(np.int32).ravel()
        self._lower = np.add.outer(_side_suit(settings, "next"), other).astype(np.int32).ravel()
        self._voids = np.array([0, *(units(settings[f"voids.{word}"]) for word in NUMBER_WORDS[:3])], np.int32)

    def __call__(self, hand: Cards) -> Counts:
        packed = look_up(self._upper, hand >> 16) + look_up(self._lower, hand & 0xFFFF)
        counts: Counts = (packed >> _VOID_BITS) + look_up(self._voids, packed & ((1 << _VOID_BITS) - 1))
        return counts


def _trump_suit(settings: Settings) -> NDArray[np.int64]:
    by_length = np.array([0, *(units(settings[f"length.{word}"]) for word in NUMBER_WORDS)])
    points: NDArray[np.int64] = (
        _HOLDS @ [units(settings[f"trump.{word}"]) for word in TRUMP_WORDS]
        + by_length.take(_LENGTHS, mode="clip")
        + units(settings["bower_with_length"]) * _BOWERS * (_LENGTHS >= 3)
        + TOO_FEW_TRUMPS * (float(settings["min_trumps"]) > _LENGTHS)
    )
    return points << _VOID_BITS


def _side_suit(settings: Settings, kind: str) -> NDArray[np.int64]:
    values = [units(settings.get(f"side.{word}.{kind}", 0)) for word in RANK_WORDS]
    companions = _HOLDS[:, RANK_WORDS.index("ace")] * (_LENGTHS - 1)
    points = _HOLDS[:, : len(values)] @ values + companions * units(settings[f"ace_companion.{kind}"])
    packed: NDArray[np.int64] = (points << _VOID_BITS) + (_LENGTHS == 0)
    return packed
