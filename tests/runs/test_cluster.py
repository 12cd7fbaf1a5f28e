"""A real scheduler and worker processes, on loopback."""

import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from euchre_sim.simulation import cluster
from euchre_sim.simulation.runner import MatchRunner
from euchre_sim.storage.checkpoints import SavedBlocks
from tests.support.saved_runs import contents

STRATEGY = "def bid(view): return view.rng.choice(view.legal)"


@pytest.fixture(scope="module")
def dask_cluster(tmp_path_factory):
    """Its address, and its two workers, which run in a folder of their own. One of them is there to be lost."""
    distributed = pytest.importorskip("distributed")
    home = tmp_path_factory.mktemp("cluster")
    common = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        "at.json",
    ]
    worker = ["worker", *common, "--nthreads", "1", "--no-nanny"]
    processes = [
        subprocess.Popen([sys.executable, "-m", "dask", *arguments], cwd=home, stderr=subprocess.DEVNULL)
        for arguments in (["scheduler", *common, "--port", "0"], worker, worker)
    ]
    try:
        with distributed.Client(scheduler_file=str(home / "at.json"), timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield json.loads((home / "at.json").read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.usefixtures("brief_fits")
def test_a_cluster_gives_each_experiments_local_result(cli, dask_cluster):
    address, _ = dask_cluster
    for typed in (
        "compare standard fitz ohio",
        "sweep --param order --values 18,22,never",
        "effect stick-the-dealer",
        "tune",
    ):
        command = (*typed.split(), "--hands", 300, "--no-save", "--json")
        assert cli(*command, "--scheduler", address).json == cli(*command).json


def test_a_cluster_that_loses_a_worker_gives_the_local_result(cli, dask_cluster, monkeypatch):
    address, workers = dask_cluster
    Path("mine.py").write_text(STRATEGY)
    run = ("run", "--strategy", "mine.py", "--hands", 12_000)
    assert cli(*run, "--jobs", 1, "--out", "local").code == 0
    real = SavedBlocks.write

    def write_and_lose_a_worker(*arguments):
        workers[0].kill()
        real(*arguments)

    monkeypatch.setattr(SavedBlocks, "write", write_and_lose_a_worker)
    monkeypatch.setattr(MatchRunner, "results", None)  # nothing may be played in this process
    finished = cli(*run, "--scheduler", address, "--out", "remote")
    assert (finished.code, finished.err) == (0, "Saved in remote\n")
    assert contents("remote") == contents("local")

    Path("bad.py").write_text("def bid(view): return 'nonsense'")
    failed = cli("run", "--strategy", "bad.py", "--scheduler", address, "--no-save")
    assert failed.code == 2
    assert "bad.py" in failed.err


def test_an_unreachable_scheduler_is_refused_before_anything_is_saved(cli, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{deaf.getsockname()[1]}", "nonsense://", ""):
            refused = cli("run", "--scheduler", address)
            assert refused.code == 2
            assert "No Dask scheduler answers" in refused.err
    assert not list(Path().iterdir())


def test_a_missing_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    refused = cli("run", "--scheduler", "anywhere")
    assert refused.code == 2
    assert "euchre-sim[cluster]" in refused.err
