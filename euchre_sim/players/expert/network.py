"""A quantised perceptron, and tools that make its input bytes.

Every sum stays below 2**24, so float32 is exact in any order and on any CPU.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import Bits, Flags, Small
from euchre_sim.engine.cards import Cards
from euchre_sim.engine.rng import draw

Features: TypeAlias = NDArray[np.uint8]  # one row a decision, eight yes-or-no inputs to a byte
Floats: TypeAlias = NDArray[np.float32]
FloatLayers: TypeAlias = Sequence[tuple[Floats, Floats]]  # weights and biases

WEIGHT_SCALE = 512
ACTIVATION_SCALE = 64
MAX_ACTIVATION = 8
OUTPUT_SCALE = WEIGHT_SCALE * ACTIVATION_SCALE
CHUNK_ROWS = 512  # the layers' inputs and outputs stay in cache

_EXACT_BELOW = 1 << 24
_BITS = np.uint8(1) << np.arange(8, dtype=np.uint8)


@dataclass(frozen=True, eq=False)
class Network:
    weights: tuple[NDArray[np.int16], ...]  # in 1/WEIGHT_SCALE
    biases: tuple[NDArray[np.int32], ...]  # in 1/OUTPUT_SCALE

    @classmethod
    def rounded_from(cls, layers: FloatLayers) -> Self:
        return cls(
            tuple(np.rint(weights * WEIGHT_SCALE).astype(np.int16) for weights, _ in layers),
            tuple(np.rint(biases * OUTPUT_SCALE).astype(np.int32) for _, biases in layers),
        )

    def as_floats(self) -> FloatLayers:
        return [
            (_scaled(weights, 1 / WEIGHT_SCALE), _scaled(biases, 1 / OUTPUT_SCALE))
            for weights, biases in zip(self.weights, self.biases, strict=True)
        ]

    @property
    def inputs(self) -> int:
        return len(self.weights[0])

    def fits(self, inputs: int, outputs: int) -> bool:
        """Whether the layers join up, from that many inputs to that many outputs."""
        sizes = [inputs, *(biases.size for biases in self.biases)]
        return sizes[-1] == outputs and [weights.shape for weights in self.weights] == list(itertools.pairwise(sizes))

    def is_exact(self) -> bool:
        """Whether no input can carry any partial sum past what float32 holds exactly."""
        most_input = ACTIVATION_SCALE
        for weights, biases in zip(self.weights, self.biases, strict=True):
            one_sided = np.maximum(weights.clip(min=0).sum(axis=0), -weights.clip(max=0).sum(axis=0))
            if (one_sided * most_input + np.abs(biases)).max() >= _EXACT_BELOW:
                return False
            most_input = MAX_ACTIVATION * ACTIVATION_SCALE
        return True

    @cached_property
    def _layers(self) -> FloatLayers:
        # Scaling by a power of two is exact, so each layer's rescaling is folded into its weights.
        input_scales = [ACTIVATION_SCALE] + [1] * (len(self.weights) - 1)
        output_scales = [1 / WEIGHT_SCALE] * (len(self.weights) - 1) + [1]
        layers = zip(self.weights, self.biases, input_scales, output_scales, strict=True)
        return [(_scaled(weights, before * after), _scaled(biases, after)) for weights, biases, before, after in layers]

    def __call__(self, features: Features) -> Floats:
        """The outputs, as whole numbers in 1/OUTPUT_SCALE."""
        outputs = np.empty((len(features), self.biases[-1].size), np.float32)
        by_byte = np.ascontiguousarray(features.T)
        varying, first_layer = self._first_layer(by_byte)
        *hidden, (last_weights, last_biases) = first_layer, *self._layers[1:]
        bits = _BITS[varying % 8, None]
        for start in range(0, len(features), CHUNK_ROWS):
            chunk = slice(start, start + CHUNK_ROWS)
            signal = (by_byte[varying // 8, chunk] & bits).astype(np.float32)  # a column for each decision
            for weights, biases in hidden:
                signal = weights.T @ signal
                signal += biases[:, None]
                activate(signal)
            np.matmul(signal.T, last_weights, out=outputs[chunk])
        outputs += last_biases
        return outputs

    def once_each(self, features: Features) -> Floats:
        """The outputs, computed once for each distinct row. Rows repeat when one hand is dealt many times."""
        words = np.pad(features, ((0, 0), (0, -features.shape[1] % 4))).view(np.uint32)
        digests = words @ draw(np.arange(words.shape[1], dtype=np.uint64), "repeats")
        _, first, repeats = np.unique(digests, return_index=True, return_inverse=True)
        if not np.array_equal(words.take(first.take(repeats), axis=0), words):
            return self(features)
        return self(features.take(first, axis=0)).take(repeats, axis=0)

    def _first_layer(self, by_byte: Features) -> tuple[NDArray[np.intp], tuple[Floats, Floats]]:
        """The inputs that vary in this batch, and a layer that reads their bits in place. The rest join its biases."""
        ever, always = (
            np.unpackbits(bitwise.reduce(by_byte, axis=1), bitorder="little")
            for bitwise in (np.bitwise_or, np.bitwise_and)
        )
        varying, (weights, biases) = np.flatnonzero(ever > always), self._layers[0]
        return varying, (weights[varying] / _BITS[varying % 8, None], biases + always @ weights)


def activate(sums: Floats) -> Floats:
    """A hidden layer's sums, rounded and clipped in place."""
    np.rint(sums, out=sums)
    return sums.clip(np.float32(0), np.float32(MAX_ACTIVATION * ACTIVATION_SCALE), out=sums)


def _scaled(numbers: NDArray[np.int16] | NDArray[np.int32], factor: float) -> Floats:
    return (numbers * factor).astype(np.float32)


def by_suit(cards: Cards) -> Small:
    """The sets as bytes: a row for each table and a column for each suit, with trump last."""
    return np.ascontiguousarray(cards, "<u4").view(np.uint8).reshape(-1, 4)


def as_flags(bits: Bits) -> Small:
    """The sets as 32 columns of 0 or 1."""
    return np.unpackbits(by_suit(bits), axis=1, bitorder="little")


def as_bits(flags: Flags) -> Bits:
    return np.packbits(flags.ravel(), bitorder="little").view("<u4")


def byte_of(flags: Sequence[Flags | bool], size: int) -> Small:
    """Up to eight flags in one byte, the first in the lowest bit."""
    byte = np.zeros(size, np.uint8)
    for flag in reversed(flags):
        byte += byte
        byte |= flag
    return byte


def one_hot(index: Small) -> Small:
    return np.left_shift(np.uint8(1), index)


def thermometer(count: Small) -> Small:
    """A thermometer code: as many low bits as the count, so that near counts look alike."""
    return one_hot(count) - np.uint8(1)
