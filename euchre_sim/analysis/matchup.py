"""Who plays whom, under which rules and at what score, as one player sees it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from euchre_sim.analysis.summary import Entrant
from euchre_sim.engine.games import Standing
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import SEATS
from euchre_sim.formats.records import Record
from euchre_sim.players.strategy import Strategy
from euchre_sim.storage.folders import stored_rules


class About(Record):
    """What a result says of how it was made."""

    teams: dict[str, Entrant]  # a and b, and a partner who plays otherwise
    rules: Rules
    score: list[int] | None
    seed: int


@dataclass(frozen=True)
class Matchup:
    players: tuple[Strategy, Strategy, Strategy, Strategy]  # clockwise from the one who asks
    rules: Rules
    standing: Standing | None
    seed: int

    def seating(self, seat: int) -> tuple[Strategy, ...]:
        """Seats 1 to 4, with the one who asks in that seat."""
        return tuple(self.players[other - seat] for other in SEATS)

    @property
    def about(self) -> About:
        ours, theirs, partner = map(Entrant.named, self.players[:3])
        teams = {"a": ours, "b": theirs} | ({} if self.players[2] is self.players[0] else {"partner": partner})
        score = None if self.standing is None else [self.standing.ours, self.standing.theirs]
        return About(teams=teams, rules=self.rules, score=score, seed=self.seed)

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players[:2]]

    @property
    def settings(self) -> Mapping[str, Any]:
        """All that decides a saved result, but for the count."""
        a, b, partner = (player.definition for player in self.players[:3])
        rules = stored_rules(self.rules)
        return {"a": a, "b": b, "partner": partner, "rules": rules, "score": self.about.score, "seed": self.seed}
