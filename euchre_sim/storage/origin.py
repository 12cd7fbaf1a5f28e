"""Whether a command was typed or called from Python, which decides where results go by default."""

from contextvars import ContextVar

from_command_line: ContextVar[bool] = ContextVar("from_command_line", default=False)
