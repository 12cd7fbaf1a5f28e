"""Facts: what players say of a hand. Each is declared once, and serves in conditions, as a key and as a column."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import count, look_up
from euchre_sim.engine.cards import (
    ACES,
    BENNY,
    JACKS,
    KINGS,
    LEFT_BOWER,
    NEXT,
    RANKS,
    RIGHT_BOWER,
    SAME_COLOUR,
    SIDE,
    TRUMP,
    Cards,
    Suits,
    printed,
    rank_of,
    ranked,
    suit_of,
    whole_suits,
)
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.score import Score
from euchre_sim.engine.seats import DEALER, SEATS, same_team
from euchre_sim.engine.views import BidView, PlayView, View
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.condition_text import ALIASES, parse_condition
from euchre_sim.formats.conditions import Condition, Kind
from euchre_sim.formats.text_files import plain_key
from euchre_sim.players import card_facts
from euchre_sim.players.counting import UNIT
from euchre_sim.players.holdings import best_discard, singletons
from euchre_sim.players.point_count import PointCount

Moment: TypeAlias = Literal["bid", "lead", "discard", "play"]  # `lead` is the first card, and `play` any card

CALLS = ("order", "next", "crossing")
ROLES = ("maker", "partner", "defender")

_NINE, _TEN, _QUEEN, _KING, _ACE = (np.uint32(1 << bit) for bit in range(24, 29))  # of trump
_BOWERS = LEFT_BOWER | RIGHT_BOWER
_SIDE_SUITS = 3


@dataclass(frozen=True, eq=False)
class Facts:
    """One seat's cards with one suit as trump, at many tables. Each fact is worked out when first asked for."""

    dealt: Cards | None  # printed: after any swap, and before any pick-up; None if the view tells
    held: Cards  # ranked
    trump: Suits
    upcard: Cards
    seat: Any  # this and the rest are arrays, or scalars where every table has the same
    round: Any
    counter: PointCount
    score: Score | None = None
    maker: Any = None
    alone: Any = None
    view: PlayView | None = None  # at a discard or a card
    _known: dict[str, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, view: View, counter: PointCount, suit: Suits | None = None) -> Self:
        """The facts of any view. Until trump is named they suppose that suit, or else the upcard's."""
        if isinstance(view, PlayView):
            return cls.at_card(view, counter)
        return cls.at_bid(view, view.suit if suit is None else suit, counter)

    @classmethod
    def at_bid(cls, view: BidView, suit: Suits, counter: PointCount) -> Self:
        """The facts with that suit as trump. A dealer in round 1 has picked up, and discarded as `standard` would."""
        held = ranked(view.hand, suit)
        if (view.round, view.seat) == (1, DEALER):
            held = held | ranked(view.upcard, suit)
            held = held ^ best_discard(held)
        return cls(view.hand, held, suit, view.upcard, np.uint8(view.seat), np.uint8(view.round), counter, view.score)

    @classmethod
    def at_card(cls, view: PlayView, counter: PointCount) -> Self:
        """The facts once trump is named: at a discard, a lone defence or any card."""
        contract = view.contract
        bidding = contract.trump, contract.upcard, view.seat, contract.round
        return cls(None, view.hand, *bidding, counter, view.score, contract.maker, contract.alone, view)

    def __len__(self) -> int:
        return len(self.held)

    def __getitem__(self, name: str) -> NDArray[Any]:
        """A fact's value for each table. A word is its place among its kind's words, and a missing score is NaN."""
        return np.broadcast_to(self.value(name), len(self))

    def value(self, name: str) -> Any:
        """A fact's value for each table, or one scalar if it cannot differ between them."""
        if name not in self._known:
            self._known[name] = FACTS[name].of(self)
        return self._known[name]

    def total(self, values: Mapping[str, Any]) -> Any:
        """The sum of some facts, each times a whole number."""
        return sum(self.value(name).astype(np.int32) * np.int32(value) for name, value in values.items())

    def fit(self, condition: Condition | None) -> NDArray[np.bool_]:
        """The tables at which the condition holds."""
        return np.broadcast_to(condition.holds(self.value) if condition else True, len(self))

    @cached_property
    def _before_pick_up(self) -> Cards:
        """The five cards that the seat bid on, printed."""
        if (view := self.view) is None:
            return cast(Cards, self.dealt)
        return printed((card_facts.before_play(view) | view.discard) & ~view.contract.picked_up, self.trump)

    @cached_property
    def _upcard_suit(self) -> Any:
        """The upcard's suit. Benny has none, so there it is the suit named."""
        suit = suit_of(self.upcard)
        return suit ^ (suit ^ self.trump) * (self.upcard == BENNY)

    def _call(self) -> Any:
        return (self.round == 2) * ((self.trump != self._upcard_suit ^ SAME_COLOUR).view(np.uint8) + np.uint8(1))

    def _count(self) -> Any:
        """The point count of the five cards held before the play, or of those that `standard` would keep."""
        five = self.held if self.view is None else card_facts.before_play(self.view)
        if self.view is not None and self.view.decision is Decision.DISCARD:
            five = five ^ best_discard(five)
        if values := {key.split(".")[1]: value for key, value in self.counter.settings.items() if "count." in key}:
            return replace(self, dealt=self._before_pick_up, held=five, view=None).total(values).astype(np.float64)
        cards, bonuses = _count_parts(self.counter)
        place = (self.value("call") * len(SEATS) + self.seat - 1) * (len(RANKS) + 1) + self.value("upcard_rank")
        return (cards(five) + look_up(bonuses, place)) / UNIT

    def _points(self, team: int) -> Any:
        """Our score for 0, and theirs for 1."""
        return self.score.seen_from(self.seat + np.zeros_like(self.trump))[team] if self.score else np.float64("nan")


class Fact(NamedTuple):
    """The declaration of one fact."""

    meaning: str
    kind: Kind
    of: Callable[[Facts], Any]
    after_bidding: bool = False  # known only once trump is named

    def shown(self, value: Any) -> bool | int | float | str | None:
        """One value of this fact, as a user sees it."""
        if self.kind.words:
            return self.kind.words[int(value)]
        return None if np.isnan(value) else self.kind.type(value)


_NUMBER, _YES_OR_NO, _SEAT = Kind(int), Kind(bool), Kind(int, is_seat=True)


def _how_many(meaning: str, cards: np.uint32) -> Fact:
    return Fact(meaning, _NUMBER, lambda facts: count(facts.held & cards))


def _holds(name: str, card: np.uint32) -> Fact:
    return Fact(f"Whether {name} is held", _YES_OR_NO, lambda facts: facts.held & card != 0)


def _of_view(fact: card_facts.CardFact) -> Fact:
    return Fact(fact.meaning, Kind(fact.type), lambda facts: fact.of(cast(PlayView, facts.view)), after_bidding=True)


def _suits(cards: Cards) -> Any:
    return count(whole_suits(cards)) >> 3


# The facts of a hand and its contract, which saved runs have as columns.
HAND_FACTS: Mapping[str, Fact] = {
    "trumps": _how_many("How many trumps, the left bower and Benny included", TRUMP),
    "bowers": _how_many("How many bowers", _BOWERS),
    "top_trumps": _how_many("How many of Benny, the bowers and the ace of trump", BENNY | _BOWERS | _ACE),
    "right": _holds("the right bower", RIGHT_BOWER),
    "left": _holds("the left bower", LEFT_BOWER),
    "trump_ace": _holds("the ace of trump", _ACE),
    "trump_king": _holds("the king of trump", _KING),
    "trump_queen": _holds("the queen of trump", _QUEEN),
    "trump_ten": _holds("the ten of trump", _TEN),
    "trump_nine": _holds("the nine of trump", _NINE),
    "aces": _how_many("How many side aces (off aces)", SIDE & ACES),
    "kings": _how_many("How many side kings", SIDE & KINGS),
    "next_ace": _holds("the side ace of trump's colour", NEXT & ACES),
    "suits": Fact("How many suits are held, trump included", _NUMBER, lambda facts: _suits(facts.held)),
    "voids": Fact("How many side suits are missing", _NUMBER, lambda facts: _SIDE_SUITS - _suits(facts.held & SIDE)),
    "singletons": Fact(
        "How many side suits have one card", _NUMBER, lambda facts: count(singletons(facts.held & SIDE))
    ),
    "other_jacks": Fact(
        "How many jacks of the other colour, before any pick-up",
        _NUMBER,
        lambda facts: count(ranked(facts._before_pick_up, facts.trump) & SIDE & JACKS),
    ),
    "next_trumps": Fact(
        "How many trumps if next, the upcard's colour, were trump, before any pick-up",
        _NUMBER,
        lambda facts: count(ranked(facts._before_pick_up, facts._upcard_suit ^ SAME_COLOUR) & TRUMP),
    ),
    "count": Fact("The point count, by the seat's own strategy or else by standard", Kind(float), Facts._count),
    "seat": Fact("1 to 4, from the dealer's left", _SEAT, lambda facts: facts.seat),
    "dealer": Fact("Whether this is seat 4", _YES_OR_NO, lambda facts: facts.seat == DEALER),
    "round": Fact("Of the bidding: 1 or 2", _NUMBER, lambda facts: facts.round),
    "call": Fact("order, next or crossing", Kind(str, CALLS), Facts._call),
    "upcard_rank": Fact(
        "9, T, J, Q, K, A, or BB for Benny. In a condition, upcard means the same",
        Kind(str, (*RANKS, "BB"), ordered=True),
        lambda facts: np.minimum(rank_of(facts.upcard), len(RANKS)),
    ),
    "us": Fact("Our score, in a game", _NUMBER, lambda facts: facts._points(0)),
    "them": Fact("Their score, in a game", _NUMBER, lambda facts: facts._points(1)),
    "role": Fact(
        "maker, partner or defender",
        Kind(str, ROLES),
        lambda facts: np.uint8(2) - same_team(facts.seat, facts.maker) - (facts.seat == facts.maker),
        after_bidding=True,
    ),
    "alone": Fact("Whether the maker is alone", _YES_OR_NO, lambda facts: facts.alone, after_bidding=True),
    "maker": Fact("The maker's seat", _SEAT, lambda facts: facts.maker, after_bidding=True),
}
# The facts of the card play, which exist only at a discard or a card.
CARD_FACTS: Mapping[str, Fact] = {name: _of_view(fact) for name, fact in card_facts.DECLARED.items()}
FACTS: Mapping[str, Fact] = {**HAND_FACTS, **CARD_FACTS}
SCORE_FACTS = frozenset(["us", "them"])

_TOO_EARLY = {name: "is known only once trump is named" for name, fact in FACTS.items() if fact.after_bidding}
NOT_SAVED = dict.fromkeys(CARD_FACTS, "changes from card to card, so a run does not have it. Use decisions --of play")


def known_at(moment: Moment) -> dict[str, Kind]:
    """The facts that a line, a condition or a split may name at that moment."""
    return {name: fact.kind for name, fact in FACTS.items() if moment != "bid" or not fact.after_bidding}


def kinds_at(moment: Moment) -> dict[str, Kind]:
    """The facts that a data set of such decisions has as columns."""
    return {name: kind for name, kind in known_at(moment).items() if moment != "lead" or name in HAND_FACTS}


def condition_at(moment: Moment, typed: str) -> Condition:
    return parse_condition(typed, known_at(moment), _TOO_EARLY)


def names_in(by: str | Sequence[str]) -> list[str]:
    """Each name in a `--by`, once. An empty one has the empty name, which nothing knows."""
    typed = (by if isinstance(by, str) else " ".join(map(str, by))).replace(",", " ").split()
    return list(dict.fromkeys(map(plain_key, typed))) or [""]


def facts_named(moment: Moment, by: str | Sequence[str]) -> list[str]:
    names = list(dict.fromkeys(ALIASES.get(name, name) for name in names_in(by)))
    for name in names:
        if name not in FACTS:
            raise unknown("fact", name, known_at(moment))
        if name not in known_at(moment):
            raise InputError(f"{name} {_TOO_EARLY[name]}.")
    return names


@functools.lru_cache(maxsize=16)
def _count_parts(counter: PointCount) -> tuple[Callable[[Cards], Any], NDArray[np.int32]]:
    """A point count in two parts: its function of the cards, and a table of bonuses by call, seat and upcard."""
    bonuses = [
        counter.bonus(call, seat) + upcard * (call == "order")
        for call in CALLS
        for seat in SEATS
        for upcard in (*counter.upcard_values(seat), 0)
    ]
    return PointCount({**counter.settings, "min_trumps": 0}).count_hand, np.array(bonuses, np.int32)
