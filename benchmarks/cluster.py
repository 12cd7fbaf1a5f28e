"""What each block costs a Dask cluster's workers, its scheduler and the process that started the run."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Iterator

import psutil

from benchmarks.harness import Figure, scaled

BLOCK = 1 << 18
ROLES = ("worker", "scheduler", "starting process")


def figures(scale: float) -> Iterator[Figure]:
    from distributed import LocalCluster

    blocks = scaled(64, scale)
    with LocalCluster(
        host="127.0.0.1",
        n_workers=1,
        threads_per_worker=1,
        dashboard_address="127.0.0.1:0",
        silence_logs=logging.CRITICAL,
    ) as cluster:
        worker = psutil.Process(cluster.workers[0].pid)

        def cpu_so_far() -> tuple[float, ...]:  # the scheduler lives in this process
            return sum(worker.cpu_times()[:2]), time.process_time(), sum(os.times()[2:4])

        def cpu_for(hands: int, *options: str) -> list[float]:
            before = cpu_so_far()
            run = ("run", "--hands", str(hands), "--scheduler", cluster.scheduler_address, *options)
            subprocess.run([sys.executable, "-m", "euchre_sim", *run], check=True, capture_output=True)
            return [after - then for then, after in zip(before, cpu_so_far(), strict=True)]

        cpu_for(2, "--out", "warm")
        for name in ("not saved", "saved"):
            # The first blocks are smaller, so two runs are compared, which also cancels the start-up.
            short, long = (
                cpu_for(count * BLOCK, *(("--out", str(count)) if name == "saved" else ("--no-save",)))
                for count in (8, 8 + blocks)
            )
            for role, less, more in zip(ROLES, short, long, strict=True):
                yield Figure(f"CPU for a block of {BLOCK:,} hands, {name}: {role}", (more - less) / blocks * 1e3, "ms")
