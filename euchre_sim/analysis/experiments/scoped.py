"""Sweeps that ask about kinds of hand: a value applies only where a condition fits."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from euchre_sim.analysis.decisions.values import Key
from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.bits import Bits, Flags
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.engine.views import BidView
from euchre_sim.errors import InputError
from euchre_sim.formats.conditions import Condition
from euchre_sim.players.facts import FACTS, SCORE_FACTS, Facts, condition_at
from euchre_sim.players.lines.layering import counter_of
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.contracts import reaches
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.sides import sides

MAX_GROUPS = 40

Case = tuple[Condition, Strategy]


@dataclass(frozen=True, eq=False)
class _Scoped:
    own: Strategy
    cases: Sequence[Case]
    seats: Sequence[int]
    rounds: Sequence[int]

    def __call__(self, view: BidView) -> Bits:
        bids = self.own.policies[Decision.BID](view)
        if view.seat not in self.seats or view.round not in self.rounds:
            return bids
        bids, facts = bids.copy(), _facts(view, self.own)
        for condition, changed in self.cases:
            if len(rows := np.flatnonzero(facts.fit(condition))):
                bids[rows] = changed.policies[Decision.BID](view.take(rows))
        return bids


def scoped(own: Strategy, cases: Sequence[Case], seats: Sequence[int], rounds: Sequence[int]) -> Strategy:
    """A copy of `own` that, on those turns, bids as a case's strategy wherever that case's condition fits."""
    cases = [(condition, changed) for condition, changed in cases if changed.definition != own.definition]
    if not cases:
        return own
    spelled_out = [[condition.text, dict(changed.bidder.definition)] for condition, changed in cases]
    definition = {"name": "scoped", "base": dict(own.bidder.definition), "cases": spelled_out}
    return own.with_bids(definition, _Scoped(own, cases, seats, rounds))


def groups_of(
    match: Match, seats: Sequence[int], rounds: Sequence[int], where: Condition | None, by: Sequence[str]
) -> list[tuple[Key, Condition]]:
    """The groups that come up on these turns, each with the condition that picks it out."""
    plain = [name for name in by if name not in SCORE_FACTS]
    seen: set[tuple[float, ...]] = set()
    judged = None if where and SCORE_FACTS.intersection(where.names) else where
    for side in sides(match, np.arange(BATCH_ROWS)):
        contracts = side.table.contracts(side.seating)
        for turn in side.turns:
            if BID_TURNS[turn].seat in seats and BID_TURNS[turn].round in rounds:
                facts = _facts(side.table.at(turn).view(), match.a)
                rows = reaches(contracts, turn) & facts.fit(judged)
                values = np.array([facts[name][rows] for name in plain]).reshape(len(plain), rows.sum())
                seen.update(map(tuple, values.T.tolist()))
    if not seen:
        fitting = f" that fits {where.text!r}" if where else ""
        raise InputError(f"In {BATCH_ROWS:,} deals, team a never came to a swept turn{fitting}.")
    scored = [name for name in by if name in SCORE_FACTS]
    scores = itertools.product(range(match.rules.game_to), repeat=len(scored))
    every = [dict(zip(scored + plain, score + values, strict=True)) for score in scores for values in sorted(seen)]
    if len(every) > MAX_GROUPS:
        raise InputError(f"--by makes {len(every)} groups, and a sweep takes {MAX_GROUPS}. Narrow them with --where.")
    keys = [{name: FACTS[name].shown(values[name]) for name in by} for values in every]
    besides = [f"({where})"] if where else []
    return [(key, condition_at("bid", " and ".join([*map(_test, key.items()), *besides]))) for key in keys]


def turns_that_fit(match: Match, seats: Sequence[int], rounds: Sequence[int], where: Condition, batch: Block) -> Flags:
    """Whether team a has a swept turn with a hand that fits: by the dealer's team (a first), the turn and the pair."""
    deals = np.arange(batch.first // 2, batch.stop // 2)
    fits = np.zeros((2, len(BID_TURNS), len(deals)), bool)
    for side in sides(match, deals):
        for turn in side.turns:
            if BID_TURNS[turn].seat in seats and BID_TURNS[turn].round in rounds:
                facts = _facts(side.table.at(turn).view(), match.a)
                fits[side.seats[0] % 2, turn, side.numbers - deals[0]] = facts.fit(where)
    return fits


def _test(fact: tuple[str, object]) -> str:
    name, value = fact
    return f"{'' if value else 'not '}{name}" if isinstance(value, bool) else f"{name} = {value}"


def _facts(view: BidView, strategy: Strategy) -> Facts:
    """The facts of a bid. In round 2 they are of the suit that the strategy counts highest."""
    counter = counter_of(strategy)
    return Facts.at_bid(view, counter.appraise(view).suit if view.round == 2 else view.suit, counter)
