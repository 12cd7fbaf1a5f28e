"""Random bits as a pure function of a seed and a number, so no row depends on its batch.

The generator is SplitMix64 (Steele, Lea and Flood, 2014), indexed rather than stepped.
"""

import functools
import hashlib
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import Bits

Keys: TypeAlias = NDArray[np.uint64]

_GOLDEN = np.uint64(0x9E37_79B9_7F4A_7C15)
_SCRAMBLES = (30, np.uint64(0xBF58_476D_1CE4_E5B9)), (27, np.uint64(0x94D0_49BB_1331_11EB))


def keys_for(seed: int, numbers: NDArray[np.integer[Any]], stream: str = "deals") -> Keys:
    """One key for each number. Other seeds, and other streams of the same seed, are unrelated."""
    return numbers.astype(np.uint64) * _GOLDEN + _offset(f"{stream} {seed}")


def draw(keys: Keys, purpose: str) -> Keys:
    """64 random bits for each key, unrelated to those for any other purpose."""
    bits = keys + _offset(purpose)
    for shift, factor in _SCRAMBLES:
        bits ^= bits >> shift
        bits *= factor
    bits ^= bits >> 31
    return bits


def below(bits: Keys, bound: int) -> Bits:
    """A number from 0 up to a bound under 2**32, with a bias under 2**-32."""
    # NumPy vectorises division by a scalar, but not `%`, which is ten times slower.
    return (bits - bits // bound * bound).astype(np.uint32)


@functools.lru_cache(maxsize=1024)
def _offset(text: str) -> np.uint64:
    return np.uint64(int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], "little"))
