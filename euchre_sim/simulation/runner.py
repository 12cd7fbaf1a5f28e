"""Playing matches on shared deals, in hands or in whole games. A run is the experiment of one match."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Flags, Rows
from euchre_sim.engine.games import deal_in_game, first_dealer, game_over, score_after
from euchre_sim.engine.hand import Seating, seated
from euchre_sim.engine.rng import Keys, keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score
from euchre_sim.engine.seats import DEALER, PLAYERS
from euchre_sim.errors import InputError
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.contracts import ContractTable, card_play_at
from euchre_sim.simulation.endings import Endings, ended
from euchre_sim.simulation.match import Block, GameResults, HandResults, Match, PackedHands, Recording, Results

_Seating = tuple[Strategy, ...]

MAX_THROW_INS_IN_A_ROW = 500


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


class GameHand(NamedTuple):
    """The same hand of every game that is still going."""

    number: int  # within the game, from 0
    games: Rows  # which of the batch's games these rows are
    endings: Endings
    packed: Batch | None  # for a recording
    after: Score  # from the side of this hand's dealers
    ends_game: Flags


def game_results(match: Match, batch: Block, record: Recording | None = None) -> GameResults:
    """Plays a batch of a match's games, in one group for each seating that a first hand can have."""
    pairs, swapped = np.divmod(np.arange(*batch), 2 if match.duplicate else 1)
    keys = keys_for(match.seed, pairs, match.stream or "games")
    # Counted from a: the first dealer is a itself, an opponent, its partner, or the other opponent.
    dealer = (first_dealer(keys[swapped == 0], match.rules)[pairs - pairs[0]] - swapped) % PLAYERS
    a_first = dealer % 2 == 0
    groups = PLAYERS if match.partner else 2 if match.duplicate or match.start[0] != match.start[1] else 1
    endings: list[Endings] = []
    first_dealers_lead = np.zeros(batch.size, np.int16)
    for group in range(groups):
        rows, seating = np.flatnonzero(dealer % groups == group), match.seating(group % 2 == 0, turned=group < 2)
        start = (match.start[1], match.start[0]) if group % 2 else match.start
        for hand in play_games(keys[rows], seating, match.rules, start, record):
            games, ends, odd = rows.take(hand.games), np.flatnonzero(hand.ends_game), hand.number % 2 == 1
            first_dealers_lead[games[ends]] = (hand.after.dealers[ends] - hand.after.others[ends]) * (-1 if odd else 1)
            if hand.number == len(endings):
                endings.append(np.zeros(batch.size, np.uint16))
            endings[hand.number][games] = hand.endings
            if record:
                record.add(PackedHands(batch.first + games, hand.packed, a_first[games] ^ odd, hand.number))
    winners = np.sign(np.where(a_first, first_dealers_lead, -first_dealers_lead)).astype(np.int8)
    return GameResults(np.array(endings), winners, a_first, match.duplicate)


def play_games(
    keys: Keys, seating: Seating, rules: Rules, start: tuple[int, int] = (0, 0), record: Recording | None = None
) -> Iterator[GameHand]:
    """One game for each key, in lockstep, from this first seating. `start` has the dealers' points first."""
    games, dealers_net = np.arange(len(keys)), ended(rules).net_points(DEALER)
    score = Score(np.full(len(keys), start[0], np.int16), np.full(len(keys), start[1], np.int16), rules.hands_per_game)
    throw_ins = np.zeros(len(keys), np.int16)
    number = 0
    while len(games):
        opening = Bidding.start(deal_in_game(keys.take(games), number, rules), rules, score)
        table = ContractTable(opening, seating, record and record.pack)
        endings, packed = table.play_each(table.contracts(seating))
        net = dealers_net.take(endings)
        throw_ins = (throw_ins + 1) * (net == 0)
        if throw_ins.max() >= MAX_THROW_INS_IN_A_ROW:
            raise InputError(
                f"A game of {seating[-1].name} against {seating[0].name} cannot end: {MAX_THROW_INS_IN_A_ROW} hands "
                "in a row were thrown in. Use a strategy that bids, --stick-the-dealer or --hands-per-game."
            )
        after = score_after(score, net)
        ends_game = game_over(after, rules)
        yield GameHand(number, games, endings, packed, after, ends_game)
        score = Score(after.others, after.dealers, after.hands_left)
        seating, number = (*seating[1:], seating[0]), number + 1
        if ends_game.any():
            going = np.flatnonzero(~ends_game)
            games, throw_ins, score = games.take(going), throw_ins.take(going), score.take(going)
