"""Building a list of lines on the evidence at hand, a line at a time."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.lines.board import Board
from euchre_sim.analysis.lines.proposing import Limits, merit, proposals
from euchre_sim.analysis.lines.vocabulary import length, shortenings
from euchre_sim.players.lines.text import Line

Lines = tuple[Line, ...]

_NOISE = 0.25  # what the luckiest of the idle conditions gains, over the root of the number of deals
_MAX_PASSES = 2


@dataclass(frozen=True)
class LineSearch:
    boards: Sequence[Board]
    conditions: Sequence[str]
    deals: float  # in the evidence

    @property
    def toll(self) -> float:
        """What a line must gain to be worth having, and each of its conditions too."""
        return _NOISE * math.sqrt(self.deals)

    def extended(self, lines: Lines, places: Sequence[int], *, partners: bool = True) -> Lines:
        """With the best new line at one of those places, if any pays. It may speak to two `partners`."""
        gains, limits = self._gains(lines), Limits(self.conditions, self.toll, partners)

        def worth(found: tuple[int, Line]) -> float:
            place, line = found
            return float(merit(self._gains(_with(lines, place, line)) - gains)) - self.toll * (1 + length(line))

        found = [(at, line) for at in places for line in proposals(self.boards, lines, at, limits)]
        if not found:
            return lines
        place, line = max(dict.fromkeys(found), key=worth)
        while (
            best := max([line, *shortenings(line, keep_seats=not partners)], key=lambda each: worth((place, each)))
        ) != line:
            line = best
        return _with(lines, place, line) if worth((place, line)) > 0 else lines

    def improved(self, lines: Lines, count: int) -> Lines:
        """A list of at most that many, in which no line is better replaced, moved or shortened."""
        while len(lines) > count:
            lines = max((_without(lines, place) for place in range(len(lines))), key=self._worth)
        for _ in range(_MAX_PASSES):
            before = lines
            while len(lines) < count and (longer := self._with_another(lines)) != lines:
                lines = longer
            for line in lines:
                if line in lines:
                    rest = _without(lines, lines.index(line))
                    lines = max([lines, self._with_another(rest), *self._variants(lines, line)], key=self._worth)
            if lines == before:
                break
        return self._tidied(lines)

    def _with_another(self, lines: Lines) -> Lines:
        return self.extended(lines, sorted({0, len(lines) // 2, len(lines)}))

    def _tidied(self, lines: Lines) -> Lines:
        """Without any idle line or condition."""
        shorter = [_without(lines, place) for place in range(len(lines))]
        shorter += [
            _with(rest, place, short) for place, rest in enumerate(shorter) for short in shortenings(lines[place])
        ]
        best = max([lines, *shorter], key=self._worth)
        return lines if best == lines else self._tidied(best)

    def _variants(self, lines: Lines, line: Line) -> Iterator[Lines]:
        rest = _without(lines, lines.index(line))
        return (_with(rest, place, line) for place in range(len(lines)))

    def _gains(self, lines: Lines) -> NDArray[np.float64]:
        return np.array([board.gain(lines) for board in self.boards])

    def _worth(self, lines: Lines) -> float:
        return self.boards[0].gain(lines) - self.toll * sum(1 + length(line) for line in lines)


def _with(lines: Lines, place: int, line: Line) -> Lines:
    return (*lines[:place], line, *lines[place:])


def _without(lines: Lines, place: int) -> Lines:
    return lines[:place] + lines[place + 1 :]
