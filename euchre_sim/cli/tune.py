"""`euchre-sim tune`."""

from typing import Annotated, Any

from typer import Option

import euchre_sim
from euchre_sim.cli import options


@options.takes_rules
def command(
    to: Annotated[
        str | None,
        Option("--to", metavar="FILE.toml", help="The strategy file to write. Default: in the saved folder."),
    ] = None,
    strategy: options.Strategy = "standard",
    against: options.Against = "standard",
    play: options.Play = None,
    hands: options.Hands = None,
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
    """Which settings are best together? Fit a point count.

    It fits thresholds and card values against the opponent, and measures the gain on fresh deals.
    Try: euchre-sim tune --strategy fitz --against fitz --to mine.toml
    """
    result = euchre_sim.tune(
        to,
        strategy=strategy,
        against=against,
        play=play,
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
