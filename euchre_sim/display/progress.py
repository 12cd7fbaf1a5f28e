"""A progress bar: on stderr at a terminal, and under the cell in Jupyter."""

import html
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from euchre_sim.display.console import console_on

_SECONDS_BETWEEN_UPDATES = 0.5


@contextmanager
def progress(description: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Gives the function to call with each amount done. The bar vanishes at the end."""
    if hasattr(getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)(), "kernel"):
        yield from _in_notebook(description, total)
        return
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.progress import Progress

    console = console_on(sys.stderr)
    with Progress(console=console, transient=True, refresh_per_second=4, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=total)
        yield lambda amount: bar.advance(task, amount)


def _in_notebook(description: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """A bar in plain HTML, which needs no widgets. Quick work shows none."""
    from IPython.display import DisplayHandle

    handle: Any = DisplayHandle()  # type: ignore[no-untyped-call]
    done, updated, is_shown = 0.0, time.monotonic(), False

    def advance(amount: float) -> None:
        nonlocal done, updated, is_shown
        done += amount
        if time.monotonic() - updated >= _SECONDS_BETWEEN_UPDATES:
            value, share = (f' value="{done / total:.3f}"', f" {min(done / total, 1):.0%}") if total else ("", "")
            bar = f"{html.escape(description)} <progress{value}></progress>{share}"
            (handle.update if is_shown else handle.display)({"text/html": bar}, raw=True)
            updated, is_shown = time.monotonic(), True

    try:
        yield advance
    finally:
        if is_shown:
            handle.update({"text/html": ""}, raw=True)
