"""Several choices played out on the same layouts, and what each turned out to be worth."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.odds.scored_hands import possible_nets
from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.analysis.odds.win_chances import Replicates, WinChances, jackknife_margin
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Rows
from euchre_sim.engine.hand import HandState, Seating, play_out
from euchre_sim.engine.play import Play
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.stats.estimates import LEVEL, Estimate, mean


def seconds_a_hand(table: HandState, seating: Sequence[Strategy]) -> float:
    """The nominal time to play one out from there."""
    return play_seconds(seating) + (bidding_seconds(seating) / 2 if isinstance(table, Bidding) else 0)


def play_each(table: HandState, choices: Sequence[int], seating: Seating) -> Play:
    """Every table played out after the first choice, then every table after the second, and so on."""
    size = len(table.deal)
    copies = table.take(np.tile(np.arange(size), len(choices)))
    return play_out(copies.apply(np.repeat(np.array(choices, np.uint32), size)), seating)


def net_places(play: Play, seat: int, choices: int) -> Rows:
    """Where each hand's net points come among `possible_nets`, with a row for each choice."""
    return np.searchsorted(possible_nets(play.contract.rules), play.net_points(seat)).reshape(choices, -1)


def paired_counts(places: Rows, kinds: int, group: Rows | int = 0, groups: int = 1) -> NDArray[np.int64]:
    """`counts[g, a, b, i, j]` is how many layouts of group g gave choice a the net at place i, and b the one at j."""
    cells = [(group * kinds + one) * kinds + other for one in places for other in places]
    counts = np.stack([np.bincount(each, minlength=groups * kinds**2).reshape(groups, -1) for each in cells], axis=1)
    return counts.reshape(groups, len(places), len(places), kinds, kinds)


@dataclass(frozen=True)
class Stakes:
    """What each of `possible_nets` is worth: its points, or the chance of winning the game after it."""

    worth: Replicates  # points are known exactly, and have a single row
    a_point: float  # roughly what one point is worth

    @classmethod
    def in_points(cls, rules: Rules) -> Self:
        return cls(np.array([possible_nets(rules)], np.float64), 1)

    @classmethod
    def in_wins(cls, chances: WinChances, standing: Standing, seat: int) -> Self:
        """For player 0, who sits in that seat."""
        nets, next_dealer = possible_nets(chances.rules), DEALER - seat + 1
        worth = np.stack([chances.replicates(after, next_dealer) for after in standing.after_each(nets)], axis=1)
        return cls(worth, float(np.ptp(worth[0]) / np.ptp(nets)))

    def value(self, counts: NDArray[np.int64], choice: int) -> Estimate:
        return self._mean(counts[choice, choice].diagonal(), self.worth, LEVEL, step=0)

    def gap(self, counts: NDArray[np.int64], better: int, worse: int, level: float = LEVEL) -> Estimate:
        """Paired on the layouts. It is exactly zero if the two choices never differed."""
        pairs = counts[better, worse].ravel()
        differences = (self.worth[:, :, None] - self.worth[:, None, :]).reshape(len(self.worth), -1)
        return self._mean(pairs, differences, level, step=self.a_point if pairs @ differences[0] ** 2 else 0)

    def _mean(self, counts: NDArray[np.int64], values: Replicates, level: float, step: float) -> Estimate:
        total = int(counts.sum())
        sampled = mean(total, float(counts @ values[0]), float(counts @ values[0] ** 2), level=level, step=step)
        if sampled.value is None or len(values) == 1:
            return sampled
        from_the_chances = jackknife_margin(values @ counts / total, level)
        return Estimate.around(sampled.value, math.hypot(sampled.margin, from_the_chances))

    def without_doubt(self) -> "Stakes":
        """As if the chances were exact, which leaves only the noise that more layouts would remove."""
        return Stakes(self.worth[:1], self.a_point)
