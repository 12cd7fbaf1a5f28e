"""A match's deals from the side of team a's player, for asking what other choices would have brought."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

import numpy as np

from euchre_sim.engine.bidding import BID_TURNS, Bidding
from euchre_sim.engine.bits import Rows
from euchre_sim.engine.score import Points, Score
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.contracts import ContractTable, card_play_at
from euchre_sim.simulation.endings import ended
from euchre_sim.simulation.match import Match


class Side(NamedTuple):
    """Some deals in one seating."""

    numbers: Rows
    table: ContractTable
    seating: tuple[Strategy, ...]
    seats: tuple[int, ...]  # the player's: both of the team's, unless there is a partner

    @property
    def turns(self) -> list[int]:
        return [number for number, turn in enumerate(BID_TURNS) if turn.seat in self.seats]

    @property
    def net_points(self) -> Points:
        """Team a's net points, by ending."""
        return ended(self.table.opening.rules).net_points(self.seats[0])

    def with_player(self, player: Strategy) -> tuple[Strategy, ...]:
        return tuple(player if seat in self.seats else other for seat, other in enumerate(self.seating, 1))


def sides(match: Match, numbers: Rows, score: tuple[int, int] | None = None) -> Iterator[Side]:
    """Each deal twice: with team a dealing, and with team b. A score gives a's points first."""
    for turned, some in match.by_players_seat(numbers):
        opening = Bidding.start(match.dealt(some), match.rules)
        tables: dict[Hashable, ContractTable] = {}
        for a_deals in (True, False):
            seating, seats = match.seating(a_deals, turned), (1 + a_deals, 3 + a_deals)
            style = card_play_at(seating, match.rules), score and a_deals
            if score:
                dealers, others = (np.full(len(some), points, np.int16) for points in score[:: 1 if a_deals else -1])
                opening = opening.replace(score=Score(dealers, others, match.rules.hands_per_game))
            table = tables[style] = tables.get(style) or ContractTable(opening, seating)
            yield Side(some, table, seating, (seats[turned],) if match.partner else seats)
