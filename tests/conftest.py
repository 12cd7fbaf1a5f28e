import json
import subprocess
import sys
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

from euchre_sim.cli.app import main

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _one_blas_thread():
    """Commands limit it themselves. Elsewhere more threads only spin beside the other tests."""
    import numpy  # noqa: F401  (only a loaded BLAS can be limited)

    with threadpool_limits(1):
        yield


@dataclass
class Finished:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command line in this process, from an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capsys.readouterr()
        code = main([str(argument) for argument in arguments])
        return Finished(code, *capsys.readouterr())

    return run


@pytest.fixture
def dask_cluster(tmp_path_factory):
    """Its address, and its two workers, which run in a folder of their own."""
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
