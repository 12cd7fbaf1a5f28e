"""The facts of the card play. Each reads only a seat's own view.

An answer that cannot differ between tables, as on lead, is a scalar, so that a line can skip the rest of its condition.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from euchre_sim.engine.bits import count, when
from euchre_sim.engine.cards import SIDE, TRUMP, Cards, whole_suits
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.seats import left_of, partner_of, same_team
from euchre_sim.engine.tricks import PLACES
from euchre_sim.engine.views import PlayView
from euchre_sim.players.card_kinds import legal_winners
from euchre_sim.players.holdings import bosses

_PARTNER = 2  # places on


class CardFact(NamedTuple):
    """The declaration of a fact of the card play."""

    meaning: str
    type: type[bool | int]
    formula: Callable[[PlayView], Any]
    cards_down: int = 0  # it is false until the trick has this many cards

    def of(self, view: PlayView) -> Any:
        return self.formula(view) if view.tricks.place >= self.cards_down else np.False_


def before_play(view: PlayView) -> Cards:
    """The seat's hand with the cards that it has played put back."""
    cards = view.hand
    for index, card in enumerate(view.tricks.cards[: view.tricks.number * PLACES]):
        cards = cards | card & when(np.equal(view.tricks.seat_of(index), view.seat))
    return cards


def _place(view: PlayView) -> Any:
    """1 on lead and 4 for the last to play, however many sit out. Before the first lead, the place that awaits."""
    tricks = view.tricks
    turn: Any = np.uint8(tricks.place) if view.decision is Decision.PLAY else view.seat - tricks.leaders[0] & 3
    if isinstance(turn, np.uint8) and turn != _PARTNER and (turn != 1 or not view.rules.defend_alone):
        return turn + np.uint8(1)
    position, is_last = np.uint8(1) + (turn > 0), turn > 0
    for other in range(1, PLACES):
        plays = ~view.contract.sits_out(left_of(tricks.leaders[-1], other))
        position, is_last = position + (plays & (turn > other)), is_last & ~(plays & (turn < other))
    return np.maximum(position, is_last.view(np.uint8) * np.uint8(PLACES))


def _our_tricks(view: PlayView) -> Any:
    taken, makers = np.uint8(view.tricks.number), view.tricks.maker_tricks
    if not taken:
        return taken
    defenders = taken - makers
    return defenders ^ (defenders ^ makers) * same_team(view.seat, view.contract.maker).view(np.uint8)


def _boss_winning(view: PlayView) -> Any:
    return view.tricks.winning > view.unseen & whole_suits(view.tricks.winning)


def _out_of_trump(view: PlayView, places_on: int) -> Any:
    """Whether that player has shown out of trump, or sits out."""
    return view.tricks.voids[(view.tricks.place + places_on) % PLACES] > SIDE if view.tricks.cards else np.False_


DECLARED: Mapping[str, CardFact] = {
    "trick": CardFact("Which trick: 1 to 5", int, lambda view: np.uint8(view.tricks.number + 1)),
    "place": CardFact("1 for the leader, up to 4 for the last to play", int, _place),
    "trump_led": CardFact("Whether trump was led", bool, lambda view: view.tricks.suit_led > SIDE, 1),
    "can_follow": CardFact("Whether the suit led is held", bool, lambda view: view.hand & view.tricks.suit_led != 0, 1),
    "partner_winning": CardFact(
        "Whether the partner is winning the trick", bool, lambda view: view.tricks.cards[-2] == view.tricks.winning, 2
    ),
    "boss_winning": CardFact("Whether the best card so far is a boss", bool, _boss_winning, 1),
    "trumped": CardFact(
        "Whether a side lead has been trumped", bool, lambda view: view.tricks.winning > view.tricks.suit_led, 2
    ),
    "can_win": CardFact("Whether a legal card beats the best so far", bool, lambda view: legal_winners(view) != 0, 1),
    "boss_trump": CardFact("Whether the boss of trump is held", bool, lambda view: view.hand & TRUMP > view.unseen),
    "side_bosses": CardFact(
        "How many side bosses are held", int, lambda view: count(bosses(view.hand & SIDE, view.unseen))
    ),
    "trumps_out": CardFact("How many trumps are unseen", int, lambda view: count(view.unseen & TRUMP)),
    "our_tricks": CardFact("How many tricks we have taken", int, _our_tricks),
    "their_tricks": CardFact(
        "How many tricks they have taken", int, lambda view: view.tricks.number - _our_tricks(view)
    ),
    "maker_on_left": CardFact(
        "Whether the maker sits on the left", bool, lambda view: view.contract.maker == left_of(view.seat)
    ),
    "maker_on_right": CardFact(
        "Whether the maker sits on the right", bool, lambda view: view.seat == left_of(view.contract.maker)
    ),
    "they_lack_trump": CardFact(
        "Whether the opponents have shown out of trump",
        bool,
        lambda view: _out_of_trump(view, 1) & _out_of_trump(view, 3),
    ),
    "partner_lacks_trump": CardFact(
        "Whether the partner has shown out of trump",
        bool,
        lambda view: _out_of_trump(view, _PARTNER) & ~view.contract.sits_out(partner_of(view.seat)),
    ),
}
