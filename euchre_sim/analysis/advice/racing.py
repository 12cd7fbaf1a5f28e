"""Racing: slow players play only the choices that are still in contention, with a rule player as control variate.

A race ends once the gap between the best two is known nearly as well as if every choice had had every layout.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from euchre_sim.analysis.advice.playouts import NOT_PLAYED, Playouts, Results, Rollout, with_sharp_play
from euchre_sim.analysis.advice.sampler import Sampler
from euchre_sim.analysis.advice.valuation import Advice
from euchre_sim.simulation.costs import play_seconds

Valuer: TypeAlias = Callable[[Playouts], Advice]

FIRST_LOOK = 256  # layouts, where any look may settle the question

_HEAT = 1024  # layouts before a choice is dropped otherwise
_AIM, _ENOUGH = 0.8, 0.75  # shares of the full number of layouts, which widen an interval by 12% and 15%
_CONTROL_LAYOUTS = 4  # for each that the slow players play
_BEST_CONTROL = 1.4  # more than this share of the time is seldom repaid


class Race:
    """Each choice is played on the first so many of one list of layouts, so a dropped one can catch up later."""

    def __init__(self, rollout: Rollout, sampler: Sampler, choices: Sequence[str], budget: float) -> None:
        self._rollout, self._sampler, self._budget = rollout, sampler, budget
        self._control = replace(rollout, seating=list(map(with_sharp_play, rollout.seating)))
        self._layouts = sampler.take(0, budget, 0)
        self._results = {choice: np.zeros(0, np.uint16) for choice in choices}
        self._controls: dict[str, Results] = {}

    def run(
        self, valued: Valuer, precision: float, until_clear: bool | str, advance: Callable[[float], None]
    ) -> Advice:
        watched = until_clear if isinstance(until_clear, str) else None
        size = int(np.clip(_AIM * self._affordable, 2, FIRST_LOOK if until_clear else _HEAT))
        contenders, tried_controls, done = list(self._results), False, 0
        while True:
            self._find(size * (_CONTROL_LAYOUTS if self._controls else 1))
            exhausted, size = len(self._layouts) < size, min(size, len(self._layouts))
            self._play(self._rollout, self._results, contenders, size)
            self._play(self._control, self._controls, list(self._controls), len(self._layouts))
            advice = valued(self._playouts)
            advance(size - done)
            full, done = min(advice.layouts_for(precision), self._affordable), size
            if not tried_controls and _HEAT <= size < _AIM * full / 2:
                advice, tried_controls = self._with_controls(advice, valued), True
            contenders = advice.contenders(watched)
            if any(advice.layouts_of(choice) < size for choice in contenders):
                continue
            effective = advice.effective_layouts
            if exhausted or effective >= _ENOUGH * full or (until_clear and advice.has_settled(watched, precision)):
                return advice
            needed = int(size * _AIM * full / effective) + 1
            if until_clear:
                size = min(2 * size, needed)
            else:  # each look has a price, so it takes another only if that may drop a choice early
                size = 3 * size if len(contenders) > 2 and 5 * size < needed else needed

    @property
    def _affordable(self) -> float:
        """How many layouts the budget would buy for every choice."""
        each = len(self._results) * self._rollout.seconds_a_hand + self._sampler.seconds_a_find
        return (self._budget - self._sampler.seconds_of_clues) / each

    @property
    def _playouts(self) -> Playouts:
        rows = [*self._results.values(), *self._controls.values()]
        results = np.full((len(rows), max(map(len, rows))), NOT_PLAYED, np.uint16)
        for padded, row in zip(results, rows, strict=True):
            padded[: len(row)] = row
        return Playouts.of(results)

    def _find(self, layouts: int) -> None:
        if layouts > len(self._layouts):
            self._layouts = self._layouts.followed_by(self._sampler.take(layouts - len(self._layouts), self._budget, 0))

    def _play(self, rollout: Rollout, results: dict[str, Results], choices: list[str], layouts: int) -> None:
        """Brings those choices up to that many layouts."""
        played = {choice: len(results[choice]) for choice in choices if len(results[choice]) < layouts}
        for first in set(played.values()):
            level = [choice for choice in played if played[choice] == first]
            found = rollout.results(self._layouts.take(np.arange(first, layouts)), level)
            results |= {choice: np.append(results[choice], row) for choice, row in zip(level, found, strict=True)}

    def _with_controls(self, advice: Advice, valued: Valuer) -> Advice:
        """Tries the best two choices with rule players, and keeps that up if it saves more time than it takes."""
        if advice.rival is None:
            return advice
        leaders, control, finding = [advice.best, advice.rival], self._control, self._sampler.seconds_a_find
        quick = sum(control.seconds_a_hand if each == "pass" else play_seconds(control.seating) for each in leaders)
        price = 1 + _CONTROL_LAYOUTS * (quick + finding) / (len(leaders) * self._rollout.seconds_a_hand + finding)
        if price > _BEST_CONTROL:
            return advice
        self._find(_CONTROL_LAYOUTS * advice.layouts)
        self._controls = dict(zip(leaders, control.results(self._layouts, leaders), strict=True))
        controlled = valued(self._playouts)
        if controlled.effective_layouts > price * advice.effective_layouts:
            return controlled
        self._controls = {}
        return advice
