"""Facts and choices by name, so that a user's model needs no bit masks."""

import math
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from euchre_sim.engine.bits import Bits, first_nonempty, lowest
from euchre_sim.engine.cards import CARD_BITS, SUITS, Suits, ranked, suit_of
from euchre_sim.engine.choices import BID_BITS, DEFENCE_BITS, PASS, Decision
from euchre_sim.engine.views import BidView, PlayView, View
from euchre_sim.errors import InputError, unknown
from euchre_sim.players.card_kinds import CARD_KINDS
from euchre_sim.players.catalogue import standard_count
from euchre_sim.players.facts import CARD_FACTS, FACTS, Facts, facts_named

_OF_ANY_SUIT = ("seat", "dealer", "round", "upcard_rank", "next_trumps", "us", "them")


def fact(view: View, name: str, trump: str | ArrayLike | None = None) -> NDArray[Any]:
    """A fact at each table, as the exports have it. Outside a game the score is NaN.

    Until trump is named, `trump` is the suit to suppose: a letter, or a suit's number for each table. In round 1 it is
    the upcard's unless given.
    """
    name = name if name in FACTS else facts_named("play", name)[0]
    if isinstance(view, BidView) and FACTS[name].after_bidding:
        raise InputError(f"{name} is known only {'at a card' if name in CARD_FACTS else 'once trump is named'}")
    values, kind = Facts.of(view, standard_count(), _supposed(view, name, trump))[name], FACTS[name].kind
    if kind.words:
        return np.array(kind.words).take(values)
    return values.astype(float if values.dtype.kind == "f" else kind.type)


def _supposed(view: View, name: str, trump: str | ArrayLike | None) -> Suits | None:
    if trump is None:
        if isinstance(view, PlayView):
            return None
        if view.round == 2 and name not in _OF_ANY_SUIT:
            raise InputError(f'in round 2, {name} depends on the suit, so name one, as in trump="H"')
        return suit_of(view.upcard) if view.decision is Decision.SWAP else view.suit
    numbers = np.asarray(SUITS.index(trump) if isinstance(trump, str) and trump in tuple(SUITS) else trump)
    if numbers.dtype.kind not in "iu" or not np.isin(numbers, range(len(SUITS))).all():
        raise InputError(f"a trump is one of C, D, S and H, or 0 to 3 in that order, not {trump!r}")
    if isinstance(view, PlayView) and (numbers != view.contract.trump).any():
        raise InputError("trump is named already, so leave it out")
    return np.full(len(view), numbers, np.uint8)


class RowFacts:
    """The facts of one table of a batch. Each is worked out once for the whole batch, in `known`."""

    __slots__ = ("_known", "_row", "_view")

    def __init__(self, view: View, row: int, known: dict[tuple[str, str | None], list[Any]]) -> None:
        self._view, self._row, self._known = view, row, known

    def __call__(self, name: str, trump: str | None) -> Any:
        if (name, trump) not in self._known:
            self._known[name, trump] = fact(self._view, name, trump).tolist()
        value = self._known[name, trump][self._row]
        return None if isinstance(value, float) and math.isnan(value) else value

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...]]:
        """A copy takes only its own table."""
        return type(self), (self._view.take(np.array([self._row])), 0, {})


def choose(view: View, worth: Mapping[str, ArrayLike]) -> Bits:
    """The legal choice that is worth most at each table, and the first listed of any that tie.

    `worth` has a number, or one for each table, for bids such as `"pass"` and `"H alone"`, or for cards and kinds of
    card such as `"JH"` and `"top_trump"`. Where none of them is legal, it is a pass or else the first legal choice.
    """
    chosen, most = np.zeros_like(view.legal), np.full(len(view), -np.inf)
    for name, value in worth.items():
        choice = _bits_of(name, view) & view.legal
        better = (choice != 0) & (np.asarray(value) > most)
        chosen, most = np.where(better, choice, chosen), np.where(better, value, most)
    passes = view.legal & PASS if view.decision not in (Decision.DISCARD, Decision.PLAY) else chosen
    return first_nonempty(chosen, passes, lowest(view.legal))


def _bits_of(name: str, view: View) -> Any:
    if isinstance(view, PlayView) and view.decision is not Decision.DEFEND_ALONE:
        if name in CARD_BITS:
            return ranked(np.full(len(view), CARD_BITS[name], np.uint32), view.contract.trump)
        if name not in CARD_KINDS:
            raise unknown("card or kind of card", name, CARD_KINDS)
        return CARD_KINDS[name].card(view)
    named = {Decision.DEFEND_ALONE: DEFENCE_BITS, Decision.SWAP: {"pass": int(PASS)}}.get(view.decision, BID_BITS)
    if name not in named:
        raise unknown("choice", name, named)
    return np.uint32(named[name])
