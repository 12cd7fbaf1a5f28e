"""Sampling decisions: deals are dealt and searched until enough of them come to a decision that fits.

Decisions are numbered, so that they can be worked out in blocks, saved and resumed like the hands of a run. Each
*chunk* of consecutive numbers is drawn from its own range of deals, and so does not depend on those before it.
"""

import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.decisions.turns import CHOICES, DecisionQuery, Turns
from euchre_sim.engine.bits import Rows
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.errors import InputError
from euchre_sim.players.facts import kinds_at
from euchre_sim.simulation.blocks import Pace
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.simulation.match import Block
from euchre_sim.stats.sums import Arrays, concatenated
from euchre_sim.storage.checkpoints import PART

_DEALS_A_CHUNK = 10**10  # more than any chunk can need
_SMALLEST_CHUNK, _LARGEST_CHUNK = 16, 2048
_SECONDS_A_DEAL = 0.1e-6  # nominal, to deal it and test the condition
_PILOT_SECONDS = 3  # nominal
_PILOT_DECISIONS = 20


@dataclass(frozen=True)
class DecisionSampler:
    """Draws the decisions of a query, and tries every choice at them."""

    query: DecisionQuery
    decisions_a_deal: float  # roughly
    saving: bool  # whether a block comes with its part of the data set

    @classmethod
    def from_pilot(cls, query: DecisionQuery, *, saving: bool) -> Self:
        """Sized by a pilot sample, which also refuses a condition that the play all but never comes to."""
        dealt, seen, size = 0, 0, _LARGEST_CHUNK
        while seen < _PILOT_DECISIONS and dealt * _seconds_to_search(query) < _PILOT_SECONDS:
            seen += sum(len(turns.deals) for turns in query.turns(np.arange(dealt, dealt + size)))
            dealt, size = dealt + size, min(2 * size, BATCH_ROWS)
        if not seen:
            turn = "choice of card" if query.moment == "play" else query.moment
            fault = f"In {dealt:,} deals, these strategies never came to a {turn} of team a's"
            if query.where:
                fault += f" that fits {query.where.text!r}. Widen the condition, or ask `hand` about exact cards"
            raise InputError(f"{fault}.")
        return cls(query, seen / dealt, saving)

    @property
    def chunk_size(self) -> int:
        """A power of two that a few batches of deals will fill."""
        in_a_few_batches = 8 * BATCH_ROWS * self.decisions_a_deal
        return int(np.clip(2 ** np.floor(np.log2(in_a_few_batches)), _SMALLEST_CHUNK, _LARGEST_CHUNK))

    @property
    def pace(self) -> Pace:
        """Blocks grow to about a second's work. Those of cards stay small, as each pair of kinds has its own sums."""
        seating, chunk = self.query.match.seating(True), self.chunk_size
        seconds = _seconds_to_search(self.query) / self.decisions_a_deal
        seconds += 3 * play_seconds(seating) + bidding_seconds(seating)
        doublings = 4 if self.query.moment in ("bid", "lead") else 2
        largest = chunk * 2 ** int(np.clip(-np.log2(seconds * chunk), 0, doublings))
        return Pace(seconds, max(largest // 2, chunk), largest, grain=chunk)

    def play(self, add_up: Callable[[Arrays], Arrays], by: Sequence[str], block: Block) -> Arrays:
        """The sums of a block of decisions, which are grouped by those facts."""
        columns = self._decisions(block, ["seat", *by, *(kinds_at(self.query.moment) if self.saving else ())])
        return {**add_up(columns), PART: self._as_parquet(columns)} if self.saving else add_up(columns)

    def _decisions(self, block: Block, facts: Iterable[str]) -> Arrays:
        """The block's decisions in the order of their deals, along the last axis of each array."""
        wanted = np.concatenate([self._deals_of(chunk) for chunk in block.cut(self.chunk_size)])
        deals, quotas = np.unique(wanted, return_counts=True)
        columns = concatenated([_columns(turns, facts) for turns in self.query.turns(deals)])
        # A chunk's last deal may have more decisions than the chunk has room for.
        order = np.argsort(columns["deal"], kind="stable")
        deal_of = deals.searchsorted(columns["deal"][order])
        number_in_deal = np.arange(len(order)) - deal_of.searchsorted(deal_of)
        kept = order[number_in_deal < quotas[deal_of]]
        return {name: column[..., kept] for name, column in columns.items()}

    def _deals_of(self, chunk: Block) -> Rows:
        """The deal that each of a chunk's decisions comes from."""
        first, found = chunk.first // self.chunk_size * _DEALS_A_CHUNK, np.zeros(0, np.intp)
        while len(found) < chunk.size:
            stop = first + min(round(1.1 * (chunk.size - len(found)) / self.decisions_a_deal) + 100, BATCH_ROWS)
            found = np.concatenate([found, *(turns.deals for turns in self.query.turns(np.arange(first, stop)))])
            first = stop
        return np.sort(found)[: chunk.size]

    def _as_parquet(self, columns: Arrays) -> NDArray[np.uint8]:
        from euchre_sim.storage.decision_rows import decision_rows

        query, file = self.query, io.BytesIO()
        decision_rows(columns, query.moment, CHOICES[query.moment], query.match.rules, query.score).write_parquet(file)
        return np.frombuffer(file.getvalue(), np.uint8)


def _seconds_to_search(query: DecisionQuery) -> float:
    """For one deal in both seatings. In a search for bids, only the few deals with a fitting hand are bid."""
    seating = query.match.seating(True)
    bidding = bidding_seconds(seating) * (0.01 if query.moment == "bid" else 2)
    return _SECONDS_A_DEAL + bidding + (2 * play_seconds(seating) if query.moment == "play" else 0)


def _columns(turns: Turns, facts: Iterable[str]) -> Arrays:
    tried = turns.try_choices()
    return {
        "deal": turns.deals,
        "upcard": turns.facts.upcard,
        "trump": turns.facts.trump,
        "nets": turns.side.net_points[tried["endings"]],
        **tried,
        **{name: turns.facts[name] for name in facts},
    }
