"""What makes hands a game: which cards each is dealt, how the score moves, and when the game ends."""

import numpy as np

from euchre_sim.engine.bits import Flags
from euchre_sim.engine.dealing import Deal, deal
from euchre_sim.engine.rng import Keys, draw
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Points, Score


def deal_in_game(keys: Keys, number: int, rules: Rules) -> Deal:
    """A deal that depends on the game's key and the hand's place in the game alone."""
    return deal(draw(keys, f"hand {number}"), rules)


def score_after(score: Score, dealers_net: Points) -> Score:
    hands_left = None if score.hands_left is None else score.hands_left - 1
    won = dealers_net * (dealers_net > 0)
    return Score(score.dealers + won, score.others + won - dealers_net, hands_left)


def game_over(score: Score, rules: Rules) -> Flags:
    if score.hands_left is not None:
        return np.full(len(score.dealers), score.hands_left == 0)
    return np.maximum(score.dealers, score.others) >= rules.game_to
