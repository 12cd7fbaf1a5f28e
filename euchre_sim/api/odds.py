"""`odds`: who wins from this score?"""

from typing import Unpack

from euchre_sim.analysis.odds.win_chances import MIN_HANDS, EveryScore, every_score
from euchre_sim.api.arguments import SavedAtScore, command, optional_count
from euchre_sim.api.requests import advised, for_each_count
from euchre_sim.api.result import Result
from euchre_sim.display.odds import odds_blocks
from euchre_sim.players.loading import StrategyLike, load_strategy
from euchre_sim.stats.precision import MAX_HANDS


class Odds(Result, EveryScore):
    """Team a's chance of winning from each score, with the deal and without."""

    _blocks = odds_blocks
    _table_keys = ("odds",)
    _plot_name = "odds"


@command
def odds(
    strategy: StrategyLike = "standard", against: StrategyLike = "standard", **options: Unpack[SavedAtScore]
) -> Odds:
    """The chance that `strategy` beats `against` from every score, or from `score` and all that can follow it.

    `hands` are played at each score; by default, as many as take a few seconds. With a `partner`, either of the
    two is as likely to be the next of them to deal.
    """
    if options.get("score") is None:
        options["score"] = 0, 0
    matchup = advised(strategy, against, options, load=load_strategy)
    count = optional_count(options.get("hands"), "--hands", MAX_HANDS, MIN_HANDS)
    return for_each_count("odds", every_score, Odds, matchup, count, options)
