"""Passing, bidding and going alone, tried on every group of hands in one situation. Close calls get most deals."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.clues import Assumption, Clues
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.advice.sampler import Sampler
from euchre_sim.analysis.advice.trials import Stakes, paired_counts, seconds_a_hand
from euchre_sim.analysis.chart.groups import Group, GroupDealer, Situation
from euchre_sim.analysis.odds.scored_hands import possible_nets
from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.engine.bidding import BID_TURNS, Bidding, turns
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import SEATS
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.contracts import after_each_bid
from euchre_sim.simulation.endings import ended
from euchre_sim.stats.estimates import Estimate

CHOICES = PASSING, PARTNERED, ALONE = "pass", "with_partner", "alone"

_FIRST_LAYOUTS = 100  # for each group
_MAX_ROUNDS = 12
_SURE = 1.5  # a gain this many margins from zero needs no more deals
_FINE_ENOUGH = 0.01  # points
_SEARCH_SECONDS = 3  # nominal, allowed for finding layouts over and above the time to play them


@dataclass(frozen=True)
class Task:
    situation: Situation
    seating: tuple[Strategy, ...]
    rules: Rules
    standing: Standing | None
    stakes: Stakes
    hands: int
    seed: int

    @property
    def position(self) -> Position:
        passes = (self.situation.round - 1) * len(SEATS) + self.situation.seat - 1
        steps = len(turns(self.rules)) - len(BID_TURNS) + passes
        upcard = self.situation.upcards[0]
        return Position(self.rules, self.situation.seat, 0, upcard, self.standing, steps=steps, passes=passes)


@dataclass(frozen=True)
class Finding:
    """What the choices were worth to one group."""

    group: Group
    size: int  # how many hands and upcards it holds
    layouts: int
    values: dict[str, Estimate]  # by legal choice
    bid_gain: Estimate | None  # the better bid less a pass; None for a stuck dealer
    alone_gain: Estimate  # alone less the best other choice


@dataclass(frozen=True)
class GroupValues:
    situation: Situation
    findings: list[Finding]
    assumptions: tuple[Assumption, ...]
    a_point: float

    @property
    def hands(self) -> int:
        return sum(finding.layouts * len(finding.values) for finding in self.findings)


def value_groups(task: Task) -> GroupValues:
    position, trump = task.position, task.situation.trump
    typed = dict(zip(CHOICES, ("pass", trump, f"{trump} alone"), strict=True))
    choices = {name: position.choices[bid] for name, bid in typed.items() if bid in position.choices}
    dealer = GroupDealer(task.situation, task.rules)
    sampler = Sampler(dealer.deal, Clues(position, task.seating), task.seed)
    kinds = task.stakes.worth.shape[1]
    pairs = np.zeros((len(dealer.groups), len(choices), len(choices), kinds, kinds), np.int64)

    layouts = task.hands // len(choices)
    search = _SEARCH_SECONDS + task.hands * seconds_a_hand(position.table, task.seating)
    first = min(_FIRST_LAYOUTS * len(dealer.groups), layouts)
    size = BATCH_ROWS // len(choices)
    rounds = min(math.ceil((layouts - first) / size), _MAX_ROUNDS)
    for number in range(rounds + 1):
        wanted, until = (layouts - first) // rounds if number else first, search * (number + 3) / (rounds + 3)
        for start in range(0, wanted, size):
            if len(found := sampler.take(min(size, wanted - start), until, 0)):
                tables = found.replayed(position, position.steps)
                assert isinstance(tables, Bidding)
                endings = np.array(after_each_bid(tables, list(choices.values()), task.seating))
                places = np.searchsorted(possible_nets(task.rules), ended(task.rules).net_points(position.seat))[
                    endings
                ]
                pairs += paired_counts(places, kinds, dealer.groups_of(found.deal), len(dealer.groups))
        findings = _findings(dealer, pairs, list(choices), task.stakes.without_doubt())
        dealer.weights = np.array([_urgency(finding, task.stakes.a_point) for finding in findings])
        if not dealer.weights.any():
            break
    findings = _findings(dealer, pairs, list(choices), task.stakes)
    return GroupValues(task.situation, findings, sampler.clues.assumptions, task.stakes.a_point)


def _findings(dealer: GroupDealer, pairs: NDArray[np.int64], choices: list[str], stakes: Stakes) -> list[Finding]:
    def finding(group: Group, size: int, counts: NDArray[np.int64]) -> Finding:
        values = {choice: stakes.value(counts, index) for index, choice in enumerate(choices)}

        def best_but(excluded: str) -> int:
            return choices.index(max(values.keys() - {excluded}, key=lambda name: (values[name].value or 0, name)))

        bid_gain = stakes.gap(counts, best_but(PASSING), choices.index(PASSING)) if PASSING in choices else None
        alone_gain = stakes.gap(counts, choices.index(ALONE), best_but(ALONE))
        return Finding(group, size, int(counts[0, 0].sum()), values, bid_gain, alone_gain)

    return list(map(finding, dealer.groups, dealer.sizes.tolist(), pairs))


def _urgency(finding: Finding, a_point: float) -> float:
    """More for common hands, and for wide intervals that leave the choice in doubt."""
    if finding.layouts < _FIRST_LAYOUTS // 2:
        return float(finding.size**0.25)
    gains = [gain for gain in (finding.bid_gain, finding.alone_gain) if gain is not None]
    doubts = [gain.margin / a_point for gain in gains if abs(gain.value or 0) < _SURE * gain.margin]
    return float(finding.size**0.25) * max((min(doubt, 1) for doubt in doubts if doubt > _FINE_ENOUGH), default=0)
