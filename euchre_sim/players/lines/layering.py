"""Putting lines in front of any strategy, and taking them off again."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from euchre_sim.engine.choices import Decision
from euchre_sim.engine.hand import Policy
from euchre_sim.engine.views import View
from euchre_sim.players import catalogue
from euchre_sim.players.bid_tables import WITHOUT_DISCARD, Tabulated
from euchre_sim.players.facts import SCORE_FACTS
from euchre_sim.players.lines.bidding import LineBidder, PassUnlessStuck
from euchre_sim.players.lines.leading import LineLeader
from euchre_sim.players.lines.text import Line, check_length, parse_lines
from euchre_sim.players.point_count import PointCount
from euchre_sim.players.strategy import PolicySet, Strategy

_PARTS = ("bidder", "player", "user_code")


@dataclass(frozen=True, eq=False, kw_only=True)
class _Lined(PolicySet):
    decision: Decision
    by_lines: LineBidder | LineLeader
    under: PolicySet


class Layers(NamedTuple):
    bids: tuple[Line, ...]
    leads: tuple[Line, ...]
    base: Strategy  # with no lines at all, and under the same name


def layers_of(strategy: Strategy) -> Layers:
    lines: dict[Decision, tuple[Line, ...]] = {}
    for name in _PARTS:
        while isinstance(part := getattr(strategy, name), _Lined):
            lines[part.decision] = part.by_lines.lines
            strategy = replace(strategy, **{name: part.under})  # type: ignore[arg-type]
    return Layers(lines.get(Decision.BID, ()), lines.get(Decision.PLAY, ()), strategy)


def with_lines(
    strategy: Strategy, bids: Iterable[Line | str] = (), leads: Iterable[Line | str] = (), name: str | None = None
) -> Strategy:
    """The strategy with these lines in front of any of its own."""
    own_bids, own_leads, base = layers_of(strategy)
    strategy = _layered(base, Decision.BID, parse_lines("bid", list(bids)) + own_bids)
    strategy = _layered(strategy, Decision.PLAY, parse_lines("lead", list(leads)) + own_leads)
    return replace(strategy, name=name or strategy.name)


def counter_of(strategy: Strategy) -> PointCount:
    """What the fact `count` counts by."""
    return strategy.point_count or catalogue.standard_count()


def deciding_line(strategy: Strategy, view: View) -> Line | None:
    """The line that makes the strategy's choice at a table of one, if a line does."""
    part = strategy.decider(view.decision)
    while isinstance(part, _Lined):
        if part.decision is view.decision:
            return part.by_lines.deciding_line(view)  # type: ignore[arg-type]
        part = part.under
    return None


def _among(base: Strategy) -> Policy | None:
    if isinstance(policy := base.policies[Decision.BID], PassUnlessStuck):
        return policy
    return base.plain_count.bid_among if base.plain_count else None


def _layered(strategy: Strategy, decision: Decision, lines: tuple[Line, ...]) -> Strategy:
    if not lines:
        return strategy
    check_length(lines)
    under, named = strategy.decider(decision), {name for line in lines for name in line.names}
    counter = counter_of(strategy) if "count" in named else catalogue.standard_count()  # so that equals stay equal
    if decision is Decision.BID:
        by_lines: LineBidder | LineLeader = LineBidder(lines, under.policies[decision], counter, _among(strategy))
        definition = {"name": "lines", "bids": list(map(str, lines)), "base": dict(under.definition)}
    else:
        by_lines = LineLeader(lines, under.policies[decision], counter)
        definition = {**under.definition, "leads": list(map(str, lines))}
        definition |= {"count": dict(counter.settings)} if "count" in named else {}
    policy: Policy = by_lines
    sees_score = under.sees_score or bool(named & SCORE_FACTS)
    if isinstance(under.policies[decision], Tabulated | PassUnlessStuck):
        policy = Tabulated(by_lines, repr(definition), not sees_score, WITHOUT_DISCARD)
    part = _Lined(
        definition,
        {**under.policies, decision: policy},
        sees_score=sees_score,
        seconds=under.seconds,
        decision=decision,
        by_lines=by_lines,
        under=under,
    )
    return replace(strategy, **{name: part for name in _PARTS if getattr(strategy, name) is under})  # type: ignore[arg-type]
