"""Card play by lines: the first line that fits, and whose kind is among the legal cards, names the card."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from euchre_sim.engine.bits import first_nonempty, if_none, without_lowest
from euchre_sim.engine.cards import Cards
from euchre_sim.engine.hand import Policy
from euchre_sim.engine.views import PlayView
from euchre_sim.players.card_kinds import CARD_KINDS, one_of
from euchre_sim.players.facts import FACTS, Facts
from euchre_sim.players.lines.text import Line
from euchre_sim.players.point_count import PointCount


@functools.lru_cache(maxsize=1024)
def _only_leads(line: Line) -> bool:
    """Whether the place rules the line out for anyone who follows, whatever the other facts are."""
    unknown = {name: np.empty(0, bool if FACTS[name].kind.type is bool else np.uint8) for name in line.names}
    return all(line.fits({**unknown, "place": np.uint8(place)}.get) is np.False_ for place in (2, 3, 4))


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
        card = one_of(first_nonempty(*named), view)
        if self.every_row:
            return first_nonempty(card, self.base(view))
        if len(rows := np.flatnonzero(without_lowest(view.legal) & if_none(card))):
            card[rows] = self.base(view.take(rows))
        return first_nonempty(card, view.legal)

    def deciding_line(self, view: PlayView) -> Line | None:
        """The line, its own or its base's, that names the card at a table of one."""
        for line, cards in self._named(view):
            if cards[0] and without_lowest(view.legal)[0]:
                return line
        return self.base.deciding_line(view) if isinstance(self.base, LinePlayer) else None

    def _named(self, view: PlayView) -> Iterator[tuple[Line, Cards]]:
        """Each line that may fit, with its candidates at the tables where it does."""
        facts = Facts.at_card(view, self.counter)
        candidates = functools.cache(lambda kind: CARD_KINDS[kind].candidates(view))
        for line in self.lines if view.tricks.cards else self.leads + self.lines:
            if not (view.tricks.place and _only_leads(line)) and (fitting := line.fits(facts.value)) is not np.False_:
                yield line, candidates(line.action) * fitting
