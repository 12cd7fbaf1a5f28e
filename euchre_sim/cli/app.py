"""The `euchre-sim` command: its subcommands, its warnings and its exit codes."""

import os
import sys
import warnings
from collections.abc import Sequence

import click

from euchre_sim import __version__
from euchre_sim.api.commands import COMMANDS
from euchre_sim.cli.subcommands import subcommand
from euchre_sim.errors import EuchreError, EuchreWarning, InputError

FAILED, WRONG_INPUT, INTERRUPTED = 1, 2, 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)


@click.group(cls=_Commands, commands=list(map(subcommand, COMMANDS)))
@click.version_option(__version__, message="euchre-sim %(version)s", help="Show the version.")
def _euchre_sim() -> None:
    """Settles Euchre arguments with evidence. Try: euchre-sim run --strategy aggressive"""


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line, and returns its exit code."""
    try:
        _invoke(list(sys.argv[1:] if arguments is None else arguments) or ["--help"])
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        _say(f"Error: {error.format_message().rstrip('.')}. See --help.".replace("?.", "?"), "red")
        return error.exit_code
    except KeyboardInterrupt as error:
        _report(str(error) or "Stopped.", error)  # the game says it in its own language
        return INTERRUPTED
    except BrokenPipeError:  # the reader has seen enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (EuchreError, OSError) as error:
        _report(f"Error: {error}", error)
        return WRONG_INPUT if isinstance(error, InputError) else FAILED
    return 0


def _invoke(arguments: list[str]) -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("default", EuchreWarning)
        warnings.showwarning = lambda message, *_, **__: _say(f"Warning: {message}", "yellow")
        with _euchre_sim.make_context("euchre-sim", arguments, help_option_names=["--help", "-h"]) as context:
            _euchre_sim.invoke(context)


def _report(message: str, error: BaseException) -> None:
    _say(" ".join([message, *getattr(error, "__notes__", ())]), "red")


def _say(message: str, style: str) -> None:
    from euchre_sim.display.console import say

    say(message, style)
