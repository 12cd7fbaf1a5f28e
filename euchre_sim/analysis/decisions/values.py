"""What each choice was worth, group by group."""

import itertools
from dataclasses import dataclass
from typing import Any

import msgspec
from numpy.typing import NDArray

from euchre_sim.analysis.decisions.sampling import RATIOS, Sampler
from euchre_sim.analysis.decisions.turns import CHOICES
from euchre_sim.analysis.matchup import About
from euchre_sim.formats.records import Record
from euchre_sim.players.facts import FACTS
from euchre_sim.stats.estimates import EXACTLY_ZERO, Estimate, level_for
from euchre_sim.stats.groups import Fraction, merged
from euchre_sim.stats.precision import Amount
from euchre_sim.stats.sums import Arrays
from euchre_sim.storage.results import SavedResult, keep_result, periodic_saver
from euchre_sim.storage.store import Stage, Store

Key = dict[str, bool | int | float | str | None]

_DEFAULT_PRECISION, _DEFAULT_SECONDS = 0.02, 12  # nominal
_COMMON = 0.01  # of the decisions; a precision does not wait for what is rarer
_BYTES_A_ROW = 30


class Choice(Record):
    """For the deciding seat's team. Every estimate is empty if the choice was never open."""

    choice: str
    net_points: Estimate
    behind: Estimate
    chosen: Estimate
    euchred: Estimate  # the makers, whoever they are
    march: Estimate


class Group(Record):
    key: Key
    decisions: int
    options: list[Choice]
    best: str
    clear: bool


class DecisionValues(About, SavedResult):
    moment: str = msgspec.field(name="of")
    where: str | None
    by: list[str]
    hands: int  # the decisions valued
    finished: bool
    groups: list[Group]

    def _size(self) -> tuple[int, bool]:
        return self.hands, self.finished


@dataclass(frozen=True)
class Valuer:
    sampler: Sampler
    about: About

    def run(self, amount: Amount | None, store: Store) -> DecisionValues:
        """By default, to a usual precision or for some seconds."""
        pace = self.sampler.pace
        affordable = max(int(_DEFAULT_SECONDS / pace.seconds_each / pace.grain), 4) * pace.grain
        amount = amount or Amount(affordable, precision=_DEFAULT_PRECISION, warns=False)
        stage = Stage("", "Playing each choice", self.sampler.play, pace, bytes_each=_BYTES_A_ROW, add=merged)
        total = store.total(stage, amount, self._margin, periodic_saver(store.folder, self._findings))
        found = self._findings(total.arrays, finished=True)
        keep_result(store.folder, found)
        return found

    def _margin(self, arrays: Arrays) -> float:
        fractions = [Fraction(*sums) for group in arrays["fractions"].tolist() for sums in self._means(group)]
        common = _COMMON * arrays["fractions"][:, 0, 1].sum()
        return max((each.mean().margin for each in fractions if each.bottom >= common), default=0)

    def _means(self, fractions: list[Any]) -> list[Any]:
        """Those of net points, and of gaps."""
        choices = len(CHOICES[self.sampler.question.moment])
        return fractions[1 : 1 + choices] + fractions[1 + len(RATIOS) * choices :]

    def _findings(self, arrays: Arrays, *, finished: bool = False) -> DecisionValues:
        question, groups = self.sampler.question, list(map(self._group, arrays["keys"], arrays["fractions"]))
        return DecisionValues.of(
            self.about,
            moment=question.moment,
            where=question.where.text if question.where else None,
            by=list(self.sampler.by),
            hands=sum(group.decisions for group in groups),
            finished=finished,
            groups=groups,
        )

    def _group(self, key: NDArray[Any], sums: NDArray[Any]) -> Group:
        """The best choice is the one that is least behind any other."""
        choices, fractions = CHOICES[self.sampler.question.moment], (Fraction(*each) for each in sums.tolist())
        decisions = next(fractions).top
        nets, chosen, euchred, march = ({choice: next(fractions) for choice in choices} for _ in RATIOS)
        gaps: dict[str, dict[str, Fraction]] = {choice: {} for choice in choices if nets[choice].bottom}
        for (first, second), gap in zip(itertools.combinations(choices, 2), fractions, strict=True):
            if gap.bottom:
                gaps[first][second], gaps[second][first] = gap, gap._replace(top=-gap.top, product=-gap.product)
        best = max(gaps, key=lambda choice: _merit(choice, gaps, nets))
        behind = {choice: gap.mean() for choice, gap in gaps[best].items()} | {best: EXACTLY_ZERO}
        level = level_for(len(gaps) * (len(gaps) - 1) // 2)
        return Group(
            key={name: FACTS[name].shown(value) for name, value in zip(self.sampler.by, key, strict=True)},
            decisions=round(decisions),
            options=[
                Choice(
                    choice=choice,
                    net_points=nets[choice].mean(),
                    behind=behind.get(choice, Estimate()),
                    chosen=chosen[choice].share(),
                    euchred=euchred[choice].share(),
                    march=march[choice].share(),
                )
                for choice in choices
            ],
            best=best,
            clear=all(gap.mean(level).side_of(0) > 0 for gap in gaps[best].values()),
        )


def _merit(choice: str, gaps: dict[str, dict[str, Fraction]], nets: dict[str, Fraction]) -> tuple[float, float]:
    return min((gap.top / gap.bottom for gap in gaps[choice].values()), default=0), nets[choice].bottom
