"""Ledgers: team a's sums in each of several matches on the same deals, kept so that any two can be paired."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Self

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import Flags
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.scoring import Outcome
from euchre_sim.engine.seats import SEATS
from euchre_sim.formats.records import Record
from euchre_sim.simulation.endings import UNPLAYED, Ended, ended
from euchre_sim.simulation.match import GameResults, HandResults, Match, Results
from euchre_sim.simulation.measures import OF_GAMES, Measures, Samples
from euchre_sim.stats.estimates import EXACTLY_ZERO, LEVEL, Estimate, mean
from euchre_sim.stats.metrics import Metric, Tally, metrics_of
from euchre_sim.stats.sums import Arrays, Sums

Ledger = tuple[Sums, NDArray[np.int16]]  # and each sample's stake, which it is judged by: games won, or net points

# `seated` counts the hands in which the team holds a watched seat, and the rest are of its watched calls.
_OF_HANDS = ("hands", "net", "seated", "calls", "euchred", "march", "alone", "net_as_makers")
_NAMES = (*_OF_HANDS, *OF_GAMES)
_SAMPLES_AT_ONCE = 2048  # so that a thousand ledgers need little memory as floats


class Lead(Record):
    net_points: Annotated[Estimate, Metric("Net points a hand", "net", is_share=False)]
    win_rate: Annotated[Estimate | None, Metric("Games won", "half_wins", "games + games")] = None


def stake_of(row: Record) -> Estimate:
    """What strategies are judged by: games won, or else net points."""
    stake: Estimate = row.get("win_rate") or row["net_points"]
    return stake


class Habits(Record):
    calls: Annotated[Estimate, Metric("Calls", "calls", "seated")]
    euchred: Annotated[Estimate, Metric("Euchred", "euchred", "calls")]
    march: Annotated[Estimate, Metric("Marches", "march", "calls")]
    alone: Annotated[Estimate, Metric("Alone", "alone", "calls")]


@functools.cache
def team_measures(
    rules: Rules, in_games: bool, seats: tuple[int, ...] = SEATS, rounds: tuple[int, ...] = (1, 2)
) -> Measures:
    """What a ledger counts. Calls count only from those seats, in those rounds."""

    def count(hand: Ended, seat: int) -> dict[str, Any]:
        ours, net = [watched for watched in seats if watched % 2 == seat % 2], hand.net_points(seat)
        calls = np.isin(hand.maker, ours) & np.isin(hand.round, rounds)
        of_calls = True, hand.outcome == Outcome.EUCHRED, hand.outcome == Outcome.MARCH, hand.lone_players > 0, net
        added = 1, net, bool(ours), *(calls * each for each in of_calls)
        return dict(zip(_OF_HANDS, added, strict=True)) | (OF_GAMES if in_games else {})

    return Measures(rules, count)


def ledger(measures: Measures, results: Results, rules: Rules, fits: Flags | None = None) -> Ledger:
    """One match's ledger. In plain hands, its habits may count only the turns that `fits`, from `turns_that_fit`."""
    if isinstance(results, GameResults):
        return ledger_of(measures.samples(results))
    if fits is None:
        return measures.sums(results), measures.column(results, "net")
    says, endings = ended(rules), np.array([results.a_dealing, results.b_dealing])
    turns = ((says.round.astype(int) - 1) * len(SEATS) + says.maker - 1).clip(min=0)[endings]
    a_dealing, b_dealing = np.where(np.take_along_axis(fits, turns[:, None], axis=1)[:, 0], endings, UNPLAYED)
    samples, seated = measures.samples(HandResults(a_dealing, b_dealing, True)), _NAMES.index("seated")
    samples[:, :seated], samples[:, seated] = measures.samples(results)[:, :seated], fits.any(axis=1).sum(axis=0)
    return ledger_of(samples)


def ledger_of(samples: Samples) -> Ledger:
    stake = "net" if samples.shape[1] == len(_OF_HANDS) else "half_wins"
    return Sums.of(samples), samples[:, _NAMES.index(stake)].astype(np.int16)


def together(ledgers: Iterable[Ledger]) -> Arrays:
    """The ledgers as arrays that add up over blocks, with the cross-products that pair their stakes."""
    each, stakes = zip(*ledgers, strict=True)
    slices = (slice(first, first + _SAMPLES_AT_ONCE) for first in range(0, each[0].count, _SAMPLES_AT_ONCE))
    paired = (Sums.of(np.array([stake[samples] for stake in stakes]).T) for samples in slices)
    return {
        **sum(paired, Sums.empty(len(each))).arrays(),
        "each_totals": np.array([sums.totals for sums in each]),
        "each_products": np.array([sums.products for sums in each]),
    }


@dataclass(frozen=True)
class Ledgers:
    each: Sequence[Tally]
    stakes: Sums

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        stakes, both = Sums.from_arrays(arrays), zip(arrays["each_totals"], arrays["each_products"], strict=True)
        each = [Tally(_NAMES[: len(totals)], Sums(stakes.count, totals, squares)) for totals, squares in both]
        return cls(each, stakes)

    @property
    def in_games(self) -> bool:
        return "games" in self.each[0].names

    @property
    def played(self) -> int:
        """The number of hands, or games, in each match."""
        return 2 * self.stakes.count

    def lead(self, index: int, match: Match | None = None) -> Lead:
        """Team a's result. Against its own mirror image that is known exactly."""
        if match and match.is_mirrored:
            return Lead(net_points=EXACTLY_ZERO, win_rate=Estimate(0.5, 0.5, 0.5) if self.in_games else None)
        net, won = metrics_of(Lead).values()
        tally = self.each[index]
        return Lead(net_points=tally.estimate(net), win_rate=tally.estimate(won) if self.in_games else None)

    def habits(self, index: int) -> Habits:
        return Habits(**{name: self.each[index].estimate(metric) for name, metric in metrics_of(Habits).items()})

    def gap(self, first: int, second: int | None = None, level: float = LEVEL) -> Estimate:
        """How far the first ledger is ahead of the second, paired sample by sample, or else of an even match."""
        weights = np.zeros(len(self.each))
        weights[first] += 1
        if second is not None:
            weights[second] -= 1
        count = self.stakes.count
        scale = count / self.each[first].total("games + games" if self.in_games else "hands")
        total, squares = self.stakes.total(weights * scale), self.stakes.squares(weights * scale)
        gap = mean(count, total, squares, level=level, step=2 * scale)
        return gap.shifted(-0.5) if self.in_games and second is None else gap
