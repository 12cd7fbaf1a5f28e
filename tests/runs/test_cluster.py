"""A real scheduler and worker processes, on loopback."""

import socket
import sys
from pathlib import Path

import pytest

from euchre_sim.simulation import cluster
from euchre_sim.simulation.runner import MatchRunner
from euchre_sim.storage.checkpoints import SavedBlocks
from tests.support.saved_runs import contents

STRATEGY = "def bid(view): return view.rng.choice(view.legal)"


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
