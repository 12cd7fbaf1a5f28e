"""A strategy is a bidder plus a card player: one policy for each decision."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from euchre_sim.engine.choices import Decision
from euchre_sim.engine.hand import Policy
from euchre_sim.players.point_count import PointCount

BIDDERS_DECISIONS = (Decision.SWAP, Decision.NAME_TRUMP, Decision.BID, Decision.DEFEND_ALONE)
PLAYERS_DECISIONS = (Decision.DISCARD, Decision.PLAY)


@dataclass(frozen=True, eq=False)
class PolicySet:
    """Some of a strategy's policies, and a JSON-ready definition that changes whenever their choices might."""

    definition: Mapping[str, Any]
    policies: Mapping[Decision, Policy]


@dataclass(frozen=True, eq=False)
class Strategy:
    name: str  # as typed
    bidder: PolicySet
    player: PolicySet
    user_code: PolicySet | None = None  # a user's policies, which override the other two parts
    point_count: PointCount | None = None  # the bidder, if it is one
    chosen_settings: frozenset[str] = frozenset()  # those that the user singled out

    @cached_property
    def policies(self) -> Mapping[Decision, Policy]:
        return {**self.bidder.policies, **self.player.policies, **(self.user_code.policies if self.user_code else {})}

    @cached_property
    def definition(self) -> dict[str, Any]:
        """The strategy spelled out. Two with equal definitions play alike, whatever their names."""
        code = {"code": dict(self.user_code.definition)} if self.user_code else {}
        return {"bidder": dict(self.bidder.definition), "play": dict(self.player.definition), **code}

    @property
    def play(self) -> str:
        """The card player's name."""
        plays_own_cards = self.user_code is not None and Decision.PLAY in self.user_code.policies
        return "own" if plays_own_cards else str(self.player.definition["name"])

    def __repr__(self) -> str:
        return f"Strategy({self.name!r}, play={self.play!r})"
