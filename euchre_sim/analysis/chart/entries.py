"""From what each group gains to a rule that a player can follow: with these trumps, the least that the rest must hold.

Hands with the same trumps stand on a ladder, by side aces and then by voids. The line is drawn across the ladder where
bidding every hand above it gains most.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from euchre_sim.analysis.chart.values import ChartPlace, GroupRow
from euchre_sim.stats.estimates import Estimate

ANY, NEVER, MUST = "any", "never", "must"

_NEGLIGIBLE = 0.005  # points; a bolder choice has to gain more, so that noise does not decide between equals


class Entry(ChartPlace, omit_defaults=False):
    """The least that the side cards must hold. `gain` is that of the weakest hand to bid, or else of the strongest."""

    alone: bool
    needs: str
    side_aces: int | None
    voids: int | None
    gain: Estimate
    clear: bool
    sure: bool = False  # whether an `any` or a `never` holds even for the hand least likely to agree
    exception: str = ""  # that hand, if it clearly disagrees
    exception_upcard: str = ""
    exception_gain: Estimate = Estimate()


def entry_rows(groups: Sequence[GroupRow], sizes: Iterable[int], a_point: float) -> Iterator[Entry]:
    """Two for each holding of trumps: the least to bid, and to go alone. `sizes` count the hands in each group."""
    measured = [(row, size) for row, size in zip(groups, sizes, strict=True) if row.alone_gain.value is not None]
    for _, alike in itertools.groupby(measured, lambda each: each[0].trumps):
        ladder, weights = zip(*alike, strict=True)
        bid_gains = [row.bid_gain for row in ladder if row.bid_gain.value is not None]  # none for a stuck dealer
        alone_gains = [row.alone_gain for row in ladder]
        alone = _line(weights, alone_gains, a_point)
        bid = min(_line(weights, bid_gains, a_point), alone) if bid_gains else 0
        place = {name: ladder[0][name] for name in ChartPlace.__struct_fields__}
        yield Entry(**place, alone=False, **_entry(ladder, bid_gains, bid))
        yield Entry(**place, alone=True, **_entry(ladder, alone_gains, alone))


def _line(sizes: Sequence[int], gains: list[Estimate], a_point: float) -> int:
    """The lowest rung to bid on, or the ladder's length for none."""
    each = [size * (float(gain) - _NEGLIGIBLE * a_point) for size, gain in zip(sizes, gains, strict=True)]
    return len(gains) - int(np.argmax(np.cumsum([0, *reversed(each)])))


def _entry(ladder: Sequence[GroupRow], gains: list[Estimate], line: int) -> dict[str, Any]:
    if not gains:
        return {"needs": MUST, "side_aces": 0, "voids": 0, "gain": Estimate(), "clear": True}
    beside = gains[max(line - 1, 0) : line + 1]
    clear = all(gain.side_of(0) or not gain.margin for gain in beside)
    if line == len(ladder):
        return {"needs": NEVER, "side_aces": None, "voids": None, "gain": gains[-1], "clear": clear}
    aces, voids = ladder[line].side_aces, ladder[line].voids
    if line == 0 or ladder[line - 1].side_aces < aces:
        voids = 0  # the fewest that such a hand can have, so no condition
    needs = ("A" * aces + "v" * voids) or ANY
    return {"needs": needs, "side_aces": aces, "voids": voids, "gain": gains[line], "clear": clear}
