"""Every strategy against every other, on the same duplicate deals."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from euchre_sim.analysis.experiments.duels import Trial
from euchre_sim.analysis.experiments.ledgers import Bookkeeper, Ledger, habits, results, sources
from euchre_sim.analysis.experiments.tallies import Tally, added, tally
from euchre_sim.engine.rng import Keys
from euchre_sim.players.strategy import Strategy
from euchre_sim.stats.estimates import level_for
from euchre_sim.stats.sums import Arrays

MAX_STRATEGIES = 24


@dataclass(frozen=True)
class RoundRobin:
    strategies: Sequence[Strategy]
    trial: Trial

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        return list(itertools.combinations(range(len(self.strategies)), 2))

    def play(self, samples: range) -> Arrays:
        return added(tally(self._ledgers(keys)) for keys in self.trial.batches(samples))

    def _ledgers(self, keys: Keys) -> Iterator[Ledger]:
        """One for each pair, and then one for each strategy against all the others."""
        books = Bookkeeper(self.trial.rules)
        overall: dict[int, Ledger] = {}
        duels = self.trial.duels(keys, [(self.strategies[a], self.strategies[b]) for a, b in self.pairs])
        for (a, b), duel in zip(self.pairs, duels, strict=True):
            ledger = books.ledger(duel)
            overall[a] = ledger + overall.get(a, 0)
            overall[b] = books.ledger(duel.reversed()) + overall.get(b, 0)
            yield ledger
        yield from (overall[index] for index in range(len(self.strategies)))

    def findings(self, arrays: Arrays) -> dict[str, Any]:
        sums, level = Tally.from_arrays(arrays), level_for(len(self.pairs))
        pairs = [
            {
                "a": self.strategies[a].name,
                "b": self.strategies[b].name,
                **results(sums.each[index]),
                "real": sums.lead(index, level).side_of(0) != 0,
            }
            for index, (a, b) in enumerate(self.pairs)
        ]
        places = (len(pairs) + np.argsort(-sums.stakes.totals[len(pairs) :], kind="stable")).tolist()
        ranking = [self._standing(sums, place, below) for place, below in itertools.zip_longest(places, places[1:])]
        return {
            "hands": round(np.mean([sums.hands(index) for index in range(len(pairs))])),
            "ranking": ranking,
            "pairs": pairs,
            "best": ranking[0]["strategy"],
            "clearly_best": all(sums.gap(places[0], place, level).side_of(0) > 0 for place in places[1:]),
        }

    def _standing(self, sums: Tally, place: int, below: int | None) -> dict[str, Any]:
        strategy, own = self.strategies[place - len(self.pairs)], sums.each[place]
        level = level_for(len(self.pairs))
        return {
            "strategy": strategy.name,
            "play": strategy.play,
            **results(own),
            "clear_of_next": None if below is None else sums.gap(place, below, level).side_of(0) > 0,
            **habits(own),
            **sources(own),
        }
