"""What is settled before a game starts."""

from dataclasses import dataclass

from euchre_sim.engine.rules import Rules
from euchre_sim.players.strategy import Strategy

PACES = {"slow": 1.6, "normal": 1.0, "fast": 0.45, "instant": 0.0}  # what every pause is multiplied by


@dataclass(frozen=True, kw_only=True)
class Setup:
    strategy: Strategy  # how the coach expects you to go on
    partner: Strategy
    against: Strategy
    rules: Rules
    seed: int
    score: tuple[int, int] = (0, 0)  # ours, then theirs, at the start
    lang: str = "en"
    hints: bool = True
    read_play: bool = True
    pace: str = "normal"
