"""A learned discard and card play: the legal card that the network values most.

The master takes a second look at close calls, with a larger network.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import Bits, Flags, Rows, Small, lowest, without_lowest
from euchre_sim.engine.cards import Cards
from euchre_sim.engine.scoring import TRICKS, TRICKS_TO_MAKE
from euchre_sim.engine.tricks import Tricks
from euchre_sim.engine.views import PlayView
from euchre_sim.players import standard_play
from euchre_sim.players.expert.card_features import Encoded, LiveRanks, encode
from euchre_sim.players.expert.network import OUTPUT_SCALE, Floats, Network, as_bits, as_flags
from euchre_sim.players.expert.stakes import Frequencies, makers_stakes
from euchre_sim.players.expert.suit_network import WHOLE, extended, march_share

_RULED_OUT = np.float32(1 << 40)
_CLOSE = round(0.7 * OUTPUT_SCALE)  # points behind the best card, in the hands where the choice matters
_WIDER_FOR_DRIFT = 4 * OUTPUT_SCALE // WHOLE
_FIRST_LOOKS_SAY = 12  # beside the WHOLE of the second's, because the two networks err in different places


def points_settled(tricks: Tricks) -> Flags:
    """Whether the remaining tricks can change nothing: the makers are euchred, or have made it and cannot march."""
    lost = tricks.number - tricks.maker_tricks
    settled: Flags = (lost > TRICKS - TRICKS_TO_MAKE) | ((lost > 0) & (tricks.maker_tricks >= TRICKS_TO_MAKE))
    return settled


def open_rows(view: PlayView, ranks: LiveRanks) -> Rows:
    """The tables at which the choice of card can matter."""
    return np.flatnonzero((without_lowest(ranks.choices) != 0) & ~points_settled(view.tricks))


@dataclass(frozen=True, eq=False)
class CardPlayer:
    """A policy for the discard and the cards. With a second network it is a master's."""

    network: Network
    second_network: Network | None  # for close calls
    frequencies: Frequencies | None  # without which the second network ignores the score, as the first always does

    costly = True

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


@dataclass(frozen=True)
class CloseCalls:
    """The tables at which several cards are nearly the best, encoded for the second network."""

    rows: Rows
    encoded: Encoded
    shortlist: Flags  # by output
    first_look: Floats
    march_share: Small
    drift: Small  # of that share from the usual one, which is all that the first network knows

    @classmethod
    def among(cls, view: PlayView, encoded: Encoded, first_look: Floats, frequencies: Frequencies | None) -> Self:
        stakes = makers_stakes(view, frequencies)
        share = march_share(view, stakes)
        drift = np.abs(share.astype(np.int16) - np.where(view.contract.alone, WHOLE // 2, WHOLE // 4)).astype(np.uint8)
        least = first_look.max(axis=1) - (_CLOSE + np.float32(_WIDER_FOR_DRIFT) * drift)
        shortlist = first_look > least[:, None]
        rows = np.flatnonzero(without_lowest(as_bits(shortlist)))
        view, shortlist = view.take(rows), shortlist[rows]
        encoded = extended(encoded.take(rows), view, as_bits(shortlist), stakes if len(stakes) == 1 else stakes[rows])
        return cls(rows, encoded, shortlist, first_look[rows], share[rows], drift[rows])

    def best(self, network: Network) -> NDArray[np.intp]:
        """The output that the two looks value most. The sum is in float64, where it is exact."""
        contract, march = network.once_each(self.encoded.features).swapaxes(0, 1)
        share = self.march_share[:, None].astype(np.float64)
        say = np.maximum(_FIRST_LOOKS_SAY - self.drift[:, None].astype(np.float64), 0)
        values = contract * (WHOLE - share) + march * share + self.first_look * say
        best: NDArray[np.intp] = np.where(self.shortlist, values, -np.inf).argmax(axis=1)
        return best
