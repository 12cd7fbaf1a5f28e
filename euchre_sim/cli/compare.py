"""`euchre-sim compare`."""

from typing import Annotated, Any

from typer import Argument

import euchre_sim
from euchre_sim.cli import options


@options.takes_rules
def command(
    strategies: Annotated[list[str], Argument(metavar="STRATEGY", help="Two or more strategies.")],
    play: options.Play = None,
    hands: options.Hands = None,
    games: options.Games = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    out: options.Out = None,
    no_save: options.NoSave = False,
    overwrite: options.Overwrite = False,
    plot: options.Plot = None,
    as_json: options.Json = False,
    **rules: Any,
) -> None:
    """Which strategy is best? A round robin.

    Every pair plays the same duplicate deals, and --hands or --games counts each pair's.
    Try: euchre-sim compare standard cautious aggressive fitz
    """
    result = euchre_sim.compare(
        strategies,
        play=play,
        hands=hands,
        games=games,
        seed=seed,
        jobs=jobs,
        scheduler=scheduler,
        out=out,
        no_save=no_save,
        overwrite=overwrite,
        plot=plot,
        **rules,
    )
    options.present(result, as_json)
