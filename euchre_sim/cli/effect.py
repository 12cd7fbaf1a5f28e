"""`euchre-sim effect`."""

from typing import Annotated, Any

from typer import Argument

import euchre_sim
from euchre_sim.cli import options


@options.takes_rules
def command(
    rule: Annotated[
        str, Argument(metavar="RULE", help="A house rule, such as stick-the-dealer, benny or loner-euchred-points=4.")
    ],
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
    """What does a house rule change?

    It plays the same deals without the rule and with it. Any other rules hold on both sides.
    Try: euchre-sim effect stick-the-dealer
    """
    result = euchre_sim.effect(
        rule,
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
