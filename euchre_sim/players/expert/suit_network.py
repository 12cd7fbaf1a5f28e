"""The master's card network, and its inputs beyond the expert's: more of each suit, and what is at stake.

All four suits pass through the same layers, so what it learns of one holds for each. The suits and the table take
turns: the table hears from trump and from the side suits together, and each suit then hears from the table. For each
card it gives two advantages: in the chance of the contract, and of a march.
"""

import functools
import itertools
from collections.abc import Callable
from functools import cached_property
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import Bits, Small, count
from euchre_sim.engine.cards import BENNY, SIDE, ranked, suit_lengths
from euchre_sim.engine.scoring import lone_players
from euchre_sim.engine.seats import NOBODY
from euchre_sim.engine.tricks import PLACES
from euchre_sim.engine.views import PlayView
from euchre_sim.players.expert import network
from euchre_sim.players.expert.card_features import Encoded
from euchre_sim.players.expert.network import Features, FloatLayers, Floats, Network, by_suit, one_hot, thermometer
from euchre_sim.players.expert.stakes import CALLERS_ENDINGS, Stakes, as_inputs
from euchre_sim.players.holdings import bosses, suit_count

SUIT_BYTES, TABLE_BYTES = 12, 13
INPUTS = 8 * (4 * SUIT_BYTES + TABLE_BYTES)
WHOLE = 64  # of a share

_OUTPUTS_A_SUIT = 2 * 8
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
    held, out = (suit_lengths(cards).reshape(-1, 4) for cards in (view.hand, view.unseen))
    lengths = thermometer(np.minimum(held, 3)) | thermometer(np.minimum(out, 4)) * 8 | _IS_TRUMP
    return [by_suit(led), by_suit(buried_or_in_trick), lengths]


def _table_bytes(view: PlayView, stakes: Stakes) -> list[Small]:
    tricks, farmer, side = view.tricks, view.contract.farmer, view.hand & SIDE
    first, second = (one_hot((tricks.leaders[min(trick, tricks.number)] - view.seat) & np.uint8(3)) for trick in (1, 2))
    return [
        thermometer(suit_count(side)) | thermometer(count(bosses(side, view.unseen))) * 8,
        first | second * 16,
        one_hot((farmer - view.seat) & np.uint8(3)) * (farmer != NOBODY),
        thermometer((march_share(view, stakes) + 4) // (WHOLE // 8)),
        as_inputs(stakes, len(view))[:, _TELLING_ENDINGS],
    ]


def shapes(suit: int, table: int, turns: int) -> list[tuple[int, int]]:
    """The shapes of the layers, at those widths."""
    heard = [8 * TABLE_BYTES, *[table] * (turns - 1)]
    pairs = (((before + 2 * suit, table), (suit + table, suit)) for before in heard)
    return [(8 * SUIT_BYTES, suit), *itertools.chain(*pairs), (suit, _OUTPUTS_A_SUIT)]


def forward(arrays: ModuleType, layers: Any, inputs: Any, activate: Callable[[Any], Any]) -> Any:
    """The forward pass, in NumPy to play or in JAX to learn. Its axes are decision, contract or march, and output."""
    (weights, biases), *turns, (last_weights, last_biases) = layers
    size, width = len(inputs), len(biases)
    suits, table = arrays.split(inputs, [4 * 8 * SUIT_BYTES], axis=1)
    suits = activate(suits.reshape(size, 4, -1).swapaxes(0, 1).reshape(4 * size, -1) @ weights + biases)
    for (to_table, table_biases), (to_suit, suit_biases) in zip(turns[::2], turns[1::2], strict=True):
        first, second, third, trump = suits.reshape(4, size, width)
        heard = arrays.concatenate([table, activate(first + second + third), trump], axis=1)
        table = activate(heard @ to_table + table_biases)
        told = table @ to_suit[width:] + suit_biases
        suits = activate((suits @ to_suit[:width]).reshape(4, size, width) + told).reshape(4 * size, width)
    return (suits @ last_weights + last_biases).reshape(4, size, 2, 8).transpose(1, 2, 0, 3).reshape(size, 2, -1)


class SuitNetwork(Network):
    def fits(self, inputs: int, outputs: int) -> bool:
        suit, table = (biases.size for biases in self.biases[:2])
        expected = shapes(suit, table, len(self.weights) // 2 - 1)
        return [(each.shape, biases.shape) for each, biases in zip(self.weights, self.biases, strict=True)] == [
            (shape, shape[1:]) for shape in expected
        ]

    @cached_property
    def _layers(self) -> FloatLayers:
        return [(weights, biases * network.ACTIVATION_SCALE) for weights, biases in self.as_floats()]

    def __call__(self, features: Features) -> Floats:
        chunks = np.split(features, range(network.CHUNK_ROWS, len(features), network.CHUNK_ROWS))
        bits = (np.unpackbits(each, axis=1, bitorder="little") for each in chunks)
        inputs = ((each * np.uint8(network.ACTIVATION_SCALE)).astype(np.float32) for each in bits)
        outputs: Floats = np.concatenate([forward(np, self._layers, each, network.activate) for each in inputs])
        return outputs * np.float32(network.WEIGHT_SCALE)
