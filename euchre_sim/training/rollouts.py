"""Examples from self-play: at each decision of a hand, try every choice and play the hand out."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Bits, Rows, Small, without_lowest
from euchre_sim.engine.choices import PASS, Decision
from euchre_sim.engine.hand import HandState, Seating, decide, play_out
from euchre_sim.engine.play import Play
from euchre_sim.engine.seats import DEALER, Seats, same_team
from euchre_sim.engine.views import PlayView
from euchre_sim.players.expert import bid_features, bidder, card_features
from euchre_sim.players.expert.card_player import as_flags, points_settled
from euchre_sim.players.expert.network import OUTPUT_SCALE, Features
from euchre_sim.players.expert.stakes import endings
from euchre_sim.players.simple import any_legal

UNTRIED = np.int8(-128)

_STRAY_CARDS = 0.015  # so that it has seen what follows a mistake
_STRAY_PASSES = 0.15  # so that the late turns of the bidding get examples too
_HOPELESS_BY = 0.6  # points behind the best bid; such a bid is tried only now and then
_HOPELESS_TRIED = 0.1
BID_OF_OUTPUT = np.searchsorted(bidder.FIRST_OUTPUTS, np.arange(bidder.OUTPUTS), side="right") - 1


@dataclass(frozen=True)
class Examples:
    features: Features
    targets: NDArray[np.int8]  # one column for each output of the network

    def __len__(self) -> int:
        return len(self.features)

    def take(self, rows: Rows) -> "Examples":
        return Examples(self.features.take(rows, axis=0), self.targets.take(rows, axis=0))

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        return cls(np.concatenate([part.features for part in parts]), np.concatenate([part.targets for part in parts]))


@dataclass(frozen=True)
class _OpenExamples:
    """Examples that lack the result of the card really played, which the hand itself will give."""

    examples: Examples
    rows: Rows
    seat: Seats
    played: tuple[Rows, Rows]  # where in the targets that result goes

    def closed(self, play: Play, last_stray: Small, step: int) -> Examples:
        sign = np.where(same_team(self.seat, DEALER), 1, -1)
        self.examples.targets[self.played] = (play.net_points(DEALER)[self.rows] * sign)[self.played[0]]
        targets = self.examples.targets
        # Three examples in four are ties, which cannot change the order of the cards.
        mattered = ((targets != UNTRIED) & (targets < targets.max(axis=1, keepdims=True))).any(axis=1)
        # A later stray card would be charged to this choice alone.
        return self.examples.take(np.flatnonzero(mattered & (last_stray[self.rows] <= step)))


def card_examples(table: HandState, seating: Seating, rng: np.random.Generator) -> Examples:
    """The targets are the points that each card led to, for the team that played it."""
    examples: list[_OpenExamples] = []
    last_stray = np.zeros(len(table.deal), np.uint8)
    while not (isinstance(table, Play) and table.finished):
        choice = decide(table, seating)
        if table.decision in (Decision.DISCARD, Decision.PLAY) and without_lowest(table.legal).any():
            strays = (rng.random(len(choice)) < _STRAY_CARDS) & (without_lowest(table.legal) != 0)
            choice = np.where(strays, any_legal(table.view()), choice)
            last_stray[strays] = len(examples)
            examples.append(_try_cards(table, choice, seating))
        table = table.apply(choice)
    return Examples.joined([example.closed(table, last_stray, step) for step, example in enumerate(examples)])


def _try_cards(table: HandState, choice: Bits, seating: Seating) -> _OpenExamples:
    view = table.view()
    assert isinstance(view, PlayView)
    ranks = card_features.LiveRanks.of(view)
    rows = np.flatnonzero((without_lowest(ranks.choices) != 0) & ~points_settled(view.tricks))
    view, ranks = view.take(rows), ranks.take(rows)
    encoded = card_features.encode(view, ranks)
    example, output = np.nonzero(as_flags(encoded.outputs_of(ranks.choices)))
    card = ranks.take(example).card(encoded.live_rank_of(output.astype(np.uint8), example))
    played = card == choice[rows[example]]
    branches = play_out(table.take(rows[example[~played]]).apply(card[~played]), seating)
    targets = np.full((len(rows), card_features.OUTPUTS), UNTRIED)
    targets[example[~played], output[~played]] = branches.net_points(view.seat[example[~played]])
    return _OpenExamples(Examples(encoded.features, targets), rows, view.seat, (example[played], output[played]))


def bid_examples(
    table: HandState,
    seating: Seating,
    learner: bidder.Bidder,
    learning_seats: tuple[int, ...],
    rng: np.random.Generator,
) -> Examples:
    """The targets are 1 for the ending that each bid led to, and 0 for the other endings."""
    examples = []
    while isinstance(table, Bidding):
        choice = decide(table, seating)
        if table.decision is Decision.BID:
            if table.turn.seat in learning_seats and table.legal.any():
                examples += _try_bids(table.take(np.flatnonzero(table.legal)), seating, learner, rng)
            if table.turn.seat != DEALER or table.turn.round == 1:
                strays = (rng.random(len(choice)) < _STRAY_PASSES) & (table.legal & PASS != 0)
                choice = np.where(strays, PASS, choice)
        table = table.apply(choice)
    return Examples.joined(examples)


def _try_bids(table: Bidding, seating: Seating, learner: bidder.Bidder, rng: np.random.Generator) -> list[Examples]:
    view = table.view()
    valued = learner.valued(view)
    suits = view.suits_on_offer()
    behind = (valued.values.max(axis=0) - valued.values) / (OUTPUT_SCALE * len(suits))
    tried = np.isfinite(behind) & ((behind < _HOPELESS_BY) | (rng.random(behind.shape) < _HOPELESS_TRIED))
    bid, row = np.nonzero(tried)
    ended = np.full(tried.shape, UNTRIED)
    ended[bid, row] = endings(play_out(table.take(row).apply(valued.bids[bid, row]), seating), view.seat)
    examples = []
    for index, suit in enumerate(suits):
        by_output = ended[[0, 1 + 2 * index, 2 + 2 * index]][BID_OF_OUTPUT].T
        targets = np.where(by_output == UNTRIED, UNTRIED, by_output == bidder.ENDING_OF_OUTPUT)
        useful = np.flatnonzero((by_output != UNTRIED).any(axis=1))
        examples.append(Examples(bid_features.encode(view, suit), targets).take(useful))
    return examples
