"""Where a game stands between hands, and where it can go from there."""

from typing import NamedTuple

import numpy as np

from euchre_sim.engine.games import game_over, score_after
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score


class Standing(NamedTuple):
    """A score as one team says it."""

    ours: int
    theirs: int
    hands_left: int | None = None  # in a game of fixed hands

    def reversed(self) -> "Standing":
        return Standing(self.theirs, self.ours, self.hands_left)

    def as_score(self, *, dealing: bool, tables: int = 1) -> Score:
        dealers, others, _ = self if dealing else self.reversed()
        return Score(np.full(tables, dealers, np.int16), np.full(tables, others, np.int16), self.hands_left)

    def after_each(self, nets: list[int]) -> list["Standing"]:
        """The standing after a hand, for each number of net points that it may bring us."""
        after = score_after(self.as_score(dealing=True), np.array(nets, np.int16))
        pairs = zip(after.dealers.tolist(), after.others.tolist(), strict=True)
        return [Standing(ours, theirs, after.hands_left) for ours, theirs in pairs]

    def result(self, rules: Rules) -> float | None:
        """1 for a game won, 0 for one lost, a half for a tie, and None while it goes on."""
        if not game_over(self.as_score(dealing=True), rules)[0]:
            return None
        return (1 + float(np.sign(self.ours - self.theirs))) / 2

    def reduced(self) -> "Standing":
        """In a game of fixed hands only the lead counts, so 5-3 stands as 2-0."""
        shared = 0 if self.hands_left is None else min(self.ours, self.theirs)
        return Standing(self.ours - shared, self.theirs - shared, self.hands_left)
