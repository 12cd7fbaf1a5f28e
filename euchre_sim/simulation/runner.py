"""Playing matches on shared deals. A run is the experiment of one match."""

import functools
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from euchre_sim.engine.bidding import BID_TURNS, Bidding
from euchre_sim.engine.bits import Rows
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import Deal, deal
from euchre_sim.engine.first_dealer import first_dealer
from euchre_sim.engine.games import play_games
from euchre_sim.engine.hand import BATCH_ROWS, seated
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import Keys, keys_for
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.contracts import Contracts, ContractTable, card_play_of
from euchre_sim.simulation.endings import Endings, endings_of
from euchre_sim.simulation.match import Block, GameResults, HandResults, Match, Played, Results

_Sides = tuple[Strategy, Strategy]  # the dealers, and the others


@dataclass(frozen=True)
class MatchRunner:
    """Plays a batch of matches that differ only in their teams."""

    matches: Sequence[Match]
    batch: Block
    record: Callable[[Played], None] | None = None  # gets every hand of a single match
    first_place: int = 0  # of the batch, in the block being recorded

    def results(self) -> Iterator[Results]:
        """For each match in turn."""
        match = self.matches[0]
        if match.in_games:
            return map(self._games, self.matches)
        endings = iter(self._duplicate_hands() if match.duplicate else self._single_hands())
        pairs, whole_pairs = (self.batch.size + 1) // 2, self.batch.size // 2
        return (
            HandResults(next(endings), np.pad(next(endings)[:whole_pairs], (0, pairs - whole_pairs)), match.duplicate)
            for _ in self.matches
        )

    def _keys(self, numbers: Rows) -> Keys:
        match = self.matches[0]
        return keys_for(match.seed, numbers, match.stream or ("games" if match.in_games else "deals"))

    def _single_hands(self) -> list[Endings]:
        (match,) = self.matches
        endings, seating = np.empty(self.batch.size, np.uint16), seated(match.a, match.a)
        for places in Block(0, self.batch.size).cut(BATCH_ROWS):
            cards = deal(self._keys(np.arange(*places) + self.batch.first), match.rules)
            table = ContractTable(Bidding.start(cards, match.rules), seating)
            keep = functools.partial(self._record_single, places) if self.record else None
            endings[slice(*places)] = table.play_each(table.bidding(seating), keep=keep)
        return [endings[::2], endings[1::2]]

    def _record_single(self, places: Block, play: Play) -> None:
        assert self.record
        recorded = slice(self.first_place + places.first, self.first_place + places.stop)
        self.record(Played(recorded, play, np.arange(*places) & 1 == 0))

    def _duplicate_hands(self) -> list[Endings]:
        """Two for each match: with team a dealing, and with team b."""
        rules = self.matches[0].rules
        cards = deal(self._keys(np.arange(self.batch.first // 2, (self.batch.stop + 1) // 2)), rules)
        sides = [each for match in self.matches for each in ((match.a, match.b), (match.b, match.a))]
        alike: dict[Hashable, list[int]] = defaultdict(list)
        for index, teams in enumerate(sides):
            alike[tuple(card_play_of(team, rules) for team in teams)].append(index)
        endings: dict[int, Endings] = {}
        for indices in alike.values():
            endings.update(self._shared(cards, {index: sides[index] for index in indices}))
        return [endings[index] for index in range(len(sides))]

    def _shared(self, cards: Deal, sides: dict[int, _Sides]) -> Iterator[tuple[int, Endings]]:
        """Those seatings, which differ only in their bids, through one table of contracts."""
        table = ContractTable(Bidding.start(cards, self.matches[0].rules), seated(*next(iter(sides.values()))))
        cells = [table.cells(_contracts(table, *teams, among_many=len(sides) > 2)) for teams in sides.values()]
        if self.record:
            played: list[tuple[Rows, Play]] = []
            for turn, wanted in zip(sides, cells, strict=True):
                table.play([wanted], keep=lambda *batch: played.append(batch))
                self._record_seating(turn, wanted, played)
        return zip(sides, table.endings(*cells), strict=True)

    def _record_seating(self, turn: int, wanted: Rows, played: Sequence[tuple[Rows, Play]]) -> None:
        assert self.record
        for cells, play in played:
            deals = cells % len(wanted)
            places = 2 * deals + turn
            rows = np.flatnonzero((wanted[deals] == cells) & (places < self.batch.size))
            if len(rows):
                hands = play if len(rows) == len(cells) else play.take(rows)
                self.record(Played(self.first_place + places[rows], hands, np.full(len(rows), not turn)))

    def _games(self, match: Match) -> GameResults:
        pairs, swapped = np.divmod(np.arange(*self.batch), 2 if match.duplicate else 1)
        keys = self._keys(pairs)
        a_first = first_dealer(keys[swapped == 0], match.rules)[pairs - pairs[0]] % 2 == swapped
        if not match.duplicate and match.start[0] == match.start[1]:
            sides = [(np.arange(len(keys)), match.a, match.a, match.start)]
        else:
            sides = [
                (np.flatnonzero(a_first), match.a, match.b, match.start),
                (np.flatnonzero(~a_first), match.b, match.a, (match.start[1], match.start[0])),
            ]
        hands, winners = [], np.zeros(len(keys), np.int8)
        for rows, dealers, others, start in sides:
            for hand in play_games(keys[rows], dealers, others, match.rules, start):
                games = rows[hand.games]
                a_deals, ends = a_first[games] ^ bool(hand.number % 2), np.flatnonzero(hand.ends_game)
                dealers_lead = np.sign(hand.after.dealers[ends] - hand.after.others[ends])
                winners[games[ends]] = np.where(a_deals[ends], dealers_lead, -dealers_lead)
                hands.append((games, a_deals, endings_of(hand.play)))
                if self.record:
                    self.record(Played(self.first_place + games, hand.play, a_deals, hand))
        return GameResults(hands, winners, a_first, match.duplicate)


def play_match(match: Match, block: Block, record: Callable[[Played], None] | None = None) -> Iterator[Results]:
    """A batch at a time."""
    for batch in match.batches(block):
        yield from MatchRunner([match], batch, record, batch.first - block.first).results()


def _contracts(table: ContractTable, dealers: Strategy, others: Strategy, *, among_many: bool) -> Contracts:
    """Many seatings share their answers to every turn, but users' code is only asked about turns that come."""
    if not among_many or any(team.decider(Decision.BID) is team.user_code for team in (dealers, others)):
        return table.bidding(seated(dealers, others))
    calls = (table.calls((dealers, others)[turn.seat % 2], number) for number, turn in enumerate(BID_TURNS))
    return functools.reduce(np.minimum, calls)
