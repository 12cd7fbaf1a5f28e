"""`euchre-sim export`."""

from typing import Annotated

from typer import Argument, Option

import euchre_sim
from euchre_sim.cli import options


def command(
    folder: Annotated[str, Argument(metavar="DIR", help="A saved result.")],
    file: Annotated[str, Argument(metavar="FILE", help="What to write: .csv, .parquet or .egn.")],
    hands: Annotated[str | None, Option(metavar="N", help="Write at most this many hands.")] = None,
    first: Annotated[str | None, Option(metavar="N", help="Start at this hand, counting from 0.")] = None,
    game: Annotated[str | None, Option(metavar="N", help="Write only this game, counting from 0.")] = None,
    table: Annotated[str | None, Option(metavar="NAME", help="Another table, such as a run's cards.")] = None,
    as_json: options.Json = False,
) -> None:
    """Write saved hands or tables as CSV, Parquet or EGN.

    An EGN file holds one game, or up to 100 hands.

    \b
      euchre-sim export DIR hands.csv --hands 100k
      euchre-sim export DIR game.egn --game 12
    """
    options.present(euchre_sim.export(folder, file, hands=hands, first=first, game=game, table=table), as_json)
