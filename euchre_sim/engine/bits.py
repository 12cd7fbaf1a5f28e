"""Bit tricks on arrays of 32-bit sets.

They multiply and mask, because `np.where` is several times slower. The busiest reuse their array, to stay in cache.
"""

from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Bits: TypeAlias = NDArray[np.uint32]
Flags: TypeAlias = NDArray[np.bool_]
Small: TypeAlias = NDArray[np.uint8]
Rows: TypeAlias = NDArray[np.intp]
_Entry = TypeVar("_Entry", bound=np.generic)

ONE = np.uint32(1)
_MANTISSA_BITS, _EXPONENT_BIAS = np.uint32(23), np.uint32(127)


def count(bits: Bits) -> Small:
    return np.bitwise_count(bits)


def lowest(bits: Bits) -> Bits:
    bit = -bits
    bit &= bits
    return bit


def highest(bits: Bits) -> Bits:
    """The top bit, whose place is a float's exponent. Sets of cards are too sparse to round up."""
    place = bits.astype(np.float32).view(np.uint32) >> _MANTISSA_BITS
    place -= _EXPONENT_BIAS
    return ONE << place


def without_lowest(bits: Bits) -> Bits:
    rest = bits - ONE
    rest &= bits
    return rest


def above(bit: Bits) -> Bits:
    """Every bit higher than this one. Nothing is above an empty set."""
    return -bit ^ bit


def index_of(bit: Bits) -> Small:
    """The position of a single bit, or 32 for an empty set."""
    return count(bit - ONE)


def bit_at(index: NDArray[np.integer[Any]]) -> Bits:
    return ONE << index.astype(np.uint32)


def if_any(bits: Bits) -> Bits:
    """All ones in the rows where the set has a member: `cards & if_any(trumps)` reads as it acts."""
    mask: Bits = np.sign(bits)
    return np.negative(mask, out=mask)


def if_none(bits: Bits) -> Bits:
    """All ones in the rows where the set is empty."""
    mask: Bits = np.sign(bits)
    mask -= ONE
    return mask


def when(flags: Flags) -> Bits:
    """All ones in the flagged rows."""
    return (-flags.view(np.int8)).astype(np.uint32)


def select(mask: Bits, chosen: Bits, otherwise: Bits) -> Bits:
    """`chosen` in the rows where the mask is all ones, and `otherwise` elsewhere."""
    selected = chosen ^ otherwise
    selected &= mask
    selected ^= otherwise
    return selected


def unless_any(bits: Bits, others: Bits) -> Bits:
    """`bits` in the rows where there are no other cards. Negated, a set of cards shifts every bit away."""
    kept: Bits = bits << -others
    return kept


def first_nonempty(*preferences: Bits) -> Bits:
    """In each row, the first of these sets that has a member."""
    found = preferences[0]
    for fallback in preferences[1:]:
        found = found | unless_any(fallback, found)
    return found


def nth_lowest(bits: Bits, skipped: Small) -> Bits:
    """The lowest bit after skipping that many."""
    for passed in range(int(skipped.max(initial=0))):
        bits = bits & (bits - (skipped > passed))
    return lowest(bits)


def look_up(table: NDArray[_Entry], index: NDArray[np.integer[Any]]) -> NDArray[_Entry]:
    """`table[index]`, in a form that a tape can record."""
    return table.take(index, mode="wrap") if isinstance(index, np.ndarray) else index.looked_up_in(table)


def members(bits: int) -> list[int]:
    """The single bits of one set, lowest first."""
    found = []
    while bits:
        found.append(bits & -bits)
        bits &= bits - 1
    return found
