"""Spreading work over processes or a Dask cluster, through joblib, or over threads."""

import atexit
import functools
import gc
import itertools
import os
import pickle
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import threadpool_limits

from euchre_sim.engine.bits import Rows
from euchre_sim.errors import EuchreError
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.cluster import cluster

_Task = TypeVar("_Task")
_Answer = TypeVar("_Answer")

_SECONDS_TO_START = 0.8  # less work than this is over before new processes would have helped
_SECONDS_TO_CLOSE = 1.0  # a queue that was sending to a killed worker never closes
_BACKLOG = 4  # tasks for each worker that may be under way, or done and waiting their turn
_SECONDS_A_THREAD = 0.1  # nominal; less work costs more in Python's own time than a thread saves


def usable_cores() -> int:
    from joblib import cpu_count

    return int(cpu_count())


@dataclass(frozen=True)
class Workers:
    """Who does the tasks: that many local processes, or the cluster at that address."""

    jobs: int = 1
    scheduler: str | None = None

    def map(
        self,
        function: Callable[[_Task], _Answer],
        tasks: Iterable[_Task],
        seconds: float | None = None,
        backlog: int | None = None,
    ) -> Generator[_Answer, None, None]:
        """Each task's answer, in order, holding only a `backlog` of them. `seconds` is a guess at the whole work."""
        tasks = iter(tasks)
        first = list(itertools.islice(tasks, self.jobs))
        tasks = itertools.chain(first, tasks)
        if self.scheduler is not None:
            with cluster(self.scheduler) as threads:
                yield from _in_order(function, tasks, backlog or _BACKLOG * threads)
        elif len(first) <= 1 or (seconds is not None and seconds < _SECONDS_TO_START):
            with threadpool_limits(1):
                yield from map(function, tasks)
        else:
            with _processes(len(first)):
                yield from _in_order(function, tasks, backlog or _BACKLOG * len(first))


def _in_order(function: Callable[[_Task], _Answer], tasks: Iterator[_Task], max_backlog: int) -> Iterator[_Answer]:
    import cloudpickle
    from joblib import Parallel, delayed

    pickled = cloudpickle.dumps(function)  # joblib's own thread would pickle it while the reader fills its caches
    backlog, more = 0, True

    def calls() -> Iterator[Any]:
        # joblib runs ahead of its reader without limit, so a round ends when the backlog grows long.
        nonlocal backlog, more
        for task in tasks:
            backlog += 1
            yield delayed(functools.partial(_call, pickled, task))()  # Dask would keep a bare argument on one worker
            if backlog >= max_backlog:
                return
        more = False

    with Parallel(return_as="generator", batch_size=1, max_nbytes=None) as parallel:
        while more:
            with ExitStack() as stack:
                with _ctrl_c_deferred():
                    answers = parallel(calls())
                    stack.callback(_close_quietly, answers)
                for answer in answers:
                    backlog -= 1
                    yield answer


def _call(pickled: bytes, task: object) -> Any:
    return pickle.loads(pickled)(task)


def _close_quietly(answers: Generator[Any, None, None]) -> None:
    with warnings.catch_warnings(action="ignore"):  # joblib warns of the tasks that this cancels
        answers.close()


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Blocks Ctrl-C. Processes started meanwhile inherit the block, so it cannot catch them half loaded."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # starting it would lift the block
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _processes(jobs: int) -> Iterator[None]:
    from joblib import parallel_config

    try:
        with parallel_config(
            "loky", n_jobs=jobs, inner_max_num_threads=1, initializer=_in_worker, initargs=(os.getpid(),)
        ):
            yield
    except BrokenExecutor as error:
        raise EuchreError("A worker process died, perhaps for lack of memory.") from error


@atexit.register
def _let_queues_close() -> None:
    """Waits for joblib's queue threads. One that the exit cuts short has its semaphore reported as leaked."""
    for thread in threading.enumerate():
        if thread.name == "QueueFeederThread":
            thread.join(_SECONDS_TO_CLOSE)


def _in_worker(parent: int) -> None:
    """Makes a worker leave Ctrl-C to its parent, and exit when the parent does."""
    import psutil

    def follow() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    gc.freeze()  # so that it exits sooner
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()


def in_threads(
    work: Callable[[Rows], _Answer], rows: Rows, seating: Sequence[Strategy], seconds: float, threads: int
) -> list[_Answer]:
    """The answers for the rows, in a part for each thread, as the learned players' matrix products release the GIL.

    A user's code, which may not be safe, gets one thread.
    """
    threads = min(threads, int(seconds / _SECONDS_A_THREAD), len(rows))
    if threads < 2 or any(strategy.users_parts for strategy in seating):
        return [work(rows)]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, np.array_split(rows, threads)))
