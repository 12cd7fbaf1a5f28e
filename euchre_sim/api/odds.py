"""`odds`: who wins from this score?"""

from typing import Unpack

from euchre_sim.analysis.odds.every_score import EveryScore, every_score
from euchre_sim.analysis.odds.win_chances import MIN_HANDS
from euchre_sim.api.arguments import ScoreLike, optional_count
from euchre_sim.api.command import command
from euchre_sim.api.options import Count, SavedWork
from euchre_sim.api.requests import for_each_count, matchup_from, teams_from
from euchre_sim.api.result import Result
from euchre_sim.display.odds import odds_blocks
from euchre_sim.players.loading import PlayerLike, StrategyLike
from euchre_sim.stats.precision import MAX_HANDS


class Odds(Result, EveryScore):
    """Team a's chance of winning from each score, with the deal and without."""

    _blocks = odds_blocks
    _table_keys = ("odds",)
    _plot_name = "odds"


@command
def odds(
    strategy: StrategyLike = "standard",
    against: StrategyLike = "standard",
    *,
    partner: StrategyLike | None = None,
    play: PlayerLike | None = None,
    score: ScoreLike | None = None,
    hands: Count | None = None,
    **options: Unpack[SavedWork],
) -> Odds:
    """The chance that `strategy` beats `against` from every score, or from `score` and all that can follow it.

    `hands` are played at each score; by default, as many as take a few seconds. With a `partner`, either of the
    two is as likely to be the next of them to deal.
    """
    (ours, theirs), beside = teams_from(strategy, against, partner, play)
    matchup = matchup_from(ours, theirs, beside or ours, (0, 0) if score is None else score, options)
    count = optional_count(hands, "--hands", MAX_HANDS, MIN_HANDS)
    return for_each_count("odds", every_score, Odds, matchup, count, options)
