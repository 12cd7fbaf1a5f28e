"""The options that commands share, and printing a result."""

import inspect
import json
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from typer import Option

if TYPE_CHECKING:
    from euchre_sim.api.result import Result

_Command = TypeVar("_Command", bound=Callable[..., None])

_FORMS = "a name, name:setting=value, a .toml or .py file, or a trained folder"

Strategy = Annotated[str, Option("--strategy", metavar="S", help=f"Team a: {_FORMS}.")]
Against = Annotated[str, Option("--against", metavar="S", help="Team b, given the same way.")]
Play = Annotated[
    str | None, Option("--play", metavar="NAME", help="Card play for both teams, unless a strategy sets its own.")
]
Hands = Annotated[str | None, Option("--hands", metavar="N", help="Hands to play, such as 250k or 10M.")]
Games = Annotated[str | None, Option("--games", metavar="N", help="Play this many whole games instead.")]
Seed = Annotated[int, Option("--seed", metavar="N", help="The same seed gives the same deals.")]
Score = Annotated[str | None, Option("--score", metavar="8-9", help="The score: ours, then theirs.")]
Jobs = Annotated[
    int | None,
    Option("--jobs", metavar="N", help="Worker processes. Default: all cores."),
]
Scheduler = Annotated[str | None, Option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster.")]
Out = Annotated[
    str | None,
    Option("--out", metavar="DIR", help="Where to save. Default: under results/runs/."),
]
NoSave = Annotated[bool, Option("--no-save", help="Keep nothing on disk.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace a saved result that has other settings.")]
Plot = Annotated[str | None, Option("--plot", metavar="FILE", help="Draw it: .png, .svg or .pdf.")]
Html = Annotated[str | None, Option("--html", metavar="FILE", help="Write one web page to share.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]

# Each rule's type, the word for its value, and its help.
_RULES = {
    "rules": (str, "FILE", "A table's rules in TOML. Flags, and their --no- forms, override it."),
    "stick_the_dealer": (bool, None, "The dealer may not pass in round 2."),
    "defend_alone": (bool, None, "A defender may go alone against a loner."),
    "farmers_hand": (bool, None, "Only nines and tens may swap three cards."),
    "go_under": (bool, None, "A hand with three nines and tens may swap them."),
    "benny": (bool, None, "A 25th card is the highest trump."),
    "canadian_loner": (bool, None, "Seat 2 must go alone to order up."),
    "loner_lead": (bool, None, "The loner's left leads first."),
    "lone_march_points": (int, "N", "For five tricks alone. Default: 4."),
    "loner_euchred_points": (int, "N", "For euchring a loner. Default: 2."),
    "game_to": (int, "N", "The points that win. Default: 10."),
    "hands_per_game": (int, "N", "A fixed number of hands instead."),
    "first_dealer": (str, "HOW", "black-jack (the default) or low-cut."),
}


def takes_rules(command: _Command) -> _Command:
    """Gives a command an option for every rule. They arrive in its `**rules`, as `None` unless typed."""
    signature = inspect.signature(command)
    parameters = [each for each in signature.parameters.values() if each.kind is not each.VAR_KEYWORD]
    for name, (kind, metavar, text) in _RULES.items():
        annotation: Any = Annotated[kind | None, Option(metavar=metavar, help=text, show_default=False)]
        parameters.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation))
    command.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


def present(result: "Result", as_json: bool = False) -> None:
    """The result on stdout, and where it is saved on stderr."""
    from euchre_sim.display.console import print_blocks, say

    if as_json:
        print(json.dumps(result.to_dict(), indent=2))
    else:
        print_blocks(result._blocks(), sys.stdout)
    sys.stdout.flush()
    if result.folder is not None:
        say(f"Saved in {result.folder}", "dim")
