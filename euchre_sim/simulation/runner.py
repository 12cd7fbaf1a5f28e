"""Playing matches on shared deals. A run is the experiment of one match."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Rows
from euchre_sim.engine.hand import seated
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.contracts import ContractTable, card_play_at
from euchre_sim.simulation.endings import Endings
from euchre_sim.simulation.games import game_results
from euchre_sim.simulation.match import Block, HandResults, Match, PackedHands, Recording, Results

_Seating = tuple[Strategy, ...]


@dataclass(frozen=True)
class MatchRunner:
    """Plays a batch of matches that differ only in their teams."""

    matches: Sequence[Match]
    batch: Block
    record: Recording | None = None  # gets every hand of a single match

    def results(self) -> Iterator[Results]:
        """The results of each match in turn."""
        match = self.matches[0]
        if match.in_games:
            return (game_results(each, self.batch, self.record) for each in self.matches)
        endings = iter(self._duplicate_hands() if match.duplicate else self._single_hands())
        pairs, whole_pairs = (self.batch.size + 1) // 2, self.batch.size // 2
        return (
            HandResults(next(endings), np.pad(next(endings)[:whole_pairs], (0, pairs - whole_pairs)), match.duplicate)
            for _ in self.matches
        )

    def _single_hands(self) -> list[Endings]:
        """The endings of a match between equals, which plays each deal once: the even hands, and the odd."""
        (match,) = self.matches
        seating, numbers = seated(match.a, match.a), np.arange(*self.batch)
        opening = Bidding.start(match.dealt(numbers), match.rules)
        table = ContractTable(opening, seating, self.record and self.record.pack)
        endings, hands = table.play_each(table.contracts(seating))
        if self.record:
            self.record.add(PackedHands(self.batch, hands, numbers & 1 == 0))
        return [endings[::2], endings[1::2]]

    def _duplicate_hands(self) -> list[Endings]:
        """Two arrays of endings for each match: with team a dealing, and with team b."""
        first = self.batch.first // 2
        deals = np.arange(first, (self.batch.stop + 1) // 2)
        endings = np.empty((2 * len(self.matches), len(deals)), np.uint16)
        for turned, some in self.matches[0].by_players_seat(deals):
            rules = self.matches[0].rules
            opening = Bidding.start(self.matches[0].dealt(some), rules)
            alike: dict[Hashable, dict[int, _Seating]] = defaultdict(dict)
            seatings = (match.seating(a_deals, turned) for match in self.matches for a_deals in (True, False))
            for index, seating in enumerate(seatings):
                alike[card_play_at(seating, rules)][index] = seating
            for group in alike.values():
                for index, each in zip(group, self._through_one_table(opening, some - first, group), strict=True):
                    endings[index, slice(None) if len(some) == len(deals) else some - first] = each
        return list(endings)

    def _through_one_table(self, opening: Bidding, pairs: Rows, seatings: dict[int, _Seating]) -> list[Endings]:
        """The endings for seatings that differ only in their bids, from one table of contracts."""
        table = ContractTable(opening, next(iter(seatings.values())), self.record and self.record.pack)
        reached = table.contracts_by_seating(list(seatings.values()))
        if self.record:
            played: list[tuple[Rows, Batch]] = []
            for turn, wanted in zip(seatings, map(table.cells, reached), strict=True):
                table.play([wanted], played.append)
                self._record_seating(2 * pairs + turn, not turn, wanted, played)
        return table.endings_by_seating(reached)

    def _record_seating(self, places: Rows, a_deals: bool, wanted: Rows, played: Sequence[tuple[Rows, Batch]]) -> None:
        assert self.record
        for cells, packed in played:
            deals = cells % len(wanted)
            rows = np.flatnonzero((wanted[deals] == cells) & (places[deals] < self.batch.size))
            if len(rows):
                hands = packed if len(rows) == len(cells) else packed.take(rows)
                self.record.add(PackedHands(self.batch.first + places[deals[rows]], hands, np.full(len(rows), a_deals)))


def play_match(match: Match, block: Block, record: Recording | None = None) -> Iterator[Results]:
    """The results of a block of one match, a batch at a time."""
    for batch in match.batches(block):
        yield from MatchRunner([match], batch, record).results()
