"""The table of contracts: a memo of how each deal ends under each contract, shared by all who bid on those deals.

The play of a deal depends only on its contract and on who plays the cards. A deal has 32 contracts, and each is played
at most once, when first wanted. Another bidder, another threshold or "what if this seat had bid otherwise?" is then a
look-up.
"""

import json
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, lru_cache, reduce
from typing import Any, TypeAlias

import numpy as np

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bidding import BID_TURNS, Bidding, turns
from euchre_sim.engine.bits import Bits, Flags, Rows, Small, bit_at, index_of
from euchre_sim.engine.choices import PASS, Decision
from euchre_sim.engine.hand import BATCH_ROWS, Seating, after_bidding, decide, only_for, play_out
from euchre_sim.engine.play import Play
from euchre_sim.engine.preparation import Preparation
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score
from euchre_sim.engine.tape import is_stand_in, taped
from euchre_sim.players.bid_tables import Tabulated
from euchre_sim.players.point_count import Appraisal
from euchre_sim.players.settings import THRESHOLDS
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.endings import UNPLAYED, Endings, endings_of

# A contract's number is its turn times `CALL_BITS`, plus the index of its call's bit. So the earliest is the least.
Contracts: TypeAlias = Small
_Pack: TypeAlias = Callable[[Play], Batch] | None

CALL_BITS = 8  # four suits with a partner, and four alone
THROWN_IN = len(BID_TURNS) * CALL_BITS

_QUEUED = UNPLAYED + 1


def contracts_of(bids: Bits, turn: int) -> Contracts:
    """The contracts that those bids make on that turn. A pass makes a throw-in, until a later turn says otherwise."""
    index = index_of(bids)
    contracts: Contracts = THROWN_IN - (THROWN_IN - turn * CALL_BITS - index) * (index < CALL_BITS).view(np.uint8)
    return contracts


def reaches(contracts: Contracts, turn: int) -> Flags:
    """Whether the bidding that made each contract came to that turn."""
    return contracts >= turn * CALL_BITS


def settled(opening: Bidding, contracts: Contracts) -> Preparation:
    """The tables after the bidding that made those contracts."""
    call = bit_at(contracts & (CALL_BITS - 1)) * (contracts < THROWN_IN)
    return opening.replace(call=call, passes=contracts // CALL_BITS).settled()


def card_play_at(seating: Sequence[Strategy], rules: Rules) -> Hashable:
    """A key that is equal for seatings that differ only in their bids, and so can share a table of contracts."""
    return tuple(_card_play_of(strategy, rules) for strategy in seating)


class ContractTable:
    """A batch of deals, with the seating that makes every choice but the bids. A cell is one deal under one contract.

    `pack` turns finished hands into what a saved run stores.
    """

    def __init__(self, opening: Bidding, seating: Seating, pack: _Pack = None) -> None:
        while opening.decision is not Decision.BID:
            after = opening.apply(decide(opening, seating))
            assert isinstance(after, Bidding)
            opening = after
        self.opening, self._seating = opening, after_bidding(seating, opening.rules)
        self._rows, self._pack = np.arange(len(opening.deal)), pack
        self._appraisals: dict[Hashable, Appraisal] = {}
        self._calls: dict[Hashable, Contracts] = {}

    @cached_property
    def _endings(self) -> Endings:
        return np.zeros((THROWN_IN + 1) * len(self._rows), np.uint16)

    def at(self, turn: int) -> Bidding:
        """The tables on that turn, if all before it passed."""
        return self.opening.replace(step=len(turns(self.opening.rules)) - len(BID_TURNS) + turn)

    def contracts(
        self, seating: Seating, first_turn: int = 0, rows: Rows | None = None, score: Score | None = None
    ) -> Contracts:
        """The contracts that these bidders reach from that turn on. They are asked only about turns that come."""
        tables = self.at(first_turn) if rows is None else self.at(first_turn).take(rows)
        return taped(_bid_in_turn, tables.replace(score=score or tables.score), only_for(seating, Decision.BID))

    def contracts_by_seating(self, seatings: Sequence[Sequence[Strategy]]) -> Sequence[Contracts]:
        """The contracts that each seating reaches. Many share their answers, unless a user's code is among them."""
        by_users = any(each.decider(Decision.BID) is each.user_code for seating in seatings for each in seating)
        bid = _bid_separately if by_users or len(seatings) <= 2 else _bid_with_shared_answers
        return taped(bid, self.opening, tuple(only_for(seating, Decision.BID) for seating in seatings))

    def every_call(self, seating: Sequence[Strategy]) -> list[Contracts]:
        """The contract that would be made on each turn, should that turn come."""
        return [self._call(seating[turn.seat - 1], number) for number, turn in enumerate(BID_TURNS)]

    def _call(self, strategy: Strategy, turn: int) -> Contracts:
        """One strategy's answer on one turn, remembered. A hand is counted once for all thresholds."""
        bidder, identity = strategy.decider(Decision.BID).point_count, _apart_from_thresholds(strategy)
        thresholds = [bidder.settings[name] for name in bidder.threshold_keys(*BID_TURNS[turn][1:])] if bidder else []
        key = identity, id(strategy.user_code), turn, *thresholds
        if key not in self._calls:
            table = self.at(turn)
            if bidder is None:
                bids = decide(table, [strategy] * len(self._seating))
            else:
                if (identity, turn) not in self._appraisals:
                    self._appraisals[identity, turn] = bidder.appraise(table.view())
                bids = bidder.bid_on(self._appraisals[identity, turn], table.view())
            self._calls[key] = contracts_of(bids, turn)
        return self._calls[key]

    def try_bids(
        self, seating: Seating, turn: int, rows: Rows, bids: Bits, reached: Contracts | None = None
    ) -> Endings:
        """How those deals end after each of several bids on that turn, if the later seats bid as they would.

        `bids` and the answer have a row for each choice and a column for each deal. Where a bid is 0 it is unplayed.
        `reached` are the contracts that the seating makes by itself from that turn on, and spare asking it again.
        """
        after_a_pass = np.zeros(len(rows), np.uint8) if reached is None else reached.copy()
        if len(unknown := np.flatnonzero(~reaches(after_a_pass, turn + 1))):
            after_a_pass[unknown] = self.contracts(seating, turn + 1, rows[unknown])
        cells = [self.cells(np.minimum(contracts_of(each, turn), after_a_pass), rows)[each != 0] for each in bids]
        endings = np.full(bids.shape, UNPLAYED, np.uint16)
        endings[bids != 0] = np.concatenate(self.endings(*cells))
        return endings

    def cells(self, contracts: Contracts, rows: Rows | None = None) -> Rows:
        """The cells of those contracts: one for each deal, or for each of those rows."""
        return contracts.astype(np.intp) * len(self._rows) + (self._rows if rows is None else rows)

    def play(self, wanted: Iterable[Rows], keep: Callable[[tuple[Rows, Any]], None] = lambda _: None) -> None:
        """Plays those of the cells that are new. A repeat is skipped if it comes at once, or in a later set.

        `keep` gets each batch of cells played, with its packed hands.
        """
        new = []
        for cells in wanted:
            fresh = cells[self._endings.take(cells) == UNPLAYED]
            new.append(fresh[np.diff(fresh, prepend=-1) != 0])
            self._endings[new[-1]] = _QUEUED
        unplayed = np.concatenate(new)
        for first in range(0, len(unplayed), 2 * BATCH_ROWS):
            cells = unplayed[first : first + 2 * BATCH_ROWS]
            contracts = cells // len(self._rows)
            rows = cells - contracts * len(self._rows)
            self._endings[cells], hands = self.play_each(contracts.astype(np.uint8), rows)
            keep((cells, hands))

    def play_each(self, contracts: Contracts, rows: Rows | None = None) -> tuple[Endings, Batch | None]:
        """Plays each deal, or each of those rows, under its contract. The table is neither read nor filled in."""
        tables = self.opening if rows is None or np.array_equal(rows, self._rows) else self.opening.take(rows)
        return taped(_played, contracts, tables, self._seating, self._pack)

    def endings(self, *wanted: Rows) -> list[Endings]:
        """How each of those sets of cells ends."""
        self.play(wanted)
        return [self._endings.take(cells) for cells in wanted]

    def endings_by_seating(self, reached: Sequence[Contracts]) -> list[Endings]:
        """How the deals end for seatings that take turns to deal, from the contracts that each has reached.

        A seating is looked up only where it differs from the last one with the same dealers.
        """
        earlier = [max(index - 2, 0) for index in range(1, len(reached))]
        changes = [np.flatnonzero(each != reached[index]) for each, index in zip(reached[1:], earlier, strict=True)]
        wanted = [(reached[0], None), *((each[rows], rows) for each, rows in zip(reached[1:], changes, strict=True))]
        if len(wanted) <= 2 and not self._pack:  # no cell comes twice
            found, *later = (self.play_each(*each)[0] for each in wanted)
        else:
            found, *later = self.endings(*(self.cells(*each) for each in wanted))
        endings = [found]
        for index, rows, changed in zip(earlier, changes, later, strict=True):
            endings.append(endings[index].copy())
            endings[-1][rows] = changed
        return endings


def after_each_bid(tables: Bidding, bids: Sequence[Bits | int], seating: Seating) -> Endings:
    """`ContractTable.try_bids` for tables that stand at a turn of the bidding."""
    rows = np.arange(len(tables.deal))
    each = np.array([np.full(len(rows), bid, np.uint32) for bid in bids])
    return ContractTable(tables, seating).try_bids(seating, BID_TURNS.index(tables.turn), rows, each)


def _bid_in_turn(tables: Bidding, seating: Seating) -> Contracts:
    steps = range(tables.step, len(turns(tables.rules)))
    if len(steps) == len(BID_TURNS) and is_stand_in(tables.call) and (calls := _earliest_calls(tables, seating)):
        return reduce(np.minimum, calls)
    call, passes = np.zeros_like(tables.call), np.full(len(tables.call), len(BID_TURNS) - len(steps), np.uint8)
    for step in steps:
        call = call | decide(tables.replace(step=step, call=tables.call | call), seating) & ~PASS
        passes = passes + np.equal(call, 0).view(np.uint8)
    return passes * np.uint8(CALL_BITS) + (index_of(call) & np.uint8(CALL_BITS - 1))


def _earliest_calls(opening: Bidding, seating: Seating) -> list[Contracts]:
    """The first contract that each seat would make in either round, by one look-up, if all four bid by table."""
    calls = []
    for turn, decider in enumerate(seating):
        policy, view = decider.policies[Decision.BID], opening.replace(step=opening.step + turn).view()
        if opening.rules.benny or not isinstance(policy, Tabulated) or not (table := policy.table(view)):
            return []
        first, second = table.rounds
        earliest = np.minimum(contracts_of(first, turn), contracts_of(second, turn + len(seating)))
        calls.append(table.entries(view, earliest))
    return calls


def _bid_separately(opening: Bidding, seatings: Sequence[Seating]) -> tuple[Contracts, ...]:
    return tuple(_bid_in_turn(opening, seating) for seating in seatings)


def _bid_with_shared_answers(opening: Bidding, seatings: Sequence[Any]) -> tuple[Contracts, ...]:
    strategies = [[seat.decider for seat in seating] for seating in seatings]
    table = ContractTable(opening, strategies[0])
    return tuple(reduce(np.minimum, table.every_call(seating)) for seating in strategies)


def _played(contracts: Contracts, opening: Bidding, seating: Seating, pack: _Pack) -> tuple[Endings, Batch | None]:
    play = play_out(settled(opening, contracts), seating, for_outcome=not pack)
    return endings_of(play), pack(play) if pack else None


@lru_cache(maxsize=64)
def _card_play_of(strategy: Strategy, rules: Rules) -> Hashable:
    bidder_decides_more = rules.swaps or rules.benny or rules.defend_alone
    code = strategy.user_code if strategy.user_code and strategy.user_code.policies.keys() - {Decision.BID} else None
    definitions = json.dumps([strategy.player.definition, code and code.definition])
    return definitions, _apart_from_thresholds(strategy) if bidder_decides_more else None


@lru_cache(maxsize=64)
def _apart_from_thresholds(strategy: Strategy) -> Hashable:
    definition = strategy.bidder.definition
    if "settings" not in definition:
        return json.dumps(definition, sort_keys=True)
    return tuple(value for key, value in definition["settings"].items() if key not in THRESHOLDS)
