"""Passing, bidding and going alone, tried on every group of hands in one situation. Close calls get most deals."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.clues import Clues
from euchre_sim.analysis.advice.playouts import Rollout
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.advice.sampler import Sampler
from euchre_sim.analysis.advice.stakes import Stakes
from euchre_sim.analysis.chart.groups import Group, GroupDealer, Situation
from euchre_sim.analysis.odds.scored_hands import possible_nets
from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Rows
from euchre_sim.engine.dealing import Deal
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import SEATS, on_dealers_team
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.contracts import after_each_bid
from euchre_sim.simulation.endings import ended
from euchre_sim.simulation.hand import Hand, known_deal
from euchre_sim.stats.estimates import Estimate

PASSING, ALONE = "pass", "alone"
CHOICES = (PASSING, "with_partner", ALONE)
CHECKING_SHARE = 0.25  # of the deals, kept for single hands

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

    @cached_property
    def position(self) -> Position:
        """The situation's turn, with no cards dealt."""
        seat, standing = self.situation.seat, self.standing
        score = standing and standing.as_score(dealing=on_dealers_team(seat))
        start = Hand.start(known_deal([0] * len(SEATS), self.situation.upcards[0]), self.rules, score)
        return Position(start.after_bids(["pass"] * ((self.situation.round - 1) * len(SEATS) + seat - 1)), seat)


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
    a_point: float


class Survey:
    """Deals for one situation, with every legal choice played out on each."""

    def __init__(self, task: Task) -> None:
        self.task, position, trump = task, task.position, task.situation.trump
        typed = dict(zip(CHOICES, ("pass", trump, f"{trump} alone"), strict=True))
        self.choices = {name: position.choices[bid] for name, bid in typed.items() if bid in position.choices}
        self.dealer = GroupDealer(task.situation, task.rules)
        self.sampler = Sampler(self.dealer.deal, Clues(position, task.seating), task.seed)
        self.allowed, self._asked = task.hands // len(self.choices), 0  # layouts
        # For each hand: how many layouts it has had, and what each choice has brought it in all.
        self.layouts = np.zeros(len(self.dealer.hands))
        self.totals = np.zeros((len(self.dealer.hands), len(self.choices)))

    @property
    def hands(self) -> int:
        return int(self.layouts.sum()) * len(self.choices)

    def value_groups(self) -> GroupValues:
        dealer, stakes, layouts = self.dealer, self.task.stakes, int(self.allowed * (1 - CHECKING_SHARE))
        first = min(_FIRST_LAYOUTS * len(dealer.groups), layouts)
        rounds = min(math.ceil((layouts - first) * len(self.choices) / BATCH_ROWS), _MAX_ROUNDS)
        pairs = self._play(first, dealer.groups_of, len(dealer.groups))
        for _ in range(rounds):
            findings = _findings(dealer, pairs, list(self.choices), stakes.without_doubt())
            weights = np.array([_urgency(finding, stakes.a_point) for finding in findings])
            if not weights.any():
                break
            dealer.weights = weights
            pairs += self._play((layouts - first) // rounds, dealer.groups_of, len(dealer.groups))
        findings = _findings(dealer, pairs, list(self.choices), stakes)
        return GroupValues(self.task.situation, findings, stakes.a_point)

    def try_hands(self, rows: Rows, layouts: int) -> NDArray[np.int64]:
        """`_paired_counts` for each of those hands, which are in order."""
        self.dealer.only = rows
        return self._play(layouts, lambda deal: np.searchsorted(rows, self.dealer.rows_of(deal)), len(rows))

    def _play(self, layouts: int, groups_of: Callable[[Deal], Rows], groups: int) -> NDArray[np.int64]:
        task, position, worth = self.task, self.task.position, self.task.stakes.worth[0]
        self._asked += layouts
        search = _SEARCH_SECONDS + task.hands * Rollout(position, task.seating).seconds_a_hand
        until = search * (1 + 3 * self._asked / self.allowed) / 4
        outcomes = np.searchsorted(possible_nets(task.rules), ended(task.rules).net_points(position.seat))
        pairs = np.zeros((groups, len(self.choices), len(self.choices), len(worth), len(worth)), np.int64)
        size = BATCH_ROWS // len(self.choices)
        for start in range(0, layouts, size):
            found = self.sampler.take(min(size, layouts - start), until, 0)
            if self.dealer.only is not None:  # the sampler had some in stock
                found = found.take(np.flatnonzero(np.isin(self.dealer.rows_of(found.deal), self.dealer.only)))
            if len(found):
                tables, rows = found.replayed(position, position.steps), self.dealer.rows_of(found.deal)
                assert isinstance(tables, Bidding)
                places = outcomes[np.array(after_each_bid(tables, list(self.choices.values()), task.seating))]
                pairs += _paired_counts(places, len(worth), groups_of(found.deal), groups)
                np.add.at(self.layouts, rows, 1)
                np.add.at(self.totals, rows, worth[places.T])
        return pairs


def _paired_counts(places: Rows, kinds: int, group: Rows, groups: int) -> NDArray[np.int64]:
    """`counts[g, a, b, i, j]` is how many layouts of group g gave choice a the net at place i, and b the one at j."""
    cells = [(group * kinds + one) * kinds + other for one in places for other in places]
    counts = np.stack([np.bincount(each, minlength=groups * kinds**2).reshape(groups, -1) for each in cells], axis=1)
    return counts.reshape(groups, len(places), len(places), kinds, kinds)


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
