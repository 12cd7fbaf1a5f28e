"""The table of contracts: many biddings of the same deals, for little more than the cost of one.

The play of a deal depends on its contract and on who plays the cards. A deal has 32 contracts, and each is played at
most once, when first wanted. Any bidder, threshold or "what if this seat had bid otherwise?" is then a look-up.
"""

import json
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, lru_cache, reduce
from typing import Any, TypeAlias

import numpy as np

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bidding import BID_TURNS, Bidding, turns
from euchre_sim.engine.bits import Bits, Rows, Small, bit_at, index_of
from euchre_sim.engine.choices import PASS, Decision
from euchre_sim.engine.hand import BATCH_ROWS, Seating, after_bidding, decide, only_for, play_out
from euchre_sim.engine.play import Play
from euchre_sim.engine.preparation import Preparation
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score
from euchre_sim.engine.tape import taped
from euchre_sim.players.point_count import Appraisal
from euchre_sim.players.settings import THRESHOLDS
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.endings import UNPLAYED, Endings, endings_of

Contracts: TypeAlias = Small  # the turn times `CALLS`, plus the index of the call's bit; so the earliest is the least
_Pack: TypeAlias = Callable[[Play], Batch] | None

CALLS = 8
THROWN_IN = len(BID_TURNS) * CALLS

_WANTED = UNPLAYED + 1


def card_play_at(seating: Sequence[Strategy], rules: Rules) -> Hashable:
    """Equal for seatings that differ in nothing but their bids, and so can share a table of contracts."""
    return tuple(_card_play_of(strategy, rules) for strategy in seating)


@lru_cache(maxsize=64)
def _card_play_of(strategy: Strategy, rules: Rules) -> Hashable:
    bidder_decides_more = rules.swaps or rules.benny or rules.defend_alone
    code = strategy.user_code if strategy.user_code and strategy.user_code.policies.keys() - {Decision.BID} else None
    definitions = json.dumps([strategy.player.definition, code and code.definition])
    return definitions, _apart_from_thresholds(strategy) if bidder_decides_more else None


def contracts_of(bids: Bits, turn: int) -> Contracts:
    """What those bids make on that turn. After a pass it is a throw-in, until a later turn says otherwise."""
    index = index_of(bids)
    contracts: Contracts = THROWN_IN - (THROWN_IN - turn * CALLS - index) * (index < CALLS).view(np.uint8)
    return contracts


class ContractTable:
    """A batch of deals, and the seating that makes every choice but the bids. `pack` is for saving the hands."""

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

    def bidding(
        self, seating: Seating, first_turn: int = 0, rows: Rows | None = None, score: Score | None = None
    ) -> Contracts:
        """The contracts that these bidders reach from that turn on. They are asked only about turns that come."""
        tables = self.at(first_turn) if rows is None else self.at(first_turn).take(rows)
        return taped(_bidding, tables.replace(score=score or tables.score), only_for(seating, Decision.BID))

    def biddings(self, seatings: Sequence[Sequence[Strategy]]) -> Sequence[Contracts]:
        """Many seatings share their answers to every turn, but users' code is only asked about turns that come."""
        by_users = any(each.decider(Decision.BID) is each.user_code for seating in seatings for each in seating)
        bid = _each_bidding if by_users or len(seatings) <= 2 else _biddings
        return taped(bid, self.opening, tuple(only_for(seating, Decision.BID) for seating in seatings))

    def every_call(self, seating: Sequence[Strategy]) -> list[Contracts]:
        """What would be called on each turn, should it come."""
        return [self._call(seating[turn.seat - 1], number) for number, turn in enumerate(BID_TURNS)]

    def _call(self, strategy: Strategy, turn: int) -> Contracts:
        """A hand is counted once for all thresholds."""
        bidder, identity = strategy.plain_count, _apart_from_thresholds(strategy)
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

    def cells(self, contracts: Contracts, rows: Rows | None = None) -> Rows:
        """Where those contracts stand in the table: one for each deal, or for each of those rows."""
        return contracts.astype(np.intp) * len(self._rows) + (self._rows if rows is None else rows)

    def play(self, wanted: Iterable[Rows], keep: Callable[[tuple[Rows, Any]], None] = lambda _: None) -> None:
        """Plays those of the cells that are new. A repeat is skipped if it comes at once, or in a later set.

        `keep` gets each batch of cells played, with its packed hands.
        """
        new = []
        for cells in wanted:
            fresh = cells[self._endings.take(cells) == UNPLAYED]
            new.append(fresh[np.diff(fresh, prepend=-1) != 0])
            self._endings[new[-1]] = _WANTED
        unplayed = np.concatenate(new)
        for first in range(0, len(unplayed), 2 * BATCH_ROWS):
            cells = unplayed[first : first + 2 * BATCH_ROWS]
            contracts = cells // len(self._rows)
            rows = cells - contracts * len(self._rows)
            self._endings[cells], hands = self.play_each(contracts.astype(np.uint8), rows)
            keep((cells, hands))

    def play_each(self, contracts: Contracts, rows: Rows | None = None) -> tuple[Endings, Batch | None]:
        """Each deal, or each of those rows, under its contract. Nothing is looked up or entered."""
        tables = self.opening if rows is None or np.array_equal(rows, self._rows) else self.opening.take(rows)
        return taped(_played, contracts, tables, self._seating, self._pack)

    def endings(self, *wanted: Rows) -> list[Endings]:
        """How each of those sets of cells ends."""
        self.play(wanted)
        return [self._endings.take(cells) for cells in wanted]

    def endings_under(self, biddings: Sequence[Contracts]) -> list[Endings]:
        """For biddings that take turns to deal. Each is looked up only where it differs from the last one like it."""
        earlier = [max(index - 2, 0) for index in range(1, len(biddings))]
        changes = [np.flatnonzero(each != biddings[index]) for each, index in zip(biddings[1:], earlier, strict=True)]
        wanted = [(biddings[0], None), *((each[rows], rows) for each, rows in zip(biddings[1:], changes, strict=True))]
        if len(wanted) <= 2 and not self._pack:  # no cell comes twice
            found, *later = (self.play_each(*each)[0] for each in wanted)
        else:
            found, *later = self.endings(*(self.cells(*each) for each in wanted))
        endings = [found]
        for index, rows, changed in zip(earlier, changes, later, strict=True):
            endings.append(endings[index].copy())
            endings[-1][rows] = changed
        return endings


def _each_bidding(opening: Bidding, seatings: Sequence[Seating]) -> tuple[Contracts, ...]:
    return tuple(_bidding(opening, seating) for seating in seatings)


def _biddings(opening: Bidding, seatings: Sequence[Any]) -> tuple[Contracts, ...]:
    strategies = [[seat.decider for seat in seating] for seating in seatings]
    table = ContractTable(opening, strategies[0])
    return tuple(reduce(np.minimum, table.every_call(seating)) for seating in strategies)


def _bidding(tables: Bidding, seating: Seating) -> Contracts:
    steps = range(tables.step, len(turns(tables.rules)))
    call, passes = np.zeros_like(tables.call), np.full(len(tables.call), len(BID_TURNS) - len(steps), np.uint8)
    for step in steps:
        call = call | decide(tables.replace(step=step, call=tables.call | call), seating) & ~PASS
        passes = passes + np.equal(call, 0).view(np.uint8)
    return passes * np.uint8(CALLS) + (index_of(call) & np.uint8(CALLS - 1))


def settled(opening: Bidding, contracts: Contracts) -> Preparation:
    """The tables after the bidding that made those contracts."""
    call = bit_at(contracts & (CALLS - 1)) * (contracts < THROWN_IN)
    return opening.replace(call=call, passes=contracts // CALLS).settled()


def _played(contracts: Contracts, opening: Bidding, seating: Seating, pack: _Pack) -> tuple[Endings, Batch | None]:
    call = bit_at(contracts & (CALLS - 1)) * (contracts < THROWN_IN)
    play = play_out(opening.replace(call=call, passes=contracts // CALLS).settled(), seating)
    return endings_of(play), pack(play) if pack else None


def after_each_bid(tables: Bidding, bids: Sequence[Bits | int], seating: Seating) -> list[Endings]:
    """How the hands end if the seat in turn makes each of those bids, and the later seats bid as they would."""
    table, turn = ContractTable(tables, seating), BID_TURNS.index(tables.turn)
    after_a_pass = table.bidding(seating, turn + 1)
    made = (contracts_of(np.full(len(tables.deal), bid, np.uint32), turn) for bid in bids)
    return table.endings(*(table.cells(np.minimum(contracts, after_a_pass)) for contracts in made))


@lru_cache(maxsize=64)
def _apart_from_thresholds(strategy: Strategy) -> Hashable:
    definition = strategy.bidder.definition
    if definition["name"] != "point-count":
        return json.dumps(definition, sort_keys=True)
    return tuple(value for key, value in definition["settings"].items() if key not in THRESHOLDS)
