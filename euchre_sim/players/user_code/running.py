"""What loading a user's code and asking it have in common."""

import contextlib
import sys
import sysconfig
import threading
import traceback
from collections.abc import Iterator
from types import CodeType

_LIBRARIES = tuple({sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")})


def is_installed(filename: str) -> bool:
    return filename.startswith(_LIBRARIES) or "site-packages" in filename or "dist-packages" in filename


def prints_to_stderr() -> contextlib.AbstractContextManager[object]:
    """Keeps a strategy's own prints out of the results. Threads share `sys.stdout`, so only the main one moves it."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    return contextlib.redirect_stdout(sys.stderr) if in_main_thread else contextlib.nullcontext()


def with_inner_code(code: CodeType) -> Iterator[CodeType]:
    """The code object, and then that of each function and comprehension within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_inner_code(constant)


def described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ").removesuffix(".")


def line_reached(error: BaseException, filename: str) -> int | None:
    """The last line of that file on the way to the error."""
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == filename]
    return lines[-1] if lines else None
