"""From what each group gains to a rule that a player can follow: with these trumps, the least that the rest must hold.

Hands with the same trumps stand on a ladder, by side aces and then by voids. The line is drawn across the ladder where
bidding every hand above it gains most.
"""

import itertools
from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np

from euchre_sim.analysis.chart.values import CHOICES, Finding, GroupValues
from euchre_sim.formats.records import Record
from euchre_sim.stats.estimates import Estimate

ANY, NEVER, MUST = "any", "never", "must"

_NEGLIGIBLE = 0.005  # points; a bolder choice has to gain more, so that noise does not decide between equals


class _Place(Record):
    seat: int
    round: int
    call: str
    upcard: str
    trumps: str


class Entry(_Place, omit_defaults=False):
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


class GroupRow(_Place):
    side_aces: int
    voids: int
    layouts: int
    passing: Estimate = msgspec.field(name="pass")
    with_partner: Estimate
    alone: Estimate
    bid_gain: Estimate
    alone_gain: Estimate


def entry_rows(found: GroupValues) -> Iterator[Entry]:
    """Two rows for each holding of trumps: the least to bid, and the least to go alone."""
    measured = [finding for finding in found.findings if finding.alone_gain.value is not None]
    for trumps, alike in itertools.groupby(measured, lambda finding: finding.group.trumps):
        ladder = list(alike)
        bid_gains = [finding.bid_gain for finding in ladder if finding.bid_gain is not None]
        alone_gains = [finding.alone_gain for finding in ladder]
        alone = _line(ladder, alone_gains, found.a_point)
        bid = min(_line(ladder, bid_gains, found.a_point), alone) if bid_gains else 0
        yield Entry.of(_place(found, trumps), alone=False, **_entry(ladder, bid_gains, bid))
        yield Entry.of(_place(found, trumps), alone=True, **_entry(ladder, alone_gains, alone))


def group_rows(found: GroupValues) -> Iterator[GroupRow]:
    for finding in found.findings:
        passing, with_partner, alone = (finding.values.get(choice, Estimate()) for choice in CHOICES)
        yield GroupRow.of(
            _place(found, finding.group.trumps),
            side_aces=finding.group.side_aces,
            voids=finding.group.voids,
            layouts=finding.layouts,
            passing=passing,
            with_partner=with_partner,
            alone=alone,
            bid_gain=finding.bid_gain or Estimate(),
            alone_gain=finding.alone_gain,
        )


def _place(found: GroupValues, trumps: str) -> _Place:
    seat, call, upcard = found.situation
    return _Place(seat=seat, round=found.situation.round, call=call, upcard=upcard, trumps=trumps)


def _line(ladder: list[Finding], gains: list[Estimate], a_point: float) -> int:
    """The lowest rung to bid on, or the ladder's length for none."""
    each = [rung.size * ((gain.value or 0) - _NEGLIGIBLE * a_point) for rung, gain in zip(ladder, gains, strict=True)]
    return len(ladder) - int(np.argmax(np.cumsum([0, *reversed(each)])))


def _entry(ladder: list[Finding], gains: list[Estimate], line: int) -> dict[str, Any]:
    if not gains:
        return {"needs": MUST, "side_aces": 0, "voids": 0, "gain": Estimate(), "clear": True}
    beside = gains[max(line - 1, 0) : line + 1]
    clear = all(gain.side_of(0) or not gain.margin for gain in beside)
    if line == len(ladder):
        return {"needs": NEVER, "side_aces": None, "voids": None, "gain": gains[-1], "clear": clear}
    _, aces, voids = ladder[line].group
    if line == 0 or ladder[line - 1].group.side_aces < aces:
        voids = 0  # the fewest that such a hand can have, so no condition
    needs = ("A" * aces + "v" * voids) or ANY
    return {"needs": needs, "side_aces": aces, "voids": voids, "gain": gains[line], "clear": clear}
