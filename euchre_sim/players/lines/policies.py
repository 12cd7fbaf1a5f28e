"""The policies that lines make. The first line that fits, and whose bid or kind of card is legal, decides."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from euchre_sim.engine.bidding import Turn, limits_bids
from euchre_sim.engine.bits import Bits, Small, first_nonempty, if_any, if_none, look_up, select, when, without_lowest
from euchre_sim.engine.cards import Cards
from euchre_sim.engine.choices import ALONE, PASS, WITH_PARTNER, calls_of
from euchre_sim.engine.hand import Policy, formula
from euchre_sim.engine.tape import is_stand_in
from euchre_sim.engine.views import BidView, PlayView
from euchre_sim.players.bid_tables import WITHOUT_DISCARD, Tabulated
from euchre_sim.players.card_kinds import CARD_KINDS, one_of
from euchre_sim.players.facts import FACTS, SCORE_FACTS, Facts
from euchre_sim.players.lines.text import Line
from euchre_sim.players.point_count import PointCount

NO_LINE = 255

_ANY_CALL = WITH_PARTNER | ALONE
_RANK_BITS = 13


def bits_of(line: Line) -> np.uint32:
    """Every bid that the line may stand for, whatever the suit."""
    return PASS if line.action == "pass" else ALONE if line.alone else WITH_PARTNER


def first_fitting(lines: Sequence[Line], value_of: Callable[[str], Any], legal: Bits) -> Small:
    """The number of the line that decides for one suit, or `NO_LINE`. `legal` has that suit's bids and the pass."""
    is_open = {bits: legal & bits != 0 for bits in set(map(bits_of, lines))}
    first = np.full(len(legal), NO_LINE, np.uint8)
    for place, line in enumerate(lines):
        if (fitting := line.fits(value_of)) is not np.False_:
            elsewhere = (fitting & is_open[bits_of(line)]).view(np.uint8) - np.uint8(1)  # NO_LINE where it does not fit
            first = np.minimum(first, elsewhere | np.uint8(place))
    return first


def suit_rank(facts: Facts, number: int) -> Bits:
    """A key that orders the suits that one line bids: by more trumps, then higher trumps, then the first on offer."""
    rank: Bits = (facts.value("trumps").astype(np.uint32) << 8 | facts.held >> 24) << 2 | np.uint32(2 - number)
    return rank


@dataclass(frozen=True, eq=False)
class LineBidder:
    """A bid policy that tries the lines on each suit on offer, and leaves to its base whatever none decides."""

    lines: tuple[Line, ...]
    base: Policy
    counter: PointCount
    among: Policy | None = None  # the base as a formula that heeds a narrower `legal`, if it has one

    def __call__(self, view: BidView) -> Bits:
        return self.keeping_loners(lambda bidder: bidder._bids(view))

    def keeping_loners(self, bids_of: Callable[["LineBidder"], Bits]) -> Bits:
        """Its bids, but for a loner that it would bid without the lines that end `unless going alone`."""
        if self._firm is None:
            return bids_of(self)
        usual = bids_of(self._firm)
        return select(if_any(usual & ALONE), usual, bids_of(self))

    @cached_property
    def _firm(self) -> "LineBidder | None":
        firm = tuple(line for line in self.lines if not line.keeps_loners)
        return replace(self, lines=firm) if len(firm) < len(self.lines) else None

    def _bids(self, view: BidView) -> Bits:
        choice = (self._open_bids if view.score is None else self._open_bids_in_games)(view)
        if self.among and is_stand_in(view.hand):
            answer = self.among(view.replace(legal=choice)) if self._may_narrow(view) else self.base(view)
            return select(if_any(without_lowest(choice)), answer, choice)
        if len(rows := np.flatnonzero(without_lowest(choice))):
            choice[rows] = self.base(view.replace(legal=choice).take(rows))
        return choice

    @formula
    def _open_bids(self, view: BidView) -> Bits:
        """The lines' bid, or else all that they leave to the base."""
        bid, left_open, _ = self.verdicts(view)
        return first_nonempty(bid, left_open)

    @cached_property
    def _open_bids_in_games(self) -> Policy:
        """`_open_bids` from a table of its own, since in games the base may heed the score and so have none."""
        names = {name for line in self.lines for name in line.names}
        key = tuple(map(str, self.lines)), repr(self.counter.settings)
        return self._open_bids if names & SCORE_FACTS else Tabulated(self._open_bids, key, True, WITHOUT_DISCARD)

    def _may_narrow(self, view: BidView) -> bool:
        """Whether a pass line could rule out one of several suits on this turn."""
        facts = Facts.at_bid(view, view.suit, self.counter)
        passes = (line for line in self.lines if line.action == "pass" and view.round == 2)
        return any(line.fits(facts.value) is not np.False_ for line in passes)

    def verdicts(self, view: BidView, by_suit: Sequence[Facts] = ()) -> tuple[Bits, Bits, list[Small]]:
        """The lines' bid, if any; the legal bids that no pass line rules out; and each suit's deciding line."""
        meanings = np.zeros(NO_LINE + 1, np.uint32)
        meanings[: len(self.lines)] = list(map(bits_of, self.lines))
        best, left_open, places = np.zeros_like(view.legal), view.legal, []
        by_suit = by_suit or [Facts.at_bid(view, suit, self.counter) for suit in view.suits_on_offer()]
        for number, facts in enumerate(by_suit):
            calls = calls_of(facts.trump)
            places.append(first_fitting(self.lines, facts.value, view.legal & (calls | PASS)))
            meant = look_up(meanings, places[-1])
            left_open = left_open & ~(calls & when(meant == PASS))
            # One number ranks the suits, by the earliest line first. The bid is its low byte.
            rank = (~places[-1]).astype(np.uint32) << _RANK_BITS | suit_rank(facts, number)
            best = np.maximum(best, (rank << 8 | meant & calls) & if_any(meant & calls))
        return best & _ANY_CALL, left_open, places

    @property
    def formula(self) -> bool:
        return self.among is not None

    def deciding_line(self, view: BidView) -> Line | None:
        """The line that bids at a table of one, or the pass line that left no suit open or changed the base's mind."""
        if self._firm and self._firm(view)[0] & ALONE:
            return self._firm.deciding_line(view)
        bid, left_open, places = self.verdicts(view)
        acting = [self.lines[place] for place in sorted(int(each[0]) for each in places) if place != NO_LINE]
        if bid[0] or left_open[0] == PASS:
            return next((line for line in acting if (line.action != "pass") == bool(bid[0])), None)
        usual = self.base(view)
        vetoes = zip(view.suits_on_offer(), places, strict=True)
        return next((self.lines[at[0]] for suit, at in vetoes if at[0] != NO_LINE and calls_of(suit) & usual), None)


@dataclass(frozen=True, eq=False)
class PassUnlessStuck:
    """The bid policy under lines that have no base."""

    stuck: Policy

    def __call__(self, view: BidView) -> Bits:
        if not limits_bids(Turn(view.decision, view.round, view.seat), view.rules):
            return view.legal & PASS
        return first_nonempty(view.legal & PASS, self.stuck(view))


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
