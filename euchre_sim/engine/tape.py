"""Running array code from a tape: the flat list of its NumPy operations, traced once on stand-in arrays."""

import functools
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from typing import Any, NoReturn, TypeVar

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import DTypeLike, NDArray

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.formulas import CONSTANT, INPUT, Algebra, Formula, Lookup, NoFormulaError
from euchre_sim.engine.replay import Program

_Result = TypeVar("_Result")

ROWS_TO_RECORD = 150_000  # by then, running without a tape has lost about the time that recording takes
_ROWS_A_CALL = 3000  # what Python's own work costs without a tape
_MOST_FAILURES = 8
_ROWS_TO_CHECK, _MOST_CHECKS = 1024, 8  # a small batch proves little, so several are checked

expected_repeats: ContextVar[float] = ContextVar("repeats", default=0)
_checking = ContextVar("checking", default=False)


def taped(function: Callable[..., _Result], *arguments: Any, patience: int = 1) -> _Result:
    """`function(*arguments)`, from a tape once one pays, if the function is a formula.

    The arguments and the result are arrays, or batches and tuples of them. Anything else must be hashable, and there is
    a tape for each value of it. A function that gains little from a tape waits `patience` times as long for one.
    """
    arrays: list[NDArray[Any]] = []
    shape = _shape(arguments, arrays)
    if any(map(is_stand_in, arrays)) or _checking.get():  # part of a longer tape
        return function(*arguments)
    tape = _recorder(function, shape).tape_for(arrays, patience)
    return tape.replay(arrays) if tape else function(*arguments)


@contextmanager
def expecting(repeats: float) -> Iterator[None]:
    """Says that this process will repeat the work inside that many times, so tapes and tables may pay at once."""
    token = expected_repeats.set(repeats)
    try:
        yield
    finally:
        expected_repeats.reset(token)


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
    failures: int = 0  # each puts the next try further off

    def tape_for(self, arrays: list[NDArray[Any]], patience: int) -> "Tape | None":
        rows = len(arrays[0])
        self.rows_asked += rows + _ROWS_A_CALL
        to_come = 0 if self.failures else rows * expected_repeats.get()
        try:
            if not self.tape and rows and self.rows_asked + to_come >= ROWS_TO_RECORD * patience * 1.5**self.failures:
                self.tape = Tape(self.function, self.shape, [array.dtype for array in arrays])
            if self.tape and rows and self.rows_checked < _ROWS_TO_CHECK:
                copy_context().run(self._check, self.tape, arrays)
                self.rows_checked += max(rows, _ROWS_TO_CHECK // _MOST_CHECKS)
        except NoFormulaError:  # a table that it needs may be filled by the next try
            self.tape, self.rows_asked, self.rows_checked = None, 0, 0
            self.failures = min(self.failures + 1, _MOST_FAILURES)
        return self.tape

    def _check(self, tape: "Tape", arrays: list[NDArray[Any]]) -> None:
        """Runs both on real rows, since stand-ins cannot see all that code does, such as `np.arange(len(x))`."""
        _checking.set(True)
        rows = np.arange(_ROWS_TO_CHECK) * len(arrays[0]) // _ROWS_TO_CHECK
        sample = [array.take(rows, axis=-1) for array in arrays]
        replayed = list(tape.program.run([array.copy() for array in sample]))
        plain: list[NDArray[Any]] = []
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
    """A function's operations, traced for arguments of one shape."""

    def __init__(self, function: Callable[..., Any], shape: Hashable, dtypes: list[np.dtype[Any]]) -> None:
        algebra = Algebra()
        inputs = [algebra.formula(INPUT, (), dtype, dtype.itemsize, number) for number, dtype in enumerate(dtypes)]
        stand_ins = [StandIn(algebra, each) for each in inputs]
        arrays: list[Any] = []
        self._shape = _shape(function(*_filled(shape, iter(stand_ins))), arrays)
        if [each.formula for each in stand_ins] != inputs:  # it changed an argument, which a tape never does
            raise NoFormulaError
        results = [x.formula if isinstance(x, StandIn) else algebra.constant(x, x.dtype) for x in arrays]
        self.program = Program(list(algebra.known.values()), results)

    def replay(self, inputs: list[NDArray[Any]]) -> Any:
        return _filled(self._shape, self.program.run(inputs))


class StandIn(NDArrayOperatorsMixin):
    """Acts as an array of one row, so a real array that the code makes to match it is a constant."""

    def __init__(self, algebra: Algebra, formula: Formula, memory: list[Formula] | None = None) -> None:
        self.algebra, self.dtype = algebra, formula.dtype
        self._memory = memory or [formula]  # shared with its views, so that a change in place shows in them all

    @property
    def formula(self) -> Formula:
        return self.algebra.view(self._memory[0], self.dtype)

    def __len__(self) -> int:
        return 1

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, out: Any = (None,), **more: Any) -> Any:
        if method != "__call__" or more or ufunc.nout != 1 or ufunc.signature:
            raise NoFormulaError
        given = (x.formula.dtype if isinstance(x, StandIn) else _type_of(x) for x in inputs)
        dtypes = ufunc.resolve_dtypes((*given, None))
        result = self.algebra.apply(ufunc, *map(self._operand, inputs, dtypes))
        if out[0] is not None:
            result = self.algebra.cast(result, out[0].dtype)
        if not isinstance(out[0], StandIn):
            return StandIn(self.algebra, result)
        out[0]._memory[0] = result
        return out[0]

    def _operand(self, x: Any, dtype: np.dtype[Any]) -> Formula:
        return self.algebra.cast(x.formula, dtype) if isinstance(x, StandIn) else self.algebra.constant(x, dtype)

    def __array_function__(self, function: Callable[..., Any], types: Any, args: Any, kwargs: Any) -> Any:
        if function not in (np.zeros_like, np.full_like):
            raise NoFormulaError
        return function(np.empty(1, self.dtype), *args[1:], **kwargs)

    def astype(self, dtype: DTypeLike) -> "StandIn":
        return StandIn(self.algebra, self.algebra.cast(self.formula, dtype))

    def view(self, dtype: DTypeLike) -> "StandIn":
        return StandIn(self.algebra, self.algebra.view(self.formula, dtype), self._memory)

    def ravel(self) -> "StandIn":
        return self

    def looked_up_in(self, table: NDArray[Any]) -> "StandIn":
        index = self.algebra.cast(self.formula, np.intp)
        if index.operation is CONSTANT:
            return StandIn(self.algebra, self.algebra.constant(table.take(index.value, mode="wrap"), table.dtype))
        width = index.width // index.dtype.itemsize * table.itemsize
        return StandIn(self.algebra, self.algebra.formula(Lookup(table), (index,), table.dtype, width))

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise NoFormulaError

    __array__ = __bool__ = __float__ = __index__ = __getitem__ = __setitem__ = __getattr__ = _refuse


def _type_of(value: Any) -> Any:
    return type(value) if type(value) in (int, float) else np.asarray(value).dtype
