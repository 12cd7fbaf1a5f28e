"""The errors that users are meant to read."""

import difflib
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class EuchreError(Exception):
    """A failure, whose message says what failed. The command exits 1."""


class InputError(EuchreError, ValueError):
    """The input is wrong, and the message names the cause and the fix. The command exits 2."""


class StrategyError(InputError):
    """A strategy made an illegal choice, or raised an exception."""


class EuchreWarning(UserWarning):
    """The work goes on, but perhaps not as the user meant."""


def warn(message: str, stacklevel: int = 2) -> None:
    """Issues an `EuchreWarning`. `stacklevel` counts from the caller, as it would for `warnings.warn`."""
    warnings.warn(message, EuchreWarning, stacklevel=stacklevel + 1)


@contextmanager
def interrupt_unmasked() -> Iterator[None]:
    """Raises the KeyboardInterrupt that lies behind an error, since a library's cleanup can fail after Ctrl-C."""
    callers_own = sys.exception()
    try:
        yield
    except EuchreError:
        raise
    except Exception as error:
        earlier = error.__context__
        while earlier is not None and earlier is not callers_own:
            if isinstance(earlier, KeyboardInterrupt):
                raise earlier from None
            earlier = earlier.__context__
        raise


def unknown(kind: str, typed: str, valid: Iterable[str]) -> InputError:
    """The error for a name that is not among the valid ones, with the nearest if it looks like a typo."""
    names = list(valid)
    nearest = difflib.get_close_matches(typed.lower(), names, n=1)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    return InputError(f"Unknown {kind} {typed!r}.{hint} Choose from: {', '.join(names)}.")
