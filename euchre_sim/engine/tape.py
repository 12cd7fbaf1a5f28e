"""Running array code from a tape: the flat list of its NumPy operations, traced once on stand-in arrays.

A tape has no repeated or unused operation, and works in a few aligned buffers that stay in cache.
"""

import functools
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.formulas import CAST, CONSTANT, INPUT, VIEW, Algebra, Formula, NoFormulaError
from euchre_sim.engine.stand_ins import StandIn

_Result = TypeVar("_Result")

ROWS_TO_RECORD = 150_000  # by then, running without a tape has lost about the time that recording takes
_ROWS_A_CALL = 3000  # what Python's own work costs without a tape
_ROWS_TO_CHECK, _MOST_CHECKS = 1024, 8  # a small batch proves little, so several are checked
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
    tape = _recorder(function, shape).tape_for(arrays)
    return tape.replay(arrays) if tape else function(*arguments)


def is_stand_in(array: NDArray[Any]) -> bool:
    """Whether a tape is being recorded from this."""
    return isinstance(array, StandIn)


@dataclass
class _TapeRecorder:
    """Records one function's tape once it would pay, and trusts it only where it matches the function."""

    function: Callable[..., Any]
    shape: Hashable
    tape: "Tape | None" = None
    rows_asked: int = 0
    rows_checked: int = 0

    def tape_for(self, arrays: list[NDArray[Any]]) -> "Tape | None":
        rows = len(arrays[0])
        self.rows_asked += rows + _ROWS_A_CALL
        try:
            if self.tape is None and rows and self.rows_asked >= ROWS_TO_RECORD:
                self.tape = Tape(self.function, self.shape, [array.dtype for array in arrays])
            if self.tape and rows and self.rows_checked < _ROWS_TO_CHECK:
                self._check(self.tape, arrays)
                self.rows_checked += max(rows, _ROWS_TO_CHECK // _MOST_CHECKS)
        except NoFormulaError:  # a table that it needs may be filled by the next try
            self.tape, self.rows_asked, self.rows_checked = None, 0, 0
        return self.tape

    def _check(self, tape: "Tape", arrays: list[NDArray[Any]]) -> None:
        """Runs both on real rows, since stand-ins cannot see all that code does, such as `np.arange(len(x))`."""
        rows = np.arange(_ROWS_TO_CHECK) * len(arrays[0]) // _ROWS_TO_CHECK
        sample = [array.take(rows, axis=-1) for array in arrays]
        replayed: list[NDArray[Any]] = []
        plain: list[NDArray[Any]] = []
        _shape(tape.replay([array.copy() for array in sample]), replayed)
        _shape(self.function(*_filled(self.shape, iter(sample))), plain)
        if len(replayed) != len(plain) or not all(map(np.array_equal, replayed, plain)):
            raise NoFormulaError


_recorder = functools.lru_cache(maxsize=128)(_TapeRecorder)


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
        stand_ins = [StandIn(algebra, each) for each in inputs]
        self._shape = _shape(function(*_filled(shape, iter(stand_ins))), results)
        if [each.formula for each in stand_ins] != inputs:  # it changed an argument, which a tape never does
            raise NoFormulaError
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
                else whole(place).reshape(rows, -1)[start : start + size].ravel().view(dtype)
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
