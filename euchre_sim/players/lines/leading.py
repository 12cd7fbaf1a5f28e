"""Leading by lines: the first line that fits, and whose kind of card is held, makes the first lead of the hand."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from euchre_sim.engine.bits import first_nonempty, highest, if_none, lowest, without_lowest
from euchre_sim.engine.cards import ACES, NEXT, NINES, SIDE, TRUMP, Cards, rank_of, whole_suits
from euchre_sim.engine.hand import Policy
from euchre_sim.engine.views import PlayView
from euchre_sim.players.facts import Facts
from euchre_sim.players.holdings import bottoms, highest_rank, lowest_rank, singletons
from euchre_sim.players.lines.text import Line
from euchre_sim.players.point_count import PointCount


def _side_card(hand: Cards, among: Cards, by_rank: Callable[[Cards], Cards]) -> Cards:
    """Of cards that tie in rank, that of the shorter suit, and then of the other colour."""
    tied = among & NINES << rank_of(by_rank(among))
    beyond_one = hand ^ bottoms(hand)
    beyond_two = beyond_one ^ bottoms(beyond_one)
    shortest = first_nonempty(tied & ~whole_suits(beyond_one), tied & ~whole_suits(beyond_two), tied)
    return lowest(first_nonempty(shortest & ~NEXT, shortest))


# The card that each kind of lead names in a ranked hand, or nothing where none is held.
LEAD_CARDS: Mapping[str, Callable[[Cards], Cards]] = {
    "top_trump": lambda hand: highest(hand & TRUMP),
    "low_trump": lambda hand: lowest(hand & TRUMP),
    "ace": lambda hand: _side_card(hand, hand & SIDE & ACES, lowest_rank),
    "singleton": lambda hand: _side_card(hand, singletons(hand & SIDE) & ~ACES, lowest_rank),
    "next": lambda hand: lowest(hand & NEXT),
    "high_side": lambda hand: _side_card(hand, hand & SIDE & ~ACES, highest_rank),
    "low_side": lambda hand: _side_card(hand, hand & SIDE, lowest_rank),
}


@dataclass(frozen=True)
class LineLeader:
    lines: tuple[Line, ...]
    base: Policy
    counter: PointCount

    @property
    def every_row(self) -> bool:
        return getattr(self.base, "every_row", False)

    def __call__(self, view: PlayView) -> Cards:
        if view.tricks.cards:
            return self.base(view)
        lead = first_nonempty(*self._leads(view))
        if self.every_row:
            return first_nonempty(lead, self.base(view))
        if len(rows := np.flatnonzero(without_lowest(view.legal) & if_none(lead))):
            lead[rows] = self.base(view.take(rows))
        return lead

    def deciding_line(self, view: PlayView) -> Line | None:
        """At a table of one."""
        leads = [] if view.tricks.cards else self._leads(view)
        return next((line for line, card in zip(self.lines, leads, strict=False) if card[0]), None)

    def _leads(self, view: PlayView) -> list[Cards]:
        facts = Facts.at_lead(view, self.counter)
        cards = {kind: LEAD_CARDS[kind](view.hand) for kind in {line.action for line in self.lines}}
        return [cards[line.action] * line.fits(facts.value) for line in self.lines]
