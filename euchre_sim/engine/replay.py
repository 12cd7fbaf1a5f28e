"""Replaying formulas: a flat list of NumPy calls, with none repeated or unused, in a few reused buffers."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.formulas import CAST, CONSTANT, INPUT, VIEW, Formula, stored

_CHUNK_BYTES = 4_200_000  # of all buffers: fewer rows stay nearer the core, but each call has its price
_CACHE_LINE = 64


class Program:
    """The steps that compute some results. A slot is an array as a step sees it: a place, and a dtype."""

    def __init__(self, formulas: Sequence[Formula], results: Sequence[Formula]) -> None:
        self._results = results
        self._kept = dict.fromkeys(x for x in map(stored, results) if x.operands)
        self._widths: list[int] = []  # of each buffer, in bytes a row
        self._slots: dict[tuple[Formula | int, np.dtype[Any]], int] = {}
        self.steps = list(self._steps(_needed(formulas, results)))
        self._starts = list(itertools.accumulate(self._widths, initial=0))
        self._constants = [_constant(place, dtype) for place, dtype in self._slots]
        others = [(slot, *key) for key, slot in self._slots.items() if self._constants[slot] is None]
        self._buffers = [(slot, place, dtype) for slot, place, dtype in others if isinstance(place, int)]
        self._wholes = [(slot, place, dtype) for slot, place, dtype in others if isinstance(place, Formula)]

    def _steps(self, formulas: list[Formula]) -> Iterator[tuple[Callable[..., Any], int, int | None, int]]:
        """Register allocation: a result overwrites an operand that is done with, or else the buffer freed last."""
        last_use = {stored(operand): formula for formula in formulas for operand in formula.operands}
        buffers: dict[Formula, int] = {}
        free: dict[int, list[int]] = {formula.width: [] for formula in formulas}

        def slot(formula: Formula) -> int:
            place = stored(formula)
            return self._slots.setdefault((buffers.get(place, place), formula.dtype), len(self._slots))

        def release(formula: Formula) -> None:
            for operand in dict.fromkeys(map(stored, formula.operands)):
                if operand in buffers and last_use[operand] is formula:
                    free[operand.width].append(buffers[operand])

        for formula in formulas:
            if in_place := isinstance(formula.operation, np.ufunc):  # NumPy would copy first for the others
                release(formula)
            if formula not in self._kept:
                if not free[formula.width]:
                    free[formula.width].append(len(self._widths))
                    self._widths.append(formula.width)
                buffers[formula] = free[formula.width].pop()
            if not in_place:
                release(formula)
            first, *second = map(slot, formula.operands)
            operation = _CALLS.get(formula.operation, formula.operation)
            yield operation, first, second[0] if second else None, slot(formula)

    def run(self, inputs: Sequence[NDArray[Any]]) -> Iterator[NDArray[Any]]:
        """The results, computed in chunks of equal size."""
        rows = len(inputs[0])
        arrays = {formula: np.empty(rows * formula.width, np.uint8) for formula in self._kept}

        def whole(formula: Formula) -> NDArray[Any]:
            return inputs[formula.value].ravel() if formula.operation is INPUT else arrays[formula]

        chunks = max(round(rows * self._starts[-1] / _CHUNK_BYTES), 1)
        size = -(-rows // chunks)
        room = (size // _CACHE_LINE + 1) * _CACHE_LINE
        memory = np.empty(room * self._starts[-1] + _CACHE_LINE, np.uint8)
        memory, slots = memory[-memory.ctypes.data % _CACHE_LINE :], list[Any](self._constants)
        for slot, buffer, dtype in self._buffers:
            items = size * self._widths[buffer] // dtype.itemsize
            slots[slot] = np.frombuffer(memory, dtype, items, room * self._starts[buffer])
        for start in (min(chunk * size, rows - size) for chunk in range(chunks)):  # the last may overlap
            for slot, x, dtype in self._wholes:
                slots[slot] = np.frombuffer(whole(x), dtype, size * x.width // dtype.itemsize, start * x.width)
            for operation, first, second, out in self.steps:
                if second is None:
                    operation(slots[first], slots[out])
                else:
                    operation(slots[first], slots[second], slots[out])
        return (
            np.full(rows, x.value, x.dtype) if x.operation is CONSTANT else whole(stored(x)).view(x.dtype)
            for x in self._results
        )


def _constant(place: Formula | int, dtype: np.dtype[Any]) -> NDArray[Any] | None:
    return np.array(place.value, dtype) if isinstance(place, Formula) and place.operation is CONSTANT else None


def _needed(formulas: Sequence[Formula], results: Sequence[Formula]) -> list[Formula]:
    """The operations that the results depend on, in order."""
    needed = set(results)
    for formula in reversed(formulas):
        if formula in needed:
            needed.update(formula.operands)
    return [formula for formula in formulas if formula in needed and formula.operands and formula.operation is not VIEW]


def _cast(values: NDArray[Any], out: NDArray[Any]) -> None:
    out[...] = values


_CALLS: dict[Any, Callable[..., Any]] = {
    CAST: _cast,
    np.maximum: lambda first, second, out: np.maximum(first, second, out=out),  # the others are faster without `out=`
    np.minimum: lambda first, second, out: np.minimum(first, second, out=out),
}
