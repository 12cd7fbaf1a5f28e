"""The `euchre-sim` command, which is also `python -m euchre_sim`."""

import io
import os
import sys


def main() -> int:
    for stream in (sys.stdout, sys.stderr):  # Windows gives a pipe or a file its local code page
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty() and not os.environ.get("PYTHONIOENCODING"):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    try:
        from euchre_sim.cli import app
    except KeyboardInterrupt:  # too early for the app to catch
        return 130
    return app.main()


if __name__ == "__main__":
    sys.exit(main())
