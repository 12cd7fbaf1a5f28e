"""A digest of live Python code and of everything that it reaches, the same in every process."""

import dis
import functools
import hashlib
import sys
import uuid
from collections.abc import Iterator
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from euchre_sim.players.user_code.running import is_installed, with_inner_code

_PLAIN = (str, int, float, complex, bool, type(None), type(...))
_BOOKKEEPING = {"__dict__", "__weakref__", "__firstlineno__", "__dataclass_fields__", "_abc_impl", "__slotnames__"}


class Fingerprint:
    """A digest that follows closures, defaults, globals and attributes in the user's code. Libraries count by name."""

    def __init__(self, value: object) -> None:
        self.own_modules: set[ModuleType] = set()
        self._seen: dict[int, tuple[object, bytes]] = {}  # holds each value, so that its id is not reused
        self.digest = self._digest(value).hex()

    def _digest(self, value: Any) -> bytes:
        if type(value) in _PLAIN:
            return repr(value).encode(errors="replace") + b","
        if id(value) not in self._seen:
            self._seen[id(value)] = value, b"cycle"
            digest = hashlib.sha256(type(value).__qualname__.encode())
            if isinstance(value, bytes | bytearray):
                digest.update(value)
            elif isinstance(value, set | frozenset):
                digest.update(b"".join(sorted(map(self._digest, value))))
            else:
                for part in self._parts(value):
                    digest.update(self._digest(part))
            self._seen[id(value)] = value, digest.digest()
        return self._seen[id(value)][1]

    def _parts(self, value: Any) -> Any:
        if type(value) in (list, tuple):
            return value
        if type(value) is dict:
            return value.items()
        if isinstance(value, CodeType):
            return value.co_code, value.co_consts, value.co_names, value.co_varnames
        if isinstance(value, MethodType | classmethod):
            return value.__func__, getattr(value, "__self__", None)
        if isinstance(value, property):
            return (value.fget,)
        if isinstance(value, ModuleType | type | FunctionType):
            return self._definition(value)
        if isinstance(value, functools.cached_property):
            return (value.func,)
        if callable(value) and hasattr(value, "__wrapped__"):  # a cache or a static method, which pickle would not open
            return value.__wrapped__, _attributes(value)
        return _state(value)

    def _definition(self, value: ModuleType | type | FunctionType) -> tuple[object, ...]:
        if isinstance(value, ModuleType):
            return (value.__name__, _attributes(value)) if self._is_own(value.__name__) else (value.__name__,)
        if isinstance(value, type):
            members = {name: member for name, member in vars(value).items() if name not in _BOOKKEEPING}
            return (value.__bases__, members) if self._is_own(value.__module__) else (value.__qualname__,)
        cells = [cell.cell_contents for cell in value.__closure__ or () if cell != CellType()]
        if not self._is_own(value.__module__):
            return value.__module__, value.__qualname__, cells
        steps = (step for code in with_inner_code(value.__code__) for step in dis.get_instructions(code))
        read = (step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
        used = {name: value.__globals__[name] for name in read if name in value.__globals__}
        return value.__code__, value.__defaults__, value.__kwdefaults__, vars(value), cells, used

    def _is_own(self, module_name: str | None) -> bool:
        module = sys.modules.get(module_name or "")
        if module is None or module_name == "__main__":
            return True
        filename = getattr(module, "__file__", None) or ""
        if is_installed(filename) or not filename.endswith(".py") or module.__name__.partition(".")[0] == "euchre_sim":
            return False
        self.own_modules.add(module)
        return True


def _attributes(value: object) -> dict[str, object]:
    return {name: item for name, item in getattr(value, "__dict__", {}).items() if not name.startswith("__")}


def _state(value: Any) -> list[object]:
    """What pickle would save. A value that it cannot read matches nothing, so no saved run is taken for it."""
    try:
        reduced = value.__reduce_ex__(4)
    except Exception:
        return [dict(value) if hasattr(value, "keys") else getattr(value, "__qualname__", None) or uuid.uuid4().hex]
    if isinstance(reduced, str):
        return [reduced]
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]
