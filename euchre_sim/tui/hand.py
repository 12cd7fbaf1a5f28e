"""A hand as the terminal shows it: by player rather than by seat, and with its cards as a person would hold them.

Players are 0 to 3, clockwise from the person.
"""

import itertools
import os
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Self, TypeAlias

from euchre_sim.display import wording
from euchre_sim.engine.cards import BENNY, LEFT_BOWER, RANKS, RIGHT_BOWER, SUITS, TRUMP, names_by_bit
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.play import Play
from euchre_sim.engine.seats import DEALER, NOBODY, PLAYERS, player_in, seat_of, team_of
from euchre_sim.simulation.hand import Hand

EVERYONE = YOU, WEST, PARTNER, EAST = range(PLAYERS)
US, THEM = range(2)
RED_SUITS = "DH"

Trick: TypeAlias = dict[int, str]  # each player's card, in the order played

_ROLES = {int(BENNY): "benny", int(RIGHT_BOWER): "right", int(LEFT_BOWER): "left"}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SeatedHand(Hand):
    """A hand, and the player who dealt it."""

    dealer: int

    @classmethod
    def seen_from(cls, hand: Hand, seat: int) -> Self:
        """That hand, with the person in that seat."""
        start = cls.start(hand.table.deal, hand.rules, hand.table.score, dealer=player_in(DEALER - seat, YOU))
        return reduce(cls.after_unchecked, hand.choices, start)

    @property
    def points(self) -> tuple[int, int] | None:
        """Our score before the hand and theirs, in a game."""
        if (score := self.table.score) is None:
            return None
        dealers, others = int(score.dealers[0]), int(score.others[0])
        return (dealers, others) if team_of(self.dealer) == US else (others, dealers)

    def player_at(self, seat: int) -> int:
        return player_in(int(seat), self.dealer)

    def seat_of(self, player: int) -> int:
        return seat_of(player, self.dealer)

    @property
    def turn(self) -> int:
        return self.player_at(self.seat)

    @property
    def maker(self) -> int | None:
        return self.player_at(self.contract.maker[0]) if self.contract else None

    @property
    def loners(self) -> list[int]:
        """The lone maker, and then any lone defender."""
        if not self.contract or not self.contract.alone[0]:
            return []
        seats = self.contract.maker[0], self.contract.lone_defender[0]
        return [self.player_at(seat) for seat in seats if seat != NOBODY]

    def sits_out(self, player: int) -> bool:
        return self.contract is not None and bool(self.contract.sits_out(self.seat_of(player))[0])

    def cards_of(self, player: int) -> list[str]:
        return self.held(self.seat_of(player))

    @cached_property
    def tricks(self) -> list[Trick]:
        """The complete tricks, and then the one in play, which may be empty."""
        tricks: list[Trick] = [{} for _ in range(len(self.winners) + 1)]
        for before, card in self.moves:
            if before.decision is Decision.PLAY:
                tricks[len(before.winners)][before.turn] = card
        return tricks

    @cached_property
    def winners(self) -> list[int]:
        """Who took each complete trick."""
        if not isinstance(self.table, Play) or not self.contract:
            return []
        return [self.player_at(leader[0]) for leader in self.table.tricks.leaders[1:]]

    @property
    def played_out(self) -> Play:
        assert isinstance(self.table, Play)
        return self.table

    @property
    def our_net_points(self) -> int:
        return int(self.played_out.net_points(self.seat_of(YOU))[0])


def suit_mark(suit: str) -> str:
    return _legible(wording.SUIT_SYMBOLS[suit])


def short_name(card: str) -> str:
    return _legible(wording.card(card))


def _legible(text: str) -> str:
    """The text with hollow red suits, if the terminal has no colour."""
    return text.replace("♥", "♡").replace("♦", "♢") if os.environ.get("NO_COLOR") else text


def role_of(card: str, trump: str | None) -> str | None:
    """A card's role: `benny`, `right`, `left` or `trump`, and None for a side card."""
    if trump is None:
        return "benny" if card == "BB" else None
    bit = _ranked(card, trump)
    return _ROLES.get(bit, "trump") if bit & int(TRUMP) else None


def suit_in_play(card: str, trump: str) -> str:
    return trump if role_of(card, trump) else card[1]


def arranged(cards: list[str], trump: str | None) -> list[str]:
    """The cards sorted for holding: trumps, then suits in alternating colours, each from its highest card."""
    trumps = sorted((card for card in cards if role_of(card, trump)), key=lambda card: -_ranked(card, trump or "C"))
    side = sorted((card for card in cards if card not in trumps), key=lambda card: -RANKS.index(card[0]))
    lead = [trump] if trump and trumps else []

    def clashes(suits: tuple[str, ...]) -> int:
        return sum((one in RED_SUITS) == (other in RED_SUITS) for one, other in itertools.pairwise([*lead, *suits]))

    order = min(itertools.permutations(sorted({card[1] for card in side})), key=clashes)
    return trumps + sorted(side, key=lambda card: order.index(card[1]))


def _ranked(card: str, trump: str) -> int:
    return next(bit for bit, name in names_by_bit(SUITS.index(trump)).items() if name == card)
