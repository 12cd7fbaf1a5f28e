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
from euchre_sim.players.user_code.near_misses import near_misses
from euchre_sim.players.user_code.sources import FileSource, Functions, ObjectSource, Source, checked, functions_of


def from_file(path: Path) -> PolicySet:
    text = read_text(path)
    source = FileSource(str(path), str(path.absolute()), text, Helpers(path.absolute().parent, {}))
    policies = _policies(source)
    _warn_of_near_misses(source.module, str(path))
    neighbours = source.helpers.digests(text)
    return PolicySet({"text": text} | ({"imports": neighbours} if neighbours else {}), policies, True, PYTHON_SECONDS)


def from_object(value: object, usual: Decision = Decision.BID) -> tuple[str, PolicySet]:
    """The name and policies of a module, object or function. A function named after no decision makes `usual`."""
    named = value.func if isinstance(value, functools.partial) else value
    name = str(getattr(named, "__name__", type(named).__name__)).strip("<>")
    if isinstance(value, type):
        raise InputError(f"{name} is a class. Pass an instance of it: {name}().")
    if any(hasattr(value, decision) for decision in Decision):
        functions = functions_of(value, name)
        _warn_of_near_misses(value, name)
    elif callable(value):
        functions = checked({Decision(name) if name in tuple(Decision) else usual: value}, name)
    else:
        raise InputError(
            f"A strategy is a name, a file, a function, or an object with bid, discard or play. This {name} is none."
        )
    fingerprint = Fingerprint({str(decision): function for decision, function in functions.items()})
    source = ObjectSource(name, functions, tuple(fingerprint.own_modules))
    definition = {"text": _text_of(value, functions), "fingerprint": fingerprint.digest}
    return name, PolicySet(definition, _policies(source), True, PYTHON_SECONDS)


def _policies(source: Source) -> dict[Decision, UserPolicy]:
    return {decision: UserPolicy(source, decision) for decision in source.functions}


def _warn_of_near_misses(holder: object, name: str) -> None:
    for typed, decision in near_misses(holder):
        warn(f"{name} defines {typed}, which is never called. If it is a decision, name it {decision}.")


def _text_of(value: object, functions: Functions) -> str:
    """The source, as far as Python still has it."""
    pieces: list[Any] = [value] if isinstance(value, ModuleType) else list(functions.values())
    texts = []
    for piece in pieces:
        piece = getattr(piece, "func", piece)
        with contextlib.suppress(OSError, TypeError):
            texts.append(inspect.getsource(piece if hasattr(piece, "__name__") else type(piece).__call__))
    return "\n".join(texts)
