"""Tuning in rounds: play new deals with the settings so far, then search for better ones on all the evidence."""

import math
from dataclasses import replace
from functools import partial

from euchre_sim.analysis.experiments import scale
from euchre_sim.analysis.experiments.axes import settings_of
from euchre_sim.analysis.tuning.advantages import Advantages, try_bids
from euchre_sim.analysis.tuning.search import Search, moves
from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.players.loading import with_settings
from euchre_sim.players.settings import Settings
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.simulation.match import Block, Match
from euchre_sim.storage.store import Advance, Store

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


def tuned(match: Match, deals: int, store: Store) -> Strategy:
    """The best answer to team b that the search finds for team a."""
    with store.progress("Tuning", deals) as advance:
        settings = store.remembered(f"tuned-{deals}", lambda: _in_rounds(match, deals, store, advance))
    store.forget(f"tuning-{deals}-")
    return with_settings(match.a, settings, match.a.name)


def _in_rounds(match: Match, deals: int, store: Store, advance: Advance) -> Settings:
    settings = original = settings_of(match.a)
    step = scale.round_step(scale.spread(settings) / _STEPS_IN_A_SPREAD)
    advantages, played, weight = Advantages(match.rules), 0, 0.0

    def searched() -> Settings:
        turns = [advantages.situations(turn) for turn in range(len(BID_TURNS))]
        search = Search(settings, original, turns, step, toll=_NOISE * math.sqrt(weight))
        for keys, stride in moves(match.rules):
            search.improve(keys, stride)
        return search.settings

    for end in [end for end in _ROUND_ENDS if end * deals >= _MIN_IN_A_ROUND] or [1]:
        span = Block(played, math.ceil(end * deals))
        blocks = {f"tuning-{deals}-{block.name}": block for block in span.cut(BATCH_ROWS)}
        play = partial(try_bids, replace(match, a=with_settings(match.a, settings)))
        advantages.fade()
        for name, tried in store.answers(play, blocks, span.size * _seconds_a_deal(match.a, match.b)):
            advantages.add(tried)
            advance(blocks[name].size)
        played, weight = span.stop, weight / 4 + span.size
        settings = store.remembered(f"tuning-{deals}-settings-{played}", searched)
    return settings
