"""What makes hands a game: who deals first, which cards each hand is dealt, how the score moves, and the end."""

from typing import NamedTuple

import numpy as np

from euchre_sim.engine.bits import Flags, Small, index_of
from euchre_sim.engine.cards import CARD_BITS, Cards
from euchre_sim.engine.dealing import Deal, deal
from euchre_sim.engine.rng import Keys, below, draw
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Points, Score
from euchre_sim.engine.seats import PLAYERS

_PACK = np.array([bit for name, bit in CARD_BITS.items() if name != "BB"], np.uint32)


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


def first_dealer(keys: Keys, rules: Rules) -> Small:
    """The player who deals first. Benny takes no part in the choosing."""
    if rules.first_dealer == "low-cut":
        return low_cut(keys)[0]
    return (first_dealt_to(keys) + cards_before_black_jack(keys)) % PLAYERS


def first_dealt_to(keys: Keys) -> Small:
    return below(draw(keys, "first dealt to"), PLAYERS).astype(np.uint8)


def face_up_pack(keys: Keys) -> Cards:
    """The cards in the order they go round the table: 24 rows, and a column for each key."""
    return _shuffled(keys, "face up")


def cards_before_black_jack(keys: Keys) -> Small:
    """In `face_up_pack`, found without sorting it."""
    first = np.minimum(*(_place(keys, "face up", CARD_BITS[jack]) for jack in ("JC", "JS")))
    earlier: Small = np.sum([_place(keys, "face up", card) < first for card in _PACK], axis=0, dtype=np.uint8)
    return earlier


def low_cut(keys: Keys) -> tuple[Small, list[Cards]]:
    """The winners, and each round's cards by player. Those who tie cut again; the rest then show no card."""
    cutting = np.ones((PLAYERS, len(keys)), np.bool_)
    cuts: list[Cards] = []
    while len(tied := np.flatnonzero(cutting.sum(axis=0) > 1)):
        cards = np.zeros(cutting.shape, np.uint32)
        cards[:, tied] = _shuffled(keys[tied], f"cut {len(cuts)}")[:PLAYERS] * cutting[:, tied]
        ranks = np.where(cutting, index_of(cards) % 8, 8)
        cutting = ranks == ranks.min(axis=0)
        cuts.append(cards)
    return cutting.argmax(axis=0).astype(np.uint8), cuts


def _shuffled(keys: Keys, purpose: str) -> Cards:
    order = np.argsort(np.stack([_place(keys, purpose, card) for card in _PACK], axis=1))
    return _PACK[order.T]


def _place(keys: Keys, purpose: str, card: int) -> Keys:
    """A shuffled pack is in the order of these."""
    return draw(keys, f"{purpose} {card}")


class Standing(NamedTuple):
    """A score as one team says it."""

    ours: int
    theirs: int
    hands_left: int | None = None  # in a game of fixed hands

    def reversed(self) -> "Standing":
        return Standing(self.theirs, self.ours, self.hands_left)

    def as_score(self, *, dealing: bool, tables: int = 1) -> Score:
        dealers, others, _ = self if dealing else self.reversed()
        return Score(np.full(tables, dealers, np.int16), np.full(tables, others, np.int16), self.hands_left)

    def after_each(self, nets: list[int]) -> list["Standing"]:
        """The standing after a hand, for each number of net points that it may bring us."""
        after = score_after(self.as_score(dealing=True), np.array(nets, np.int16))
        pairs = zip(after.dealers.tolist(), after.others.tolist(), strict=True)
        return [Standing(ours, theirs, after.hands_left) for ours, theirs in pairs]

    def result(self, rules: Rules) -> float | None:
        """1 for a game won, 0 for one lost, a half for a tie, and None while it goes on."""
        if not game_over(self.as_score(dealing=True), rules)[0]:
            return None
        return (1 + float(np.sign(self.ours - self.theirs))) / 2

    def reduced(self) -> "Standing":
        """In a game of fixed hands only the lead counts, so 5-3 stands as 2-0."""
        shared = 0 if self.hands_left is None else min(self.ours, self.theirs)
        return Standing(self.ours - shared, self.theirs - shared, self.hands_left)
