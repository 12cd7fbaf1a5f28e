"""Whole games: hand after hand, the deal moving left, until each game ends."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from euchre_sim.engine.bits import Flags, Rows
from euchre_sim.engine.dealing import Deal, deal
from euchre_sim.engine.hand import Seating, play_hands
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import Keys, draw
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Points, Score
from euchre_sim.engine.seats import DEALER
from euchre_sim.errors import InputError

MAX_THROW_INS_IN_A_ROW = 500


@dataclass(frozen=True)
class GameHand:
    """The same hand of every game that is still going."""

    number: int  # within the game, from 0
    games: Rows  # which of the batch's games these rows are
    play: Play
    after: Score  # from the side of this hand's dealers
    ends_game: Flags


def deal_in_game(keys: Keys, number: int, rules: Rules) -> Deal:
    """Depends on the game's key and the hand's place in the game alone."""
    return deal(draw(keys, f"hand {number}"), rules)


def score_after(score: Score, dealers_net: Points) -> Score:
    hands_left = None if score.hands_left is None else score.hands_left - 1
    return Score(score.dealers + dealers_net.clip(min=0), score.others - dealers_net.clip(max=0), hands_left)


def game_over(score: Score, rules: Rules) -> Flags:
    if score.hands_left is not None:
        return np.full(len(score.dealers), score.hands_left == 0)
    return np.maximum(score.dealers, score.others) >= rules.game_to


def play_games(keys: Keys, seating: Seating, rules: Rules, start: tuple[int, int] = (0, 0)) -> Iterator[GameHand]:
    """One game for each key, all with this seating for the first hand. The dealers' points come first in `start`."""
    games = np.arange(len(keys))
    score = Score(np.full(len(keys), start[0], np.int16), np.full(len(keys), start[1], np.int16), rules.hands_per_game)
    throw_ins = np.zeros(len(keys), np.int16)
    number = 0
    while len(games):
        play = play_hands(deal_in_game(keys[games], number, rules), seating, rules, score)
        after = score_after(score, play.net_points(DEALER))
        ends_game = game_over(after, rules)
        throw_ins = (throw_ins + 1) * ~play.contract.made
        if throw_ins.max() >= MAX_THROW_INS_IN_A_ROW:
            raise InputError(
                f"A game of {seating[-1].name} against {seating[0].name} cannot end: {MAX_THROW_INS_IN_A_ROW} hands "
                "in a row were thrown in. Use a strategy that bids, --stick-the-dealer or --hands-per-game."
            )
        yield GameHand(number, games, play, after, ends_game)
        going = np.flatnonzero(~ends_game)
        games, throw_ins = games[going], throw_ins[going]
        score = Score(after.others[going], after.dealers[going], after.hands_left)
        seating, number = (*seating[1:], seating[0]), number + 1
