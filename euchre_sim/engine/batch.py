"""Records of arrays with one row for each table."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from euchre_sim.engine.bits import Rows


@dataclass(frozen=True)
class Batch:
    """Every array in a batch, however deeply nested, has the tables along its last axis and is never changed."""

    def take(self, rows: Rows) -> Self:
        """A copy with these rows. They may repeat, to try several choices at one table."""
        taken: Self = _take(self, rows, {})
        return taken

    def take_lazily(self, rows: Rows, **known: Any) -> Self:
        """The same, but each field is copied when it is first read."""
        return self._with({"_source": (self, rows), **known})

    if not TYPE_CHECKING:  # or any name would pass

        def __getattr__(self, name: str) -> Any:
            if name not in self.__dataclass_fields__ or "_source" not in self.__dict__:
                return object.__getattribute__(self, name)
            source, rows = self._source
            return self.__dict__.setdefault(name, _take(getattr(source, name), rows, {}))

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields replaced."""
        return self._with({name: getattr(self, name) for name in self.__dataclass_fields__} | changes)

    def _with(self, fields: dict[str, Any]) -> Self:
        # Skips the frozen __init__, which costs more than the array work on a small batch.
        copy = object.__new__(type(self))
        copy.__dict__.update(fields)
        return copy


def _take(field: Any, rows: Rows, done: dict[int, Any]) -> Any:
    """An array that several fields share is copied once."""
    if isinstance(field, np.ndarray):
        if id(field) not in done:
            done[id(field)] = field.take(rows, axis=-1)
        return done[id(field)]
    if isinstance(field, Batch):
        return field._with({name: _take(getattr(field, name), rows, done) for name in field.__dataclass_fields__})
    if isinstance(field, tuple):
        return tuple(_take(item, rows, done) for item in field)
    return field
