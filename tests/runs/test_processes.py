"""Real processes, really killed."""

import os
import pickle
import platform
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import euchre_sim
from euchre_sim.errors import interrupt_unmasked
from euchre_sim.simulation.workers import Workers
from tests.support.saved_runs import contents, parts, stamps

# A Python strategy has small blocks. This one waits while the file `hold` exists, once the run has some parts.
STRATEGY = """
import glob, os, time
def bid(view):
    while os.path.exists("hold") and len(glob.glob("cut/hands/*")) >= int(open("hold").read()):
        time.sleep(0.02)
    return view.rng.choice(view.legal)
def play(view):
    return view.legal[0]
"""
HANDS = 10_000
COMMAND = """
import signal, sys
from euchre_sim.__main__ import main

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background shell ignores it
sys.exit(main())
"""


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_a_run_survives_one_mishap_after_another(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(STRATEGY)
    command = [
        sys.executable,
        "-c",
        COMMAND,
        "run",
        "--strategy=mine.py",
        f"--hands={HANDS}",
        "--jobs=2",
        "--out=cut",
    ]
    mishaps = [
        (lambda run, _: os.killpg(run.pid, signal.SIGINT), 130),
        (lambda run, _: run.terminate(), 143),
        (lambda run, _: run.kill(), -signal.SIGKILL),
        (lambda _, children: next(c for c in children if "LokyProcess" in " ".join(c.cmdline())).kill(), 1),
    ]
    for mishap, code in mishaps:
        before = stamps("cut")
        Path("hold").write_text(str(len(before) + 1))
        with subprocess.Popen(
            command,
            stderr=subprocess.PIPE,
            text=True,
            process_group=0,
        ) as run:
            try:
                wait_until(lambda: len(parts("cut")) > len(before) or run.poll() is not None)  # noqa: B023
                children = psutil.Process(run.pid).children()
                mishap(run, children)
                said = run.communicate(timeout=60)[1]
            finally:
                run.kill()
        assert run.returncode == code
        assert "Traceback" not in said
        assert code < 0 or "leaked" not in said
        assert code < 0 or "Run the same command again" in said
        wait_until(lambda: all(map(gone, children)))  # noqa: B023
        assert before.items() <= stamps("cut").items()
    Path("hold").unlink()
    for folder in ("cut", "whole"):
        euchre_sim.run("mine.py", hands=HANDS, jobs=1, out=folder)
    assert contents("cut") == contents("whole")


# The queue's thread outlasts its owner, so it frees the semaphores, and is at it when the program ends.
SLOW_QUEUE = """
import gc, threading, time
from joblib.externals.loky.backend import queues, resource_tracker
from euchre_sim.simulation.workers import Workers

dropped, freeing = threading.Event(), threading.Event()
feed, unregister = queues.Queue._feed, resource_tracker.unregister

def slow_unregister(*resource):
    if threading.current_thread().daemon and not freeing.is_set():
        freeing.set()
        time.sleep(0.3)
    unregister(*resource)

queues.Queue._feed = staticmethod(lambda *given: (feed(*given), dropped.wait()))
resource_tracker.unregister = slow_unregister
answers = Workers(2).map(time.sleep, [0, 60, 60])
next(answers)
answers.close()
gc.collect()
dropped.set()
assert freeing.wait(30)
"""

# The signal arrives while a checkpoint's archive has a member half open.
STOPPED_IN_A_LIBRARY = f"""
import signal, sys, zipfile

number = int(sys.argv.pop())
zipfile._ZipWriteFile.__init__ = lambda *_: signal.raise_signal(number)
{COMMAND}
"""


@pytest.mark.skipif(sys.platform == "win32", reason="concerns POSIX semaphores")
def test_a_program_that_stops_its_workers_ends_without_a_warning():
    ended = subprocess.run([sys.executable, "-c", SLOW_QUEUE], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_stop_that_breaks_a_library_is_still_a_stop(tmp_path, number, code):
    command = [sys.executable, "-c", STOPPED_IN_A_LIBRARY, "run", "--hands=100", "--out=cut", str(number.value)]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert ended.returncode == code
    assert (
        " ".join(ended.stderr.split())
        == "Stopped. The work so far is saved in cut. Run the same command again to go on."
    )


def test_an_error_met_while_handling_an_earlier_stop_stays_an_error():
    try:
        raise KeyboardInterrupt
    except KeyboardInterrupt:
        with pytest.raises(ZeroDivisionError), interrupt_unmasked():
            divmod(1, 0)


def test_workers_keep_order_and_do_not_run_far_ahead_of_a_slow_reader():
    taken = []
    answers = Workers(2).map(abs, (taken.append(number) or -number for number in range(100)))
    assert next(answers) == 0
    time.sleep(0.5)
    assert len(taken) < 20
    assert list(answers) == list(range(1, 100))


def test_a_plain_run_loads_no_table_library(tmp_path):
    script = (
        "import sys; from euchre_sim.cli.app import main\n"
        "for arguments in ('--help', 'run --hands 2 --no-save', 'run --hands 2'):\n"
        "    main(arguments.split())\n"
        "    slow = {'numpy', 'pyarrow', 'polars', 'pandas', 'matplotlib', 'pydantic'}\n"
        "    print('loaded', *sorted(slow & set(sys.modules)))"
    )
    printed = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True).stdout
    loaded = [line for line in printed.splitlines() if line.startswith("loaded")]
    assert loaded == ["loaded", "loaded numpy", "loaded numpy pyarrow"]


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="concerns glibc's allocator")
def test_batches_reuse_their_memory_even_in_dasks_environment():
    script = (
        "import resource, euchre_sim\n"
        "for _ in range(2):\n"
        "    euchre_sim.run(hands=200_000, jobs=1, no_save=True)\n"
        "    print(resource.getrusage(resource.RUSAGE_SELF).ru_minflt)"
    )
    environment = os.environ | {"MALLOC_TRIM_THRESHOLD_": "65536"}
    warm, after = map(int, subprocess.check_output([sys.executable, "-c", script], env=environment).split())
    assert after - warm < 20_000  # page faults; over a hundred thousand when the memory goes back


def test_a_local_worker_writes_its_hands_and_sends_back_only_their_tally(tmp_path, monkeypatch):
    sizes, answers = [], Workers.map

    def weighed(*given):
        for answer in answers(*given):
            sizes.append(len(pickle.dumps(answer)))
            yield answer

    monkeypatch.setattr(Workers, "map", weighed)
    euchre_sim.run(hands=20_000, out=tmp_path / "run")
    assert max(sizes) < 20_000 < parts(tmp_path / "run")[0].stat().st_size
    assert not list((tmp_path / "run").glob(".*.unfinished"))


def test_workers_get_the_work_as_it_was_when_it_began():
    seen = {}
    answers = Workers(2).map(lambda _: len(seen), range(20), backlog=2)
    for index, answer in enumerate(answers):
        assert answer == 0
        seen[index] = answer
