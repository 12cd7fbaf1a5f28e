"""The `review` command."""

from typing import Annotated

from typer import Argument, Option

import euchre_sim
from euchre_sim.cli import options

_STRONGEST = "Default: the strongest built in."


def command(
    files: Annotated[list[str], Argument(metavar="FILE.egn", help="Games in Euchre Game Notation, or a folder.")],
    quick: Annotated[bool, Option("--quick", help="Scores and faults alone.")] = False,
    strategy: Annotated[
        str | None, Option("--strategy", metavar="S", help=f"Stands in for players 0 and 2. {_STRONGEST}")
    ] = None,
    against: Annotated[
        str | None, Option("--against", metavar="S", help=f"Stands in for players 1 and 3. {_STRONGEST}")
    ] = None,
    play: options.Play = None,
    renege_points: Annotated[int, Option(metavar="N", help="What a renege gives the other team.")] = 2,
    lone_renege_points: Annotated[int, Option(metavar="N", help="The same, if that team was alone.")] = 4,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    plot: options.Plot = None,
    html: options.Html = None,
    as_json: options.Json = False,
) -> None:
    """Where did we lose points? Review recorded games.

    Replays each deal under the file's own rules, reports reneges and misdeals, values every bid and card from what its
    player could know, and splits the result into cards, decisions and luck.
    """
    result = euchre_sim.review(
        files,
        quick=quick,
        strategy=strategy,
        against=against,
        play=play,
        renege_points=renege_points,
        lone_renege_points=lone_renege_points,
        seed=seed,
        jobs=jobs,
        plot=plot,
        html=html,
    )
    options.present(result, as_json)
