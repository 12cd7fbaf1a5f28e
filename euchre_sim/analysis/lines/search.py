"""Greedy local search for a list of lines: add the best line, then replace, move and shorten each while that pays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.lines.beam import objective
from euchre_sim.players.lines.text import Line

Lines: TypeAlias = tuple[Line, ...]

_MAX_PASSES = 2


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
