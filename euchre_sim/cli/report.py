"""`euchre-sim report`."""

from typing import Annotated

from typer import Argument, Option

import euchre_sim
from euchre_sim.cli import options

_KEYS = "team, seat, round, upcard, call, stuck, alone or trumps"


def command(
    folders: Annotated[list[str] | None, Argument(metavar="DIR", help="Saved results. Default: the latest.")] = None,
    by: Annotated[str | None, Option(metavar="KEY", help=f"Split a run's makers by {_KEYS}, or several.")] = None,
    html: options.Html = None,
    plot: options.Plot = None,
    as_json: options.Json = False,
) -> None:
    """Show a saved result again, or split it up.

    \b
      euchre-sim report
      euchre-sim report --by seat,round
      euchre-sim report DIR OTHER-DIR --html findings.html
    """
    options.present(euchre_sim.report(*(folders or ()), by=by, html=html, plot=plot), as_json)
