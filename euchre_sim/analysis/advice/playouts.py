"""Playing choices out on layouts, and keeping what came of each hand as one small number."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.layouts import Layouts
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.odds.win_chances import possible_nets
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Rows
from euchre_sim.engine.cards import SAME_COLOUR, suit_of
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.engine.play import Play
from euchre_sim.engine.scoring import Outcome
from euchre_sim.engine.seats import partner_of, same_team
from euchre_sim.players.catalogue import FIXED_PLAYERS
from euchre_sim.players.facts import CALLS
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.simulation.rollouts import roll_out
from euchre_sim.simulation.threads import in_threads

Results: TypeAlias = NDArray[np.uint16]  # `ResultDigits` as one number, by choice and layout

# From our best to our worst. The first four are ours to make, and the last four theirs.
OUTCOMES: tuple[str, ...] = (
    "we_march_alone",
    "we_march",
    "we_make",
    "we_are_euchred",
    "thrown_in",
    "they_are_euchred",
    "they_make",
    "they_march",
    "they_march_alone",
)
THROWN_IN = OUTCOMES.index("thrown_in")
NOT_PLAYED = 0

_BASES = (2, 16, 2, len(CALLS), len(OUTCOMES))
_SLOW_PLAY = 5e-6  # nominal seconds a hand


class ResultDigits(NamedTuple):
    played: Rows
    net: Rows  # a place in `possible_nets`
    by_partner: Rows  # whether the partner named trump after the choice, or took the trick that it was played to
    call: Rows  # in `CALLS`
    outcome: Rows  # in `OUTCOMES`


@dataclass(frozen=True)
class Playouts:
    """Results with a row for each choice. Layouts that came out alike share a column, so any number of them fit."""

    results: Results
    counts: NDArray[np.int64]

    @classmethod
    def of(cls, results: Results, earlier: "Playouts | None" = None) -> Self:
        counts = np.ones(results.shape[1], np.int64)
        if earlier:
            results, counts = np.hstack([earlier.results, results]), np.concatenate([earlier.counts, counts])
        order = np.lexsort(results)
        results = results[:, order]
        firsts = np.flatnonzero(np.append(True, (results[:, 1:] != results[:, :-1]).any(axis=0)))
        return cls(results[:, firsts], np.add.reduceat(counts[order], firsts))

    @property
    def digits(self) -> ResultDigits:
        return ResultDigits(*np.unravel_index(self.results, _BASES))


def is_slow(seating: Sequence[Strategy]) -> bool:
    """Whether the card play is a network's or a user's, and so worth sparing."""
    return play_seconds(seating) > _SLOW_PLAY


def with_sharp_play(strategy: Strategy) -> Strategy:
    """Its built-in bidding, with the strongest card play that is quick."""
    return replace(strategy, player=FIXED_PLAYERS["sharp"], user_code=None)


@dataclass(frozen=True)
class PlayoutRunner:
    """A position, and the players who play it out."""

    position: Position
    seating: Sequence[Strategy]
    threads: int = 1

    @property
    def seconds_a_hand(self) -> float:
        """The nominal time to play one out."""
        bids_remain = isinstance(self.position.table, Bidding)
        return play_seconds(self.seating) + bids_remain * bidding_seconds(self.seating) / 2

    def results(self, layouts: Layouts, choices: Sequence[str]) -> Results:
        """Each choice played out on each layout."""
        bits = np.array([self.position.choices[choice] for choice in choices], np.uint32)[:, None]

        def play(rows: Rows) -> Results:
            rollouts = roll_out(layouts.take(rows).replayed(self.position, self.position.steps), bits, self.seating)
            return rollouts.by_choice(self._results_of(rollouts.play))

        hands = len(layouts) * len(choices)
        batches = np.array_split(np.arange(len(layouts)), math.ceil(hands / BATCH_ROWS / self.threads))
        seconds = is_slow(self.seating) * hands * self.seconds_a_hand / len(batches)
        parts = (in_threads(play, rows, self.seating, seconds, self.threads) for rows in batches)
        return np.hstack([results for part in parts for results in part])

    def _results_of(self, play: Play) -> Results:
        seat, table, contract = self.position.seat, self.position.table, play.contract
        leading = play.tricks.leaders[table.tricks.number + 1] if isinstance(table, Play) else contract.maker
        from_middle = play.outcome.astype(np.intp) + ((play.outcome == Outcome.MARCH) & contract.alone)
        digits = (
            1,
            np.searchsorted(possible_nets(contract.rules), play.net_points(seat)),
            leading == partner_of(seat),
            (contract.round == 2) * (1 + (contract.trump != suit_of(contract.upcard) ^ SAME_COLOUR)),
            THROWN_IN + np.where(same_team(contract.maker, seat), -from_middle, from_middle),
        )
        return np.ravel_multi_index(digits, _BASES).astype(np.uint16)
