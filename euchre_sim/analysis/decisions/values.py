"""What each choice was worth, group by group."""

import functools
from collections.abc import Sequence

import msgspec
import numpy as np

from euchre_sim.analysis.advice.stakes import Stakes
from euchre_sim.analysis.decisions.sampling import DecisionSampler
from euchre_sim.analysis.decisions.summing import ChoiceSums, GroupSums
from euchre_sim.analysis.decisions.turns import CHOICES
from euchre_sim.analysis.matchup import About, Matchup
from euchre_sim.analysis.odds.win_chances import Replicates, win_chances
from euchre_sim.engine.seats import SEATS
from euchre_sim.formats.records import Record
from euchre_sim.players.facts import FACTS, Moment
from euchre_sim.stats.estimates import EXACTLY_ZERO, Estimate, level_for
from euchre_sim.stats.groups import merged
from euchre_sim.stats.precision import Amount
from euchre_sim.stats.sums import Arrays
from euchre_sim.storage.results import SavedResult, keep_result, periodic_saver
from euchre_sim.storage.store import Stage, Store

Key = dict[str, bool | int | float | str | None]

_DEFAULT_PRECISION, _DEFAULT_SECONDS = 0.02, 12  # nominal
_SECONDS_FOR_CHANCES = 3  # nominal
_COMMON = 0.01  # of the decisions; a precision does not wait for what is rarer
_BYTES_A_ROW = 30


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
    same: list[str]  # the kinds of card that named the best one's card whenever both were legal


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

    def _size(self) -> tuple[int, bool]:
        return self.hands, self.finished


def value_decisions(
    sampler: DecisionSampler, by: list[str], matchup: Matchup, amount: Amount | None, store: Store
) -> DecisionValues:
    """Values that many decisions; by default, enough for a usual precision or some seconds' worth."""
    query, pace = sampler.query, sampler.pace
    wins, counts_apart = _win_chances(matchup, store), query.moment in ("discard", "play")
    sums = ChoiceSums(CHOICES[query.moment], by, matchup.rules, wins, counts_apart)

    def findings(arrays: Arrays, *, finished: bool = False) -> DecisionValues:
        groups = [_valued(group, sums) for group in sums.groups(arrays)]
        return DecisionValues.of(
            matchup.about,
            moment=query.moment,
            where=query.where.text if query.where else None,
            by=by,
            hands=sum(group.decisions for group in groups),
            finished=finished,
            groups=groups,
        )

    affordable = max(int(_DEFAULT_SECONDS / pace.seconds_each / pace.grain), 4) * pace.grain
    amount = amount or Amount(affordable, precision=_DEFAULT_PRECISION, warns=False)
    play = functools.partial(sampler.play, sums)
    stage = Stage("", "Playing each choice", play, pace, bytes_each=_BYTES_A_ROW, add=merged)
    total = store.total(stage, amount, functools.partial(_widest_margin, sums), periodic_saver(store.folder, findings))
    found = findings(total.arrays, finished=True)
    keep_result(store.folder, found)
    return found


def _win_chances(matchup: Matchup, store: Store) -> Replicates | None:
    """At a score, the chance of winning the game from each seat after each number of net points."""
    if (standing := matchup.standing) is None:
        return None
    chances = win_chances(
        matchup.players,
        matchup.rules,
        standing,
        seed=matchup.seed,
        seconds=_SECONDS_FOR_CHANCES,
        store=Store(store.workers),
    )
    return np.hstack([Stakes.in_wins(chances, standing, seat).worth for seat in SEATS])


def _widest_margin(sums: ChoiceSums, arrays: Arrays) -> float:
    """Of any common choice's net points, or gap in them."""
    groups = list(sums.groups(arrays))
    common = _COMMON * sum(group.decisions for group in groups)
    means = (each for group in groups for each in (*group.points.own, *group.points.gaps.values()))
    return max((each.mean().margin for each in means if each.bottom >= common), default=0)


def _ranking(group: GroupSums, choices: list[int], names: Sequence[str]) -> ChoiceRanking:
    """The best choice is the one least behind any other. It is clear if it beats each, allowing for all the pairs."""
    points, worth = group.points, group.wins or group.points

    def standing(choice: int) -> tuple[float, ...]:
        return worth.least_gap(choice, choices), points.least_gap(choice, choices), points.own[choice].bottom

    best, level = max(choices, key=standing), level_for(len(choices) * (len(choices) - 1) // 2)
    rivals = [choice for choice in choices if (best, choice) in points.gaps]
    same = [] if group.apart is None else [choice for choice in rivals if not group.apart[best, choice]]
    return ChoiceRanking(
        best=names[best],
        clear=all(worth.gap(best, choice, level).side_of(0) > 0 for choice in rivals if choice not in same),
        behind={names[choice]: worth.gap(best, choice) for choice in rivals},
        same=[names[choice] for choice in same],
    )


def _valued(group: GroupSums, sums: ChoiceSums) -> DecisionGroup:
    points, of_cards = group.points, group.apart is not None
    ranking = _ranking(group, [choice for choice, own in enumerate(points.own) if own.bottom], sums.choices)
    behind = ranking.behind | {ranking.best: EXACTLY_ZERO}
    always = [choice for choice, own in enumerate(points.own) if own.bottom == group.decisions]
    best_is_rarer = of_cards and len(always) > 1 and sums.choices.index(ranking.best) not in always
    return DecisionGroup(
        key={name: FACTS[name].shown(value) for name, value in zip(sums.by, group.key, strict=True)},
        decisions=group.decisions,
        options=[
            ChoiceValue(
                choice=name,
                net_points=points.value(choice),
                win=group.wins.value(choice) if group.wins else None,
                behind=behind.get(name, Estimate()),
                chosen=group.chosen[choice].share(),
                euchred=group.euchred[choice].share(),
                march=group.march[choice].share(),
            )
            for choice, name in enumerate(sums.choices)
        ],
        best=ranking.best,
        clear=ranking.clear,
        same=ranking.same if of_cards else None,
        always_legal=_ranking(group, always, sums.choices) if best_is_rarer else None,
    )
