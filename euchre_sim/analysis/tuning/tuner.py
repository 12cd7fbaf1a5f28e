"""Tuning in rounds: play new deals with the settings so far, then search for better ones on all the evidence."""

import math
from collections.abc import Callable
from functools import partial

from euchre_sim.analysis.experiments import scale
from euchre_sim.analysis.experiments.axes import settings_of
from euchre_sim.analysis.experiments.duels import Trial
from euchre_sim.analysis.tuning.advantages import Advantages, gather
from euchre_sim.analysis.tuning.search import Search, moves
from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.players.loading import with_settings
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.simulation.workers import Workers

_ROUND_ENDS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)  # as shares of the deals: most are played once the settings are close
_MIN_IN_A_ROUND = 10_000
_STEPS_IN_A_SPREAD = 10
_CONTRACTS_A_DEAL = 10
_NOISE = 0.1  # about the standard error of one step's gain, over the root of the number of deals
_MAX_DEALS, _MAX_SECONDS = 2_000_000, 600  # by default


def default_deals(strategy: Strategy, against: Strategy) -> int:
    """Fewer for slow players. It depends on no clock, so the same command gives the same file."""
    deals = _MAX_DEALS
    while deals * _seconds_a_deal(strategy, against) > _MAX_SECONDS:
        deals //= 2
    return deals


def _seconds_a_deal(*teams: Strategy) -> float:
    return _CONTRACTS_A_DEAL * play_seconds(teams) + len(BID_TURNS) / 2 * bidding_seconds(teams)


def tuned(
    strategy: Strategy, against: Strategy, trial: Trial, deals: int, workers: Workers, advance: Callable[[float], None]
) -> Strategy:
    """The best answer to that opponent that the search finds. `advance` gets shares of the work, which add up to 1."""
    settings = original = settings_of(strategy)
    step = scale.round_step(scale.spread(settings) / _STEPS_IN_A_SPREAD)
    advantages, to_try = Advantages(trial.rules), list(moves(trial.rules))
    played, weight = 0, 0.0
    ends = [end for end in _ROUND_ENDS if end * deals >= _MIN_IN_A_ROUND] or [1]
    for end in ends:
        samples = range(played, math.ceil(end * deals))
        blocks = (range(first, min(first + BATCH_ROWS, samples.stop)) for first in samples[::BATCH_ROWS])
        seconds = len(samples) * _seconds_a_deal(strategy, against)
        advantages.fade()
        for evidence in workers.map(partial(gather, strategy, against, trial), blocks, seconds):
            advantages.add(evidence)
            advance(len(samples) / len(samples[::BATCH_ROWS]) / deals / 2)
        played, weight = samples.stop, weight / 4 + len(samples)
        turns = [advantages.situations(turn) for turn in range(len(BID_TURNS))]
        search = Search(settings, original, turns, step, toll=_NOISE * math.sqrt(weight))
        for keys, stride in to_try:
            search.improve(keys, stride)
            advance(1 / len(to_try) / len(ends) / 2)
        settings = search.settings
        strategy = with_settings(strategy, settings, strategy.name)
    return strategy
