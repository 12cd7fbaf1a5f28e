"""Each declared command as a subcommand."""

import functools
import inspect
import json
import sys
from typing import Any

import click

import euchre_sim
from euchre_sim.api.commands import COMMANDS, Command
from euchre_sim.api.options import FromShell, Option
from euchre_sim.engine.rules import hyphenated

_WITHOUT_A_RESULT = ("play",)


def subcommand(name: str) -> click.Command:
    declared = COMMANDS[name]
    parameters = [_parameter(key, option) for key, option in declared.options.items()]
    if name not in _WITHOUT_A_RESULT:
        parameters.append(click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON object."))
    call = functools.partial(_call, name)
    return click.Command(name, None, call, parameters, _help(name, declared), short_help=declared.summary)


def _help(name: str, declared: Command) -> str:
    examples = "".join(f"\n  euchre-sim {name} {example}".rstrip() for example in declared.examples)
    return "\n\n".join(filter(None, [declared.summary, declared.details, examples and f"\b{examples}"]))


def _parameter(name: str, option: Option) -> click.Parameter:
    """Values stay as typed, for the function to read."""
    flag = hyphenated(name)
    if option.positional:
        shown = f"{option.value}..." if option.many else option.value
        metavar = shown if option.required else f"[{shown}]"
        return click.Argument([name], option.required, option.meaning, nargs=-1 if option.many else 1, metavar=metavar)
    if option.value is None:
        flags = f"--{flag}/--no-{flag}" if option.negatable else f"--{flag}"
        return click.Option([flags], is_flag=True, default=None, help=option.meaning)
    return click.Option(
        [f"--{flag}"], required=option.required, multiple=option.many, metavar=option.value, help=option.meaning
    )


def _call(name: str, /, as_json: bool = False, **typed: Any) -> None:
    options = COMMANDS[name].options
    if "out" in options:
        typed["out"] = FromShell(typed["out"])
    function, arguments = getattr(euchre_sim, name), list[Any]()
    for key in (key for key, option in options.items() if option.positional):
        is_starred = inspect.signature(function).parameters[key].kind is inspect.Parameter.VAR_POSITIONAL
        arguments += typed.pop(key) if is_starred else [typed.pop(key)]
    given = {key: value for key, value in typed.items() if value not in (None, ())}
    result = function(*arguments, **given)
    if result is None:
        return
    from euchre_sim.display.console import print_blocks, say

    if as_json:
        print(json.dumps(result.to_dict(), indent=2))
    else:
        print_blocks(result._blocks(), sys.stdout)
    sys.stdout.flush()
    if result.folder is not None:
        say(f"Saved in {result.folder}", "dim")
