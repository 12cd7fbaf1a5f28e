"""Typer's help pages, made plain enough for people who do not program."""

from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup


class _PlainHelp:
    """Leaves out Python's names for types, and the --no- forms, which would crowd out the words at 80 columns."""

    def format_help(self: Any, ctx: Any, formatter: Any) -> None:
        for parameter in self.get_params(ctx):
            parameter.secondary_opts = []
            if isinstance(parameter, TyperArgument) or parameter.metavar is None:
                parameter.display_type_rich = lambda ctx: None
        super().format_help(ctx, formatter)  # type: ignore[misc]

    def collect_usage_pieces(self: Any, ctx: Any) -> list[str]:
        return [piece.replace("{", "").replace("}", "") for piece in super().collect_usage_pieces(ctx)]  # type: ignore[misc]


class PlainCommand(_PlainHelp, TyperCommand):
    """One command."""


class PlainGroup(_PlainHelp, TyperGroup):
    """The list of commands."""
