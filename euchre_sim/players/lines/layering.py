"""Putting lines in front of any strategy, and taking them off again.

Every run imports this, so facts and conditions are imported only once there is a line.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from euchre_sim.engine.choices import Decision
from euchre_sim.engine.hand import Policy
from euchre_sim.engine.views import View
from euchre_sim.players import catalogue
from euchre_sim.players.bid_tables import WITHOUT_DISCARD, Tabulated
from euchre_sim.players.point_count import PointCount
from euchre_sim.players.strategy import PolicySet, Strategy

if TYPE_CHECKING:
    from euchre_sim.players.lines.bidding import LineBidder
    from euchre_sim.players.lines.leading import LineLeader
    from euchre_sim.players.lines.text import Line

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
    strategy = _layered(base, Decision.BID, [*bids, *own_bids])
    strategy = _layered(strategy, Decision.PLAY, [*leads, *own_leads])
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


def _layered(strategy: Strategy, decision: Decision, typed: list[Line | str]) -> Strategy:
    if not typed:
        return strategy
    from euchre_sim.players.facts import SCORE_FACTS
    from euchre_sim.players.lines.bidding import LineBidder, PassUnlessStuck
    from euchre_sim.players.lines.leading import LineLeader
    from euchre_sim.players.lines.text import parse_lines

    lines = parse_lines("bid" if decision is Decision.BID else "lead", typed)
    under, named = strategy.decider(decision), {name for line in lines for name in line.names}
    counter = counter_of(strategy) if "count" in named else catalogue.standard_count()  # so that equals stay equal
    if decision is Decision.BID:
        base, plain = under.policies[decision], strategy.plain_count
        among = base if isinstance(base, PassUnlessStuck) else plain.bid_among if plain else None
        by_lines: LineBidder | LineLeader = LineBidder(lines, base, counter, among)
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
