"""Where a user's functions come from, and how they reach a worker."""

import contextlib
import difflib
import functools
import inspect
import io
import re
import sys
import uuid
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias

import cloudpickle

from euchre_sim.engine.choices import Decision
from euchre_sim.errors import InputError, StrategyError
from euchre_sim.players.user_code.helpers import Helpers
from euchre_sim.players.user_code.running import described, line_reached, prints_to_stderr, with_inner_code

Functions: TypeAlias = Mapping[Decision, Callable[..., Any]]

_CACHED_FUNCTION = type(functools.cache(len))


def functions_of(holder: object, name: str) -> Functions:
    """The decisions that a module or an object defines."""
    functions = {decision: getattr(holder, decision) for decision in Decision if hasattr(holder, decision)}
    if not functions:
        hint = "".join(f" Should {typed} be {decision}?" for typed, decision in near_misses(holder))
        raise InputError(f"{name} defines no decision. Define bid(view), discard(view) or play(view).{hint}")
    return checked(functions, name)


def near_misses(holder: object) -> Iterator[tuple[str, Decision]]:
    """Each uncalled function, such as `Bid` or `play_card`, with the missing decision that it looks meant as."""
    members = {name: inspect.unwrap(each) for name, each in inspect.getmembers_static(holder, callable)}
    functions = {name: each for name, each in members.items() if inspect.isfunction(each)}
    if isinstance(holder, ModuleType):
        functions = {name: each for name, each in functions.items() if each.__module__ == holder.__name__}
    used = {name for each in functions.values() for code in with_inner_code(each.__code__) for name in code.co_names}
    for name in [name for name in functions if name not in used and not name.startswith("_")]:
        words = re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower()
        for decision in [decision for decision in Decision if not hasattr(holder, decision)]:
            alike = difflib.SequenceMatcher(None, words, decision).ratio() > 0.8 or sorted(words) == sorted(decision)
            if alike or re.search(f"(^|_){decision}(_|$)", words):
                yield name, decision


def checked(functions: Functions, name: str) -> Functions:
    for decision, function in functions.items():
        try:
            inspect.signature(function).bind("view")
        except (TypeError, ValueError):
            raise InputError(f"In {name}, {decision} must be a function of one argument, the view.") from None
    return functions


@dataclass(frozen=True, eq=False)
class FileSource:
    """A strategy file. It travels as text, and each process runs that text once for each time that it is loaded."""

    name: str
    filename: str
    text: str
    helpers: Helpers
    loading: str = field(default_factory=lambda: uuid.uuid4().hex)

    def __reduce__(self) -> tuple[Any, ...]:
        return _arrived_file, (self.name, self.filename, self.text, tuple(self.helpers.texts.items()), self.loading)

    def copy(self) -> "FileSource":
        return FileSource(self.name, self.filename, self.text, Helpers(self.helpers.folder, self.helpers.texts))

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        with self.helpers.in_place(), prints_to_stderr():
            yield

    @functools.cached_property
    def module(self) -> ModuleType:
        module = ModuleType(f"strategy_{self.loading}")
        module.__file__ = self.filename
        sys.modules[module.__name__] = module  # dataclasses and pickle look their module up
        weakref.finalize(self, sys.modules.pop, module.__name__, None)
        try:
            with self.running():
                exec(compile(self.text, self.filename, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            raise self._failed_to_load(error) from error
        return module

    @functools.cached_property
    def functions(self) -> Functions:
        return functions_of(self.module, self.name)

    def place_of(self, filename: str) -> str:
        return self.name if filename == self.filename else filename

    def _failed_to_load(self, error: BaseException) -> StrategyError:
        line, cause = line_reached(error, self.filename), described(error)
        if isinstance(error, SyntaxError) and line is None:
            line, cause = error.lineno, f"{type(error).__name__}: {error.msg}"
        return StrategyError(f"{self.name}{f', line {line}' if line else ''}: the file does not load. {cause}.")


@functools.lru_cache(maxsize=32)
def _arrived_file(name: str, filename: str, text: str, texts: Iterable[tuple[str, bytes]], loading: str) -> FileSource:
    return FileSource(name, filename, text, Helpers(Path(filename).parent, dict(texts)), loading)


@dataclass(frozen=True, eq=False)
class ObjectSource:
    """Functions that already live in this process. They travel by value, with whatever they use of `modules`."""

    name: str
    functions: Functions
    modules: tuple[ModuleType, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return _arrived_object, (self.name, self._pickled)

    def copy(self) -> "ObjectSource":
        return _arrived_object(self.name, self._pickled)

    def running(self) -> contextlib.AbstractContextManager[object]:
        return prints_to_stderr()

    def place_of(self, filename: str) -> str:
        return f"{self.name} in {filename}"

    @functools.cached_property
    def _pickled(self) -> bytes:
        modules = [
            module for module in self.modules if module.__name__ not in cloudpickle.list_registry_pickle_by_value()
        ]
        stream = io.BytesIO()
        try:
            for module in modules:
                cloudpickle.register_pickle_by_value(module)
            _Pickler(stream).dump(self.functions)
        except Exception as error:
            raise InputError(
                f"{self.name} cannot be sent to workers ({described(error)}). Use jobs=1, or put it in a file."
            ) from error
        finally:
            for module in modules:
                cloudpickle.unregister_pickle_by_value(module)
        return stream.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, _CACHED_FUNCTION):  # these go by name, which means nothing outside the notebook
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def _arrived_object(name: str, pickled: bytes) -> ObjectSource:
    return ObjectSource(name, cloudpickle.loads(pickled))


Source: TypeAlias = FileSource | ObjectSource
