"""Formulas: the expression graph that tracing builds. Equal formulas are one, and each is simplified as it is made."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

VIEW, CAST, CONSTANT, INPUT = "view", "cast", "constant", "input"

_AND, _OR, _XOR = np.bitwise_and, np.bitwise_or, np.bitwise_xor
_ASSOCIATIVE = (_AND, _OR, _XOR, np.add, np.multiply)


class NoFormulaError(Exception):
    """The code looked at the data, or did something other than arithmetic row by row."""


@dataclass(eq=False, slots=True)
class Formula:
    """One node of the graph: an operation on other formulas, row by row."""

    operation: Any  # a ufunc, a `Lookup`, or one of the four words above
    operands: tuple["Formula", ...]
    dtype: np.dtype[Any]
    width: int  # bytes a row, which is more than the dtype's in a view of a set's suits
    value: Any = None  # of a constant, or the number of an input
    possible: int = -1  # the bits that may be set


@dataclass(frozen=True, eq=False)
class Lookup:
    """The operation of indexing one table."""

    table: NDArray[Any]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lookup) and other.table is self.table

    def __hash__(self) -> int:
        return id(self.table)

    def __call__(self, index: NDArray[np.intp], out: NDArray[Any]) -> None:
        self.table.max()  # reading it through fetches it several times faster than scattered look-ups would
        self.table.take(index, out=out, mode="wrap")


Operand: TypeAlias = Formula | int


class Algebra:
    """Makes and simplifies formulas. `known` holds them all, each after its operands."""

    def __init__(self) -> None:
        self.known: dict[tuple[Any, ...], Formula] = {}

    def formula(
        self, operation: Any, operands: tuple[Formula, ...], dtype: DTypeLike, width: int, value: Any = None
    ) -> Formula:
        key = operation, operands, np.dtype(dtype), value
        if key not in self.known:
            self.known[key] = made = Formula(operation, operands, np.dtype(dtype), width, value)
            made.possible = _possible_bits(made) & _all_bits(made.dtype)
        return self.known[key]

    def constant(self, value: Any, dtype: DTypeLike) -> Formula:
        values = np.asarray(value, dtype).ravel()
        if len(values) > 1 and (values != values[0]).any():
            raise NoFormulaError
        return self.formula(CONSTANT, (), dtype, 0, values[0].item())

    def view(self, x: Formula, dtype: DTypeLike) -> Formula:
        if x.dtype == dtype:
            return x
        if x.operation is CONSTANT:
            return self.constant(np.full(8, x.value, x.dtype).view(dtype), dtype)
        x = stored(x)
        return x if x.dtype == dtype else self.formula(VIEW, (x,), dtype, x.width)

    def cast(self, x: Formula, dtype: DTypeLike) -> Formula:
        dtype = np.dtype(dtype)
        if x.operation is CONSTANT:
            return self.constant(np.array(x.value, x.dtype).astype(dtype), dtype)
        if x.dtype == dtype or (x.dtype.itemsize == dtype.itemsize and x.dtype.kind in "biu" and dtype.kind in "iu"):
            return self.view(x, dtype)
        if x.dtype == np.bool_:  # NumPy widens bytes faster than flags
            x = self.view(x, np.uint8)
        return self.formula(CAST, (x,), dtype, x.width // x.dtype.itemsize * dtype.itemsize)

    def apply(self, ufunc: np.ufunc, *given: Operand) -> Formula:
        """The formula for a ufunc's result. The first operand is a formula, and a number takes its type."""
        assert isinstance(given[0], Formula)
        dtype = given[0].dtype
        operands = tuple(x if isinstance(x, Formula) else self.constant(x, dtype) for x in given)
        result = ufunc.resolve_dtypes((*(x.dtype for x in operands), None))[-1]
        if all(x.operation is CONSTANT for x in operands):
            return self.constant(ufunc(*(np.full(1, x.value, x.dtype) for x in operands)), result)
        if ufunc in _ASSOCIATIVE and operands[0].operation is CONSTANT:
            operands = operands[::-1]
        if dtype.kind in "biu" and (simpler := self._simpler(ufunc, *operands)):
            return simpler
        return self.formula(ufunc, operands, result, max(x.width for x in operands) // dtype.itemsize * result.itemsize)

    def _simpler(self, ufunc: np.ufunc, x: Formula, y: Formula | None = None) -> Formula | None:
        if y is None:
            return self._with_one_operand(ufunc, x)
        if y.operation is CONSTANT:
            return self._with_constant(ufunc, x, y)
        if ufunc is _AND:
            for cards, mask in ((x, y), (y, x)):
                if flag := self._zero_or_one(mask):
                    return self.apply(np.multiply, cards, flag)
        return None

    def _with_one_operand(self, ufunc: np.ufunc, x: Formula) -> Formula | None:
        if ufunc is np.invert and x.dtype.kind == "u" and (negated := stored(x)).operation is np.negative:
            return self.view(self.apply(np.subtract, negated.operands[0], 1), x.dtype)
        if ufunc is np.negative and x.operation is np.left_shift and x.operands[0].operation is CONSTANT:
            return self.apply(np.left_shift, self.apply(ufunc, x.operands[0]), x.operands[1])
        if ufunc is np.bitwise_count and x.dtype == np.uint32 and not x.possible & 0xFF_FFFF:  # quicker on one byte
            return self.apply(ufunc, self.cast(self.apply(np.right_shift, x, 24), np.uint8))
        return None

    def _with_constant(self, ufunc: np.ufunc, x: Formula, y: Formula) -> Formula | None:
        if ufunc is _AND and not x.possible & y.value:
            return self.constant(0, x.dtype)
        if (ufunc in _ASSOCIATIVE and y.value == ufunc.identity) or (ufunc is _AND and not x.possible & ~y.value):
            return x
        if ufunc is np.multiply and not y.value:
            return y
        if ufunc in _ASSOCIATIVE and x.operation is ufunc and x.operands[1].operation is CONSTANT:
            return self.apply(ufunc, x.operands[0], self.apply(ufunc, x.operands[1], y))
        if ufunc is _AND and (simpler := self._modulo(x, y.value)) is not x:
            return self.apply(_AND, simpler, y)
        if x.dtype == np.uint8 and ufunc in (np.left_shift, np.right_shift) and y.value < 8:  # slow on bytes
            return self.apply(np.multiply if ufunc is np.left_shift else np.floor_divide, x, 1 << y.value)
        return None

    def _modulo(self, x: Formula, mask: int) -> Formula:
        """A simpler formula with the same low bits. Seats count round the table, so many sums come to the same seat."""
        if mask & mask + 1 or x.dtype != np.uint8 or x.operation not in (_AND, np.add):
            return x
        first, second = x.operands
        if second.operation is not CONSTANT:
            return x
        if x.operation is _AND:
            return self._modulo(first, mask) if second.value & mask == mask else x
        simpler = self.apply(np.add, self._modulo(first, mask), second.value & mask)
        return simpler if simpler is x else self._modulo(simpler, mask)

    def _zero_or_one(self, mask: Formula) -> Formula | None:
        """What a mask of all ones or none was negated from. Multiplying by that saves the negation."""
        if mask.operation is np.negative and mask.operands[0].possible == 1:
            return mask.operands[0]
        if mask.operation is CAST and mask.operands[0].dtype == np.int8 and mask.dtype.kind in "iu":
            flag = self._zero_or_one(mask.operands[0])
            return flag and self.cast(flag, mask.dtype)
        return None


def stored(formula: Formula) -> Formula:
    """The formula whose memory this one is, or is a view of."""
    return formula.operands[0] if formula.operation is VIEW else formula


def _all_bits(dtype: np.dtype[Any]) -> int:
    return {"b": 1, "u": (1 << 8 * dtype.itemsize) - 1}.get(dtype.kind, -1)


def _possible_bits(formula: Formula) -> int:
    """The bits that a formula may set. It is negative if the value may be."""
    operation, bits = formula.operation, [x.possible for x in formula.operands]
    if formula.dtype.kind == "f" or min(bits, default=0) < 0:
        return -1
    if operation is CONSTANT:
        return int(formula.value)
    if operation is _AND:
        return bits[0] & bits[1]
    if operation is _OR or operation is _XOR:
        return bits[0] | bits[1]
    is_alike = operation is CAST or (operation is VIEW and formula.dtype.itemsize == formula.operands[0].dtype.itemsize)
    return 1 if operation is np.sign or (is_alike and bits[0] == 1) else -1
