"""One hand at one table, by player and by card name. Players are 0 to 3, clockwise from the person playing."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.cards import CARD_NAMES, SUITS, card_names, names_by_bit
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.contract import Contract
from euchre_sim.engine.hand import HandState, next_question
from euchre_sim.engine.naming import legal_choices
from euchre_sim.engine.play import Play
from euchre_sim.engine.scoring import Outcome
from euchre_sim.engine.seats import NOBODY, PLAYERS, player_in, seat_of, team_of
from euchre_sim.engine.tricks import PLACES

EVERYONE = YOU, WEST, PARTNER, EAST = range(PLAYERS)
US, THEM = range(2)

Trick: TypeAlias = dict[int, str]  # each player's card, in the order played


class Move(NamedTuple):
    before: "Hand"
    choice: str


@dataclass(frozen=True, eq=False, repr=False)
class Hand:
    """A moment at which somebody must choose, or the end of the hand."""

    table: HandState
    dealer: int
    moves: tuple[Move, ...] = ()

    def after(self, choice: str) -> "Hand":
        table = self.table.apply(np.array([self.choices[choice]], np.uint32))
        return Hand(next_question(table), self.dealer, (*self.moves, Move(self, choice)))

    def player_at(self, seat: int) -> int:
        return player_in(int(seat), self.dealer)

    def seat_of(self, player: int) -> int:
        return seat_of(player, self.dealer)

    @property
    def finished(self) -> bool:
        return isinstance(self.table, Play) and self.table.finished

    @property
    def turn(self) -> int:
        return self.player_at(self.table.seat[0])

    @property
    def decision(self) -> Decision:
        return self.table.decision

    @cached_property
    def choices(self) -> dict[str, int]:
        return legal_choices(self.table.view(), 0)

    @property
    def round(self) -> int | None:
        """Of the bidding, while it lasts."""
        return self.table.turn.round if isinstance(self.table, Bidding) else None

    @property
    def upcard(self) -> str:
        return CARD_NAMES[int(self.table.deal.upcard[0])]

    @property
    def contract(self) -> Contract | None:
        """Once somebody has named trump."""
        return None if isinstance(self.table, Bidding) or not self.table.contract.made[0] else self.table.contract

    @property
    def trump(self) -> str | None:
        return SUITS[self.contract.trump[0]] if self.contract else None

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
        table, seat = self.table, self.seat_of(player)
        if isinstance(table, Bidding):
            return card_names(int(table.hands[seat - 1][0]))
        first_seat = int(table.tricks.leaders[-1][0]) if isinstance(table, Play) else 1
        return card_names(int(table.hands[(seat - first_seat) % PLACES][0]), int(table.contract.trump[0]))

    @cached_property
    def tricks(self) -> list[Trick]:
        """The complete tricks, and then the one in play, which may be empty."""
        if not isinstance(self.table, Play):
            return [{}]
        played, names = self.table.tricks, names_by_bit(int(self.table.contract.trump[0]))
        tricks: list[Trick] = [{} for _ in played.leaders]
        for index, card in enumerate(played.cards):
            if card[0]:
                tricks[index // PLACES][self.player_at(played.seat_of(index)[0])] = names[int(card[0])]
        return tricks

    @property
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
    def outcome(self) -> Outcome:
        return Outcome(self.played_out.outcome[0])

    @property
    def our_net_points(self) -> int:
        return int(self.played_out.net_points(self.seat_of(YOU))[0])

    @property
    def we_deal(self) -> bool:
        return team_of(self.dealer) == US
