"""Examples of card play: at each decision of a hand, try every card and play the hand out."""

from dataclasses import dataclass

import numpy as np

from euchre_sim.engine.bits import Bits, Rows, Small, without_lowest
from euchre_sim.engine.hand import HandState, Seating, decide, play_out
from euchre_sim.engine.play import Play
from euchre_sim.engine.seats import same_team
from euchre_sim.engine.views import PlayView
from euchre_sim.players.expert.card_features import OUTPUTS, LiveRanks
from euchre_sim.players.expert.card_player import CardPlayer, points_settled
from euchre_sim.players.expert.encoding import as_flags
from euchre_sim.players.expert.stakes import in_points, makers_stakes
from euchre_sim.players.expert.suit_features import steps
from euchre_sim.players.simple import any_legal
from euchre_sim.players.strategy import PLAYERS_DECISIONS
from euchre_sim.training.examples import UNTRIED, Examples

_STRAY_CARDS = 0.015  # so that it has seen what follows a mistake
_LEAST_WORTH = 0.05  # of a step that the score makes idle, so that its sign still shows the side


@dataclass(frozen=True)
class _OpenExamples:
    """Examples that lack the result of the card really played, which the hand itself will give."""

    examples: Examples
    rows: Rows
    played: tuple[Rows, Rows]  # where in the targets that result goes

    def closed(self, outcome: Small, last_stray: Small, step: int) -> Examples:
        targets = self.examples.targets
        targets[self.played] = outcome[self.rows[self.played[0]]]
        # Three examples in four are ties, which cannot change the order of the cards.
        mattered = ((targets != UNTRIED) & (targets < targets.max(axis=1, keepdims=True))).any(axis=1)
        # A later stray card would be charged to this choice alone.
        return self.examples.take(np.flatnonzero(mattered & (last_stray[self.rows] <= step)))


def card_examples(table: HandState, seating: Seating, learner: CardPlayer, rng: np.random.Generator) -> Examples:
    """The targets are each card's `Outcome`, and the worth is that of the makers' two steps to the player's team."""
    examples: list[_OpenExamples] = []
    last_stray = np.zeros(len(table.deal), np.uint8)
    while not (isinstance(table, Play) and table.finished):
        choice = decide(table, seating)
        if table.decision in PLAYERS_DECISIONS and without_lowest(table.legal).any():
            strays = (rng.random(len(choice)) < _STRAY_CARDS) & (without_lowest(table.legal) != 0)
            choice = np.where(strays, any_legal(table.view()), choice)
            last_stray[strays] = len(examples)
            examples.append(_try_cards(table, choice, seating, learner))
        table = table.apply(choice)
    outcome = table.outcome
    return Examples.joined([example.closed(outcome, last_stray, step) for step, example in enumerate(examples)])


def _try_cards(table: HandState, choice: Bits, seating: Seating, learner: CardPlayer) -> _OpenExamples:
    view = table.view()
    assert isinstance(view, PlayView)
    ranks = LiveRanks.of(view)
    rows = np.flatnonzero((without_lowest(ranks.choices) != 0) & ~points_settled(view.tricks))
    view, ranks = view.take(rows), ranks.take(rows)
    stakes = makers_stakes(view, learner.frequencies)
    encoded = learner.encoded(view, ranks, stakes)
    example, output = np.nonzero(as_flags(encoded.outputs_of(ranks.choices)))
    card = ranks.take(example).card(encoded.live_rank_of(output.astype(np.uint8), example))
    played = card == choice[rows[example]]
    targets = np.full((len(rows), OUTPUTS), UNTRIED)
    branches = play_out(table.take(rows[example[~played]]).apply(card[~played]), seating)
    targets[example[~played], output[~played]] = branches.outcome
    worth = steps(view, in_points(stakes)).clip(min=_LEAST_WORTH)
    worth[~same_team(view.seat, view.contract.maker)] *= -1
    return _OpenExamples(Examples.of(encoded.features, targets, worth), rows, (example[played], output[played]))
