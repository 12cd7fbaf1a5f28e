"""The `euchre-sim` command: its subcommands, its warnings and its exit codes."""

import importlib
import os
import re
import sys
import warnings
from collections.abc import Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from euchre_sim import __version__
from euchre_sim.errors import EuchreError, EuchreWarning, InputError
from euchre_sim.storage.origin import from_command_line

COMMANDS = (
    *("run", "report", "show", "export", "strategies"),
    *("compare", "sweep", "effect", "tune", "odds"),
    *("hand", "chart", "review", "play", "train"),
)
FAILED, WRONG_INPUT, INTERRUPTED = 1, 2, 130


class _Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        """Without the braces and Python types that Typer puts on arguments, which mean nothing to a player."""
        untyped = re.sub(r" <(?:list\[str\]|str)>", lambda found: " " * len(found[0]), super().get_help(ctx))
        return re.sub(r"\{([\w.]+)\}", r"\1", untyped)


def _version(asked: bool) -> None:
    if asked:
        print(f"euchre-sim {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Settles Euchre arguments with evidence. Try: euchre-sim run --strategy aggressive"""


def build() -> typer.Typer:
    app = typer.Typer(
        add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["--help", "-h"]}
    )
    app.callback()(_root)
    for name in COMMANDS:
        app.command(name, cls=_Command)(importlib.import_module(f"euchre_sim.cli.{name}").command)
    return app


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line, and returns its exit code."""
    token = from_command_line.set(True)
    try:
        _invoke(list(sys.argv[1:] if arguments is None else arguments) or ["--help"])
    except typer.Exit as stop:
        return stop.exit_code
    except typer.TyperException as error:
        _say(f"Error: {error.format_message().rstrip('.')}. See --help.".replace("?.", "?"), "red")
        return error.exit_code
    except KeyboardInterrupt as error:
        _report("Stopped.", error)
        return INTERRUPTED
    except BrokenPipeError:  # the reader has seen enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (EuchreError, OSError) as error:
        _report(f"Error: {error}", error)
        return WRONG_INPUT if isinstance(error, InputError) else FAILED
    finally:
        from_command_line.reset(token)
    return 0


def _invoke(arguments: list[str]) -> None:
    group = typer.main.get_command(build())
    with warnings.catch_warnings():
        warnings.simplefilter("default", EuchreWarning)
        warnings.showwarning = lambda message, *_, **__: _say(f"Warning: {message}", "yellow")
        with group.make_context("euchre-sim", arguments) as context:
            group.invoke(context)


def _report(message: str, error: BaseException) -> None:
    _say(" ".join([message, *getattr(error, "__notes__", ())]), "red")


def _say(message: str, style: str) -> None:
    from euchre_sim.display.console import say

    say(message, style)
