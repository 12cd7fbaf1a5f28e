"""A user's code as a `PolicySet` that holds only the decisions it defines."""

import contextlib
import functools
import inspect
from pathlib import Path
from types import ModuleType
from typing import Any

from euchre_sim.engine.choices import Decision
from euchre_sim.errors import InputError, warn
from euchre_sim.formats.text_files import read_text
from euchre_sim.players.strategy import PYTHON_SECONDS, PolicySet
from euchre_sim.players.user_code.asking import UserPolicy
from euchre_sim.players.user_code.fingerprint import Fingerprint
from euchre_sim.players.user_code.helpers import Helpers
from euchre_sim.players.user_code.sources import FileSource, Functions, ObjectSource, checked, functions_of, near_misses


def load_code(given: object, usual: Decision = Decision.BID) -> tuple[str, PolicySet]:
    """The name and policies of a file, module, object or function. A function named after no decision makes `usual`."""
    source, definition = _from_file(given) if isinstance(given, Path) else _from_object(given, usual)
    policies = {decision: UserPolicy(source, decision) for decision in source.functions}
    return source.name, PolicySet(definition, policies, True, PYTHON_SECONDS, is_users=True)


def _from_file(path: Path) -> tuple[FileSource, dict[str, Any]]:
    text = read_text(path)
    source = FileSource(str(path), str(path.absolute()), text, Helpers(path.absolute().parent, {}))
    _checked_decisions(source.module, source.name)
    neighbours = source.helpers.digests(text)
    return source, {"text": text} | ({"imports": neighbours} if neighbours else {})


def _from_object(value: object, usual: Decision) -> tuple[ObjectSource, dict[str, Any]]:
    named = value.func if isinstance(value, functools.partial) else value
    name = str(getattr(named, "__name__", type(named).__name__)).strip("<>")
    if isinstance(value, type):
        raise InputError(f"{name} is a class. Pass an instance of it: {name}().")
    if any(hasattr(value, decision) for decision in Decision):
        functions = _checked_decisions(value, name)
    elif callable(value):
        functions = checked({Decision(name) if name in tuple(Decision) else usual: value}, name)
    else:
        raise InputError(
            f"A strategy is a name, a file, a function, or an object with bid, discard or play. This {name} is none."
        )
    fingerprint = Fingerprint({str(decision): function for decision, function in functions.items()})
    source = ObjectSource(name, functions, tuple(fingerprint.own_modules))
    return source, {"text": _text_of(value, functions), "fingerprint": fingerprint.digest}


def _checked_decisions(holder: object, name: str) -> Functions:
    functions = functions_of(holder, name)
    for typed, decision in near_misses(holder):
        warn(f"{name} defines {typed}, which is never called. If it is a decision, name it {decision}.")
    return functions


def _text_of(value: object, functions: Functions) -> str:
    """The source, as far as Python still has it."""
    pieces: list[Any] = [value] if isinstance(value, ModuleType) else list(functions.values())
    texts = []
    for piece in pieces:
        piece = getattr(piece, "func", piece)
        with contextlib.suppress(OSError, TypeError):
            texts.append(inspect.getsource(piece if hasattr(piece, "__name__") else type(piece).__call__))
    return "\n".join(texts)
