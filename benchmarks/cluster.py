"""The CPU time that work costs a Dask cluster's worker, its scheduler and the process that started it."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Iterator

import numpy as np
import psutil

from benchmarks.harness import Figure, scaled

BLOCK = 1 << 18
ROLES = ("worker", "scheduler", "starting process")
EMPTY_TASKS = "from euchre_sim.simulation.workers import *; list(Workers(1, {address!r}).map(abs, range({count})))"
SAVED_BLOCKS = f"import euchre_sim; euchre_sim.run(hands={{count}} * {BLOCK}, scheduler={{address!r}})"


def figures(scale: float) -> Iterator[Figure]:
    from distributed import LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, silence_logs=logging.CRITICAL, **loopback) as cluster:
        worker = psutil.Process(cluster.workers[0].pid)

        def clocks() -> np.ndarray:
            """Each role's CPU seconds, and then the time. The scheduler lives in this process."""
            return np.array([sum(worker.cpu_times()[:2]), time.process_time(), sum(os.times()[2:4]), time.monotonic()])

        def spent(script: str, count: int) -> np.ndarray:
            before = clocks()
            code = script.format(address=cluster.scheduler_address, count=count)
            subprocess.run([sys.executable, "-c", code], check=True)
            return clocks() - before

        spent(SAVED_BLOCKS, 1)
        idle = spent("import time; time.sleep({count})", 3)
        for name, script, count in (
            ("An empty task", EMPTY_TASKS, scaled(1000, scale)),
            (f"A saved block of {BLOCK:,} hands", SAVED_BLOCKS, scaled(64, scale)),
        ):
            # The difference of two runs leaves out the start-up, and the first, smaller blocks.
            extra = spent(script, 8 + count) - spent(script, 8)
            busy = extra - idle * extra[-1] / idle[-1]
            for role, seconds in zip(ROLES, busy, strict=False):
                yield Figure(f"{name}: {role}", seconds / count * 1e3, "ms")
