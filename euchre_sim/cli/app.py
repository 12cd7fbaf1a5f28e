"""The `euchre-sim` command: a Typer command for each that is declared, its printing, warnings and exit codes."""

import errno
import gc
import inspect
import json
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

import euchre_sim
from euchre_sim.api.commands import COMMANDS, GROUPS
from euchre_sim.api.options import PANELS, FromShell, Option
from euchre_sim.engine.rules import hyphenated
from euchre_sim.errors import EuchreError, EuchreWarning, InputError

if TYPE_CHECKING:
    from euchre_sim.api.result import Result

FAILED, WRONG_INPUT, INTERRUPTED = 1, 2, 130
_JSON = Option(None, "Print one JSON object.")
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # Windows reports the second


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line, and returns its exit code."""
    typed = list(sys.argv[1:] if arguments is None else arguments) or ["--help"]
    app = typer.Typer(cls=_Group, callback=_euchre_sim, context_settings={"help_option_names": ["--help", "-h"]})
    for title, group in GROUPS.items():
        for name in group:
            if name == typed[0] or typed[0] not in COMMANDS:  # one that is named need not wait for the others
                app.command(name, cls=_Command, help=_help_text(name), rich_help_panel=title)(_callback(name))
    try:
        return int(typer.main.get_command(app).main(typed, "euchre-sim", standalone_mode=False))
    except typer.TyperException as error:
        _say(f"Error: {error.format_message().rstrip('.')}. See --help.".replace("?.", "?"), "red")
        return error.exit_code


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"euchre-sim {euchre_sim.__version__}")
        raise typer.Exit


def _euchre_sim(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Settles Euchre arguments with evidence. Try: euchre-sim run --strategy aggressive"""


def _callback(name: str) -> Callable[..., int]:
    """The function that Typer calls for a command. It reports what goes wrong, and returns the exit code."""

    def run(**typed: Any) -> int:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("default", EuchreWarning)
                warnings.showwarning = lambda message, *_, **__: _say(f"Warning: {message}", "yellow")
                _call(name, typed)
        except KeyboardInterrupt as error:
            _say(str(error) or "Stopped.", "red", getattr(error, "__notes__", ()))  # the game has its own words
            return INTERRUPTED
        except (EuchreError, OSError) as error:
            _say(f"Error: {error}", "red", getattr(error, "__notes__", ()))
            return WRONG_INPUT if isinstance(error, InputError) else FAILED
        return 0

    options = COMMANDS[name].options | ({} if name == "play" else {"json": _JSON})  # a game has no result
    in_order = sorted(options, key=lambda key: [None, *PANELS].index(_panel(key, options[key])))
    signature = inspect.Signature([_parameter(key, options[key]) for key in in_order])  # Typer reads its options there
    run.__signature__ = signature  # type: ignore[attr-defined]
    run.__annotations__ = {key: parameter.annotation for key, parameter in signature.parameters.items()}
    return run


def _say(message: str, style: str, notes: Sequence[str] = ()) -> None:
    from euchre_sim.display.console import say

    say(" ".join([message, *notes]), style)


class _Untyped:
    """Keeps Python's types out of a command, whose values all stay as they were typed."""

    def parse_args(self: Any, ctx: Any, args: list[str]) -> Any:
        for parameter in self.get_params(ctx):  # Typer's converters take an eighth of a second to load
            parameter.get_runtime_param = lambda: SimpleNamespace(coerce=lambda value, **_: value)
        return super().parse_args(ctx, args)  # type: ignore[misc]

    def format_help(self: Any, ctx: Any, formatter: Any) -> None:
        """Leaves out the names of types, and the --no- forms, which would crowd out the words at 80 columns."""
        for parameter in self.get_params(ctx):
            parameter.secondary_opts = []
            if isinstance(parameter, TyperArgument) or parameter.metavar is None:
                parameter.display_type_rich = lambda ctx: None
        super().format_help(ctx, formatter)  # type: ignore[misc]

    def collect_usage_pieces(self: Any, ctx: Any) -> list[str]:
        return [piece.replace("{", "").replace("}", "") for piece in super().collect_usage_pieces(ctx)]  # type: ignore[misc]


class _Command(_Untyped, TyperCommand):
    """One command."""


class _Group(_Untyped, TyperGroup):
    """The list of commands."""


def _help_text(name: str) -> str:
    declared = COMMANDS[name]
    examples = "".join(f"\n  euchre-sim {name} {example}".rstrip() for example in declared.examples)
    return "\n\n".join(filter(None, [declared.summary, declared.details, examples and f"\b{examples}"]))


def _panel(name: str, option: Option) -> str | None:
    return next((title for title, names in PANELS.items() if name in names and not option.positional), None)


def _parameter(name: str, option: Option) -> inspect.Parameter:
    """A Typer parameter whose value stays as typed, for the command's function to read."""
    default, flag = ... if option.required else None, hyphenated(name)
    shown: dict[str, Any] = {"help": option.meaning, "show_default": False, "autocompletion": _completer(name)}
    if option.positional:
        declared = typer.Argument(default, metavar=option.value, **shown)
    else:
        flags = f"--{flag}/--no-{flag}" if option.value is None and option.negatable else f"--{flag}"
        declared = typer.Option(default, flags, metavar=option.value, rich_help_panel=_panel(name, option), **shown)
    kind = bool if option.value is None else list[str] if option.many else str
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=declared, annotation=kind)


def _completer(option: str) -> Callable[[], list[tuple[str, str]]] | None:
    """Shell completion for an option that takes a built-in strategy or card player."""

    def built_in() -> list[tuple[str, str]]:
        from euchre_sim.players.catalogue import BIDDERS, PLAYERS

        return [(name, about.replace("`", "")) for name, about in (PLAYERS if option == "play" else BIDDERS).items()]

    return built_in if option in ("strategy", "strategies", "name", "against", "partner", "play") else None


def _call(name: str, typed: dict[str, Any]) -> None:
    options, as_json = COMMANDS[name].options, typed.pop("json", False)
    if "json" in options:  # a command that would otherwise take over the terminal
        typed["json"] = bool(as_json)
    if "out" in options:
        typed["out"] = FromShell(typed["out"])
    function, arguments = getattr(euchre_sim, name), list[Any]()
    if not gc.get_freeze_count():  # collecting the modules loaded so far would add a tenth of a second to the exit
        gc.freeze()
    for key in (key for key, option in options.items() if option.positional):
        is_starred = inspect.signature(function).parameters[key].kind is inspect.Parameter.VAR_POSITIONAL
        arguments += (typed.pop(key) or []) if is_starred else [typed.pop(key)]
    result = function(*arguments, **{key: value for key, value in typed.items() if value is not None})
    if result is not None:
        _print(result, as_json)


def _print(result: "Result", as_json: bool) -> None:
    from euchre_sim.display.console import print_blocks

    try:
        if as_json:
            print(json.dumps(result.to_dict(), indent=2))
        else:
            print_blocks(result._blocks(), sys.stdout)
        sys.stdout.flush()
    except OSError as error:
        if error.errno not in _CLOSED_PIPE:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # the reader has seen enough, as `head` does
        return
    if result.folder is not None:
        _say(f"Saved in {result.folder}", "dim")
