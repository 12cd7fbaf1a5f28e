"""What a strategy costs to run, in nominal seconds. Budgets come from these, not the clock, so that results repeat."""

from collections.abc import Sequence
from statistics import fmean

from euchre_sim.engine.choices import Decision
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import SEATS
from euchre_sim.players.catalogue import FIXED_BIDDERS
from euchre_sim.players.strategy import PLAYERS_DECISIONS, Strategy

_RULE, _NETWORK, _PYTHON = 0.07e-6, 2e-6, 12e-6  # for one decision
_RULE_PLAYERS = ("standard", "beginner", "random")
_BIDS_A_HAND = 4
_OPEN_CARDS_A_HAND = TRICKS * len(SEATS) * 0.6  # the other cards are forced


def decision_seconds(strategy: Strategy, decision: Decision) -> float:
    if strategy.user_code is not None and decision in strategy.user_code.policies:
        return _PYTHON
    if decision in PLAYERS_DECISIONS:
        return _RULE if strategy.player.definition["name"] in _RULE_PLAYERS else _NETWORK
    return _RULE if strategy.point_count or strategy.bidder.definition["name"] in FIXED_BIDDERS else _NETWORK


def bidding_seconds(seating: Sequence[Strategy]) -> float:
    return _BIDS_A_HAND * fmean(decision_seconds(strategy, Decision.BID) for strategy in seating)


def play_seconds(seating: Sequence[Strategy]) -> float:
    return _OPEN_CARDS_A_HAND * fmean(decision_seconds(strategy, Decision.PLAY) for strategy in seating)
