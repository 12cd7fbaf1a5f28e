"""`euchre-sim play`."""

from typing import Annotated, Any

from typer import Option

import euchre_sim
from euchre_sim.cli import options


@options.takes_rules
def command(
    tutorial: Annotated[bool, Option("--tutorial", help="Learn Euchre in one guided hand.")] = False,
    lang: Annotated[
        str | None, Option("--lang", metavar="en|es", help="English or Spanish. Default: your locale's.")
    ] = None,
    strategy: Annotated[
        str | None,
        Option("--strategy", metavar="S", help="Your team, as the coach imagines it. Default: the strongest."),
    ] = None,
    partner: Annotated[
        str | None, Option("--partner", metavar="S", help="Your partner. Default: the same as --strategy.")
    ] = None,
    against: Annotated[
        str | None, Option("--against", metavar="S", help="Your opponents. Default: the strongest.")
    ] = None,
    play: options.Play = None,
    hints: Annotated[bool, Option(help="Say why a dimmed card cannot be played.")] = True,
    pace: Annotated[str, Option("--pace", metavar="PACE", help="slow, normal, fast or instant.")] = "normal",
    seed: Annotated[
        int | None, Option("--seed", metavar="N", help="Repeat a game's deals. Default: a fresh one, shown on screen.")
    ] = None,
    score: options.Score = None,
    **rules: Any,
) -> None:
    """Play a game at the terminal, with a coach.

    New to Euchre? Try: euchre-sim play --tutorial
    """
    euchre_sim.play(
        strategy=strategy,
        partner=partner,
        against=against,
        play=play,
        tutorial=tutorial,
        lang=lang,
        hints=hints,
        pace=pace,
        seed=seed,
        score=score,
        **rules,
    )
