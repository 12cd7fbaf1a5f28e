"""What every experiment starts from, and the keys that its result starts with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from euchre_sim.analysis.summary import Entrant
from euchre_sim.engine.rules import Rules
from euchre_sim.formats.records import Record
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.blocks import Pace, pace_of
from euchre_sim.simulation.given_deals import DealsAbout
from euchre_sim.simulation.match import Block, Match
from euchre_sim.stats.precision import Amount
from euchre_sim.stats.sums import Arrays
from euchre_sim.storage.folders import SavedResult, stored_rules
from euchre_sim.storage.store import Stage

_BLOCK_SECONDS = 4  # nominal; past it, blocks stop growing


class GamesPlayed(Record):
    count: int
    score: list[int]


class Experiment(SavedResult):
    strategies: list[Entrant]
    partner: Entrant | None = None  # the first strategy's, if it plays otherwise
    rules: Rules
    seed: int
    games: GamesPlayed | None = None
    given_deals: DealsAbout | None = None
    finished: bool
    hands: int

    def _size(self) -> tuple[int, bool]:
        return self.games.count if self.games else self.hands, self.finished


@dataclass(frozen=True)
class Plan:
    """Who plays, how, and how much."""

    strategies: Sequence[Strategy]
    match: Match  # between the first two
    amount: Amount

    @property
    def names(self) -> list[str]:
        return [strategy.name for strategy in self.strategies]

    @property
    def in_pairs(self) -> Amount:
        """The amount, with an odd count rounded up."""
        return replace(self.amount, count=self.amount.count + self.amount.count % 2)

    def between(self, a: Strategy, b: Strategy, stream: str | None = None) -> Match:
        """A match of these two, on the same duplicate deals as every other such match."""
        return replace(self.match, a=a, b=b, always_duplicate=True, stream=stream)

    def stage(
        self, name: str, description: str, play: Callable[[Block], Arrays], matches: float, *, in_pairs: bool = True
    ) -> Stage:
        """A stage of the experiment, which costs as much as that many plain `matches`."""
        seconds, pace = self._pace.seconds_each * matches, self._pace
        largest = pace.largest
        while largest > pace.smallest and largest * seconds > _BLOCK_SECONDS:
            largest //= 2
        # In format 1, blocks of paired games without this ending were played on other deals than a run's.
        name += ".games" if self.match.in_games and in_pairs else ""
        return Stage(name, description, play, replace(pace, seconds_each=seconds, largest=largest), 1 + in_pairs)

    @cached_property
    def _pace(self) -> Pace:
        return pace_of(self.match, self.strategies)

    def settings(self, **more: object) -> dict[str, Any]:
        """The settings to save: all that decides the result, but for the count."""
        match, definitions = self.match, [strategy.definition for strategy in self.strategies]
        shared = {"rules": stored_rules(match.rules), "seed": match.seed, "games": match.in_games, "score": match.start}
        return {
            "strategies": definitions,
            **shared,
            **({"partner": match.partner.definition} if match.partner else {}),
            **({"deals": match.deals.digest} if match.deals else {}),
            **more,
        }

    def heading(self, hands: int, games: int, *, finished: bool) -> Experiment:
        match = self.match
        return Experiment(
            strategies=list(map(Entrant.named, self.strategies)),
            partner=Entrant.named(match.partner) if match.partner else None,
            rules=match.rules,
            seed=match.seed,
            games=GamesPlayed(count=games, score=list(match.start)) if match.in_games else None,
            given_deals=match.deals.about if match.deals else None,
            finished=finished,
            hands=hands,
        )
