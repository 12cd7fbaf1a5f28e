"""Whatever is picked as best was also lucky, so its gain is measured again on deals that it was not picked on."""

import functools
from collections.abc import Sequence
from dataclasses import replace

from euchre_sim.analysis.experiments.ledgers import Lead, Ledgers, ledger, team_measures, together
from euchre_sim.analysis.experiments.plan import Plan
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.runner import MatchRunner
from euchre_sim.stats.estimates import EXACTLY_ZERO, Estimate
from euchre_sim.stats.precision import Amount
from euchre_sim.stats.sums import Arrays, added
from euchre_sim.storage.store import Store

_HANDS_A_GAME, _FEWEST_GAMES = 10, 20


class Rematch(Lead):
    """The changed strategy's result, the original's, and the gain."""

    hands: int
    before: Lead
    gain: Estimate


def on_fresh_deals(plan: Plan, candidates: Sequence[Strategy], count: int, name: str, store: Store) -> Ledgers:
    """A ledger for each candidate against the plan's opponent."""
    matches = [plan.between(candidate, plan.match.b, plan.match.stream or "fresh deals") for candidate in candidates]
    stage = plan.stage(name, "Confirming", functools.partial(_play, matches), matches=2)
    return Ledgers.from_arrays(store.total(stage, Amount(count + count % 2)).arrays)


def rematch(plan: Plan, changed: Strategy, count: int, name: str, store: Store) -> Rematch:
    original = plan.match.a
    ledgers = on_fresh_deals(plan, [original, changed], count, name, store)
    before, after = (ledgers.lead(at, plan.between(each, plan.match.b)) for at, each in enumerate((original, changed)))
    gain = EXACTLY_ZERO if changed.definition == original.definition else ledgers.gap(1, 0)
    return Rematch.of(after, hands=ledgers.each[1].total("hands"), before=before, gain=gain)


def rematch_in_games(match: Match, changed: Strategy, deals: int, store: Store) -> Rematch:
    """The same in whole games from 0-0, with about as many hands in all as so many duplicate deals have."""
    games = Amount(max(deals // _HANDS_A_GAME, _FEWEST_GAMES), in_games=True)
    plan = Plan([match.a, match.b], replace(match, in_games=True, start=(0, 0)), games)
    return rematch(plan, changed, games.count, f"won.{deals}", store)


def _play(matches: Sequence[Match], block: Block) -> Arrays:
    rules = matches[0].rules
    measures = team_measures(rules, matches[0].in_games)
    batches = (MatchRunner(matches, batch).results() for batch in matches[0].batches(block))
    return added(together(ledger(measures, results, rules) for results in batch) for batch in batches)
