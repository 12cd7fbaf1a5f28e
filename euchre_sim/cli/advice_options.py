"""The options of the commands that give advice, where the strongest built-in strategy is the default."""

from typing import Annotated

from typer import Option

Strategy = Annotated[
    str | None,
    Option(
        "--strategy", metavar="S", help="How your team plays: a name, name:setting=value or a file. Default: expert."
    ),
]
Against = Annotated[str | None, Option("--against", metavar="S", help="How the other team plays. Default: expert.")]
Partner = Annotated[str | None, Option("--partner", metavar="S", help="A partner who plays unlike you.")]
Score = Annotated[
    str | None, Option("--score", metavar="8-9", help="Ours, then theirs: judge by the chance of winning the game.")
]
