"""Putting lines in front of any strategy, and taking them off again.

Every run imports this, so facts and conditions are imported only once there is a line.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from euchre_sim.engine.choices import Decision
from euchre_sim.engine.hand import Policy
from euchre_sim.engine.views import View
from euchre_sim.players import catalogue
from euchre_sim.players.bid_tables import WITHOUT_DISCARD, Tabulated
from euchre_sim.players.point_count import PointCount
from euchre_sim.players.strategy import PolicySet, Strategy

if TYPE_CHECKING:
    from euchre_sim.players.facts import Moment
    from euchre_sim.players.lines.policies import LineBidder, LinePlayer
    from euchre_sim.players.lines.text import Line

LISTS: Mapping[str, Moment] = {"bids": "bid", "leads": "lead", "plays": "play", "discards": "discard"}

_PARTS = ("bidder", "player", "user_code")


@dataclass(frozen=True, eq=False, kw_only=True)
class _Lined(PolicySet):
    """A part of a strategy, with lines in front of one of its decisions."""

    decision: Decision
    lists: Mapping[str, tuple[Line, ...]]
    by_lines: LineBidder | LinePlayer
    under: PolicySet


class Layers(NamedTuple):
    """A strategy taken apart into its lists of lines and what lies under them. `with_lines(*layers)` joins them."""

    base: Strategy  # with no lines at all, and under the same name
    bids: tuple[Line, ...] = ()
    leads: tuple[Line, ...] = ()
    plays: tuple[Line, ...] = ()
    discards: tuple[Line, ...] = ()

    @property
    def lists(self) -> dict[Moment, tuple[Line, ...]]:
        """Each list that has any lines, by its moment."""
        return {moment: lines for key, moment in LISTS.items() if (lines := getattr(self, key))}


def layers_of(strategy: Strategy) -> Layers:
    lists: dict[str, tuple[Line, ...]] = {}
    for name in _PARTS:
        while isinstance(part := getattr(strategy, name), _Lined):
            lists |= part.lists
            strategy = replace(strategy, **{name: part.under})  # type: ignore[arg-type]
    return Layers(strategy, **lists)


def with_lines(
    strategy: Strategy,
    bids: Iterable[Line | str] = (),
    leads: Iterable[Line | str] = (),
    plays: Iterable[Line | str] = (),
    discards: Iterable[Line | str] = (),
    name: str | None = None,
) -> Strategy:
    """The strategy with these lines in front of any of its own."""
    own = layers_of(strategy)
    strategy = _layered(own.base, Decision.BID, bids=[*bids, *own.bids])
    strategy = _layered(strategy, Decision.PLAY, leads=[*leads, *own.leads], plays=[*plays, *own.plays])
    strategy = _layered(strategy, Decision.DISCARD, discards=[*discards, *own.discards])
    return replace(strategy, name=name or strategy.name)


def counter_of(strategy: Strategy) -> PointCount:
    """The point count behind the fact `count`."""
    return strategy.point_count or catalogue.count_in(strategy.definition)


def deciding_line(strategy: Strategy, view: View) -> Line | None:
    """The line that makes the strategy's choice at a table of one, if a line does."""
    part = strategy.decider(view.decision)
    while isinstance(part, _Lined) and part.decision is not view.decision:
        part = part.under
    policy: Any = part.by_lines if isinstance(part, _Lined) else part.policies[view.decision]
    return policy.deciding_line(view) if hasattr(policy, "deciding_line") else None


def _layered(strategy: Strategy, decision: Decision, **typed: list[Line | str]) -> Strategy:
    if not any(typed.values()):
        return strategy
    from euchre_sim.players.facts import SCORE_FACTS
    from euchre_sim.players.lines.policies import LineBidder, LinePlayer, PassUnlessStuck
    from euchre_sim.players.lines.text import parse_lines

    lists = {key: parse_lines(LISTS[key], lines) for key, lines in typed.items() if lines}
    texts = {key: list(map(str, lines)) for key, lines in lists.items()}
    named = {name for lines in lists.values() for line in lines for name in line.names}
    under = strategy.decider(decision)
    base, sees_score = under.policies[decision], under.sees_score or bool(named & SCORE_FACTS)
    counter = counter_of(strategy) if "count" in named else catalogue.standard_count()  # so that equals stay equal
    if decision is Decision.BID:
        plain = under.point_count
        among = base if isinstance(base, PassUnlessStuck) else plain.bid_among if plain else None
        by_lines: LineBidder | LinePlayer = LineBidder(lists["bids"], base, counter, among)
        definition = {"name": "lines", **texts, "base": dict(under.definition)}
    else:
        lines = lists.get("plays") or lists.get("discards", ())
        by_lines = LinePlayer(lines, base, counter, lists.get("leads", ()))
        definition = {**under.definition, **texts} | ({"count": dict(counter.settings)} if "count" in named else {})
    policy: Policy = by_lines
    if isinstance(base, Tabulated | PassUnlessStuck):
        policy = Tabulated(by_lines, repr(definition), not sees_score, WITHOUT_DISCARD)
    part = _Lined(
        definition,
        {**under.policies, decision: policy},
        sees_score=sees_score,
        seconds=under.seconds,
        is_users=under.is_users,
        decision=decision,
        lists=lists,
        by_lines=by_lines,
        under=under,
    )
    return replace(strategy, **{name: part for name in _PARTS if getattr(strategy, name) is under})  # type: ignore[arg-type]
