"""The sums behind each choice's worth: how a block of decisions is added up, and how one group's sums are read."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.odds.scored_hands import possible_nets
from euchre_sim.analysis.odds.win_chances import Replicates, jackknife_margin
from euchre_sim.engine.bits import Flags, Rows
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.scoring import Outcome
from euchre_sim.simulation.endings import UNPLAYED, ended
from euchre_sim.stats.estimates import LEVEL, Estimate
from euchre_sim.stats.groups import Fraction, grouped
from euchre_sim.stats.sums import Arrays

_WIN_STEPS = 10_000  # sums are whole numbers, so a win's spread is taken in steps from the worst result to the best


class Measure(NamedTuple):
    """A result in one group: each choice's, and the paired difference of any two on the decisions that offer both."""

    own: Sequence[Fraction]
    gaps: dict[tuple[int, int], Fraction]

    def value(self, choice: int) -> Estimate:
        return self.own[choice].mean()

    def gap(self, better: int, worse: int, level: float = LEVEL) -> Estimate:
        return self.gaps[better, worse].mean(level)

    def least_gap(self, choice: int, rivals: Sequence[int]) -> float:
        gaps = (self.gaps[choice, rival] for rival in rivals if (choice, rival) in self.gaps)
        return min((gap.top / gap.bottom for gap in gaps), default=0)


class WinMeasure(NamedTuple):
    """The chance of winning the game. Its intervals add the error of the chances to that of the sample."""

    in_steps: Measure
    step: float
    totals: NDArray[np.float64]  # by choice, by the choice offered with it, and by replicate

    def value(self, choice: int) -> Estimate:
        replicates = self.totals[choice, choice] / max(self.in_steps.own[choice].bottom, 1)
        win = self._estimate(self.in_steps.value(choice), replicates, LEVEL)
        return win if win.value is None else Estimate(*np.clip([win.value, win.low, win.high], 0, 1).tolist())

    def gap(self, better: int, worse: int, level: float = LEVEL) -> Estimate:
        replicates = (self.totals[better, worse] - self.totals[worse, better]) / self.in_steps.gaps[
            better, worse
        ].bottom
        return self._estimate(self.in_steps.gaps[better, worse].mean(level, _WIN_STEPS / 8), replicates, level)

    def least_gap(self, choice: int, rivals: Sequence[int]) -> float:
        return self.in_steps.least_gap(choice, rivals)

    def _estimate(self, in_steps: Estimate, replicates: Replicates, level: float) -> Estimate:
        margin = math.hypot(in_steps.margin * self.step, jackknife_margin(replicates, level))
        return in_steps if in_steps.value is None else Estimate.around(replicates[0], margin)


class GroupSums(NamedTuple):
    """One group's sums. Choices go by their number."""

    key: NDArray[np.float64]
    decisions: int
    points: Measure
    wins: WinMeasure | None
    chosen: Sequence[Fraction]
    euchred: Sequence[Fraction]
    march: Sequence[Fraction]
    apart: NDArray[np.int64] | None  # for two kinds, the decisions at which they name different cards


@dataclass(frozen=True)
class ChoiceSums:
    """What is added up about the choices, in each group of decisions. All the decisions of a deal are one sample."""

    choices: Sequence[str]
    by: Sequence[str]
    rules: Rules
    wins: Replicates | None  # the chance of winning the game, with a column for each seat and each of `possible_nets`
    counts_apart: bool

    def of(self, columns: Arrays) -> Arrays:
        """The sums of some decisions, which lie along the last axis of each column."""
        offered, nets = columns["endings"] != UNPLAYED, columns["nets"]
        outcomes = ended(self.rules).outcome[columns["endings"]]
        ratios = [(np.ones_like(nets[0]),) * 2]
        for result in (nets, columns["chosen"], outcomes == Outcome.EUCHRED, outcomes == Outcome.MARCH):
            ratios += zip(result, offered, strict=True)
        ratios += _differences(nets, offered)
        keys = np.array([columns[name] for name in self.by], np.float64).reshape(len(self.by), nets.shape[1]).T
        group, counts = np.unique(keys, axis=0, return_inverse=True)[1].ravel(), {}
        if self.wins is not None:
            kinds = possible_nets(self.rules)
            results = (columns["seat"].astype(np.intp) - 1) * len(kinds) + np.searchsorted(kinds, nets)
            in_steps = np.rint((self.wins[0] - self.wins[0].min()) / self._win_step).astype(np.int32)[results] * offered
            ratios += [*zip(in_steps, offered, strict=True), *_differences(in_steps, offered)]
            counts["results"] = _counts_by_pair(group, offered, lambda one, _: results[one], self.wins.shape[1])
        if self.counts_apart:
            cards = columns["choices"]
            counts["apart"] = _counts_by_pair(group, offered, lambda one, other: cards[one] != cards[other], 2)[..., 1]
        tops, bottoms = (np.array(each).T for each in zip(*ratios, strict=True))
        return {**grouped(keys, columns["deal"], tops, bottoms), **counts}

    def groups(self, sums: Arrays) -> Iterator[GroupSums]:
        """Reads the ratios back in the order in which they were added up."""
        for number, key in enumerate(sums["keys"]):
            fractions = (Fraction(*each) for each in sums["fractions"][number].tolist())
            decisions = round(next(fractions).top)
            nets, chosen, euchred, march = ([next(fractions) for _ in self.choices] for _ in range(4))
            points, wins = _measure(nets, fractions), None
            if self.wins is not None:
                in_steps = _measure([next(fractions) for _ in self.choices], fractions)
                wins = WinMeasure(in_steps, self._win_step, sums["results"][number] @ self.wins.T)
            apart = sums["apart"][number] if self.counts_apart else None
            yield GroupSums(key, decisions, points, wins, chosen, euchred, march, apart)

    @property
    def _win_step(self) -> float:
        assert self.wins is not None
        return float(np.ptp(self.wins[0]) or 1e-12) / _WIN_STEPS


def _differences(results: NDArray[Any], offered: Flags) -> Iterator[tuple[Any, Any]]:
    for first, second in itertools.combinations(range(len(results)), 2):
        both = offered[first] & offered[second]
        yield (results[first] - results[second]) * both, both


def _measure(own: Sequence[Fraction], fractions: Iterator[Fraction]) -> Measure:
    """It takes the next fraction for each pair of choices, and keeps the pairs that were ever offered together."""
    gaps = {}
    for (first, second), gap in zip(itertools.combinations(range(len(own)), 2), fractions, strict=False):
        if gap.bottom:
            gaps[first, second], gaps[second, first] = gap, gap._replace(top=-gap.top, product=-gap.product)
    return Measure(own, gaps)


def _counts_by_pair(group: Rows, offered: Flags, value: Callable[[int, int], Any], values: int) -> NDArray[np.int64]:
    """By group, by two choices and by a small whole number: how many decisions offer both and have that value."""
    groups, choices = group.max() + 1, range(len(offered))
    counts = [
        np.bincount((group * values + value(one, other))[offered[one] & offered[other]], minlength=groups * values)
        for one, other in itertools.product(choices, choices)
    ]
    return np.reshape(counts, (len(choices), len(choices), groups, values)).transpose(2, 0, 1, 3)
