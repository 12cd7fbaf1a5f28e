"""The `euchre-sim` command: its Typer application, its warnings and its exit codes."""

import sys
import warnings
from collections.abc import Callable, Sequence
from typing import Annotated, Any

import typer

from euchre_sim import __version__
from euchre_sim.api.commands import COMMANDS, GROUPS
from euchre_sim.cli import subcommands
from euchre_sim.cli.subcommands import PlainCommand, PlainGroup
from euchre_sim.errors import EuchreError, EuchreWarning, InputError

FAILED, WRONG_INPUT, INTERRUPTED = 1, 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line, and returns its exit code."""
    typed = list(sys.argv[1:] if arguments is None else arguments) or ["--help"]
    command = typer.main.get_command(_application(only=typed[0] if typed[0] in COMMANDS else None))
    try:
        return int(command.main(typed, "euchre-sim", standalone_mode=False))
    except typer.TyperException as error:
        _say(f"Error: {error.format_message().rstrip('.')}. See --help.".replace("?.", "?"), "red")
        return error.exit_code


def _application(only: str | None) -> typer.Typer:
    """The Typer application. A command line that names its command need not wait for the others to be built."""
    app = typer.Typer(cls=PlainGroup, callback=_euchre_sim, context_settings={"help_option_names": ["--help", "-h"]})
    for title, group in GROUPS.items():
        for name in (name for name in group if only in (name, None)):
            app.command(name, cls=PlainCommand, help=subcommands.help_text(name), rich_help_panel=title)(
                _callback(name)
            )
    return app


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"euchre-sim {__version__}")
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
                subcommands.call(name, typed)
        except KeyboardInterrupt as error:
            _report(str(error) or "Stopped.", error)  # the game says it in its own language
            return INTERRUPTED
        except (EuchreError, OSError) as error:
            _report(f"Error: {error}", error)
            return WRONG_INPUT if isinstance(error, InputError) else FAILED
        return 0

    signature = subcommands.signature(name)
    run.__signature__ = signature  # type: ignore[attr-defined]
    run.__annotations__ = {key: parameter.annotation for key, parameter in signature.parameters.items()}
    return run


def _report(message: str, error: BaseException) -> None:
    _say(" ".join([message, *getattr(error, "__notes__", ())]), "red")


def _say(message: str, style: str) -> None:
    from euchre_sim.display.console import say

    say(message, style)
