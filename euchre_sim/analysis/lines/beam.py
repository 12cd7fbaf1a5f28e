"""Beam search for the conditions under which one action gains most.

The evidence is a matrix with a row for each kind of decision and a 0-or-1 column for each condition. The gain of adding
any condition to any partial line is then one matrix product.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Weights: TypeAlias = NDArray[np.float32]
Candidate: TypeAlias = tuple[tuple[int, ...], list[int]]  # columns of `fits`, and the groups in which they gain

MAX_CONDITIONS = 3  # beside the seats or places
GROUPS = (1, 2, 3, 4)  # seats for a bid, and places in the trick for a card

_WIDTH = 24  # partial lines, for each weight of losses, that get a further condition
_LOSS_WEIGHTS = (1, 0.4)  # a partial line may shed its losses with its next condition
_NOISE = 0.25  # what the luckiest useless condition gains, over the root of the number of deals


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
