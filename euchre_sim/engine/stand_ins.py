"""Stand-in arrays for tracing: arithmetic on them builds a formula instead of computing."""

from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import DTypeLike, NDArray

from euchre_sim.engine.formulas import CONSTANT, Algebra, Formula, Lookup, NoFormulaError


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
