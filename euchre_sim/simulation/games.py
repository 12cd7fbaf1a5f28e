"""Playing whole games in lockstep: hand after hand, the deal moving left, until each game ends."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Flags, Rows
from euchre_sim.engine.first_dealer import first_dealer
from euchre_sim.engine.games import deal_in_game, game_over, score_after
from euchre_sim.engine.hand import Seating
from euchre_sim.engine.rng import Keys, keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score
from euchre_sim.engine.seats import DEALER, PLAYERS
from euchre_sim.errors import InputError
from euchre_sim.simulation.contracts import ContractTable
from euchre_sim.simulation.endings import Endings, ended
from euchre_sim.simulation.match import Block, GameResults, Match, PackedHands, Recording

MAX_THROW_INS_IN_A_ROW = 500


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
    """One game for each key, all with this seating for the first hand. The dealers' points come first in `start`."""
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
