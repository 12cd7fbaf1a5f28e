"""The formulas behind the facts of the card play. Each reads only a seat's own view.

An answer that cannot differ between tables, as on lead, is a scalar, so that a line can skip the rest of its condition.
"""

from typing import Any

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


def before_play(view: PlayView) -> Cards:
    """The seat's hand with the cards that it has played put back."""
    cards = view.hand
    for index, card in enumerate(view.tricks.cards[: view.tricks.number * PLACES]):
        cards = cards | card & when(np.equal(view.tricks.seat_of(index), view.seat))
    return cards


def place(view: PlayView) -> Any:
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


def trump_led(view: PlayView) -> Any:
    return view.tricks.suit_led > SIDE if view.tricks.place else np.False_


def can_follow(view: PlayView) -> Any:
    return view.hand & view.tricks.suit_led != 0 if view.tricks.place else np.False_


def partner_winning(view: PlayView) -> Any:
    tricks = view.tricks
    return tricks.cards[-_PARTNER] == tricks.winning if tricks.place >= _PARTNER else np.False_


def boss_winning(view: PlayView) -> Any:
    best = view.tricks.winning
    return best > view.unseen & whole_suits(best) if view.tricks.place else np.False_


def trumped(view: PlayView) -> Any:
    return view.tricks.winning > view.tricks.suit_led if view.tricks.place > 1 else np.False_


def can_win(view: PlayView) -> Any:
    return legal_winners(view) != 0 if view.tricks.place else np.False_


def boss_trump(view: PlayView) -> Any:
    return view.hand & TRUMP > view.unseen


def side_bosses(view: PlayView) -> Any:
    return count(bosses(view.hand & SIDE, view.unseen))


def our_tricks(view: PlayView) -> Any:
    taken, makers = np.uint8(view.tricks.number), view.tricks.maker_tricks
    if not taken:
        return taken
    defenders = taken - makers
    return defenders ^ (defenders ^ makers) * same_team(view.seat, view.contract.maker).view(np.uint8)


def they_lack_trump(view: PlayView) -> Any:
    """An opponent who sits out is void in every suit."""
    return _voids(view, 1) & _voids(view, 3) > SIDE if view.tricks.cards else np.False_


def partner_lacks_trump(view: PlayView) -> Any:
    if not view.tricks.cards:
        return np.False_
    return (_voids(view, _PARTNER) > SIDE) & ~view.contract.sits_out(partner_of(view.seat))


def _voids(view: PlayView, places_on: int) -> Cards:
    return view.tricks.voids[(view.tricks.place + places_on) % PLACES]
