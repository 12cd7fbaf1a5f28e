"""Trying two bids on the same hands, at a table of experts."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from euchre_sim.api.arguments import workers_from
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Bits, Flags
from euchre_sim.engine.choices import PASS, calls_of, suit_called
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.games import game_over, play_games, score_after
from euchre_sim.engine.hand import BATCH_ROWS, decide
from euchre_sim.engine.rng import Keys, keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Points, Score
from euchre_sim.engine.seats import DEALER
from euchre_sim.engine.views import BidView
from euchre_sim.players.loading import load_strategy
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.contracts import after_each_bid
from euchre_sim.simulation.endings import ended
from euchre_sim.stats.estimates import Estimate, mean, proportion
from results.study.writing import Study

RULES = Rules()


class Pairing(NamedTuple):
    bid: Bits
    instead_of: Bits
    kinds: Mapping[str, Flags]  # of hand; the other hands are left out


@dataclass(frozen=True)
class Question:
    round: int
    seat: int
    pairing: Callable[[BidView, Bits], Pairing]  # from the view and the expert's own bid


class Finding(NamedTuple):
    deals: int
    hands: int
    gain: float
    squares: float
    expert_agrees: int  # with the first bid, alone or not

    @property
    def gain_each(self) -> Estimate:
        return mean(self.hands, self.gain, self.squares)

    @property
    def gain_a_deal(self) -> Estimate:
        return mean(self.deals, self.gain, self.squares)

    @property
    def agreement(self) -> Estimate:
        return proportion(self.expert_agrees, self.hands)


def findings(
    study: Study, questions: Sequence[Question], deals: int, score: tuple[int, int] | None = None
) -> list[dict[str, Finding]]:
    """By question and kind of hand. With a score (the dealers', then the others'), gains are in games won."""
    deals = study.scaled(deals)
    batches = [range(first, min(first + BATCH_ROWS, deals)) for first in range(0, deals, BATCH_ROWS)]
    answers = list(workers_from(study.jobs).map(functools.partial(_batch, questions, score), batches))
    return [
        {kind: Finding(deals, *np.sum([answer[index][kind] for answer in answers], axis=0).tolist()) for kind in kinds}
        for index, kinds in enumerate(answers[0])
    ]


def _batch(
    questions: Sequence[Question], score: tuple[int, int] | None, numbers: range
) -> list[dict[str, tuple[int, ...]]]:
    expert, keys = load_strategy("expert"), keys_for(0, np.array(numbers), "two bids")
    points = score and Score(*(np.full(len(keys), side, np.int16) for side in score))
    table, answers = Bidding.start(deal(keys, RULES), RULES, points), {}
    while len(answers) < len(questions):
        own_bid, asked = decide(table, [expert] * 4), np.flatnonzero(table.legal)
        for question in questions:
            if (question.round, question.seat) == (table.turn.round, table.turn.seat):
                answers[question] = _answer(question, table.take(asked), own_bid[asked], keys[asked], expert)
        table = table.apply(own_bid)
    return [answers[question] for question in questions]


def _answer(
    question: Question, table: Bidding, own_bid: Bits, keys: Keys, expert: Strategy
) -> dict[str, tuple[int, ...]]:
    *bids, kinds = question.pairing(table.view(), own_bid)
    rows = np.flatnonzero(np.logical_or.reduce(list(kinds.values())))
    table, nets = table.take(rows), ended(RULES).net_points(DEALER)
    endings = after_each_bid(table, [bid[rows] for bid in bids], [expert] * 4)
    first, second = (_dealers_result(nets[each], table.score, keys[rows], expert) for each in endings)
    gains = np.zeros(len(keys), np.int64)
    gains[rows] = (first - second) * (1 if question.seat % 2 == DEALER % 2 else -1)
    agrees = own_bid & np.where(bids[0] == PASS, PASS, calls_of(suit_called(bids[0]))) != 0
    return {
        kind: (held.sum(), gains[held].sum(), np.square(gains[held]).sum(), agrees[held].sum())
        for kind, held in kinds.items()
    }


def _dealers_result(nets: Points, score: Score | None, keys: Keys, expert: Strategy) -> NDArray[np.int64]:
    """Net points, or with a score, 1 where the dealer's team goes on to win the game."""
    if score is None:
        return nets.astype(np.int64)
    after = score_after(score, nets)
    won, going = after.dealers > after.others, ~game_over(after, RULES)
    for dealers, others in set(zip(after.dealers[going].tolist(), after.others[going].tolist(), strict=True)):
        rows = np.flatnonzero((after.dealers == dealers) & (after.others == others))
        for hand in play_games(keys[rows], [expert] * 4, RULES, (others, dealers)):
            won[rows[hand.games]] = (hand.after.dealers > hand.after.others) == bool(hand.number % 2)
    return won.astype(np.int64)
