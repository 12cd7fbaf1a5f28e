"""A strategy is a bidder plus a card player: one policy for each decision."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from euchre_sim.engine.choices import Decision
from euchre_sim.engine.hand import Policy
from euchre_sim.players.point_count import PointCount

BIDDERS_DECISIONS = (Decision.SWAP, Decision.NAME_TRUMP, Decision.BID, Decision.DEFEND_ALONE)
PLAYERS_DECISIONS = (Decision.DISCARD, Decision.PLAY)
# The nominal cost of one decision. Budgets come from these and not from the clock, so that results repeat.
RULE_SECONDS, NETWORK_SECONDS, PYTHON_SECONDS = 0.07e-6, 2e-6, 12e-6


@dataclass(frozen=True, eq=False)
class PolicySet:
    """Some of a strategy's policies, and a JSON-ready definition that changes whenever their choices might."""

    definition: Mapping[str, Any]
    policies: Mapping[Decision, Policy]
    sees_score: bool = False  # whether the score of a game can change a choice
    seconds: float = RULE_SECONDS
    sees_score_slightly: bool = False  # so that play without a score is a fair stand-in for play at any
    point_count: PointCount | None = None  # the point count that makes every one of its bids, if one does
    is_users: bool = False  # whether a user's Python makes any of its choices
    only_passes: bool = False  # as under lines that have no base


@dataclass(frozen=True, eq=False)
class Strategy:
    """All that one seat does, under a name."""

    name: str  # as typed
    bidder: PolicySet
    player: PolicySet
    user_code: PolicySet | None = None  # a user's policies, which override the other two parts
    point_count: PointCount | None = None  # the one under any lines or user's code
    chosen_settings: frozenset[str] = frozenset()  # those that the user singled out
    root: str = ""  # the base under all its settings and lines, as a file would name it; empty for a point count
    files: frozenset[Path] = frozenset()  # those of its chain of bases, its own too

    @cached_property
    def policies(self) -> Mapping[Decision, Policy]:
        return {**self.bidder.policies, **self.player.policies, **(self.user_code.policies if self.user_code else {})}

    def decider(self, decision: Decision) -> PolicySet:
        """The part that makes this decision."""
        if self.user_code and decision in self.user_code.policies:
            return self.user_code
        return self.player if decision in PLAYERS_DECISIONS else self.bidder

    def with_bids(self, definition: Mapping[str, Any], policy: Policy) -> "Strategy":
        """A copy in which this policy makes the bids."""
        old = self.decider(Decision.BID)
        new = PolicySet(
            definition, {**old.policies, Decision.BID: policy}, old.sees_score, old.seconds, is_users=old.is_users
        )
        return replace(self, user_code=new) if old is self.user_code else replace(self, bidder=new)

    @property
    def users_parts(self) -> list[PolicySet]:
        """The parts that run a user's Python: the strategy's own code, and a card player."""
        return [part for part in (self.user_code, self.player) if part and part.is_users]

    @property
    def sees_score(self) -> bool:
        return any(self.decider(decision).sees_score for decision in Decision)

    @cached_property
    def definition(self) -> dict[str, Any]:
        """The strategy spelled out. Two with equal definitions play alike, whatever their names."""
        code = {"code": dict(self.user_code.definition)} if self.user_code else {}
        return {"bidder": dict(self.bidder.definition), "play": dict(self.player.definition), **code}

    @property
    def play(self) -> str:
        """The card player's name."""
        return "own" if self.decider(Decision.PLAY) is self.user_code else str(self.player.definition["name"])

    def __repr__(self) -> str:
        return f"Strategy({self.name!r}, play={self.play!r})"
