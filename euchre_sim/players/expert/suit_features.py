"""What the master's card network sees beyond what the expert's does: more of each suit, and what is at stake."""

import functools

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import Bits, Small, count
from euchre_sim.engine.cards import BENNY, SIDE, ranked, suit_lengths
from euchre_sim.engine.scoring import lone_players
from euchre_sim.engine.seats import NOBODY
from euchre_sim.engine.tricks import PLACES
from euchre_sim.engine.views import PlayView
from euchre_sim.players.expert.card_features import Encoded
from euchre_sim.players.expert.network import by_suit, one_hot, thermometer
from euchre_sim.players.expert.stakes import CALLERS_ENDINGS, Stakes, as_inputs
from euchre_sim.players.holdings import bosses, bottoms

SUIT_BYTES, TABLE_BYTES = 12, 13
INPUTS = 8 * (4 * SUIT_BYTES + TABLE_BYTES)
WHOLE = 64  # of a share

_TELLING_ENDINGS = [2, 5, 6]  # whose stakes change the bidding most: either lone march, and a euchre
_IS_TRUMP = by_suit(np.array([BENNY]))


def steps(view: PlayView, stakes: Stakes) -> NDArray[np.float64]:
    """What the makers gain by a third trick, and by a fifth. Nothing else bears on a card."""
    return np.diff(np.take_along_axis(stakes, np.take(CALLERS_ENDINGS, lone_players(view.contract), axis=0), axis=1))


def march_share(view: PlayView, stakes: Stakes) -> Small:
    """The march's share of what is at stake. It is never all or nothing, so the lesser gain still breaks a tie."""
    make, march = steps(view, stakes).T
    share: Small = np.rint(WHOLE * march / np.maximum(make + march, 1)).clip(1, WHOLE - 1).astype(np.uint8)
    return share


def extended(encoded: Encoded, view: PlayView, shortlist: Bits, stakes: Stakes) -> Encoded:
    """The expert's inputs, extended for the master: each suit's bytes, and then the table's."""
    size = len(view)
    suits, table = np.split(encoded.features, [4 * 8], axis=1)
    further = [np.take_along_axis(each, encoded.suit_order, axis=1) for each in _suit_bytes(view)]
    suits = np.dstack([suits.reshape(size, 4, 8), *further, by_suit(shortlist)])
    columns = [suits.reshape(size, 4 * SUIT_BYTES), table, *_table_bytes(view, stakes)]
    return Encoded(np.column_stack(columns), encoded.suit_order)


def _suit_bytes(view: PlayView) -> list[Small]:
    led = functools.reduce(np.bitwise_or, view.tricks.cards[::PLACES], np.zeros_like(view.hand))
    buried = view.discard if view.gave is None else view.discard | ranked(view.gave, view.contract.trump)
    buried_or_in_trick = functools.reduce(np.bitwise_or, view.tricks.current, buried)
    held, out = (by_suit(suit_lengths(cards)) for cards in (view.hand, view.unseen))
    lengths = thermometer(np.minimum(held, 3)) | thermometer(np.minimum(out, 4)) * 8 | _IS_TRUMP
    return [by_suit(led), by_suit(buried_or_in_trick), lengths]


def _table_bytes(view: PlayView, stakes: Stakes) -> list[Small]:
    tricks, farmer, side = view.tricks, view.contract.farmer, view.hand & SIDE
    first, second = (one_hot((tricks.leaders[min(trick, tricks.number)] - view.seat) & np.uint8(3)) for trick in (1, 2))
    return [
        thermometer(count(bottoms(side))) | thermometer(count(bosses(side, view.unseen))) * 8,
        first | second * 16,
        one_hot((farmer - view.seat) & np.uint8(3)) * (farmer != NOBODY),
        thermometer((march_share(view, stakes) + 4) // (WHOLE // 8)),
        as_inputs(stakes, len(view))[:, _TELLING_ENDINGS],
    ]
