"""The `euchre-sim` command, which is also `python -m euchre_sim`."""

import sys


def main() -> int:
    try:
        from euchre_sim.cli import app
    except KeyboardInterrupt:  # too early for the app to catch
        return 130
    return app.main()


if __name__ == "__main__":
    sys.exit(main())
