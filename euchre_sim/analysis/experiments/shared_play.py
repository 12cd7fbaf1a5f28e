"""Many bidders on the same deals, for little more than the cost of one.

Without a score, the play of a deal depends on its contract alone, and a bid depends only on the turn and the cards.
So each contract is played once and then looked up, and each hand is counted once for all thresholds.
"""

import functools
import json
from collections.abc import Hashable, Iterable
from typing import TypeAlias

import numpy as np

from euchre_sim.analysis.experiments.endings import Endings, endings_of
from euchre_sim.engine.bidding import BID_TURNS, Bidding, turns
from euchre_sim.engine.bits import Bits, Rows, Small, bit_at, index_of
from euchre_sim.engine.dealing import Deal
from euchre_sim.engine.hand import BATCH_ROWS, Seating, decide, play_out, seated
from euchre_sim.engine.rules import Rules
from euchre_sim.players.point_count import Appraisal
from euchre_sim.players.settings import keys_under
from euchre_sim.players.strategy import Strategy

Contracts: TypeAlias = Small  # the turn times `CALLS`, plus the index of the call's bit; so the earliest is the least

CALLS = 8
NO_CONTRACT = len(BID_TURNS) * CALLS
THRESHOLDS = frozenset(key for name in ("order", "order_alone", "call", "call_alone") for key in keys_under(name))

_UNPLAYED = 255


def can_share(strategy: Strategy) -> bool:
    """Users' code is only ever asked about turns that really come up."""
    return strategy.user_code is None


def manner(strategy: Strategy, rules: Rules) -> Hashable:
    """Equal for strategies that differ in nothing but their bids, and so can share the play of a contract."""
    bidder_decides_more = rules.swaps or rules.benny or rules.defend_alone
    return json.dumps(strategy.player.definition), _identity(strategy) if bidder_decides_more else None


def _identity(strategy: Strategy) -> str:
    """The bidder, leaving out any thresholds."""
    if strategy.point_count is None:
        return json.dumps(strategy.bidder.definition, sort_keys=True)
    return repr([value for key, value in strategy.point_count.settings.items() if key not in THRESHOLDS])


class SharedPlay:
    """A batch of deals, for any strategies of the same `manner` as the two that it starts with."""

    def __init__(self, deal: Deal, dealers: Strategy, others: Strategy, rules: Rules) -> None:
        self._seating = seated(dealers, others)
        self.opening = _before_bids(Bidding.start(deal, rules), self._seating)
        self.turns = [self.opening.replace(step=self.opening.step + turn) for turn in range(len(BID_TURNS))]
        self._endings = np.full((NO_CONTRACT + 1) * len(deal), _UNPLAYED, np.uint8)
        self._endings[NO_CONTRACT * len(deal) :] = 0
        self._rows = np.arange(len(deal))
        self._appraisals: dict[Hashable, Appraisal] = {}
        self._bids: dict[Hashable, Contracts] = {}

    def bids(self, dealers: Strategy, others: Strategy) -> list[Contracts]:
        """What would be called on each turn, should it come."""
        teams = [(strategy, _identity(strategy)) for strategy in (dealers, others)]
        return [self._bid(*teams[turn.seat % 2], number) for number, turn in enumerate(BID_TURNS)]

    def contracts(self, dealers: Strategy, others: Strategy) -> Contracts:
        return functools.reduce(np.minimum, self.bids(dealers, others))

    def cells(self, contracts: Contracts, rows: Rows | None = None) -> Rows:
        """Where the endings of those contracts are kept: one for each deal, or for each of those rows."""
        return contracts.astype(np.intp) * len(self._rows) + (self._rows if rows is None else rows)

    def fill(self, wanted: Iterable[Rows]) -> None:
        """Plays whichever of those cells have not been played."""
        missing = np.zeros(len(self._endings), np.bool_)
        for cells in wanted:
            missing[cells] = True
        unplayed = np.flatnonzero(missing & (self._endings == _UNPLAYED))
        for start in range(0, len(unplayed), BATCH_ROWS):
            cells = unplayed[start : start + BATCH_ROWS]
            self._endings[cells] = self._played(cells)

    def endings(self, cells: Rows) -> Endings:
        return self._endings.take(cells)

    def _played(self, cells: Rows) -> Endings:
        contracts = cells // len(self._rows)
        tables = self.opening.take(cells - contracts * len(self._rows))
        passes = (contracts // CALLS).astype(np.uint8)
        settled = tables.replace(call=bit_at(contracts & (CALLS - 1)), passes=passes).settled()
        return endings_of(play_out(settled, self._seating))

    def _bid(self, strategy: Strategy, identity: str, turn: int) -> Contracts:
        table, bidder = self.turns[turn], strategy.point_count
        thresholds = bidder.threshold_keys(table.turn.round, table.turn.seat) if bidder else ()
        key = (identity, turn, *(bidder.settings[name] for name in thresholds if bidder))
        if key not in self._bids:
            if bidder is None:
                choice = decide(table, seated(strategy, strategy))
            else:
                if (identity, turn) not in self._appraisals:
                    self._appraisals[identity, turn] = bidder.appraise(table.view())
                choice = bidder.bid_on(self._appraisals[identity, turn], table.view())
            self._bids[key] = _as_contracts(choice, turn)
        return self._bids[key]


def _before_bids(table: Bidding, seating: Seating) -> Bidding:
    for _ in range(len(turns(table.rules)) - len(BID_TURNS)):
        after = table.apply(decide(table, seating))
        assert isinstance(after, Bidding)
        table = after
    return table


def _as_contracts(choice: Bits, turn: int) -> Contracts:
    index = index_of(choice)
    contracts: Contracts = NO_CONTRACT - (NO_CONTRACT - turn * CALLS - index) * (index < CALLS).view(np.uint8)
    return contracts
