import pytest

from euchre_sim.errors import EuchreError
from euchre_sim.tui.coach import Coach


@pytest.fixture(autouse=True)
def coach(monkeypatch):
    """Advice is asked for at every turn, and costs more than the rest of a game. Her own tests override this."""

    def decline(*_):
        raise EuchreError("Not in this test.")

    monkeypatch.setattr(Coach, "_advise", decline)


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch, tmp_path):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)
