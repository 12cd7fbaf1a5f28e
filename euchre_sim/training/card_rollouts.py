"""Examples of card play: at each decision of a hand, try every card and play the hand out."""

from dataclasses import dataclass

import numpy as np

from euchre_sim.engine.bits import Bits, Flags, Rows, Small, without_lowest
from euchre_sim.engine.hand import HandState, Seating, decide
from euchre_sim.engine.play import Play
from euchre_sim.engine.seats import same_team
from euchre_sim.engine.views import PlayView
from euchre_sim.players.expert.card_features import OUTPUTS, Encoded, LiveRanks, encode
from euchre_sim.players.expert.card_player import CardPlayer, open_rows
from euchre_sim.players.expert.close_calls import CloseCalls
from euchre_sim.players.expert.encoding import as_flags
from euchre_sim.players.expert.stakes import in_points, makers_stakes
from euchre_sim.players.expert.suit_features import steps
from euchre_sim.players.simple import any_legal
from euchre_sim.players.strategy import PLAYERS_DECISIONS
from euchre_sim.simulation.rollouts import roll_out
from euchre_sim.training.examples import UNTRIED, Examples

_STRAY_CARDS = 0.015  # so that it has seen what follows a mistake
_OF_FIRST_TRICKS = 0.4  # for a second network: they cost most to play out, and leave it least to gain
_LEAST_WORTH = 0.05  # of a step that the score makes idle, so that its sign still shows the side


@dataclass(frozen=True)
class _PendingExamples:
    """Examples that lack the result of the card really played, which the hand itself will give."""

    examples: Examples
    rows: Rows
    played: tuple[Rows, Rows]  # where in the targets that result goes

    def completed(self, outcome: Small, last_stray: Small, step: int) -> Examples:
        targets = self.examples.targets
        targets[self.played] = outcome[self.rows[self.played[0]]]
        # Three examples in four are ties, which cannot change the order of the cards.
        mattered = ((targets != UNTRIED) & (targets < targets.max(axis=1, keepdims=True))).any(axis=1)
        # A later stray card would be charged to this choice alone.
        return self.examples.take(np.flatnonzero(mattered & (last_stray[self.rows] <= step)))


def card_examples(table: HandState, seating: Seating, learner: CardPlayer, rng: np.random.Generator) -> Examples:
    """Examples whose targets are each card's `Outcome`, with what a made contract and a march are worth to the seat."""
    examples: list[_PendingExamples] = []
    last_stray = np.zeros(len(table.deal), np.uint8)
    while not (isinstance(table, Play) and table.finished):
        choice = decide(table, seating)
        if table.decision in PLAYERS_DECISIONS and without_lowest(table.legal).any():
            strays = (rng.random(len(choice)) < _STRAY_CARDS) & (without_lowest(table.legal) != 0)
            choice = np.where(strays, any_legal(table.view()), choice)
            last_stray[strays] = len(examples)
            examples.append(_try_cards(table, choice, seating, learner, rng))
        table = table.apply(choice)
    outcome = table.outcome
    return Examples.joined([example.completed(outcome, last_stray, step) for step, example in enumerate(examples)])


def _try_cards(
    table: HandState, choice: Bits, seating: Seating, learner: CardPlayer, rng: np.random.Generator
) -> _PendingExamples:
    view = table.view()
    assert isinstance(view, PlayView)
    ranks = LiveRanks.of(view)
    rows, encoded, to_try = _questions(view, ranks, learner, rng)
    view, ranks = view.take(rows), ranks.take(rows)
    example, output = np.nonzero(to_try)
    card = ranks.take(example).card(encoded.live_rank_of(output.astype(np.uint8), example))
    played = card == choice[rows[example]]
    others = np.zeros((OUTPUTS, len(rows)), np.uint32)
    others[output, example] = card * ~played
    rollouts = roll_out(table.take(rows), others, seating)
    targets = rollouts.by_choice(rollouts.play.outcome.astype(np.int8), UNTRIED).T
    worth = steps(view, in_points(makers_stakes(view, learner.frequencies))).clip(min=_LEAST_WORTH)
    worth[~same_team(view.seat, view.contract.maker)] *= -1
    return _PendingExamples(Examples.of(encoded.features, targets, worth), rows, (example[played], output[played]))


def _questions(
    view: PlayView, ranks: LiveRanks, learner: CardPlayer, rng: np.random.Generator
) -> tuple[Rows, Encoded, Flags]:
    """The tables at which the learning network is asked, what it sees there, and its choices."""
    rows = open_rows(view, ranks)
    if learner.second_network and view.tricks.number == 0:
        rows = rows[rng.random(len(rows)) < _OF_FIRST_TRICKS]
    view, ranks = view.take(rows), ranks.take(rows)
    encoded = encode(view, ranks)
    if not learner.second_network:
        return rows, encoded, as_flags(encoded.outputs_of(ranks.choices)) != 0
    close = CloseCalls.among(view, encoded, learner.values(encoded, ranks), learner.frequencies)
    return rows[close.rows], close.encoded, close.shortlist
