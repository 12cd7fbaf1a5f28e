"""The yardsticks at the bottom of the scale: `random`, `never` and `beginner`."""

import numpy as np

from euchre_sim.engine.bits import Bits, count, first_nonempty, lowest, nth_lowest
from euchre_sim.engine.cards import Cards
from euchre_sim.engine.choices import PASS
from euchre_sim.engine.hand import every_row
from euchre_sim.engine.views import PlayView, View
from euchre_sim.players.card_kinds import legal_winners
from euchre_sim.players.holdings import strongest, weakest


def any_legal(view: View) -> Bits:
    """A legal choice at random, with each equally likely."""
    fraction = view.random_bits() >> np.uint64(32)
    return nth_lowest(view.legal, (fraction * count(view.legal) >> np.uint64(32)).astype(np.uint8))


def pass_or_first(view: View) -> Bits:
    return first_nonempty(view.legal & PASS, lowest(view.legal))


@every_row
def discard_lowest(view: PlayView) -> Cards:
    return weakest(view.legal)


@every_row
def win_or_play_low(view: PlayView) -> Cards:
    """Leads its best card. Takes a trick as cheaply as it can, even from its partner, and otherwise plays low."""
    if view.tricks.place == 0:
        return strongest(view.legal)
    return first_nonempty(lowest(legal_winners(view)), weakest(view.legal))
