"""Training examples: a network's inputs at some decisions, and what rolling out each choice led to."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Bits, Flags, Rows, Small, bit_at, highest, index_of, without_lowest
from euchre_sim.engine.choices import PASS, Decision
from euchre_sim.engine.hand import HandState, Seating, decide, play_out
from euchre_sim.engine.play import Play
from euchre_sim.engine.seats import DEALER, on_dealers_team, same_team
from euchre_sim.engine.views import BidView, PlayView
from euchre_sim.players.catalogue import any_legal
from euchre_sim.players.expert import bidder, house, stakes
from euchre_sim.players.expert.card_features import OUTPUTS, Encoded, LiveRanks, encode
from euchre_sim.players.expert.card_player import CardPlayer, CloseCalls, open_rows
from euchre_sim.players.expert.network import OUTPUT_SCALE, Features, as_flags
from euchre_sim.players.expert.stakes import ENDINGS, FOR_THE_OTHER_TEAM, endings, in_points, makers_stakes, stakes_for
from euchre_sim.players.expert.suit_network import steps
from euchre_sim.players.strategy import PLAYERS_DECISIONS
from euchre_sim.simulation.rollouts import roll_out

UNTRIED = np.int8(-128)
BID_OF_OUTPUT = np.searchsorted(bidder.FIRST_OUTPUTS, np.arange(bidder.OUTPUTS), side="right") - 1

_EVERY_CHOICE = bit_at(np.arange(int(PASS).bit_length()))[:, None]
_STRAY_PASSES = 0.03  # so that it has seen what follows one; more would teach it that a pass says little
_HOPELESS_BY = 0.6  # points behind the best bid; such a bid is tried only now and then
_HOPELESS_TRIED = 0.1
_STRAY_CARDS = 0.015  # so that it has seen what follows a mistake
_OF_FIRST_TRICKS = 0.4  # for a second network: they cost most to play out, and leave it least to gain
_LEAST_WORTH = 0.05  # of a step that the score makes idle, so that its sign still shows the side


@dataclass(frozen=True)
class Examples:
    features: Features
    targets: NDArray[np.int8]  # for each output, or `UNTRIED`
    worth: NDArray[np.float16]  # the points at stake, at that table's score

    @classmethod
    def of(cls, features: Features, targets: NDArray[np.integer], worth: NDArray[np.float64]) -> Self:
        """One row of `worth` may stand for all."""
        worth = np.broadcast_to(worth, (len(features), worth.shape[1]))
        return cls(features, targets.astype(np.int8), worth.astype(np.float16))

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        return cls(*(np.concatenate(each) for each in zip(*(part.arrays for part in parts), strict=True)))

    @property
    def arrays(self) -> tuple[NDArray[Any], ...]:
        return self.features, self.targets, self.worth

    def __len__(self) -> int:
        return len(self.features)

    def take(self, rows: Rows) -> "Examples":
        return Examples(*(array.take(rows, axis=0) for array in self.arrays))


@dataclass(frozen=True)
class BidRollouts:
    """Follows the bidding of some deals, and rolls out the hopeful bids on each turn of the learning seats."""

    seating: Seating
    learner: bidder.Bidder
    learning_seats: tuple[int, ...]
    rng: np.random.Generator
    _found: list[Examples] = field(default_factory=list)

    def examples(self, table: Bidding) -> Examples:
        """Examples whose targets are 1 for the ending that each bid led to, and 0 for the others."""
        self._follow(table)
        return Examples.joined(self._found)

    def _follow(self, table: HandState) -> Small:
        """How each hand ends for the dealer's team. The turns on the way are kept as examples."""
        if not (isinstance(table, Bidding) and len(table.deal)):
            return endings(play_out(table, self.seating), DEALER)
        if table.decision is not Decision.BID:
            return self._follow(table.apply(decide(table, self.seating)))
        view = table.view()
        bids, tried = self._bids_to_try(view)
        choice = decide(table, self.seating) | PASS * (view.legal == 0)
        chosen = bids == choice
        strays = (self.rng.random(len(view)) < _STRAY_PASSES) & (view.legal & PASS != 0)
        passing = np.flatnonzero(chosen[0] | strays)
        ended = np.full(bids.shape, UNTRIED)
        ended[0, passing] = self._follow(table.take(passing).apply(bids[0, passing]))
        others = bids * ((tried | chosen) & (ended == UNTRIED))
        ended = np.maximum(ended, _dealers_endings(table, others, self.seating))
        if view.seat in self.learning_seats:
            self._add_examples(view, ended)
        return np.asarray((ended * chosen).sum(axis=0), np.uint8)

    def _bids_to_try(self, view: BidView) -> tuple[Bits, Flags]:
        valued = self.learner.valued(view)
        at_stake = stakes_for(view, self.learner.frequencies)
        a_point = np.ptp(at_stake, axis=1) / np.ptp(in_points(at_stake), axis=1)
        point = a_point * OUTPUT_SCALE * len(view.suits_on_offer())
        hopeful = valued.values > valued.values.max(axis=0) - _HOPELESS_BY * point
        tried = np.isfinite(valued.values) & (hopeful | (self.rng.random(hopeful.shape) < _HOPELESS_TRIED))
        return valued.bids, tried & (view.seat in self.learning_seats)

    def _add_examples(self, view: BidView, ended: NDArray[np.int8]) -> None:
        if not on_dealers_team(view.seat):
            ended = np.where(ended == UNTRIED, UNTRIED, FOR_THE_OTHER_TEAM.take(ended, mode="clip"))
        at_stake = stakes_for(view, self.learner.frequencies)
        for index, features in enumerate(self.learner.features(view, at_stake)):
            passing, calling, alone = ended[[0, 1 + 2 * index, 2 + 2 * index]]
            # A lone call has one output for a euchre, by one defender or by two.
            alone[alone == stakes.THEIR_LONER_SCORES] = stakes.OUR_LONER_IS_EUCHRED
            by_output = np.array([passing, calling, alone])[BID_OF_OUTPUT].T
            targets = np.where(by_output == UNTRIED, UNTRIED, by_output == bidder.ENDING_OF_OUTPUT)
            useful = np.flatnonzero((by_output != UNTRIED).any(axis=1) & (view.legal != 0))
            self._found.append(Examples.of(features, targets, in_points(at_stake)).take(useful))


def house_examples(table: HandState, seating: Seating, learner: house.House) -> Examples:
    """Examples whose targets are each choice's ending, one-hot, less that of a pass (or else of the last choice)."""
    examples = []
    while not isinstance(table, Play):
        if table.decision in house.DECISIONS and table.legal.any():
            asked = table.take(np.flatnonzero(table.legal))
            choices = learner.choices(asked.view())
            ended = _dealers_endings(asked, asked.legal & _EVERY_CHOICE, seating)
            ended = np.where(same_team(asked.seat, DEALER), ended, FOR_THE_OTHER_TEAM.take(ended, mode="clip"))
            one_hot = np.eye(ENDINGS + 1, ENDINGS, dtype=np.int8)
            default = index_of(highest(asked.legal))[choices.table]
            targets = one_hot[ended[choices.place, choices.table]] - one_hot[ended[default, choices.table]]
            examples.append(Examples.of(choices.features, targets, in_points(choices.stakes)))
        table = table.apply(decide(table, seating))
    return Examples.joined(examples)


def _dealers_endings(table: HandState, choices: Bits, seating: Seating) -> NDArray[np.int8]:
    """How each hand ends for the dealer's team after each choice."""
    rollouts = roll_out(table, choices, seating)
    return rollouts.by_choice(endings(rollouts.play, DEALER).astype(np.int8), UNTRIED)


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
