"""Playing choices out on layouts, and estimating their means when some had more layouts than others."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.layouts import Layouts
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.odds.win_chances import Stakes, possible_nets
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Rows
from euchre_sim.engine.cards import SAME_COLOUR, suit_of
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.engine.play import Play
from euchre_sim.engine.scoring import Outcome
from euchre_sim.engine.seats import DEALER, partner_of, same_team
from euchre_sim.players.catalogue import FIXED_PLAYERS
from euchre_sim.players.facts import CALLS
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.simulation.rollouts import roll_out
from euchre_sim.simulation.workers import in_threads
from euchre_sim.stats.estimates import EXACTLY_ZERO, Estimate, mean

Floats: TypeAlias = NDArray[np.float64]
Results: TypeAlias = NDArray[np.uint16]  # `ResultDigits` as one number, by choice and layout

# How a hand ends, from our best to our worst, when the contract is ours and when it is theirs.
_OURS = ("we_march_alone", "we_march", "we_make", "we_are_euchred")
_THEIRS = ("they_are_euchred", "they_make", "they_march", "they_march_alone")
OUTCOMES = (*_OURS, "thrown_in", *_THEIRS)
THROWN_IN = OUTCOMES.index("thrown_in")
NOT_PLAYED = 0

_BASES = (2, 16, 2, len(CALLS), len(OUTCOMES))
_SLOW_PLAY = 5e-6  # nominal seconds a hand
_NO_SPREAD = 1e-12  # a variance this small is rounding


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
        # A network is asked once about like views in a batch, and the dealer has the most decisions.
        order = np.argsort(layouts.deal.hands[DEALER - 1]) if is_slow(self.seating) else np.arange(len(layouts))
        batches = np.array_split(order, math.ceil(hands / BATCH_ROWS / self.threads))
        seconds = is_slow(self.seating) * hands * self.seconds_a_hand / len(batches)
        parts = (in_threads(play, rows, self.seating, seconds, self.threads) for rows in batches)
        return np.hstack([results for part in parts for results in part])[:, np.argsort(order)]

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


class PlayoutMeans:
    """Means and paired differences of the rows. Their intervals hold only the noise that more layouts would remove.

    The layouts are nested: whatever a short row was played on, every longer one was too. Each row is regressed on all
    the longer ones, which serve as its control variates. With rows of one length, these are plain means.
    """

    def __init__(self, playouts: Playouts, stakes: Sequence[Stakes]) -> None:
        self.digits, self._counts = ResultDigits(*np.unravel_index(playouts.results, _BASES)), playouts.counts
        self.layouts: list[int] = (self.digits.played @ self._counts).tolist()
        worths = np.array([each.worth[0].take(self.digits.net) for each in stakes])
        self.weights, errors = _regressed(worths, self.digits.played * self._counts)
        self.worths, self._errors = dict(zip(stakes, worths, strict=True)), dict(zip(stakes, errors, strict=True))
        rows, nets = zip(self.digits.net, self.weights, strict=True), stakes[0].worth.shape[1]
        self.net_shares: Floats = np.array([np.bincount(places, weights, nets) for places, weights in rows])

    def value(self, stakes: Stakes, row: int, level: float) -> Estimate:
        return self._estimate(stakes, self.net_shares[row], self._errors[stakes][row], self.layouts[row], level, 0)

    def gap(self, stakes: Stakes, better: int, worse: int, level: float) -> Estimate:
        """It is exactly zero if the two rows never differed."""
        if not self.differ(stakes, better, worse):
            return EXACTLY_ZERO
        shares, errors = (each[better] - each[worse] for each in (self.net_shares, self._errors[stakes]))
        layouts = min(self.layouts[better], self.layouts[worse])
        return self._estimate(stakes, shares, errors, layouts, level, stakes.a_point)

    def differ(self, stakes: Stakes, row: int, other: int) -> bool:
        worths = self.worths[stakes]
        return bool((self.in_common(row, other) * (worths[row] - worths[other]).round(12)).any())

    def in_common(self, *rows: int) -> NDArray[np.int64]:
        """How many layouts of each kind all those rows were played on."""
        counts: NDArray[np.int64] = self._counts * self.digits.played[min(rows, key=self.layouts.__getitem__)]
        return counts

    def _estimate(
        self, stakes: Stakes, shares: Floats, errors: Floats, layouts: int, level: float, step: float
    ) -> Estimate:
        # Rounding keeps what never varied exact.
        squares, value = (self._counts @ (errors * layouts) ** 2).round(12), (shares @ stakes.worth[0]).round(12)
        return mean(layouts, 0, float(squares), level=level, step=step).shifted(float(value))


def _regressed(values: Floats, counts: NDArray[np.int64]) -> tuple[Floats, Floats]:
    """Regression estimates of `values`, which go by measure, row and kind of layout. `counts` go by row and kind.

    It gives the weights that turn any quantity of a row into its estimated mean, and each value's influence: what one
    such layout adds to the estimate's error. The squares of those sum to its variance.
    """
    weights, errors, sizes = np.zeros(counts.shape), np.zeros(values.shape), counts.sum(axis=1)
    for size in sorted(set(sizes.tolist()), reverse=True):
        rows, longer = sizes == size, sizes > size
        shares = counts[rows][0] / size
        controls, control_errors = (each[:, longer].reshape(-1, len(shares)) for each in (values, errors))
        known, seen = (values * weights)[:, longer].sum(axis=2).ravel(), controls @ shares
        centred = controls - seen[:, None]
        spreads, axes = np.linalg.eigh((centred * shares) @ centred.T)
        kept = spreads > _NO_SPREAD  # which leaves out a control that is constant, or repeats another
        to_slopes = (axes[:, kept] / spreads[kept]) @ axes[:, kept].T @ (centred * shares)
        weights[rows] = shares + (known - seen) @ to_slopes
        own = values[:, rows]
        slopes = own @ to_slopes.T
        residuals = (own - (own @ shares)[..., None] - slopes @ centred) * (shares > 0)
        # Fitted slopes flatter the residuals, and add an error of their own.
        errors[:, rows] = residuals / size * (1 + kept.sum() / size) + slopes @ control_errors
    return weights, errors
