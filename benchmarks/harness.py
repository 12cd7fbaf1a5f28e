"""Timing a whole process, and judging the figure against its target."""

import compileall
import functools
import io
import json
import subprocess
import sys
import tarfile
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

MAX_MB = 500  # for any one process
MAX_GROWTH = 1.25  # in memory, at ten times the work
ROUNDS = 3  # of a case beside its peer. A shared machine's speed swings, so the median of their ratios counts.
RELEASE = "a111fc2"  # 1.1.0

_SECONDS_BETWEEN_LOOKS = 0.2  # each takes CPU time from what is being measured
_MAIN = "from euchre_sim.__main__ import main; sys.exit(main())"


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        return too_low or (self.at_most is not None and self.value > self.at_most)

    def __str__(self) -> str:
        bounds = {"at least": self.at_least, "at most": self.at_most}
        target = " and ".join(f"{words} {bound:,g}" for words, bound in bounds.items() if bound is not None)
        verdict = f"{'MISSED' if self.missed else 'met'}: {target}" if target else ""
        return f"{self.name:<64}{self.value:>12,.{0 if self.value >= 100 else 2}f} {self.unit:<8} {verdict}".rstrip()


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_mb: float  # resident, of the largest process
    stdout: str

    @property
    def json(self) -> Any:
        return json.loads(self.stdout)


def timed(*arguments: object) -> Timing:
    """One `euchre-sim` command, from start to exit."""
    return timed_python("-m", "euchre_sim", *arguments)


def timed_release(*arguments: object) -> Timing:
    """The same command in release 1.1.0, which comes from the project's git history."""
    return timed_python("-c", f"import sys; sys.path.insert(0, {release_folder().name!r}); {_MAIN}", *arguments)


@functools.cache
def release_folder() -> tempfile.TemporaryDirectory[str]:
    folder, command = tempfile.TemporaryDirectory(), ["git", "archive", RELEASE, "euchre_sim"]
    archive = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder.name, filter="data")
    compileall.compile_dir(folder.name, quiet=1)  # so that its first command is not slower than the rest
    return folder


def timed_python(*arguments: object) -> Timing:
    command, peaks, started = [sys.executable, *map(str, arguments)], [0], time.perf_counter()
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        finished = threading.Event()

        def watch() -> None:
            while not finished.wait(_SECONDS_BETWEEN_LOOKS):
                with suppress(psutil.Error):
                    peaks.extend(each.memory_info().rss for each in (process, *process.children(recursive=True)))

        threading.Thread(target=watch, daemon=True).start()
        stdout, stderr = process.communicate()
        finished.set()
    if process.returncode:
        raise RuntimeError(f"{' '.join(command)} exited {process.returncode}: {stderr}")
    return Timing(time.perf_counter() - started, max(peaks) / 1e6, stdout)


def scaled(count: int, scale: float) -> int:
    return max(round(count * scale), 2)
