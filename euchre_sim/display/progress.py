"""A progress bar on stderr, shown on a terminal only."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from euchre_sim.display.console import console_on


@contextmanager
def progress(description: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Gives the function to call with each amount done. The bar vanishes at the end."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.progress import Progress

    console = console_on(sys.stderr)
    with Progress(console=console, transient=True, refresh_per_second=4, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=total)
        yield lambda amount: bar.advance(task, amount)
