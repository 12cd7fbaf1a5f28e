"""The master's second look. Its larger network is spent only on the cards that the first one finds close."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import Flags, Rows, Small, without_lowest
from euchre_sim.engine.views import PlayView
from euchre_sim.players.expert.card_features import Encoded
from euchre_sim.players.expert.encoding import as_bits
from euchre_sim.players.expert.network import OUTPUT_SCALE, Floats, Network
from euchre_sim.players.expert.stakes import Frequencies, makers_stakes
from euchre_sim.players.expert.suit_features import WHOLE, extended, march_share

_CLOSE = round(0.7 * OUTPUT_SCALE)  # points behind the best card, in the hands where the choice matters
_WIDER_FOR_DRIFT = 4 * OUTPUT_SCALE // WHOLE
_FIRST_LOOKS_SAY = 12  # beside the WHOLE of the second's, because the two networks err in different places


@dataclass(frozen=True)
class CloseCalls:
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
