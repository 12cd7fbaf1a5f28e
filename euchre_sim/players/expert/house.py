"""The decisions that house rules add: a swap with the kitty, the suit for a turned-up Benny, and a lone defence.

The network sees one choice at a time, and gives how it changes the chance of each ending from that after a pass.
"""

from dataclasses import dataclass

import numpy as np

from euchre_sim.engine.bits import Bits, Rows, Small, bit_at
from euchre_sim.engine.cards import ranked, suit_of
from euchre_sim.engine.choices import PASS, Decision, swaps
from euchre_sim.engine.views import BidView, PlayView, View
from euchre_sim.players.expert import bidder
from euchre_sim.players.expert.network import Features, Network, as_flags, one_hot
from euchre_sim.players.expert.stakes import ENDINGS, FOR_THE_OTHER_TEAM, Frequencies, Stakes, makers_stakes, stakes_for

DECISIONS = (Decision.SWAP, Decision.NAME_TRUMP, Decision.DEFEND_ALONE)
INPUTS, OUTPUTS = bidder.MASTER_INPUTS, ENDINGS


@dataclass(frozen=True)
class Choices:
    """The network's questions: a row for each legal choice but a pass."""

    table: Rows
    place: Small  # of its bit
    features: Features
    stakes: Stakes


@dataclass(frozen=True, eq=False)
class House:
    """A policy for those decisions: the choice that gains most at the stakes, or else a pass."""

    network: Network
    frequencies: Frequencies | None

    def __call__(self, view: View) -> Bits:
        choices = self.choices(view)
        values = np.where(as_flags(view.legal), 0, -np.inf)
        values[choices.table, choices.place] = (self.network(choices.features) * choices.stakes).sum(axis=1)
        return bit_at(values.argmax(axis=1)) & view.legal

    def choices(self, view: View) -> Choices:
        table, places = np.nonzero(as_flags(view.legal & ~PASS))
        view, place = view.take(table), places.astype(np.uint8)
        if isinstance(view, PlayView):
            stakes = -makers_stakes(view, self.frequencies)[:, FOR_THE_OTHER_TEAM[:ENDINGS]]
            return Choices(table, place, _defending(view, stakes), stakes)
        stakes = stakes_for(view, self.frequencies)
        return Choices(table, place, _before_bidding(view, place, stakes), stakes)


def _before_bidding(view: BidView, place: Small, stakes: Stakes) -> Features:
    if view.decision is Decision.SWAP:
        gave, trump = swaps(view.hand)[place, np.arange(len(view))], suit_of(view.upcard)
    else:
        gave, trump = np.zeros_like(view.hand) if view.gave is None else view.gave, place
    hand, seen = ranked(view.hand & ~gave, trump), ranked(gave | view.upcard, trump)
    turn = np.full(len(view), 1 << view.seat - 1 if view.decision is Decision.SWAP else 0, np.uint8)
    return bidder.laid_out(view, hand, seen, view.upcard, turn, stakes)


def _defending(view: PlayView, stakes: Stakes) -> Features:
    contract = view.contract
    maker_on_left = (contract.maker - view.seat) & np.uint8(3) == 1
    turn = one_hot(view.seat - 1) | one_hot(contract.round + 3) | one_hot(maker_on_left.view(np.uint8) + 6)
    return bidder.laid_out(view, view.hand, contract.ranked_upcard, contract.upcard, turn, stakes)
