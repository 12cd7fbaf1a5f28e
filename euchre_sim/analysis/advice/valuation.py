"""The value of each choice in a position, worked out from the hands played."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.playouts import OUTCOMES, THROWN_IN, PlayoutMeans, Playouts
from euchre_sim.analysis.odds.win_chances import Stakes, counted_mean
from euchre_sim.engine.choices import Decision
from euchre_sim.formats.records import Record
from euchre_sim.players.facts import CALLS
from euchre_sim.stats.estimates import EXACTLY_ZERO, LEVEL, Estimate, proportion

Measure: TypeAlias = Literal["net_points", "own_points", "win"]

# The fewest layouts are this over the precision, so that an exception too rare to have shown is too rare to matter.
RARITY = 40

_LOOKS = 8  # stopping at the first clear look would flatter a gap, so each look is this much stricter
_PARTNER_OFTEN = 0.2  # a share of the layouts


class ValuedChoice(Record):
    """What one choice is worth."""

    choice: str
    net_points: Estimate
    own_points: Estimate
    win: Estimate | None = None
    behind: Estimate  # the best choice less this one, in whatever ranks them
    outcomes: dict[str, Estimate]

    @property
    def columns(self) -> dict[str, object]:
        """As a row of a table, in which each outcome has a column."""
        return {key: value for key, value in self.items() if key != "outcomes"} | self.outcomes


class PartnersPart(NamedTuple):
    """What the partner does after the best choice, and how often."""

    deed: str  # orders, calls, donates or takes_trick
    share: float


@dataclass(frozen=True)
class Advice:
    """Every choice's value, and the gaps between them. Equal cards all have the value of the best of them."""

    decision: Decision
    equals: Mapping[str, tuple[str, ...]]  # each choice, with the cards that equal it, itself among them
    points: Stakes
    own_points: Stakes
    wins: Stakes | None
    ranked_by: Measure
    confidence: float  # the level of the gaps
    assumptions: list[str]
    playouts: Playouts  # a row for each choice, and then any control variates

    @property
    def stakes(self) -> Stakes:
        """Those that rank the choices."""
        return self.own_points if self.ranked_by == "own_points" else self.wins or self.points

    @property
    def layouts(self) -> int:
        """The most that any choice was played on."""
        return max(map(self.layouts_of, self.equals))

    def layouts_of(self, choice: str) -> int:
        return self._means.layouts[self._own_row(choice)]

    @cached_property
    def ranking(self) -> list[str]:
        """The choices from the best down. Net points break a tie."""
        return sorted(self.equals, key=lambda choice: self._merits[self._row(choice)][:2], reverse=True)

    @property
    def best(self) -> str:
        return self.ranking[0]

    @cached_property
    def rival(self) -> str | None:
        """The best of the choices that ever came out otherwise than the best one."""
        return next((choice for choice in self.ranking if self.lead_over(choice) != EXACTLY_ZERO), None)

    @cached_property
    def close(self) -> list[str]:
        """The best choice, and those that are not clearly behind it."""
        return [choice for choice in self.ranking if self.lead_over(choice).side_of(0) < 1]

    @property
    def clear(self) -> bool:
        return len(self.close) == 1

    @property
    def options(self) -> list[ValuedChoice]:
        return [self.option(choice) for choice in self.ranking]

    def option(self, choice: str) -> ValuedChoice:
        layouts, shares = self._means.layouts[self._row(choice)], self.endings(choice).sum(axis=(0, 1)).round(12)
        return ValuedChoice(
            choice=choice,
            net_points=self._value(self.points, choice),
            own_points=self._value(self.own_points, choice),
            win=self._value(self.wins, choice).as_chance() if self.wins else None,
            behind=self.gap(self.best, choice),
            outcomes={name: proportion(share * layouts, layouts) for name, share in zip(OUTCOMES, shares, strict=True)},
        )

    def gap(self, better: str, worse: str) -> Estimate:
        """The paired difference, in whatever ranks the choices. It is exactly zero if they never differed."""
        return self._gap(self.stakes, better, worse)

    def points_gap(self, better: str, worse: str) -> Estimate:
        return self._gap(self.points, better, worse)

    def lead_over(self, choice: str) -> Estimate:
        """The best choice's gap over that one, or where that is a tie, its gap in net points."""
        gap = self.gap(self.best, choice)
        return self.points_gap(self.best, choice) if gap == EXACTLY_ZERO else gap

    def is_mistake(self, choice: str, slack: float = 0) -> bool:
        """Whether the choice is clearly more than `slack` points, or what they are worth, behind the best."""
        return self.gap(self.best, choice).side_of(slack * self.stakes.a_point) > 0

    def endings(self, choice: str) -> NDArray[np.float64]:
        """The share of each way to end: by whether it was the partner's doing, by `CALLS` and by `OUTCOMES`."""
        row, digits, shape = self._row(choice), self._means.digits, (2, len(CALLS), len(OUTCOMES))
        cells = np.ravel_multi_index((digits.by_partner[row], digits.call[row], digits.outcome[row]), shape)
        return np.bincount(cells, self._means.weights[row], math.prod(shape)).reshape(shape).clip(0, 1)

    @cached_property
    def partners_part(self) -> PartnersPart | None:
        """What the partner does, if the best choice owes its lead to that.

        That is so if the partner often steps in after it and not after its rival, and those layouts either bring half
        of the lead, or would undo all of it by being a point worse.
        """
        if self.rival is None or self.decision not in (Decision.BID, Decision.PLAY):
            return None
        best, rival, means = self._row(self.best), self._row(self.rival), self._means
        layouts, worths = means.in_common(best, rival), means.worths[self.stakes]
        steps_in = layouts * (means.digits.by_partner[best] > means.digits.by_partner[rival])
        share, gains = steps_in.sum() / layouts.sum(), (worths[best] - worths[rival]) / layouts.sum()
        if share < _PARTNER_OFTEN or layouts @ gains > max(2 * steps_in @ gains, share * self.stakes.a_point):
            return None
        ordered, *called = by_partner = self.endings(self.best)[1]
        if self.decision is Decision.PLAY:
            return PartnersPart("takes_trick", float(by_partner.sum()))
        if ordered.sum() < np.sum(called):
            return PartnersPart("calls", float(np.sum(called)))
        to_lose = self.wins is not None and ordered[THROWN_IN - 1] > ordered.sum() / 2
        return PartnersPart("donates" if to_lose else "orders", float(ordered.sum()))

    def layouts_for(self, precision: float) -> float:
        """How many it takes, without control variates, to know every choice's net points that well."""
        means, levels = self._means, {self._row(choice): self._level(LEVEL, choice) for choice in self.equals}
        nets = means.worths[self.points]
        margins = {row: counted_mean(means.in_common(row), nets[row], level).margin for row, level in levels.items()}
        needs = (means.layouts[row] * (margin / precision) ** 2 for row, margin in margins.items())
        return float(np.ceil(max(RARITY / precision, *needs)))

    def layouts_to_match(self, full: int, share: float) -> float:
        """How many it takes, sampled as these were, for the gap over the rival to match that of `full` plain layouts.

        Its variance, with the doubt of any chances of winning, may be larger by one over `share`.
        """
        leaders, means = (self.best, self.rival or self.best), self._means
        best, rival = map(self._row, leaders)
        worths, reached = means.worths[self.stakes], means.gap(self.stakes, best, rival, self.confidence).margin
        if not 0 < reached < math.inf:
            return share * full
        layouts = (counts := means.in_common(best, rival)).sum()
        plain = max(counted_mean(counts, worths[best] - worths[rival], self.confidence).margin, reached)
        reached = means.gap(self.stakes, best, rival, self._level(self.confidence, *leaders)).margin
        shares = means.net_shares[best] - means.net_shares[rival]
        doubt = self.stakes.widened(EXACTLY_ZERO, shares, self.confidence).margin
        return float(layouts * reached**2 / ((layouts * plain**2 / full + doubt**2) / share - doubt**2))

    def contenders(self, watched: str | None = None, precision: float = 0) -> list[str]:
        """The choices that are worth more layouts: the best, its rival, a watched one, and any that may yet be best.

        So is a card that may yet be the best of its equals, until that gap is known to ± `precision` points.
        """

        def contends(choice: str) -> bool:
            row, own = self._row(choice), self._own_row(choice)
            may_overtake = own in self._runners_up(choice)
            if own != row and not (may_overtake and self._means.gap(self.points, row, own, LEVEL).margin > precision):
                return False
            return bool({self.rival, watched} & set(self.equals[choice])) or not self._beats(self._row(self.best), row)

        return list(filter(contends, self.equals))

    def has_settled(self, choice: str | None, precision: float) -> bool:
        """Whether that choice, or else the best, is surely within `precision` of the best, or has a clear cost."""
        row, level = self._row(choice or self.best), self._level_of_a_look
        losses = [self._means.gap(self.stakes, self._row(other), row, level) for other in self.ranking]
        nearly_best = all(loss.side_of(precision * self.stakes.a_point) < 0 or loss == EXACTLY_ZERO for loss in losses)
        return nearly_best or (losses[0].value or 0) > 2 * losses[0].margin

    @property
    def _level_of_a_look(self) -> float:
        return 1 - (1 - self.confidence) / _LOOKS

    @cached_property
    def _means(self) -> PlayoutMeans:
        return PlayoutMeans(self.playouts, [self.points, self.own_points, *filter(None, [self.wins])])

    @cached_property
    def _merits(self) -> list[tuple[float, float, int]]:
        """What ranks each row: its value, its net points, and then how well it is known."""
        shares = self._means.net_shares
        values = ((shares @ stakes.worth[0]).round(9).tolist() for stakes in (self.stakes, self.points))
        return list(zip(*values, self._means.layouts, strict=True))

    def _own_row(self, choice: str) -> int:
        return list(self.equals).index(choice)

    def _row(self, choice: str) -> int:
        """The row that gives the choice its value: that of the best of its equals."""
        return max(map(self._own_row, self.equals[choice]), key=self._merits.__getitem__)

    def _beats(self, row: int, other: int) -> bool:
        """Whether one row is clearly ahead of another, even allowing for repeated looks."""
        stakes = self.stakes if self._means.differ(self.stakes, row, other) else self.points
        return self._means.gap(stakes, row, other, self._level_of_a_look).side_of(0) > 0

    def _runners_up(self, choice: str) -> list[int]:
        """The rows of its equals that have differed from the best of them, and may yet prove better."""
        best = self._row(choice)
        others = (row for row in map(self._own_row, self.equals[choice]) if row != best)
        return [row for row in others if self._means.differ(self.points, best, row) and not self._beats(best, row)]

    def _level(self, level: float, *choices: str) -> float:
        """The level that allows for having picked the best of each choice's equals (Bonferroni)."""
        return 1 - (1 - level) / math.prod(1 + len(self._runners_up(choice)) for choice in choices)

    def _value(self, stakes: Stakes, choice: str) -> Estimate:
        row, level = self._row(choice), self._level(LEVEL, choice)
        return stakes.widened(self._means.value(stakes, row, level), self._means.net_shares[row], level)

    def _gap(self, stakes: Stakes, better: str, worse: str) -> Estimate:
        first, second, shares = self._row(better), self._row(worse), self._means.net_shares
        gap = self._means.gap(stakes, first, second, level := self._level(self.confidence, better, worse))
        return gap if gap == EXACTLY_ZERO else stakes.widened(gap, shares[first] - shares[second], level)
