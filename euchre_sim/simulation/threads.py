"""Threads for short work by the learned players, whose matrix products release the GIL."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from euchre_sim.engine.bits import Rows
from euchre_sim.players.strategy import Strategy

_Answer = TypeVar("_Answer")

_SECONDS_A_THREAD = 0.1  # nominal; less work costs more in Python's own time than a thread saves


def in_threads(
    work: Callable[[Rows], _Answer], rows: Rows, seating: Sequence[Strategy], seconds: float, threads: int
) -> list[_Answer]:
    """The answers for the rows, cut into a part for each thread. A user's code, which may not be safe, gets one."""
    threads = min(threads, int(seconds / _SECONDS_A_THREAD), len(rows))
    if threads < 2 or any(strategy.users_parts for strategy in seating):
        return [work(rows)]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, np.array_split(rows, threads)))
