"""`euchre-sim run`."""

from typing import Annotated, Any

from typer import Option

import euchre_sim
from euchre_sim.cli import options

Precision = Annotated[
    float | None,
    Option(metavar="X", help="Play until net points (in games, the win rate) are known to +/-X. A count is a ceiling."),
]


@options.takes_rules
def command(
    strategy: options.Strategy = "standard",
    against: options.Against = "standard",
    hands: options.Hands = None,
    games: options.Games = None,
    precision: Precision = None,
    play: options.Play = None,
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
    """Play one strategy against another.

    A million hands unless told otherwise, on duplicate deals when the teams differ. The same command again goes on
    from whatever is saved.

    \b
      euchre-sim run --strategy aggressive --hands 10M
      euchre-sim run --strategy standard:order.seat1=22 --precision 0.001
      euchre-sim run --strategy fitz --games 100k --stick-the-dealer
    """
    result = euchre_sim.run(
        strategy,
        against,
        hands=hands,
        games=games,
        precision=precision,
        play=play,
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
