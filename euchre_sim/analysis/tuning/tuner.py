"""Tuning in rounds: play new deals with the settings so far, then search for better ones on all the evidence."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol, TypeVar

from euchre_sim.analysis.experiments import scale
from euchre_sim.analysis.experiments.axes import settings_of
from euchre_sim.analysis.tuning.advantages import Advantages, affordable_deals
from euchre_sim.analysis.tuning.search import CountSearch, moves
from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.players.loading import with_settings
from euchre_sim.players.settings import Settings
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.match import Block, Match
from euchre_sim.storage.store import Advance, Store

ROUND_ENDS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)  # as shares of the deals: most are played once the settings are close
_MIN_IN_A_ROUND = 10_000
_STEPS_IN_A_SPREAD = 10
_NOISE = 0.1  # about the standard error of one step's gain, over the root of the number of deals
_DEFAULT_DEALS, _DEFAULT_SECONDS = 2_000_000, 600  # nominal


class Gathering(Protocol):
    """Evidence that grows from round to round, as `Advantages` does."""

    def fade(self) -> None: ...

    def gather(self, match: Match, deals: Block, name: str, store: Store, advance: Advance) -> None: ...


_Fit = TypeVar("_Fit")
_Seen = TypeVar("_Seen", bound=Gathering)


def default_deals(match: Match) -> int:
    return affordable_deals(match, _DEFAULT_DEALS, _DEFAULT_SECONDS)


def tuned(match: Match, deals: int, store: Store) -> Strategy:
    """The best point count against team b that the search finds, starting from team a's."""
    original = settings_of(match.a)
    step = scale.round_step(scale.spread(original) / _STEPS_IN_A_SPREAD)

    def improve(player: Strategy, seen: Advantages, weight: float) -> Settings:
        turns = [seen.on_turn(turn) for turn in range(len(BID_TURNS))]
        search = CountSearch(settings_of(player), original, turns, step, penalty=_NOISE * math.sqrt(weight))
        for keys, stride in moves(match.rules):
            search.improve(keys, stride)
        return search.settings

    player_of = partial(with_settings, match.a, name=match.a.name)
    return in_rounds(match, deals, store, improve, player_of, ROUND_ENDS, Advantages(match.rules))


def in_rounds(
    match: Match,
    deals: int,
    store: Store,
    improve: Callable[[Strategy, _Seen, float], _Fit],
    player_of: Callable[[_Fit], Strategy],
    ends: Sequence[float],
    seen: _Seen,
) -> Strategy:
    """Policy iteration: gathers gains with the player so far, improves it, and repeats until each of the `ends`.

    `improve` gets that player, all the evidence and how many deals that is worth, and returns a fit as JSON.
    """

    def fitted(advance: Advance) -> _Fit:
        player, played, weight = match.a, 0, 0.0
        for end in [end for end in ends if end * deals >= _MIN_IN_A_ROUND] or [1]:
            span = Block(played, math.ceil(end * deals))
            seen.fade()
            seen.gather(replace(match, a=player), span, f"tuning-{deals}", store, advance)
            played, weight = span.stop, weight / 4 + span.size
            fit = store.remembered(f"tuning-{deals}-fit-{played}", partial(improve, player, seen, weight))
            player = player_of(fit)
        return fit

    with store.progress("Tuning", deals) as advance:
        best = store.remembered(f"tuned-{deals}", partial(fitted, advance))
    store.forget(f"tuning-{deals}-")
    return player_of(best)
