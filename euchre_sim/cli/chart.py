from typing import Annotated, Any

from typer import Option

import euchre_sim
from euchre_sim.cli import advice_options, options


@options.takes_rules
def command(
    score: advice_options.Score = None,
    strategy: advice_options.Strategy = None,
    against: advice_options.Against = None,
    partner: advice_options.Partner = None,
    play: options.Play = None,
    hands: Annotated[
        str | None,
        Option("--hands", metavar="N", help="The most hands to play. Default: a few minutes' worth at most."),
    ] = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    out: options.Out = None,
    no_save: options.NoSave = False,
    overwrite: options.Overwrite = False,
    csv: Annotated[str | None, Option("--csv", metavar="FILE", help="Write it for a spreadsheet.")] = None,
    plot: options.Plot = None,
    as_json: options.Json = False,
    **rules: Any,
) -> None:
    """What is the least I need to bid?

    A crib sheet for each seat, round and kind of upcard, found by simulation. The plot prints on one page.

    \b
      euchre-sim chart --plot chart.pdf
      euchre-sim chart --stick-the-dealer --score 9-6 --csv chart.csv
    """
    result = euchre_sim.chart(
        strategy,
        against,
        partner=partner,
        play=play,
        score=score,
        hands=hands,
        seed=seed,
        jobs=jobs,
        scheduler=scheduler,
        out=out,
        no_save=no_save,
        overwrite=overwrite,
        csv=csv,
        plot=plot,
        **rules,
    )
    options.present(result, as_json)
