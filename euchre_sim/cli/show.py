"""`euchre-sim show`."""

from typing import Annotated

from typer import Argument, Option

import euchre_sim
from euchre_sim.cli import options


def command(
    folder: Annotated[str, Argument(metavar="DIR", help="A saved run.")],
    hand: Annotated[str, Argument(metavar="HAND", help="The hand's number, from 0.")],
    game: Annotated[str | None, Option(metavar="N", help="In a run of games: which one. Default: 0.")] = None,
    as_json: options.Json = False,
) -> None:
    """Show one saved hand, trick by trick."""
    options.present(euchre_sim.show(folder, hand, game=game), as_json)
