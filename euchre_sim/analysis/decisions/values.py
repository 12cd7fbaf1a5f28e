"""What each choice was worth, group by group: how decisions are added up, and the estimates from those sums."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.decisions.sampling import CHOICES, DecisionSampler
from euchre_sim.analysis.matchup import About, Matchup
from euchre_sim.analysis.odds.win_chances import Stakes, possible_nets, win_chances
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.scoring import Outcome
from euchre_sim.engine.seats import SEATS
from euchre_sim.formats.records import Record
from euchre_sim.players.facts import FACTS, Moment
from euchre_sim.simulation.endings import UNPLAYED, ended
from euchre_sim.stats.estimates import EXACTLY_ZERO, LEVEL, Estimate, level_for
from euchre_sim.stats.groups import Fraction, grouped, merged
from euchre_sim.stats.precision import Amount
from euchre_sim.stats.sums import Arrays
from euchre_sim.storage.folders import SavedResult, periodic_saver
from euchre_sim.storage.store import Stage, Store

Key = dict[str, bool | int | float | str | None]

_DEFAULT_PRECISION, _DEFAULT_SECONDS, _SECONDS_FOR_CHANCES = 0.02, 12, 3  # the seconds are nominal
_COMMON = 0.01  # of the decisions; a precision does not wait for what is rarer
_BYTES_A_ROW = 30
_STEPS_A_WIN = 2**14  # sums are whole numbers


class ChoiceValue(Record):
    """One choice's worth to the deciding seat's team. Every estimate is empty if the choice was never open."""

    choice: str
    net_points: Estimate
    win: Estimate | None = None
    behind: Estimate  # the best choice less this one, in whatever ranks them
    chosen: Estimate
    euchred: Estimate  # the makers, whoever they are
    march: Estimate


class ChoiceRanking(Record):
    """Which of some choices is best, and how far behind it each other one is where both are open."""

    best: str
    clear: bool
    behind: dict[str, Estimate]
    same: list[str]  # the kinds of discard or play whose result never differed from the best one's


class DecisionGroup(Record):
    """The decisions that share their values of the facts of `--by`."""

    key: Key
    decisions: int
    options: list[ChoiceValue]
    best: str
    clear: bool
    same: list[str] | None = None  # for discards and plays
    always_legal: ChoiceRanking | None = None  # of the kinds that were legal at every decision, if the best was not


class DecisionValues(About, SavedResult):
    """The result of `decisions`."""

    moment: Moment = msgspec.field(name="of")
    where: str | None
    by: list[str]
    hands: int  # the decisions valued
    finished: bool
    groups: list[DecisionGroup]


def value_decisions(
    sampler: DecisionSampler, by: list[str], matchup: Matchup, amount: Amount | None, store: Store
) -> DecisionValues:
    """Values that many decisions; by default, enough for a usual precision or some seconds' worth."""
    query, pace = sampler.query, sampler.pace
    sums = _ChoiceSums(query.moment, by, matchup.rules, _stakes_in_wins(matchup, Store(store.workers)))

    def findings(arrays: Arrays, *, finished: bool = False) -> DecisionValues:
        groups = [sums.group(arrays, number) for number in range(len(arrays["keys"]))]
        where, hands = query.where.text if query.where else None, sum(group.decisions for group in groups)
        return DecisionValues.of(
            matchup.about, moment=query.moment, where=where, by=by, hands=hands, finished=finished, groups=groups
        )

    affordable = max(int(_DEFAULT_SECONDS / pace.seconds_each / pace.grain), 4) * pace.grain
    amount = amount or Amount(affordable, precision=_DEFAULT_PRECISION, warns=False)
    play = functools.partial(sampler.play, sums.of, by)
    stage = Stage("", "Playing each choice", play, pace, bytes_each=_BYTES_A_ROW, add=merged)
    total = store.total(stage, amount, sums.widest_margin, periodic_saver(store.folder, findings))
    return findings(total.arrays, finished=True)


def _stakes_in_wins(matchup: Matchup, store: Store) -> Stakes | None:
    """At a score, the chance of winning the game, with a column for each seat and each of `possible_nets`."""
    players, rules, standing, seed = matchup.players, matchup.rules, matchup.standing, matchup.seed
    if standing is None:
        return None
    chances = win_chances(players, rules, standing, seed=seed, seconds=_SECONDS_FOR_CHANCES, store=store)
    by_seat = [Stakes.in_wins(chances, standing, seat) for seat in SEATS]
    return Stakes(np.hstack([stakes.worth for stakes in by_seat]), by_seat[0].a_point)


class _Paired:
    """One group's points or wins: under (a, a) those of choice a, and under (a, b) a's less b's where both are open."""

    def __init__(
        self, own: Sequence[Fraction], gaps: Sequence[Fraction], wins: Stakes | None = None, counts: Any = None
    ) -> None:
        self.sums, self._wins, self._counts = {(choice, choice): each for choice, each in enumerate(own)}, wins, counts
        for (first, second), gap in zip(itertools.combinations(range(len(own)), 2), gaps, strict=True):
            self.sums[first, second], self.sums[second, first] = gap, gap.times(-1)

    def estimate(self, choice: int, other: int, level: float = LEVEL) -> Estimate:
        sums = self.sums[choice, other]
        if self._wins is None:
            return sums.mean(level)
        counts = self._counts[choice, other] - self._counts[other, choice] * (choice != other)
        sampled = sums.times(1 / _STEPS_A_WIN).mean(level, self._wins.a_point)
        return self._wins.widened(sampled, counts / max(sums.bottom, 1), level)

    def rivals(self, choice: int, among: Sequence[int]) -> dict[int, Fraction]:
        """The sums of its gap to each other choice that was ever open with it."""
        return {other: gap for other in among if other != choice and (gap := self.sums[choice, other]).bottom}


@dataclass(frozen=True)
class _ChoiceSums:
    """What is added up about the choices in each group. All the decisions of a deal are one sample.

    The ratios are the count; each choice's net points, and how often it is chosen, euchred and marches; each pair's gap
    in net points; and at a score, each choice's chance of winning and each pair's gap in that.
    """

    moment: Moment
    by: Sequence[str]
    rules: Rules
    wins: Stakes | None

    def of(self, columns: Arrays) -> Arrays:
        """The sums of some decisions, which lie along the last axis of each column."""
        is_open, nets = columns["endings"] != UNPLAYED, columns["nets"]
        outcomes = ended(self.rules).outcome[columns["endings"]]
        ratios = [(np.ones_like(nets[0]),) * 2]
        for result in (nets, columns["chosen"], outcomes == Outcome.EUCHRED, outcomes == Outcome.MARCH):
            ratios += zip(result, is_open, strict=True)
        ratios += _gaps(nets, is_open)
        keys = np.array([columns[name] for name in self.by], np.float64).reshape(len(self.by), nets.shape[1]).T
        counts = {}
        if self.wins:
            possible = possible_nets(self.rules)
            results = (columns["seat"].astype(np.intp) - 1) * len(possible) + np.searchsorted(possible, nets)
            steps = np.rint(self.wins.worth[0] * _STEPS_A_WIN).astype(np.int32)[results] * is_open
            ratios += [*zip(steps, is_open, strict=True), *_gaps(steps, is_open)]
            # The doubt of the chances needs a count of each choice's results, where each other choice was open too.
            group = np.unique(keys, axis=0, return_inverse=True)[1].ravel()
            counts["results"] = np.zeros((group.max() + 1, len(nets), len(nets), self.wins.worth.shape[1]), np.int64)
            choice, other, row = np.nonzero(is_open[:, None] & is_open)
            np.add.at(counts["results"], (group[row], choice, other, results[choice, row]), 1)
        tops, bottoms = (np.array(each).T for each in zip(*ratios, strict=True))
        return {**grouped(keys, columns["deal"], tops, bottoms), **counts}

    def widest_margin(self, sums: Arrays) -> float:
        """That of any common choice's net points, or of any common gap in them."""
        groups = [self._ratios(group) for group in sums["fractions"]]
        common = _COMMON * sum(count.top for (count,), *_ in groups)
        means = (each for _, nets, _, _, _, gaps, _, _ in groups for each in (*nets, *gaps))
        return max((each.mean().margin for each in means if each.bottom >= common), default=0)

    def group(self, sums: Arrays, number: int) -> DecisionGroup:
        (count,), nets, chosen, euchred, march, gaps, wins, win_gaps = self._ratios(sums["fractions"][number])
        points, names, of_cards = _Paired(nets, gaps), CHOICES[self.moment], self.moment in ("discard", "play")
        worth = _Paired(wins, win_gaps, self.wins, sums["results"][number]) if self.wins else points

        def ranked(choices: list[int]) -> ChoiceRanking:
            """The best is the one least behind any other. It is clear if it beats each, allowing for all the pairs."""

            def standing(choice: int) -> list[float]:
                by_measure = (each.rivals(choice, choices).values() for each in (worth, points))
                worst_gaps = (min((gap.top / gap.bottom for gap in each), default=0) for each in by_measure)
                return [*worst_gaps, nets[choice].bottom]

            best, level = max(choices, key=standing), level_for(len(choices) * (len(choices) - 1) // 2)
            rivals = points.rivals(best, choices)
            same = [other for other, gap in rivals.items() if of_cards and not gap.top_squared]
            return ChoiceRanking(
                best=names[best],
                clear=all(worth.estimate(best, other, level).side_of(0) > 0 for other in rivals if other not in same),
                behind={names[other]: worth.estimate(best, other) for other in rivals},
                same=[names[other] for other in same],
            )

        ranking = ranked([choice for choice, net in enumerate(nets) if net.bottom])
        always = [choice for choice, net in enumerate(nets) if net.bottom == count.top]
        needs_a_habit = of_cards and always[1:] and names.index(ranking.best) not in always
        return DecisionGroup(
            key={name: FACTS[name].shown(value) for name, value in zip(self.by, sums["keys"][number], strict=True)},
            decisions=round(count.top),
            options=[
                ChoiceValue(
                    choice=name,
                    net_points=nets[choice].mean(),
                    win=worth.estimate(choice, choice).as_chance() if self.wins else None,
                    behind=EXACTLY_ZERO if name == ranking.best else ranking.behind.get(name, Estimate()),
                    chosen=chosen[choice].share(),
                    euchred=euchred[choice].share(),
                    march=march[choice].share(),
                )
                for choice, name in enumerate(names)
            ],
            best=ranking.best,
            clear=ranking.clear,
            same=ranking.same if of_cards else None,
            always_legal=ranked(always) if needs_a_habit else None,
        )

    def _ratios(self, group: NDArray[np.int64]) -> list[list[Fraction]]:
        choices = len(CHOICES[self.moment])
        ends = np.cumsum([1, choices, choices, choices, choices, choices * (choices - 1) // 2, choices])
        return [[Fraction(*each) for each in part.tolist()] for part in np.split(group, ends)]


def _gaps(results: NDArray[Any], is_open: NDArray[np.bool_]) -> Iterator[tuple[Any, Any]]:
    for first, second in itertools.combinations(range(len(results)), 2):
        both = is_open[first] & is_open[second]
        yield (results[first] - results[second]) * both, both
