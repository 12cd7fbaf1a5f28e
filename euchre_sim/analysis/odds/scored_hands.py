"""How hands end at each score, for one seating.

Strategies that see the score in their bids alone bid each deal at every score, and share a table of contracts. Those
whose other choices may depend on it, as users' code may, play fresh deals at each one.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Rows
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import BATCH_ROWS, play_hands
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Points, Score
from euchre_sim.engine.scoring import point_table
from euchre_sim.engine.seats import DEALER
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.blocks import Pace
from euchre_sim.simulation.contracts import ContractTable
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.simulation.endings import ended
from euchre_sim.simulation.match import Block
from euchre_sim.simulation.threads import in_threads
from euchre_sim.stats.sums import Arrays

GROUPS = 32  # of deals; leaving each out in turn shows how far the sample sways a result

_CONTRACTS_A_DEAL = 2  # that some score brings about, roughly
_SECONDS_A_TASK = 0.7


def possible_nets(rules: Rules) -> list[int]:
    """Every number of net points that a hand can bring, lowest first."""
    points = point_table(rules)
    return sorted({*points.ravel().tolist(), *(-points).ravel().tolist()})


@dataclass(frozen=True)
class ScoredHands:
    """The simulation of one seating at some standings."""

    seating: tuple[Strategy, ...]
    rules: Rules
    standings: Sequence[Standing]  # the dealers' points first, sorted by hands left
    seed: int
    threads: int = 1

    @property
    def seconds_a_deal(self) -> float:
        """The nominal time to try one deal at every score."""
        bidding, play = bidding_seconds(self.seating), play_seconds(self.seating)
        plays = len(self.standings) if self._plays_to_the_score else min(len(self.standings), _CONTRACTS_A_DEAL)
        return len(self.standings) * bidding + plays * play

    @property
    def pace(self) -> Pace:
        size = 2 * int(np.clip(_SECONDS_A_TASK / self.seconds_a_deal, GROUPS, BATCH_ROWS) / 2)
        return Pace(self.seconds_a_deal, size, size)

    def counts(self, deals: Block) -> Arrays:
        """How often the dealers netted each of `possible_nets`, by standing and group of deals."""
        numbers = np.arange(*deals)
        play = self._fresh_deals if self._plays_to_the_score else self._shared_deals
        nets = np.hstack(in_threads(play, numbers, self.seating, deals.size * self.seconds_a_deal, self.threads))
        possible = possible_nets(self.rules)
        places = np.searchsorted(possible, np.arange(possible[0], possible[-1] + 1)).take(nets - possible[0])
        groups = np.arange(len(self.standings))[:, None] * GROUPS + numbers % GROUPS
        shape = (len(self.standings), GROUPS, len(possible))
        counts = np.bincount((groups * len(possible) + places).ravel(), minlength=np.prod(shape))
        return {"counts": counts.reshape(shape)}

    @property
    def _plays_to_the_score(self) -> bool:
        """Whether each score gets its own play. With `master`, sharing gains far more precision than it costs."""
        return any(
            each.user_code or (each.player.sees_score and not each.player.sees_score_slightly) for each in self.seating
        )

    def _fresh_deals(self, numbers: Rows) -> Points:
        nets = []
        for standings, rows, score in self._batches(len(numbers)):
            keys = keys_for(self.seed, numbers[rows] * len(self.standings) + standings, "odds")
            nets.append(play_hands(deal(keys, self.rules), self.seating, self.rules, score).net_points(DEALER))
        return np.concatenate(nets).reshape(-1, len(numbers))

    def _shared_deals(self, numbers: Rows) -> Points:
        opening = Bidding.start(deal(keys_for(self.seed, numbers, "odds"), self.rules), self.rules)
        table, batches = ContractTable(opening, self.seating), self._batches(len(numbers))
        cells = np.concatenate(
            [table.cells(table.contracts(self.seating, 0, rows, score), rows) for _, rows, score in batches]
        )
        table.play([np.flatnonzero(np.bincount(cells))])
        return ended(self.rules).net_points(DEALER).take(table.endings(cells)[0]).reshape(-1, len(numbers))

    def _batches(self, deals: int) -> Iterator[tuple[Rows, Rows, Score]]:
        """Every standing with every deal: which standing each row has, which deal, and the score."""
        dealers, others = np.array([standing[:2] for standing in self.standings], np.int16).T
        stop = 0
        for hands_left, alike in itertools.groupby(self.standings, lambda standing: standing.hands_left):
            start, stop = stop, stop + len(list(alike)) * deals
            for first in range(start, stop, BATCH_ROWS):
                standings, rows = np.divmod(np.arange(first, min(first + BATCH_ROWS, stop)), deals)
                yield standings, rows, Score(dealers[standings], others[standings], hands_left)
