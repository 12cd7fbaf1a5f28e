"""A hand as the terminal shows it: by player rather than by seat. Players are 0 to 3, clockwise from the person."""

from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Self, TypeAlias

from euchre_sim.engine.choices import Decision
from euchre_sim.engine.play import Play
from euchre_sim.engine.scoring import Outcome
from euchre_sim.engine.seats import DEALER, NOBODY, PLAYERS, player_in, seat_of, team_of
from euchre_sim.simulation.hand import Hand

EVERYONE = YOU, WEST, PARTNER, EAST = range(PLAYERS)
US, THEM = range(2)

Trick: TypeAlias = dict[int, str]  # each player's card, in the order played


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
        return (dealers, others) if self.we_deal else (others, dealers)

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
    def outcome(self) -> Outcome:
        return Outcome(self.played_out.outcome[0])

    @property
    def our_net_points(self) -> int:
        return int(self.played_out.net_points(self.seat_of(YOU))[0])

    @property
    def we_deal(self) -> bool:
        return team_of(self.dealer) == US
