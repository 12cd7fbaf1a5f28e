"""Every strategy against every other, on the same duplicate deals."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from euchre_sim.analysis.experiments.ledgers import Ledger, Ledgers, ledger_of, stake_of, team_measures, together
from euchre_sim.analysis.experiments.plan import Experiment, Plan
from euchre_sim.analysis.summary import Entrant
from euchre_sim.formats.records import Record
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.measures import Samples
from euchre_sim.simulation.runner import MatchRunner
from euchre_sim.stats.estimates import Estimate, level_for
from euchre_sim.stats.metrics import Metric
from euchre_sim.stats.sums import Arrays, added
from euchre_sim.storage.folders import periodic_saver
from euchre_sim.storage.store import Store

MAX_STRATEGIES = 24


class Pair(Record):
    a: str
    b: str
    net_points: Estimate
    win_rate: Estimate | None = None
    real: bool  # whether the gap stands once all the comparisons are allowed for


class Ranked(Entrant):
    """One strategy against all the others."""

    net_points: Estimate
    win_rate: Estimate | None = None
    clear_of_next: bool | None
    calls: Estimate
    euchred: Estimate
    march: Estimate
    alone: Estimate
    as_makers: Estimate
    as_defenders: Estimate


class Ranking(Experiment):
    ranking: list[Ranked]
    pairs: list[Pair]
    best: str
    clearly_best: bool


@dataclass(frozen=True)
class RoundRobin:
    plan: Plan

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        return list(itertools.combinations(range(len(self.plan.strategies)), 2))

    @cached_property
    def matches(self) -> list[Match]:
        return [self.plan.between(self.plan.strategies[a], self.plan.strategies[b]) for a, b in self.pairs]

    def run(self, store: Store) -> Ranking:
        stage = self.plan.stage("pairs", "Comparing", self.play, len(self.pairs))
        total = store.total(stage, self.plan.in_pairs, self._margin, periodic_saver(store.folder, self._findings))
        return self._findings(total.arrays, finished=True)

    def play(self, block: Block) -> Arrays:
        return added(together(self._ledgers(batch)) for batch in self.matches[0].batches(block))

    def _ledgers(self, batch: Block) -> Iterator[Ledger]:
        """One for each pair, and then one for each strategy against all the others."""
        measures = team_measures(self.plan.match.rules, self.plan.match.in_games)
        overall: dict[int, Samples] = {}
        for (a, b), results in zip(self.pairs, MatchRunner(self.matches, batch).results(), strict=True):
            samples = measures.samples(results)
            overall[a] = samples + overall.get(a, 0)
            overall[b] = measures.samples(results.for_b()) + overall.get(b, 0)
            yield ledger_of(samples)
        yield from (ledger_of(overall[index]) for index in sorted(overall))

    def _margin(self, arrays: Arrays) -> float:
        ledgers = Ledgers.from_arrays(arrays)
        return max(stake_of(ledgers.lead(index, match)).margin for index, match in enumerate(self.matches))

    def _findings(self, arrays: Arrays, *, finished: bool = False) -> Ranking:
        ledgers, level = Ledgers.from_arrays(arrays), level_for(len(self.pairs))
        real = [bool(ledgers.gap(at, None, level).side_of(0)) for at in range(len(self.pairs))]
        pairs = [
            Pair.of(ledgers.lead(at, match), a=match.a.name, b=match.b.name, real=real[at])
            for at, match in enumerate(self.matches)
        ]
        places = (len(pairs) + np.argsort(-ledgers.stakes.totals[len(pairs) :], kind="stable")).tolist()
        ranking = [self._ranked(ledgers, place, below) for place, below in itertools.zip_longest(places, places[1:])]
        hands = round(np.mean([tally.total("hands") for tally in ledgers.each[: len(pairs)]]))
        return Ranking.of(
            self.plan.heading(hands, ledgers.played, finished=finished),
            ranking=ranking,
            pairs=pairs,
            best=ranking[0].strategy,
            clearly_best=all(ledgers.gap(places[0], place, level).side_of(0) > 0 for place in places[1:]),
        )

    def _ranked(self, ledgers: Ledgers, place: int, below: int | None) -> Ranked:
        own, level = ledgers.each[place], level_for(len(self.pairs))
        return Ranked.of(
            Entrant.named(self.plan.strategies[place - len(self.pairs)]),
            ledgers.lead(place),
            ledgers.habits(place),
            clear_of_next=None if below is None else ledgers.gap(place, below, level).side_of(0) > 0,
            as_makers=own.estimate(Metric("", "net_as_makers", is_share=False)),
            as_defenders=own.estimate(Metric("", "net - net_as_makers", is_share=False)),
        )
