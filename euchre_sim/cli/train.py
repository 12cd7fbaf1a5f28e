from typing import Annotated, Any

from typer import Option

import euchre_sim
from euchre_sim.cli import options


@options.takes_rules
def command(
    to: Annotated[str, Option("--to", metavar="DIR", help="The folder to train in. It is then a strategy.")],
    minutes: Annotated[float, Option("--minutes", metavar="N", help="The time to train for, in all.")] = 10,
    start: Annotated[
        str, Option("--start", metavar="FROM", help="Start from expert, from nothing, or from a trained folder.")
    ] = "expert",
    only: Annotated[str | None, Option("--only", metavar="SKILL", help="Train only cards, or only bids.")] = None,
    against: Annotated[
        str | None, Option("--against", metavar="S", help="Learn to outbid this strategy, instead of itself.")
    ] = None,
    hands: Annotated[str, Option("--hands", metavar="N", help="Fresh hands for the closing test.")] = "100k",
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    **rules: Any,
) -> None:
    """Learn an expert for your table's rules.

    It learns card play and then bidding by playing itself. After an interruption, the same command goes on.

    \b
      euchre-sim train --to my-expert --benny --minutes 20
      euchre-sim run --strategy my-expert --against expert --benny
    """
    result = euchre_sim.train(
        to,
        minutes=minutes,
        start=start,
        only=only,
        against=against,
        hands=hands,
        seed=seed,
        jobs=jobs,
        overwrite=overwrite,
        **rules,
    )
    options.present(result, as_json)
