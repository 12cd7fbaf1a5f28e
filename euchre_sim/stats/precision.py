"""How much to play for an interval of a given width."""

import math

from euchre_sim.errors import InputError
from euchre_sim.stats.estimates import Estimate

FIRST_HANDS, FIRST_GAMES = 2048, 512  # enough to know the spread
_MAX_GROWTH = 32
_TO_SPARE = 1.03


def precision_from(typed: float | str) -> float:
    try:
        precision = float(typed)
    except ValueError:
        precision = math.nan
    if not 1e-9 <= precision < math.inf:
        raise InputError(f"--precision must be a number above zero, such as 0.001, not {typed}.")
    return precision


def count_needed(played: int, estimate: Estimate, precision: float) -> float:
    """It goes by the interval's width and never by where it lies, so stopping biases nothing."""
    return played * (estimate.margin / precision) ** 2


def next_count(played: int, needed: float) -> int:
    """A whole number of pairs. Growing by steps keeps an early, rough guess from overshooting."""
    return 2 * math.ceil(min(needed * _TO_SPARE, played * _MAX_GROWTH) / 2)
