"""Bidding by lines: for each suit on offer, the first line that fits and is legal decides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from euchre_sim.engine.bits import Bits, Small, if_any, if_none, when, without_lowest
from euchre_sim.engine.choices import ALONE, PASS, WITH_PARTNER, calls_of
from euchre_sim.engine.hand import Policy
from euchre_sim.engine.views import BidView
from euchre_sim.players.facts import Facts
from euchre_sim.players.lines.text import Line
from euchre_sim.players.point_count import PointCount

NO_LINE = 255

_ANY_CALL = WITH_PARTNER | ALONE


def bits_of(line: Line) -> np.uint32:
    """Every bid that the line may stand for, whatever the suit."""
    return PASS if line.action == "pass" else ALONE if line.alone else WITH_PARTNER


def first_fitting(lines: Sequence[Line], value_of: Callable[[str], Any], legal: Bits) -> Small:
    """The place of the line that decides for one suit, or `NO_LINE`. `legal` has that suit's bids and the pass."""
    is_open = {bits: legal & bits != 0 for bits in set(map(bits_of, lines))}
    first = np.full(len(legal), NO_LINE, np.uint8)
    for place, line in enumerate(lines):
        if (fitting := line.fits(value_of)).any():
            elsewhere = (fitting & is_open[bits_of(line)]).view(np.uint8) - np.uint8(1)  # NO_LINE where it does not fit
            np.minimum(first, elsewhere | np.uint8(place), out=first)
    return first


@dataclass(frozen=True, eq=False)
class LineBidder:
    lines: tuple[Line, ...]
    base: Policy
    counter: PointCount

    def __call__(self, view: BidView) -> Bits:
        bid, left_open, _ = self.verdicts(view)
        choice: Bits = bid | left_open & if_none(bid)
        if len(rows := np.flatnonzero(without_lowest(choice))):
            choice[rows] = self.base(view.replace(legal=choice).take(rows))
        return choice

    def verdicts(self, view: BidView) -> tuple[Bits, Bits, list[Small]]:
        """The lines' bid, if any; the legal bids that no pass line rules out; and each suit's deciding line."""
        meanings = np.zeros(NO_LINE + 1, np.uint32)
        meanings[: len(self.lines)] = list(map(bits_of, self.lines))
        best, left_open, places = np.zeros_like(view.legal), view.legal, []
        for number, suit in enumerate(view.suits_on_offer()):
            facts, calls = Facts.at_bid(view, suit, self.counter), calls_of(suit)
            places.append(first_fitting(self.lines, facts.value, view.legal & (calls | PASS)))
            meant = meanings.take(places[-1])
            left_open = left_open & ~(calls & when(meant == PASS))
            # One number ranks the suits: the earliest line, more trumps, higher trumps, next. The bid is its low byte.
            rank = (~places[-1]).astype(np.uint32) << 3 | facts.value("trumps")
            rank = (rank << 8 | facts.held >> 24) << 2 | np.uint32(2 - number)
            best = np.maximum(best, (rank << 8 | meant & calls) & if_any(meant & calls))
        return best & _ANY_CALL, left_open, places

    def deciding_line(self, view: BidView) -> Line | None:
        """At a table of one. A pass line has decided if it left no suit open, or changed the base's mind."""
        bid, left_open, places = self.verdicts(view)
        acting = [self.lines[place] for place in sorted(int(each[0]) for each in places) if place != NO_LINE]
        if bid[0] or left_open[0] == PASS:
            return next((line for line in acting if (line.action != "pass") == bool(bid[0])), None)
        usual = self.base(view)
        vetoes = zip(view.suits_on_offer(), places, strict=True)
        return next((self.lines[at[0]] for suit, at in vetoes if at[0] != NO_LINE and calls_of(suit) & usual), None)


@dataclass(frozen=True, eq=False)
class PassUnlessStuck:
    """What lies under lines that have no base."""

    stuck: Policy

    def __call__(self, view: BidView) -> Bits:
        choice = view.legal & PASS
        if len(rows := np.flatnonzero(view.legal & if_none(choice))):
            choice[rows] = self.stuck(view.take(rows))
        return choice
