"""Card play by lines: the first line that fits, and whose kind is among the legal cards, names the card."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from euchre_sim.engine.bits import first_nonempty, if_none, without_lowest
from euchre_sim.engine.cards import Cards
from euchre_sim.engine.hand import Policy
from euchre_sim.engine.views import PlayView
from euchre_sim.players.card_kinds import CARD_KINDS, break_tie
from euchre_sim.players.facts import Facts
from euchre_sim.players.lines.text import Line
from euchre_sim.players.point_count import PointCount


def named_cards(lines: Sequence[Line], value_of: Callable[[str], Any], view: PlayView) -> Iterator[tuple[int, Cards]]:
    """The number of each line that may fit, with the candidates that it names at the tables where it does."""
    candidates: dict[str, Cards] = {}
    for number, line in enumerate(lines):
        if (fitting := line.fits(value_of)) is not np.False_:
            if line.action not in candidates:
                candidates[line.action] = CARD_KINDS[line.action].candidates(view)
            yield number, candidates[line.action] * fitting


@dataclass(frozen=True)
class LinePlayer:
    """A policy for the discard or the play, which leaves to its base whatever no line decides."""

    lines: tuple[Line, ...]
    base: Policy
    counter: PointCount
    leads: tuple[Line, ...] = ()  # for the first lead alone, where they come first

    @property
    def every_row(self) -> bool:
        return getattr(self.base, "every_row", False)

    def __call__(self, view: PlayView) -> Cards:
        if not (named := [cards for _, cards in self._named(view)]):
            return self.base(view)
        card = break_tie(first_nonempty(*named), view.legal)
        if self.every_row:
            return first_nonempty(card, self.base(view))
        if len(rows := np.flatnonzero(without_lowest(view.legal) & if_none(card))):
            card[rows] = self.base(view.take(rows))
        return first_nonempty(card, view.legal)

    def deciding_line(self, view: PlayView) -> Line | None:
        """The line, its own or its base's, that names the card at a table of one."""
        for line, cards in self._named(view):
            if cards[0]:
                return line
        return self.base.deciding_line(view) if isinstance(self.base, LinePlayer) else None

    def _named(self, view: PlayView) -> list[tuple[Line, Cards]]:
        lines = self.lines if view.tricks.cards else self.leads + self.lines
        facts = Facts.at_card(view, self.counter)
        return [(lines[number], cards) for number, cards in named_cards(lines, facts.value, view)]
