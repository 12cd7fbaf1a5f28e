"""The `euchre-sim` command, which is also `python -m euchre_sim`."""

import gc
import io
import os
import signal
import sys
from contextlib import suppress

_KILLED_BY = 128  # plus the signal's number, as a shell reports it
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # Python's default would collect all through the imports, and find nothing


def main() -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the others would only spin while NumPy loads
    for stream in (sys.stdout, sys.stderr):  # Windows gives a pipe or a file its local code page
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty() and not os.environ.get("PYTHONIOENCODING"):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    stopped_by = 0

    def stop(number: int, _: object) -> None:
        nonlocal stopped_by
        stopped_by = number
        raise KeyboardInterrupt

    for number in (signal.SIGINT, signal.SIGTERM):  # so that workers and drafts are put away
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)
    # A stop leaves objects half made, and Polars raises it twice: Python would print both kinds of error.
    sys.unraisablehook = lambda lost: None if stopped_by else sys.__unraisablehook__(lost)
    with suppress(KeyboardInterrupt):  # too early or too late for the app to catch
        from euchre_sim.cli import app

        if (code := app.main()) != app.INTERRUPTED:
            return code
    return _KILLED_BY + (stopped_by or signal.SIGINT)  # the game reads Ctrl-C as a key, with no signal


if __name__ == "__main__":
    sys.exit(main())
