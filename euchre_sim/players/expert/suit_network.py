"""The master's card network. All four suits pass through the same layers, so what it learns of one holds for each.

The suits and the table take turns: the table hears from trump and from the side suits together, and each suit then
hears from the table. For each card it gives two advantages: in the chance of the contract, and of a march.
"""

import itertools
from collections.abc import Callable
from functools import cached_property
from types import ModuleType
from typing import Any

import numpy as np

from euchre_sim.players.expert import network
from euchre_sim.players.expert.network import Features, FloatLayers, Floats, Network
from euchre_sim.players.expert.suit_features import SUIT_BYTES, TABLE_BYTES

_OUTPUTS_A_SUIT = 2 * 8
_CHUNK_ROWS = 512  # the layers' inputs and outputs stay in cache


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
        chunks = (features[start : start + _CHUNK_ROWS] for start in range(0, len(features), _CHUNK_ROWS))
        outputs: Floats = np.concatenate([forward(np, self._layers, _inputs(chunk), _activate) for chunk in chunks])
        return outputs * np.float32(network.WEIGHT_SCALE)


def _inputs(features: Features) -> Floats:
    return (np.unpackbits(features, axis=1, bitorder="little") * np.uint8(network.ACTIVATION_SCALE)).astype(np.float32)


def _activate(sums: Floats) -> Floats:
    np.rint(sums, out=sums)
    return sums.clip(np.float32(0), np.float32(network.MAX_ACTIVATION * network.ACTIVATION_SCALE), out=sums)
