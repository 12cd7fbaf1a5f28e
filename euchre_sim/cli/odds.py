from typing import Annotated, Any

from typer import Option

import euchre_sim
from euchre_sim.cli import options


@options.takes_rules
def command(
    strategy: options.Strategy = "standard",
    against: options.Against = "standard",
    play: options.Play = None,
    score: Annotated[
        str | None, Option("--score", metavar="8-9", help="Only this score, ours first, and those that can follow.")
    ] = None,
    hands: Annotated[
        str | None, Option("--hands", metavar="N", help="Hands to play at each score. Default: a few seconds' worth.")
    ] = None,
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
    """Who wins from this score?

    Team a's chance of winning from every score, with the deal and without.

    \b
      euchre-sim odds --plot odds.png
      euchre-sim odds --score 9-6 --stick-the-dealer
    """
    result = euchre_sim.odds(
        strategy,
        against,
        play=play,
        score=score,
        hands=hands,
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
