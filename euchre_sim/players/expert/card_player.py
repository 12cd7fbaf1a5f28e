"""The expert's discard and card play: the legal card that the network values most."""

import numpy as np

from euchre_sim.engine.bits import Bits, Flags, Small, lowest, without_lowest
from euchre_sim.engine.cards import Cards
from euchre_sim.engine.scoring import TRICKS, TRICKS_TO_MAKE
from euchre_sim.engine.tricks import Tricks
from euchre_sim.engine.views import PlayView
from euchre_sim.players import standard_play
from euchre_sim.players.expert.card_features import LiveRanks, encode
from euchre_sim.players.expert.network import Floats, Network

_RULED_OUT = np.float32(1 << 30)


def points_settled(tricks: Tricks) -> Flags:
    """Whether the remaining tricks can change nothing: the makers are euchred, or have made it and cannot march."""
    lost = tricks.number - tricks.maker_tricks
    settled: Flags = (lost > TRICKS - TRICKS_TO_MAKE) | ((lost > 0) & (tricks.maker_tricks >= TRICKS_TO_MAKE))
    return settled


def as_flags(outputs: Bits) -> Small:
    """32 columns of 0 or 1."""
    return np.unpackbits(outputs.astype("<u4").view(np.uint8).reshape(-1, 4), axis=1, bitorder="little")


class CardPlayer:
    def __init__(self, network: Network) -> None:
        self.network = network

    def __call__(self, view: PlayView) -> Cards:
        ranks = LiveRanks.of(view)
        choice = lowest(ranks.choices)
        settled = points_settled(view.tricks)
        rows = np.flatnonzero((without_lowest(ranks.choices) != 0) & ~settled)
        if len(rows):
            encoded = encode(view.take(rows), ranks.take(rows))
            values = _among(self.network(encoded.features), encoded.outputs_of(ranks.choices[rows]))
            choice[rows] = encoded.live_rank_of(values.argmax(axis=1).astype(np.uint8), np.arange(len(rows)))
        cards = ranks.card(choice)
        # The network learns nothing where nothing is at stake, so those tricks are played out in the usual way.
        return np.where(settled, standard_play.play(view), cards) if settled.any() else cards


def _among(values: Floats, allowed: Bits) -> Floats:
    return values - as_flags(~allowed) * _RULED_OUT
