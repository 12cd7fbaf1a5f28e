"""Promising lines. With hands grouped by their facts, scoring every further condition is one matrix product."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.lines.board import Board, TurnBoard, Weights
from euchre_sim.analysis.lines.vocabulary import MAX_CONDITIONS, VERBS, Verb, line_of
from euchre_sim.engine.seats import SEATS
from euchre_sim.players.lines.text import Line

_BEAM = 24  # starts of each leniency that get a further condition
_LENIENCY = (1, 0.4)  # a start whose losses count for less may lose them to its next condition
_EACH_VERB = 2


class _Term(NamedTuple):
    """What a verb would gain on one turn, for the kinds of hand where that is anything."""

    board: int
    seat: int
    tests: NDArray[np.float32]
    gains: Weights


class Limits(NamedTuple):
    conditions: Sequence[str]
    toll: float  # for each condition
    partners: bool  # whether one line may speak to both


def merit(gains: Any) -> Any:
    """Along the first axis are the boards. With a second, a line must gain on the first, and more than on that."""
    return gains[0] if len(gains) == 1 else np.minimum(gains[0], gains[0] - gains[1])


def proposals(boards: Sequence[Board], lines: Sequence[Line], place: int, limits: Limits) -> Iterator[Line]:
    """The best few for each verb, to stand at that place among the lines."""
    openings: list[tuple[int, TurnBoard, dict[tuple[str, bool], Weights]]] = [
        (number, turn, dict(turn.openings(lines[:place], turn.bids(lines))))
        for number, board in enumerate(boards)
        for turn in board.turns
    ]
    for verb in VERBS:
        terms = []
        for number, turn, gains in openings:
            if suit := verb.suits.get(turn.view.round):
                rows = np.flatnonzero(weights := gains[suit, "alone" in verb.words])
                terms.append(_Term(number, turn.view.seat, turn.tests[rows], weights[rows]))
        yield from _best(verb, terms, len(boards), limits)


def _best(verb: Verb, terms: Sequence[_Term], boards: int, limits: Limits) -> Iterator[Line]:
    """Condition 0 always holds, so the shorter lines are among the longest."""
    choices = len(limits.conditions) + 1
    starts = np.arange(choices)[:, None]
    for _ in range(MAX_CONDITIONS - 2):
        ranked = (_ranked(starts, _scores(terms, boards, starts, choices, share), limits) for share in _LENIENCY)
        starts = np.array(list(dict.fromkeys(tests for each in ranked for tests, _ in each[:_BEAM])))
    for tests, seats in _ranked(starts, _scores(terms, boards, starts, choices, 1), limits)[:_EACH_VERB]:
        if seats:
            yield line_of(verb, seats, [limits.conditions[test - 1] for test in tests if test])


def _scores(terms: Sequence[_Term], boards: int, starts: NDArray[Any], choices: int, of_losses: float) -> NDArray[Any]:
    """By seat, start and further condition."""
    scores = np.zeros((boards, len(SEATS), len(starts), choices), np.float32)
    for board, seat, tests, gains in terms:
        fitting = tests[:, starts[:, 0]] * np.where(gains < 0, np.float32(of_losses) * gains, gains)[:, None]
        for column in starts.T[1:]:
            fitting *= tests[:, column]
        scores[board, seat - 1] += fitting.T @ tests
    return np.asarray(merit(scores))


def _ranked(starts: NDArray[Any], scores: NDArray[Any], limits: Limits) -> list[tuple[tuple[int, ...], list[int]]]:
    """The best sets of conditions, each with the seats where it gains."""
    toll = limits.toll
    if not limits.partners:
        scores = scores * (scores > np.roll(scores, 2, axis=0))
    lengths = np.count_nonzero(starts, axis=1)[:, None] + (np.arange(scores.shape[2]) > 0)
    totals = (scores - toll / 2).clip(min=0).sum(axis=0) - toll * lengths
    ranked: dict[tuple[int, ...], list[int]] = {}
    for start, further in zip(
        *np.divmod(np.argsort(-totals.ravel(), kind="stable")[: 4 * _BEAM], totals.shape[1]), strict=True
    ):
        seats = [seat for seat in SEATS if scores[seat - 1, start, further] > toll / 2]
        ranked.setdefault(tuple(sorted([*starts[start].tolist(), int(further)])), seats)
    return list(ranked.items())
