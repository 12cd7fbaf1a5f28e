"""A learned discard and card play: the legal card that the network values most."""

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import Flags, lowest, without_lowest
from euchre_sim.engine.cards import Cards
from euchre_sim.engine.scoring import TRICKS, TRICKS_TO_MAKE
from euchre_sim.engine.tricks import Tricks
from euchre_sim.engine.views import PlayView
from euchre_sim.players import standard_play
from euchre_sim.players.expert.card_features import Encoded, LiveRanks, encode
from euchre_sim.players.expert.encoding import as_flags
from euchre_sim.players.expert.network import Features, Network
from euchre_sim.players.expert.stakes import Frequencies, Stakes, makers_stakes
from euchre_sim.players.expert.suit_features import WHOLE, extended, march_share
from euchre_sim.players.expert.suit_network import SuitNetwork

_RULED_OUT = np.float32(1 << 40)


def points_settled(tricks: Tricks) -> Flags:
    """Whether the remaining tricks can change nothing: the makers are euchred, or have made it and cannot march."""
    lost = tricks.number - tricks.maker_tricks
    settled: Flags = (lost > TRICKS - TRICKS_TO_MAKE) | ((lost > 0) & (tricks.maker_tricks >= TRICKS_TO_MAKE))
    return settled


class CardPlayer:
    def __init__(self, network: Network, frequencies: Frequencies | None) -> None:
        """Only a `SuitNetwork` sees the score, and only with the frequencies of the endings."""
        self.network = network
        self.frequencies = frequencies

    def __call__(self, view: PlayView) -> Cards:
        ranks = LiveRanks.of(view)
        choice = lowest(ranks.choices)
        settled = points_settled(view.tricks)
        rows = np.flatnonzero((without_lowest(ranks.choices) != 0) & ~settled)
        if len(rows):
            asked = view.take(rows)
            stakes = makers_stakes(asked, self.frequencies)
            encoded = self.encoded(asked, ranks.take(rows), stakes)
            values = self._values(encoded.features, asked, stakes)
            values -= as_flags(~encoded.outputs_of(ranks.choices[rows])) * _RULED_OUT
            choice[rows] = encoded.live_rank_of(values.argmax(axis=1).astype(np.uint8), np.arange(len(rows)))
        cards = ranks.card(choice)
        # The network learns nothing where nothing is at stake, so those tricks are played out in the usual way.
        return np.where(settled, standard_play.play(view), cards) if settled.any() else cards

    def encoded(self, view: PlayView, ranks: LiveRanks, stakes: Stakes) -> Encoded:
        encoded = encode(view, ranks)
        return extended(encoded, view, ranks, stakes) if isinstance(self.network, SuitNetwork) else encoded

    def _values(self, features: Features, view: PlayView, stakes: Stakes) -> NDArray[np.floating]:
        outputs = self.network(features)
        if not isinstance(self.network, SuitNetwork):
            return outputs
        share = march_share(view, stakes)[:, None].astype(np.float64)  # float32 would round the sum
        return outputs[:, 0] * (WHOLE - share) + outputs[:, 1] * share
