"""Two teams under one set of rules, and which cards each of their hands or games is played with."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from euchre_sim.engine.bits import Flags, Rows
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.first_dealer import first_dealer
from euchre_sim.engine.games import GameHand, play_games
from euchre_sim.engine.hand import BATCH_ROWS, play_hands, seated
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.players.strategy import Strategy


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


class Played(NamedTuple):
    """A batch of finished hands."""

    places: slice | Rows  # in the block, of these hands or of their games
    play: Play
    a_deals: Flags
    in_game: GameHand | None = None


@dataclass(frozen=True)
class Match:
    a: Strategy
    b: Strategy
    rules: Rules
    seed: int
    in_games: bool = False
    start: tuple[int, int] = (0, 0)  # of each game: a's points, then b's

    @property
    def duplicate(self) -> bool:
        """Whether each deal is played twice, with the teams swapped."""
        return self.a.definition != self.b.definition

    def play(self, block: Block) -> Iterator[Played]:
        step = BATCH_ROWS * (2 if self.duplicate else 1)
        for first in range(block.first, block.stop, step):
            batch = Block(first, min(first + step, block.stop))
            yield from (self._games if self.in_games else self._hands)(batch, first - block.first)

    def _hands(self, batch: Block, place: int) -> Iterator[Played]:
        """Team a deals the even hands."""
        if not self.duplicate:
            dealt = deal(keys_for(self.seed, np.arange(*batch)), self.rules)
            a_deals = np.zeros(batch.size, np.bool_)
            a_deals[::2] = True
            yield Played(
                slice(place, place + batch.size), play_hands(dealt, seated(self.a, self.a), self.rules), a_deals
            )
            return
        dealt = deal(keys_for(self.seed, np.arange(batch.first // 2, (batch.stop + 1) // 2)), self.rules)
        for turn, seating in enumerate((seated(self.a, self.b), seated(self.b, self.a))):
            if turn and batch.size % 2:
                dealt = dealt.take(np.arange(batch.size // 2))
            if len(dealt):
                places = slice(place + turn, place + batch.size, 2)
                yield Played(places, play_hands(dealt, seating, self.rules), np.full(len(dealt), not turn))

    def _games(self, batch: Block, place: int) -> Iterator[Played]:
        """Team a is players 0 and 2, but for the second game of a duplicate pair."""
        games = np.arange(*batch)
        pairs, swapped = np.divmod(games, 2 if self.duplicate else 1)
        keys = keys_for(self.seed, pairs, "games")
        a_first = first_dealer(keys[swapped == 0], self.rules)[pairs - pairs[0]] % 2 == swapped
        if not self.duplicate and self.start[0] == self.start[1]:
            sides = [(np.arange(batch.size), self.a, self.a, self.start)]
        else:
            sides = [
                (np.flatnonzero(a_first), self.a, self.b, self.start),
                (np.flatnonzero(~a_first), self.b, self.a, (self.start[1], self.start[0])),
            ]
        for rows, dealers, others, start in sides:
            for hand in play_games(keys[rows], dealers, others, self.rules, start):
                going = rows[hand.games]
                yield Played(place + going, hand.play, a_first[going] ^ bool(hand.number % 2), hand)
