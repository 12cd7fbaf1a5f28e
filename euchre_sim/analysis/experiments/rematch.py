"""Whatever is picked as best was also lucky, so its gain is measured again on deals that it was not picked on."""

from dataclasses import dataclass, replace
from typing import Any

from euchre_sim.analysis.experiments.duels import Trial
from euchre_sim.analysis.experiments.ledgers import Bookkeeper, results
from euchre_sim.analysis.experiments.tallies import Tally, added, tally
from euchre_sim.players.strategy import Strategy
from euchre_sim.stats.sums import Arrays


@dataclass(frozen=True)
class Rematch:
    before: Strategy
    after: Strategy
    against: Strategy
    picked_on: Trial

    def play(self, samples: range) -> Arrays:
        fresh = replace(self.picked_on, stream="fresh deals")
        books, matches = Bookkeeper(fresh.rules), [(self.before, self.against), (self.after, self.against)]
        return added(tally(map(books.ledger, fresh.duels(keys, matches))) for keys in fresh.batches(samples))

    def findings(self, arrays: Arrays) -> dict[str, Any]:
        sums = Tally.from_arrays(arrays)
        return {
            "hands": sums.hands(1),
            **results(sums.each[1]),
            "before": results(sums.each[0]),
            "gain": sums.gap(1, 0),
        }
