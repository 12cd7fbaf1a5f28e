"""From what each group gains to a rule that a player can follow: with these trumps, the least that the rest must hold.

Hands with the same trumps stand on a ladder, by side aces and then by voids. The line is drawn across the ladder where
bidding every hand above it gains most.
"""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from euchre_sim.analysis.chart.survey import CHOICES, Finding, Survey
from euchre_sim.stats.estimates import Estimate

ANY, NEVER, MUST = "any", "never", "must"

_NEGLIGIBLE = 0.005  # points; a bolder choice has to gain more, so that noise does not decide between equals


def crib_rows(survey: Survey) -> Iterator[dict[str, Any]]:
    """Two rows for each holding of trumps: the least to bid, and the least to go alone."""
    measured = [finding for finding in survey.findings if finding.alone_gain.value is not None]
    for trumps, alike in itertools.groupby(measured, lambda finding: finding.group.trumps):
        ladder = list(alike)
        bid_gains = [finding.bid_gain for finding in ladder if finding.bid_gain is not None]
        alone_gains = [finding.alone_gain for finding in ladder]
        alone = _line(ladder, alone_gains, survey.a_point)
        bid = min(_line(ladder, bid_gains, survey.a_point), alone) if bid_gains else 0
        where = _where(survey) | {"trumps": trumps}
        yield where | {"alone": False} | _entry(ladder, bid_gains, bid)
        yield where | {"alone": True} | _entry(ladder, alone_gains, alone)


def group_rows(survey: Survey) -> Iterator[dict[str, Any]]:
    for finding in survey.findings:
        values = {choice: finding.values.get(choice, Estimate()) for choice in CHOICES}
        gains = {"bid_gain": finding.bid_gain or Estimate(), "alone_gain": finding.alone_gain}
        yield _where(survey) | finding.group._asdict() | {"layouts": finding.layouts} | values | gains


def assumptions_in_words(survey: Survey) -> list[str]:
    upcard = "a jack turned" if survey.situation.upcard == "jack" else "some upcards"
    return [f"With {upcard}: {assumption}" for assumption in survey.assumptions]


def _where(survey: Survey) -> dict[str, Any]:
    situation = survey.situation
    return {"seat": situation.seat, "round": situation.round, "call": situation.call, "upcard": situation.upcard}


def _line(ladder: list[Finding], gains: list[Estimate], a_point: float) -> int:
    """The lowest rung to bid on, or the ladder's length for none."""
    each = [rung.size * ((gain.value or 0) - _NEGLIGIBLE * a_point) for rung, gain in zip(ladder, gains, strict=True)]
    return len(ladder) - int(np.argmax(np.cumsum([0, *reversed(each)])))


def _entry(ladder: list[Finding], gains: list[Estimate], line: int) -> dict[str, Any]:
    """`gain` is that of the weakest hand to bid, or for `never` that of the strongest hand."""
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
