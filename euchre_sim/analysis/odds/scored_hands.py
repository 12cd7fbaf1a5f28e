"""How hands end at each score, for one seating.

Built-in strategies see the score in their bids alone. So they bid each deal at every score, and play each contract that
comes up once. Users' code may look at the score at any time, and plays fresh deals at each one.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.engine.bidding import BID_TURNS, Bidding
from euchre_sim.engine.bits import Rows, bit_at, index_of
from euchre_sim.engine.choices import call
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import BATCH_ROWS, HandState, decide, play_hands, play_out
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Points, Score
from euchre_sim.engine.scoring import point_table
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.players.catalogue import FIXED_BIDDERS
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.costs import bidding_seconds, play_seconds

GROUPS = 32  # of deals; leaving each out in turn shows how far the sample sways a result

_CALLS = 8  # four suits, with a partner or alone
_CONTRACTS_A_DEAL = 2  # that some score brings about, roughly
_SECONDS_A_TASK = 0.5


def possible_nets(rules: Rules) -> list[int]:
    """Every number of net points that a hand can bring, lowest first."""
    points = point_table(rules)
    return sorted({*points.ravel().tolist(), *(-points).ravel().tolist()})


def watches_score(strategy: Strategy) -> bool:
    if strategy.user_code is not None:
        return True
    if strategy.point_count is not None:
        return any(value for key, value in strategy.point_count.settings.items() if key.startswith("score."))
    bidder = strategy.bidder.definition
    return bidder["name"] not in FIXED_BIDDERS and bool(bidder.get("score", True))


@dataclass(frozen=True)
class ScoredHands:
    seating: tuple[Strategy, ...]
    rules: Rules
    standings: Sequence[Standing]  # the dealers' points first, sorted by hands left
    seed: int

    @property
    def seconds_a_deal(self) -> float:
        """To try one deal at every score."""
        bidding, play = bidding_seconds(self.seating), play_seconds(self.seating)
        plays = len(self.standings) if self._has_user_code else min(len(self.standings), _CONTRACTS_A_DEAL)
        return len(self.standings) * bidding + plays * play

    def blocks(self, deals: int) -> list[range]:
        size = int(np.clip(_SECONDS_A_TASK / self.seconds_a_deal, GROUPS, BATCH_ROWS))
        return [range(first, min(first + size, deals)) for first in range(0, deals, size)]

    def counts(self, deals: range) -> NDArray[np.int64]:
        """How often the dealers netted each of `possible_nets`, by standing and group of deals."""
        numbers = np.arange(deals.start, deals.stop)
        nets = self._fresh_deals(numbers) if self._has_user_code else self._shared_deals(numbers)
        possible = possible_nets(self.rules)
        places = np.searchsorted(possible, np.arange(possible[0], possible[-1] + 1)).take(nets - possible[0])
        groups = np.arange(len(self.standings))[:, None] * GROUPS + numbers % GROUPS
        shape = (len(self.standings), GROUPS, len(possible))
        return np.bincount((groups * len(possible) + places).ravel(), minlength=np.prod(shape)).reshape(shape)

    @property
    def _has_user_code(self) -> bool:
        return any(strategy.user_code for strategy in self.seating)

    def _fresh_deals(self, numbers: Rows) -> Points:
        nets = []
        for standings, rows, score in self._batches(len(numbers)):
            keys = keys_for(self.seed, numbers[rows] * len(self.standings) + standings, "odds")
            nets.append(play_hands(deal(keys, self.rules), self.seating, self.rules, score).net_points(DEALER))
        return np.concatenate(nets).reshape(-1, len(numbers))

    def _shared_deals(self, numbers: Rows) -> Points:
        opening: HandState = Bidding.start(deal(keys_for(self.seed, numbers, "odds"), self.rules), self.rules)
        while isinstance(opening, Bidding) and opening.turn != BID_TURNS[0]:
            opening = opening.apply(decide(opening, self.seating))
        assert isinstance(opening, Bidding)
        batches = self._batches(len(numbers))
        cells = np.concatenate([self._cells(opening, rows, score) for _, rows, score in batches])
        nets = np.zeros((len(BID_TURNS) * _CALLS + 1) * len(numbers), np.int16)
        wanted = np.flatnonzero(np.bincount(cells)[len(numbers) :])
        for first in range(0, len(wanted), BATCH_ROWS):
            contracts, rows = np.divmod(wanted[first : first + BATCH_ROWS], len(numbers))
            tables = opening.take(rows).replace(
                call=bit_at(contracts % _CALLS), passes=(contracts // _CALLS).astype("u1")
            )
            nets[(contracts + 1) * len(numbers) + rows] = play_out(tables.settled(), self.seating).net_points(DEALER)
        return nets.take(cells).reshape(-1, len(numbers))

    def _cells(self, opening: Bidding, rows: Rows, score: Score) -> Rows:
        """One number for each deal under each contract. Hands thrown in come first."""
        table: HandState = opening.take(rows).replace(score=score)
        while isinstance(table, Bidding):
            table = table.apply(decide(table, self.seating))
        contract = table.contract
        turn = (contract.round - 1) * len(SEATS) + contract.maker - 1
        number = (turn * _CALLS + index_of(call(contract.trump, contract.alone)) + 1) * contract.made
        cells: Rows = number.astype(np.intp) * len(opening.deal) + rows
        return cells

    def _batches(self, deals: int) -> Iterator[tuple[Rows, Rows, Score]]:
        """Every standing with every deal: which standing each row has, which deal, and the score."""
        dealers, others = np.array([standing[:2] for standing in self.standings], np.int16).T
        stop = 0
        for hands_left, alike in itertools.groupby(self.standings, lambda standing: standing.hands_left):
            start, stop = stop, stop + len(list(alike)) * deals
            for first in range(start, stop, BATCH_ROWS):
                standings, rows = np.divmod(np.arange(first, min(first + BATCH_ROWS, stop)), deals)
                yield standings, rows, Score(dealers[standings], others[standings], hands_left)
