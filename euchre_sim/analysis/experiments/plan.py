"""What experiments share: the plan that they start from, the heading of their result, and a closing rematch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from euchre_sim.analysis.experiments.ledgers import Lead, Ledgers, ledger, team_measures, together
from euchre_sim.analysis.summary import Entrant
from euchre_sim.engine.rules import Rules
from euchre_sim.formats.records import Record
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.blocks import Pace, pace_of
from euchre_sim.simulation.match import Block, DealsAbout, Match
from euchre_sim.simulation.runner import MatchRunner
from euchre_sim.stats.estimates import EXACTLY_ZERO, Estimate
from euchre_sim.stats.precision import Amount
from euchre_sim.stats.sums import Arrays, added
from euchre_sim.storage.folders import SavedResult, stored_rules
from euchre_sim.storage.store import Stage, Store

HANDS_A_GAME = 10  # roughly

_FEWEST_GAMES = 20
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


class Rematch(Lead):
    """The changed strategy's result, the original's and the gain, on fresh deals, since a best pick was also lucky."""

    hands: int
    before: Lead
    gain: Estimate


def on_fresh_deals(plan: Plan, candidates: Sequence[Strategy], count: int, name: str, store: Store) -> Ledgers:
    """A ledger for each candidate against the plan's opponent."""
    matches = [plan.between(candidate, plan.match.b, plan.match.stream or "fresh deals") for candidate in candidates]
    stage = plan.stage(name, "Confirming", partial(_play, matches), matches=2)
    return Ledgers.from_arrays(store.total(stage, Amount(count + count % 2)).arrays)


def rematch(plan: Plan, changed: Strategy, count: int, name: str, store: Store) -> Rematch:
    original = plan.match.a
    ledgers = on_fresh_deals(plan, [original, changed], count, name, store)
    before, after = (ledgers.lead(at, plan.between(each, plan.match.b)) for at, each in enumerate((original, changed)))
    gain = EXACTLY_ZERO if changed.definition == original.definition else ledgers.gap(1, 0)
    return Rematch.of(after, hands=ledgers.each[1].total("hands"), before=before, gain=gain)


def rematch_in_games(match: Match, changed: Strategy, deals: int, store: Store) -> Rematch:
    """The same in whole games from 0-0, with about as many hands in all as so many duplicate deals have."""
    games = Amount(max(deals // HANDS_A_GAME, _FEWEST_GAMES), in_games=True)
    plan = Plan([match.a, match.b], replace(match, in_games=True, start=(0, 0)), games)
    return rematch(plan, changed, games.count, f"won.{deals}", store)


def _play(matches: Sequence[Match], block: Block) -> Arrays:
    rules = matches[0].rules
    measures = team_measures(rules, matches[0].in_games)
    batches = (MatchRunner(matches, batch).results() for batch in matches[0].batches(block))
    return added(together(ledger(measures, results, rules) for results in batch) for batch in batches)
