import pytest

from euchre_sim.simulation import blocks, workers


@pytest.fixture
def small_blocks(monkeypatch):
    """Parts of 256 hands, and workers however little there is to do."""
    monkeypatch.setattr(blocks, "_MAX_HANDS", 256)
    monkeypatch.setattr(workers, "_SECONDS_TO_START", 0)
