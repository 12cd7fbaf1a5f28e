"""Examples of bids and of the house rules' decisions: try each choice, and see how the hand ends."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Bits, Flags, Small, bit_at, highest, index_of
from euchre_sim.engine.choices import PASS, Decision
from euchre_sim.engine.hand import HandState, Seating, decide, play_out
from euchre_sim.engine.play import Play
from euchre_sim.engine.seats import DEALER, on_dealers_team, same_team
from euchre_sim.engine.views import BidView
from euchre_sim.players.expert import bidder, house, stakes
from euchre_sim.players.expert.network import OUTPUT_SCALE
from euchre_sim.players.expert.stakes import ENDINGS, FOR_THE_OTHER_TEAM, endings, in_points, stakes_for
from euchre_sim.simulation.rollouts import roll_out
from euchre_sim.training.examples import UNTRIED, Examples

BID_OF_OUTPUT = np.searchsorted(bidder.FIRST_OUTPUTS, np.arange(bidder.OUTPUTS), side="right") - 1

_EVERY_CHOICE = bit_at(np.arange(int(PASS).bit_length()))[:, None]
_STRAY_PASSES = 0.03  # so that it has seen what follows one; more would teach it that a pass says little
_HOPELESS_BY = 0.6  # points behind the best bid; such a bid is tried only now and then
_HOPELESS_TRIED = 0.1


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
            one_hot, default = (
                np.eye(ENDINGS + 1, ENDINGS, dtype=np.int8),
                index_of(highest(asked.legal))[choices.table],
            )
            targets = one_hot[ended[choices.place, choices.table]] - one_hot[ended[default, choices.table]]
            examples.append(Examples.of(choices.features, targets, in_points(choices.stakes)))
        table = table.apply(decide(table, seating))
    return Examples.joined(examples)


def _dealers_endings(table: HandState, choices: Bits, seating: Seating) -> NDArray[np.int8]:
    """How each hand ends for the dealer's team after each choice."""
    rollouts = roll_out(table, choices, seating)
    return rollouts.by_choice(endings(rollouts.play, DEALER).astype(np.int8), UNTRIED)
