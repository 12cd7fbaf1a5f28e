"""`run`: one strategy against another."""

import functools
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

from euchre_sim.analysis.summary import Edges, GameFigures, Setup
from euchre_sim.api.arguments import Contest, amount_from, command
from euchre_sim.api.options import SavedWork
from euchre_sim.api.requests import DEFAULT_HANDS, open_store, plan_from, teams_from, with_deals
from euchre_sim.api.run_result import Run
from euchre_sim.engine.rules import ABOUT, Rules
from euchre_sim.formats.records import plain
from euchre_sim.players.loading import StrategyLike
from euchre_sim.simulation.blocks import pace_of
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.measures import run_measures
from euchre_sim.stats.metrics import Tally, metrics_of
from euchre_sim.stats.sums import Arrays, Sums
from euchre_sim.storage.folders import stored_rules
from euchre_sim.storage.packing import BYTES_A_HAND, play_block
from euchre_sim.storage.store import Stage

if TYPE_CHECKING:
    from euchre_sim.formats.tables import TableLike

_FIRST_HANDS = Block(0, 100)
_DETAILS = ("names", "card_players", "duplicate", "partner", "given_deals")  # of the setup, beyond its settings


@command
def run(
    strategy: StrategyLike = "standard",
    against: StrategyLike = "standard",
    *,
    deals: "TableLike | None" = None,
    **options: Unpack[Contest],
) -> Run:
    """Plays `strategy` against `against` for a million hands, or as many `hands` or `games` as asked.

    With `precision`, it plays until the net points (in games, the win rate) are known to plus or minus that much.
    `deals` is a table of deals to play. Into a folder that has some of the hands already, it plays the rest.
    """
    plan = plan_from(teams_from(strategy, against, options), options, amount_from(options, DEFAULT_HANDS))
    plan = with_deals(plan, deals, options)
    match, amount = plan.match, plan.amount
    if not amount.in_games:
        usual = {name: getattr(Rules(), name) for name, about in ABOUT.items() if about.games_only}
        match = replace(match, rules=replace(match.rules, **usual))
        if options.get("overwrite"):  # a strategy that fails at once must not cost the saved run
            play_block(match, False, _FIRST_HANDS)
    stage, setup = _stage(match, options), Setup.from_match(match)
    bytes_needed = 0 if amount.precision else amount.count * stage.bytes_each
    with open_store("run", setup.names, _settings(match), options, bytes_needed) as store:
        if store.folder:
            store.folder.note(**{key: plain(setup[key]) for key in _DETAILS if key in setup})
        total = store.total(stage, amount, functools.partial(_margin, match))
    return Run._of_tally(setup, total.arrays, total.count, store.folder, sorted(total.saved))


def _stage(match: Match, options: SavedWork) -> Stage:
    saving = not options.get("no_save")
    pace = pace_of(match, saving=saving)
    if options.get("scheduler") and not saving:  # nothing large comes back, and fewer tasks feed more workers
        pace = replace(pace, largest=8 * pace.largest)
    play = functools.partial(play_block, match, saving)
    return Stage("", "Playing", play, pace, bytes_each=round(pace.hands_each * BYTES_A_HAND))


def _margin(match: Match, arrays: Arrays) -> float:
    metric = metrics_of(GameFigures)["win_rate"] if match.in_games else metrics_of(Edges)["net_points"]
    return Tally(run_measures(match.rules).names, Sums.from_arrays(arrays)).estimate(metric).margin


def _settings(match: Match) -> dict[str, Any]:
    return {
        "unit": "games" if match.in_games else "hands",
        "seed": match.seed,
        "score": match.start,
        "rules": stored_rules(match.rules),
        "strategy": match.a.definition,
        "against": match.b.definition,
        **({"partner": match.partner.definition} if match.partner else {}),
        **({"deals": match.deals.digest} if match.deals else {}),
    }
