"""`euchre-sim sweep`."""

from typing import Annotated, Any

from typer import Option

import euchre_sim
from euchre_sim.cli import options


@options.takes_rules
def command(
    param: Annotated[
        list[str], Option("--param", metavar="P", help="The setting, such as order or call.seat1. Twice for a grid.")
    ],
    values: Annotated[
        list[str] | None, Option("--values", metavar="16:30", help="Values to try: 16:30, 16:30:2 or 18,20,never.")
    ] = None,
    shift: Annotated[
        list[str] | None, Option("--shift", metavar="-4:4", help="Add these to each seat's own value instead.")
    ] = None,
    strategy: options.Strategy = "standard",
    against: options.Against = "standard",
    play: options.Play = None,
    hands: options.Hands = None,
    games: options.Games = None,
    score: options.Score = None,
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
    """Which threshold is best? Try a setting over a range.

    Without a range it shifts the strategy's own values both ways. --hands or --games counts each value's.
    Try: euchre-sim sweep --param order
    """
    result = euchre_sim.sweep(
        param,
        values=values,
        shift=shift,
        strategy=strategy,
        against=against,
        play=play,
        hands=hands,
        games=games,
        score=score,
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
