"""`python -m euchre_sim` is the `euchre-sim` command."""

import sys

from euchre_sim.cli.app import main

if __name__ == "__main__":
    sys.exit(main())
