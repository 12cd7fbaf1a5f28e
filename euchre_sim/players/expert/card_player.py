"""A learned discard and card play: the legal card that the network values most."""

from dataclasses import dataclass

import numpy as np

from euchre_sim.engine.bits import Bits, Flags, Rows, lowest, without_lowest
from euchre_sim.engine.cards import Cards
from euchre_sim.engine.scoring import TRICKS, TRICKS_TO_MAKE
from euchre_sim.engine.tricks import Tricks
from euchre_sim.engine.views import PlayView
from euchre_sim.players import standard_play
from euchre_sim.players.expert.card_features import Encoded, LiveRanks, encode
from euchre_sim.players.expert.close_calls import CloseCalls
from euchre_sim.players.expert.encoding import as_flags
from euchre_sim.players.expert.network import Floats, Network
from euchre_sim.players.expert.stakes import Frequencies

_RULED_OUT = np.float32(1 << 40)


def points_settled(tricks: Tricks) -> Flags:
    """Whether the remaining tricks can change nothing: the makers are euchred, or have made it and cannot march."""
    lost = tricks.number - tricks.maker_tricks
    settled: Flags = (lost > TRICKS - TRICKS_TO_MAKE) | ((lost > 0) & (tricks.maker_tricks >= TRICKS_TO_MAKE))
    return settled


def open_rows(view: PlayView, ranks: LiveRanks) -> Rows:
    return np.flatnonzero((without_lowest(ranks.choices) != 0) & ~points_settled(view.tricks))


@dataclass(frozen=True, eq=False)
class CardPlayer:
    network: Network
    second_network: Network | None  # for close calls
    frequencies: Frequencies | None  # without which the second network ignores the score, as the first always does

    def __call__(self, view: PlayView) -> Cards:
        ranks = LiveRanks.of(view)
        choice = lowest(ranks.choices)
        if len(rows := open_rows(view, ranks)):
            choice[rows] = self._best(view.take(rows), ranks.take(rows))
        cards, settled = ranks.card(choice), points_settled(view.tricks)
        # The network learns nothing where nothing is at stake, so those tricks are played out in the usual way.
        return np.where(settled, standard_play.play(view), cards) if settled.any() else cards

    def values(self, encoded: Encoded, ranks: LiveRanks) -> Floats:
        values = (self.network.once_each if self.second_network else self.network)(encoded.features)
        values -= as_flags(~encoded.outputs_of(ranks.choices)) * _RULED_OUT
        return values

    def _best(self, view: PlayView, ranks: LiveRanks) -> Bits:
        encoded = encode(view, ranks)
        values = self.values(encoded, ranks)
        best = values.argmax(axis=1)
        if self.second_network and len((close := CloseCalls.among(view, encoded, values, self.frequencies)).rows):
            best[close.rows] = close.best(self.second_network)
        return encoded.live_rank_of(best.astype(np.uint8), np.arange(len(best)))
