"""The options that commands share. Each is declared once, for flags, keywords, `--help` and docstrings."""

import os
from dataclasses import fields
from typing import Annotated, Any, NamedTuple, TypeAlias, get_type_hints

from euchre_sim.engine.rules import ABOUT, RuleOptions, Rules

Count: TypeAlias = int | float | str
File: TypeAlias = str | os.PathLike[str]


class Option(NamedTuple):
    """A flag or argument of a command, which is also a parameter of its function."""

    value: str | None  # what the help calls its value; None for a switch
    meaning: str
    required: bool = False
    many: bool = False
    positional: bool = False
    negatable: bool = False  # a switch that has a --no- form


class FromShell(NamedTuple):
    """The value of `--out` on the command line, where a result is kept under results/runs unless it is named."""

    folder: str | None


class Work(RuleOptions, total=False):
    seed: Annotated[Count, Option("N", "The same seed gives the same deals. Default: 0.")]
    jobs: Annotated[Count | None, Option("N", "Worker processes. Default: all cores.")]
    plot: Annotated[File | None, Option("FILE", "Draw it: .png, .svg or .pdf.")]


class SavedWork(Work, total=False):
    scheduler: Annotated[str | None, Option("ADDRESS", "Work on this Dask cluster.")]
    out: Annotated[File | FromShell | None, Option("DIR", "Where to save. A command's default is under results/runs/.")]
    no_save: Annotated[bool, Option(None, "Keep nothing on disk.")]
    overwrite: Annotated[bool, Option(None, "Replace a saved result that has other settings, or your own code.")]


def _declared(keywords: Any) -> dict[str, Option]:
    hints = get_type_hints(keywords, include_extras=True)
    return {name: hint.__metadata__[0] for name, hint in hints.items() if hasattr(hint, "__metadata__")}


RULES = {"rules": Option("FILE", "A table's rules in TOML. Each rule given beside it overrides it.")} | {
    rule.name: Option({bool: None, str: "HOW"}.get(type(rule.default), "N"), ABOUT[rule.name].meaning, negatable=True)
    for rule in fields(Rules)
}
WORK, SAVED_WORK = _declared(Work), _declared(SavedWork)

PLAY = {"play": Option("NAME", "Card play for both teams, unless a strategy sets its own: a name or a .py file.")}
TEAMS = {
    "strategy": Option("S", "Team a: a name, name:setting=value, a file or a trained folder. Default: standard."),
    "against": Option("S", "Team b, given the same way. Default: standard."),
    "partner": Option("S", "Team a's other player, if unlike the first. They take each of its seats equally often."),
    **PLAY,
}
ADVISED = {
    "strategy": Option("S", "How you play: a name, name:setting=value or a file. Default: the strongest built in."),
    "against": Option("S", "How the other team plays. Default: the strongest built in."),
    "partner": Option("S", "A partner who plays unlike you."),
    **PLAY,
    "score": Option("8-9", "Ours, then theirs: judge by the chance of winning the game."),
}
AMOUNTS = {
    "hands": Option("N", "Hands to play, such as 250k or 10M."),
    "games": Option("N", "Play this many whole games instead."),
    "precision": Option("X", "Play until net points (in games, the win rate) are known to +/-X. A count is a ceiling."),
}
SCORE = {"score": Option("8-9", "Where each game starts: our points, then theirs.")}
READING = {"no_read_play": Option(None, "Value choices without reading the cards that others chose to play.")}
HTML = {"html": Option("FILE", "Write one web page to share.")}

# The panels of a command's help. An option that is in none of them belongs to the question, and comes first.
PANELS = {
    "Who plays": {*TEAMS, *READING},
    "How much to play": {*AMOUNTS, "seed", "jobs", "scheduler"},
    "Output": {"json", "plot", "html", "csv", "card", "to", "lang", "out", "no_save", "overwrite"},
    "House rules (--no-benny and the like turn one off)": {*RULES},
}


def argument(value: str, meaning: str, *, many: bool = False, required: bool = True) -> Option:
    return Option(value, meaning, required, many, positional=True)


def only(options: dict[str, Option], *names: str) -> dict[str, Option]:
    return {name: options[name] for name in names}
