import json
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

from euchre_sim.cli.app import main
from euchre_sim.simulation.match import GameResults

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _one_blas_thread():
    """Commands limit it themselves. Elsewhere more threads only spin beside the other tests."""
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
def no_trial_games(monkeypatch):
    """Skips the two games that only size a match's blocks, and cost a small match a third of its time."""
    ten_hands_each = GameResults(np.ones((10, 2)), None, None, False)
    monkeypatch.setattr("euchre_sim.simulation.blocks.play_match", lambda *_: [ten_hands_each])


@pytest.fixture
def brief_fits(monkeypatch):
    """Short searches, for tests of what happens around `tune` and `effect --adapt both`."""
    monkeypatch.setattr("euchre_sim.analysis.tuning.counts._MOVED_TOGETHER", ())
    monkeypatch.setattr("euchre_sim.analysis.tuning.counts._MOVED_SINGLY", ("side.ace",))
    monkeypatch.setattr("euchre_sim.analysis.experiments.adapting.FITS", 2)
    monkeypatch.setattr("euchre_sim.analysis.experiments.adapting._ROUNDS", 1)
