"""The `euchre-sim` command, which is also `python -m euchre_sim`."""

import io
import os
import signal
import sys

_KILLED_BY = 128  # plus the signal's number, as a shell reports it


def main() -> int:
    for stream in (sys.stdout, sys.stderr):  # Windows gives a pipe or a file its local code page
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty() and not os.environ.get("PYTHONIOENCODING"):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    stopped_by = signal.SIGINT.value

    def stop(number: int, _: object) -> None:
        nonlocal stopped_by
        stopped_by = number
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, stop)  # so that workers and drafts are put away, as after Ctrl-C
    # Polars raises a Ctrl-C twice, and the second may land where Python could only print it.
    sys.unraisablehook = lambda lost: None if lost.exc_type is KeyboardInterrupt else sys.__unraisablehook__(lost)
    try:
        from euchre_sim.cli import app

        code = app.main()
    except KeyboardInterrupt:  # too early or too late for the app to catch
        return _KILLED_BY + stopped_by
    return _KILLED_BY + stopped_by if code == app.INTERRUPTED else code


if __name__ == "__main__":
    sys.exit(main())
