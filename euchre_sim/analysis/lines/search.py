"""The search for a list of lines, whatever they decide.

A beam search finds the conditions under which one action gains most. Its evidence is a matrix with a row for each kind
of decision and a 0-or-1 column for each condition, so the gains of all further conditions are one matrix product.
A greedy local search adds the best such line to the list, then replaces, moves and shortens each while that pays.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.players.lines.text import Line

Lines: TypeAlias = tuple[Line, ...]
Weights: TypeAlias = NDArray[np.float32]
Candidate: TypeAlias = tuple[tuple[int, ...], list[int]]  # columns of `fits`, and the groups in which they gain

MAX_CONDITIONS = 3  # beside the seats or places
GROUPS = (1, 2, 3, 4)  # seats for a bid, and places in the trick for a card

_MAX_PASSES = 2  # of the local search
_WIDTH = 24  # partial lines, for each weight of losses, that get a further condition
_LOSS_WEIGHTS = (1, 0.4)  # a partial line may shed its losses with its next condition
_NOISE = 0.25  # what the luckiest useless condition gains, over the root of the number of deals


class Evidence(Protocol):
    """Gains recorded on some deals, by which any list of lines can be scored without playing a card."""

    def gains(self, lines: Lines) -> NDArray[np.float64]:
        """The list's total gain in each match."""

    def penalty(self, line: Line) -> float:
        """What that line must gain to be worth remembering."""

    def proposals(self, lines: Lines, place: int) -> Iterable[Line]:
        """Promising lines to insert at that place in the list."""

    def shortenings(self, line: Line) -> Iterable[Line]:
        """The line with each of its conditions left out in turn."""


@dataclass(frozen=True)
class LineSearch:
    evidence: Evidence

    def extended(self, lines: Lines, places: Sequence[int]) -> Lines:
        """The list with the best new line at one of those places, if any pays."""
        evidence, before = self.evidence, self.evidence.gains(lines)

        def worth(place: int, line: Line) -> float:
            return float(objective(evidence.gains(_with(lines, place, line)) - before)) - evidence.penalty(line)

        found = dict.fromkeys((place, line) for place in places for line in evidence.proposals(lines, place))
        if not found:
            return lines
        place, line = max(found, key=lambda each: worth(*each))
        while (best := max([line, *evidence.shortenings(line)], key=lambda each: worth(place, each))) != line:
            line = best
        return _with(lines, place, line) if worth(place, line) > 0 else lines

    def improved(self, lines: Lines, count: int) -> Lines:
        """A list of at most that many lines, none of which is better replaced, moved or shortened."""
        while len(lines) > count:
            lines = max((_without(lines, place) for place in range(len(lines))), key=self._worth)
        for _ in range(_MAX_PASSES):
            before = lines
            while len(lines) < count and (longer := self._with_another(lines)) != lines:
                lines = longer
            for line in lines:
                if line in lines:
                    rest = _without(lines, lines.index(line))
                    moved = (_with(rest, place, line) for place in range(len(lines)))
                    lines = max([lines, self._with_another(rest), *moved], key=self._worth)
            if lines == before:
                break
        return self._pruned(lines)

    def _with_another(self, lines: Lines) -> Lines:
        return self.extended(lines, sorted({0, len(lines) // 2, len(lines)}))

    def _pruned(self, lines: Lines) -> Lines:
        """The list without any line or condition that does not pay its penalty."""
        shorter = [_without(lines, place) for place in range(len(lines))]
        shorter += [
            _with(rest, place, short)
            for place, rest in enumerate(shorter)
            for short in self.evidence.shortenings(lines[place])
        ]
        best = max([lines, *shorter], key=self._worth)
        return lines if best == lines else self._pruned(best)

    def _worth(self, lines: Lines) -> float:
        return float(self.evidence.gains(lines)[0]) - sum(map(self.evidence.penalty, lines))


def _with(lines: Lines, place: int, line: Line) -> Lines:
    return (*lines[:place], line, *lines[place:])


def _without(lines: Lines, place: int) -> Lines:
    return lines[:place] + lines[place + 1 :]


class Gains(NamedTuple):
    """What one action would gain on some decisions of one group."""

    group: int
    fits: NDArray[np.float32]  # a row for each decision, and a column for each condition: 1 where it holds
    gains: Weights
    match: int = 0  # 1 for the match that the first is compared with


def penalty_for(deals: float) -> float:
    """The complexity penalty: what a line, and each of its conditions, must gain in total on so many deals."""
    return _NOISE * math.sqrt(deals)


def objective(gains: Any) -> Any:
    """What a search maximises, from the gains in each match. With two, a line must gain, and most in the first."""
    return gains[0] if len(gains) == 1 else np.minimum(gains[0], gains[0] - gains[1])


def beam_search(
    evidence: Sequence[Gains], penalty: float, *, keep: int = 2, partners: bool = True, families: Sequence[str] = ()
) -> list[Candidate]:
    """The best few sets of conditions. Without `partners`, none speaks to two groups that sit opposite.

    `families` names the family of each condition, if it has one. A set has conditions of at most one family.
    """
    if not evidence:
        return []
    # Column 0 always holds, so that the shorter lines are among the longest.
    evidence = [each._replace(fits=np.pad(each.fits, ((0, 0), (1, 0)), constant_values=1)) for each in evidence]
    family = np.unique(["", *(families or [""] * (evidence[0].fits.shape[1] - 1))], return_inverse=True)[1]

    def extended(beam: NDArray[np.intp], loss_weight: float) -> list[Candidate]:
        begun = family[beam].max(axis=1)[:, None]
        scores = _scores(evidence, beam, loss_weight) * ((begun == family) | (begun * family == 0))
        return _ranked(beam, scores if partners else scores * (scores > np.roll(scores, 2, axis=0)), penalty)

    beam = np.arange(evidence[0].fits.shape[1])[:, None]
    for _ in range(MAX_CONDITIONS - 2):
        best = (columns for weight in _LOSS_WEIGHTS for columns, _ in extended(beam, weight)[:_WIDTH])
        beam = np.array(list(dict.fromkeys(best)))
    found = extended(beam, 1)[:keep]
    return [(tuple(at - 1 for at in columns if at), groups) for columns, groups in found if groups]


def _scores(evidence: Sequence[Gains], beam: NDArray[np.intp], loss_weight: float) -> Weights:
    """The objective by group, partial line and further condition."""
    matches = 1 + max(each.match for each in evidence)
    scores = np.zeros((matches, len(GROUPS), len(beam), evidence[0].fits.shape[1]), np.float32)
    for group, fits, gains, match in evidence:
        fitting = fits[:, beam[:, 0]] * np.where(gains < 0, np.float32(loss_weight) * gains, gains)[:, None]
        for column in beam.T[1:]:
            fitting *= fits[:, column]
        scores[match, group - 1] += fitting.T @ fits
    return np.asarray(objective(scores))


def _ranked(beam: NDArray[np.intp], scores: Weights, penalty: float) -> list[Candidate]:
    """The distinct extensions of the beam that gain most after their penalties, best first."""
    lengths = np.count_nonzero(beam, axis=1)[:, None] + (np.arange(scores.shape[2]) > 0)
    totals = (scores - penalty / 2).clip(min=0).sum(axis=0) - penalty * lengths
    best = np.argsort(-totals.ravel(), kind="stable")[: 4 * _WIDTH]
    ranked: dict[tuple[int, ...], list[int]] = {}
    for partial, further in zip(*np.divmod(best, totals.shape[1]), strict=True):
        groups = [group for group in GROUPS if scores[group - 1, partial, further] > penalty / 2]
        ranked.setdefault(tuple(sorted([*beam[partial].tolist(), int(further)])), groups)
    return list(ranked.items())
