"""Two teams under one set of rules, and which cards each of their hands or games is played with."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bits import Flags, Rows
from euchre_sim.engine.dealing import Deal, deal, deal_around
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import Keys, keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.formats.records import Record
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.endings import Endings

# A deal on disk: the cards given for the four seats, the upcard and the kitty, and the number in its `deal` column.
DEAL_RECORD = np.dtype([("piles", np.uint32, 6), ("number", np.int64)])


class DealsAbout(Record):
    """What a result says of its given deals."""

    file: str
    rows: int  # those that share a `deal` count once
    cards_left_out: bool


@dataclass(frozen=True, eq=False)
class GivenDeals:
    """Deals that a user gives, in place of those that a seed makes."""

    about: DealsAbout
    digest: str  # of the cards, so that a changed file is a changed setting
    records: NDArray[Any] | Path  # many stay in a temporary file, of which a batch reads only its own part

    def dealt(self, numbers: Rows, keys: Keys, rules: Rules) -> Deal:
        """The deals of those numbers, which go round the rows. The keys deal whatever a row leaves out."""
        laps, rows = np.divmod(numbers, self.about.rows)
        if self.about.rows % 2 == 0:  # dealers and partners take turns, so each lap must bring a row the other's
            rows ^= laps % 2
        records = np.memmap(self.records, DEAL_RECORD, "r") if isinstance(self.records, Path) else self.records
        return deal_around(np.asarray(records["piles"][rows]).T.copy(), keys, rules)


class Block(NamedTuple):
    """Some of a match's hands, or games, by number. It starts on an even one, so it splits no pair."""

    first: int
    stop: int

    @property
    def size(self) -> int:
        return self.stop - self.first

    @property
    def name(self) -> str:
        return f"{self.first:013}-{self.stop:013}"

    def cut(self, size: int) -> Iterator["Block"]:
        return (Block(first, min(first + size, self.stop)) for first in range(self.first, self.stop, size))


@dataclass(frozen=True)
class Match:
    """Two teams, their rules and a seed.

    Team a deals the even hands. In games it is players 0 and 2, but for the second game of a duplicate pair.
    """

    a: Strategy
    b: Strategy
    rules: Rules
    seed: int
    in_games: bool = False
    start: tuple[int, int] = (0, 0)  # of each game: a's points, then b's
    always_duplicate: bool = False  # even between equals, to stay paired with other matches
    stream: str | None = None  # names other deals than a run's
    partner: Strategy | None = None  # team a's other player
    against_partner: Strategy | None = None
    deals: GivenDeals | None = None

    @cached_property
    def between_equals(self) -> bool:
        return self.a.definition == self.b.definition == (self.partner or self.a).definition

    @property
    def duplicate(self) -> bool:
        """Whether each deal is played twice, with the teams swapped."""
        return self.always_duplicate or not self.between_equals

    @property
    def is_mirrored(self) -> bool:
        """Whether the second of each pair repeats the first, so that the teams come out exactly level."""
        return self.always_duplicate and self.between_equals and self.start[0] == self.start[1]

    def dealt(self, numbers: Rows) -> Deal:
        """The deals of those numbers, outside a game."""
        keys = keys_for(self.seed, numbers, self.stream or "deals")
        return self.deals.dealt(numbers, keys, self.rules) if self.deals else deal(keys, self.rules)

    def for_b(self) -> "Match":
        """The match with the teams' names exchanged. Team b then faces unlike partners, if team a had them."""
        return replace(self, a=self.b, b=self.a, partner=self.against_partner, against_partner=self.partner)

    def seating(self, a_deals: bool, turned: bool = False) -> tuple[Strategy, ...]:
        """Who is in seats 1 to 4. Beside a partner, a has the earlier of its team's seats unless they are `turned`."""
        order = -1 if turned else 1
        ours, theirs = (self.a, self.partner or self.a)[::order], (self.b, self.against_partner or self.b)[::order]
        return (theirs[0], ours[0], theirs[1], ours[1]) if a_deals else (ours[0], theirs[0], ours[1], theirs[1])

    def by_players_seat(self, deals: Rows) -> list[tuple[bool, Rows]]:
        """The deals in each seating of team a. Unlike partners change places on the odd ones."""
        if not (self.partner or self.against_partner):
            return [(False, deals)] if len(deals) else []
        return [(turned, some) for turned in (False, True) if len(some := deals[deals % 2 == turned])]

    def batches(self, block: Block) -> Iterator[Block]:
        """The block in pieces to play at once. Pairs share their deals, and games thin out as they end."""
        return block.cut((8 if self.in_games else 4) * BATCH_ROWS)


class PackedHands(NamedTuple):
    """A batch of finished hands, for whoever saves them."""

    numbers: Block | Rows  # in the match, of these hands or of their games
    hands: Any  # as the recorder packed them
    a_deals: Flags
    number: int = 0  # within a game


class Recording(NamedTuple):
    """How a saved run packs finished hands, and where it collects them."""

    pack: Callable[[Play], Batch]  # a formula, so that it shares the tape of the card play
    add: Callable[[PackedHands], None]


class HandResults(NamedTuple):
    """How each pair of hands ended."""

    a_dealing: Endings
    b_dealing: Endings  # unplayed where the count is odd
    duplicate: bool

    def for_b(self) -> "HandResults":
        return HandResults(self.b_dealing, self.a_dealing, self.duplicate)


class GameResults(NamedTuple):
    """How each game went."""

    endings: Endings  # by the hand's place in its game, and by game; unplayed once the game is over
    winners: NDArray[np.int8]  # 1 for team a, -1 for team b, 0 for a tie
    a_first: Flags  # whether team a dealt first
    duplicate: bool

    def for_b(self) -> "GameResults":
        return GameResults(self.endings, -self.winners, ~self.a_first, self.duplicate)


Results = HandResults | GameResults
