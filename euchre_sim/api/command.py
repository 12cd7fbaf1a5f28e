"""What makes a function a command."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

from euchre_sim.api.commands import COMMANDS
from euchre_sim.api.result import plot_path
from euchre_sim.errors import interrupt_unmasked, unknown

_Function = TypeVar("_Function", bound=Callable[..., Any])


def command(function: _Function) -> _Function:
    """Lists the command's options in its signature and docstring, refuses others, and draws a shared `plot`."""
    options, signature = COMMANDS[function.__name__].options, inspect.signature(function)
    own = [each for each in signature.parameters.values() if each.kind is not each.VAR_KEYWORD]
    shared = [name for name in options if name not in [each.name for each in own]]

    @functools.wraps(function)
    def checked(*arguments: Any, **keywords: Any) -> Any:
        if strangers := [name for name in keywords if name not in options]:
            raise unknown(f"argument of {function.__name__}", strangers[0], options)
        picture = plot_path(keywords.get("plot")) if "plot" in shared else None
        with interrupt_unmasked():
            result = function(*arguments, **keywords)
            if picture:
                result.plot(picture)
        return result

    keywords = (inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in shared)
    checked.__signature__ = signature.replace(parameters=[*own, *keywords])  # type: ignore[attr-defined]
    listed = (f"    {name}: {option.meaning}" for name, option in options.items())
    checked.__doc__ = "\n".join([inspect.getdoc(function) or "", "", "Args:", *listed])
    return cast(_Function, checked)
