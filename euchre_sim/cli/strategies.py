"""`euchre-sim strategies`."""

from typing import Annotated

from typer import Argument

import euchre_sim
from euchre_sim.cli import options


def command(
    name: Annotated[str | None, Argument(metavar="NAME", help="Print this one's settings, as TOML.")] = None,
    as_json: options.Json = False,
) -> None:
    """List the built-in strategies, or one's settings.

    \b
      euchre-sim strategies
      euchre-sim strategies standard > mine.toml
    """
    options.present(euchre_sim.strategies(name), as_json)
