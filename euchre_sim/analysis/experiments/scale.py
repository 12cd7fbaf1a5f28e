"""The scale of a point count. One system bids on 2.5 and another on 23, so steps have to suit each."""

import math

import numpy as np

from euchre_sim.engine.cards import ranked, suit_of
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.players.counting import UNIT, HandCounter, units
from euchre_sim.players.settings import Settings, is_numeric, is_threshold

_ROUND_STEPS = (0.001, 0.005, 0.01, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 20, 50)
_SAMPLE = 4096


def spread(settings: Settings) -> float:
    """The standard deviation of a random hand's count, or 1 where all hands count alike."""
    cards = deal(keys_for(0, np.arange(_SAMPLE), "scale"), Rules())
    counts = HandCounter({**settings, "min_trumps": 0})(ranked(cards.hands[0], suit_of(cards.upcard)))
    return float(counts.std()) / UNIT or 1


def grain(settings: Settings) -> float:
    """The least by which two counts can differ."""
    values = (value for key, value in settings.items() if is_numeric(key) and not is_threshold(key))
    return float(math.gcd(*map(units, values)) / UNIT)


def round_step(most: float) -> float:
    """The largest round step that is no more than this."""
    return max((step for step in _ROUND_STEPS if step <= most), default=_ROUND_STEPS[0])
