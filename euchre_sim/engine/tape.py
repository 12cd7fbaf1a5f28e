"""Running array code from a tape: the flat list of its NumPy operations, recorded once on stand-in arrays.

A tape has no repeated or unused operation, and works in a few aligned buffers that stay in cache.
"""

import functools
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.formulas import CAST, CONSTANT, INPUT, VIEW, Algebra, Formula, StandIn

_Result = TypeVar("_Result")

ROWS_TO_RECORD = 150_000  # by then, running without a tape has lost about the time that recording takes
_ROWS_A_CALL = 3000  # what Python's own work costs without a tape
_CHUNK_ROWS = 1 << 16
_CACHE_LINE = 64


def taped(function: Callable[..., _Result], *arguments: Any) -> _Result:
    """`function(*arguments)`, from a tape once one pays, if the function is a formula.

    The arguments and the result are arrays, or batches and tuples of them. Anything else must be hashable, and there is
    a tape for each value of it.
    """
    arrays: list[NDArray[Any]] = []
    shape = _shape(arguments, arrays)
    if any(map(is_stand_in, arrays)):  # of a longer tape
        return function(*arguments)
    demand = _demand(function, shape)
    demand.rows += len(arrays[0]) + _ROWS_A_CALL
    if demand.tape is None and demand.rows >= ROWS_TO_RECORD:
        try:
            demand.tape = Tape(function, shape, [array.dtype for array in arrays])
        except Exception:  # any real fault is raised again below
            demand.rows = 0  # a table that it needs may be filled by the next try
    return function(*arguments) if demand.tape is None else demand.tape.replay(arrays)


def is_stand_in(array: NDArray[Any]) -> bool:
    """Whether a tape is being recorded from this."""
    return isinstance(array, StandIn)


@dataclass
class _Demand:
    rows: int = 0
    tape: "Tape | None" = None


@functools.lru_cache(maxsize=128)
def _demand(function: Callable[..., Any], shape: Hashable) -> _Demand:
    return _Demand()


def _shape(value: Any, arrays: list[Any]) -> tuple[Any, Any]:
    """All of a value but its arrays, which go into the list."""
    if isinstance(value, np.ndarray | StandIn):
        arrays.append(value)
        return np.ndarray, value.dtype
    if isinstance(value, Batch):
        return type(value), tuple([_shape(getattr(value, name), arrays) for name in value.__dataclass_fields__])
    if type(value) is tuple:
        return tuple, tuple([_shape(item, arrays) for item in value])
    return None, value


def _filled(shape: Any, arrays: Iterator[Any]) -> Any:
    kind, parts = shape
    if kind is None:
        return parts
    if kind is np.ndarray:
        return next(arrays)
    items = [_filled(part, arrays) for part in parts]
    return tuple(items) if kind is tuple else kind(*items)


class Tape:
    def __init__(self, function: Callable[..., Any], shape: Hashable, dtypes: list[np.dtype[Any]]) -> None:
        algebra = Algebra()
        inputs = [algebra.formula(INPUT, (), dtype, dtype.itemsize, number) for number, dtype in enumerate(dtypes)]
        results: list[Any] = []
        self._shape = _shape(function(*_filled(shape, (StandIn(algebra, each) for each in inputs))), results)
        self._results = [x.formula if isinstance(x, StandIn) else algebra.constant(x, x.dtype) for x in results]
        self._kept = list(dict.fromkeys(x for x in map(_stored, self._results) if x.operands))
        self._widths: list[int] = []  # of each buffer
        self._slots: dict[tuple[Formula | int, np.dtype[Any]], int] = {}  # each way that a step sees an array
        self.steps = list(self._steps(_needed(list(algebra.known.values()), self._results)))

    def _steps(self, formulas: list[Formula]) -> Iterator[tuple[Callable[..., Any], int, int | None, int]]:
        """A result overwrites an operand that is no longer needed, or else the buffer that was freed last."""
        last_use = {_stored(operand): formula for formula in formulas for operand in formula.operands}
        buffers: dict[Formula, int] = {}
        free: list[int] = []

        def slot(formula: Formula) -> int:
            stored = _stored(formula)
            return self._slots.setdefault((buffers.get(stored, stored), formula.dtype), len(self._slots))

        for formula in formulas:
            operands = dict.fromkeys(map(_stored, formula.operands))
            ended = [buffers[x] for x in operands if x in buffers and last_use[x] is formula]
            in_place = isinstance(formula.operation, np.ufunc)  # NumPy would copy first for the others
            free += ended * in_place
            if formula not in self._kept:
                if not (fitting := [buffer for buffer in free if self._widths[buffer] == formula.width]):
                    self._widths.append(formula.width)
                    free += (fitting := [len(self._widths) - 1])
                buffers[formula] = fitting[-1]
                free.remove(fitting[-1])
            free += ended * (not in_place)
            first, *second = map(slot, formula.operands)
            operation = _CALLS.get(formula.operation, formula.operation)
            yield operation, first, second[0] if second else None, slot(formula)

    def replay(self, inputs: list[NDArray[Any]]) -> Any:
        rows = len(inputs[0])
        arrays = {formula: _aligned(rows * formula.width).view(formula.dtype) for formula in self._kept}

        def whole(formula: Formula) -> NDArray[Any]:
            return inputs[formula.value].ravel() if formula.operation is INPUT else arrays[formula]

        chunk = min(max(rows, 1), _CHUNK_ROWS)
        buffers = [_aligned(chunk * width) for width in self._widths]
        for start in range(0, rows, chunk):
            size = min(chunk, rows - start)
            slots = [
                buffers[place][: size * self._widths[place]].view(dtype)
                if isinstance(place, int)
                else np.array(place.value, dtype)
                if place.operation is CONSTANT
                else whole(place)[start : start + size].view(dtype)
                for place, dtype in self._slots
            ]
            for operation, first, second, out in self.steps:
                if second is None:
                    operation(slots[first], slots[out])
                else:
                    operation(slots[first], slots[second], slots[out])
        results = (
            np.full(rows, x.value, x.dtype) if x.operation is CONSTANT else whole(_stored(x)).view(x.dtype)
            for x in self._results
        )
        return _filled(self._shape, results)


def _stored(formula: Formula) -> Formula:
    return formula.operands[0] if formula.operation is VIEW else formula


def _needed(formulas: list[Formula], results: list[Formula]) -> list[Formula]:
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


def _aligned(size: int) -> NDArray[np.uint8]:
    memory = np.empty(size + _CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % _CACHE_LINE :][:size]
