"""Numbered decisions: which deals they come from, their sums, and their rows of data.

Decisions come in chunks of a fixed size, each from its own stretch of deals, so that any block can be worked out alone.
"""

import io
import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.decisions.turns import CHOICES, Question, Tried, Turns
from euchre_sim.engine.bits import Rows
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.engine.scoring import Outcome
from euchre_sim.errors import InputError
from euchre_sim.players.facts import kinds_at
from euchre_sim.simulation.blocks import Pace
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.simulation.endings import UNPLAYED, ended
from euchre_sim.simulation.match import Block
from euchre_sim.stats.groups import grouped
from euchre_sim.stats.sums import Arrays
from euchre_sim.storage.checkpoints import PART

# Each choice has these ratios, over the decisions that offer it. Each pair of choices then has one, for their gap.
RATIOS = ("net_points", "chosen", "euchred", "march")

_DEALS_A_CHUNK = 10**10  # more than any chunk can need
_SMALLEST_CHUNK, _LARGEST_CHUNK = 16, 2048
_SECONDS_A_DEAL = 0.1e-6  # nominal, to deal it and test the condition
_SECONDS_TO_LOOK = 3
_ENOUGH_SEEN = 20


@dataclass(frozen=True)
class Sampler:
    question: Question
    by: Sequence[str]
    a_deal: float  # about how many decisions a deal gives
    saving: bool

    @classmethod
    def after_a_look(cls, question: Question, by: Sequence[str], *, saving: bool) -> Self:
        """Refuses a condition that the play all but never comes to."""
        dealt, seen, size = 0, 0, _LARGEST_CHUNK
        while seen < _ENOUGH_SEEN and dealt * _seconds_to_search(question) < _SECONDS_TO_LOOK:
            seen += sum(len(turns.rows) for turns in question.turns(np.arange(dealt, dealt + size)))
            dealt, size = dealt + size, min(2 * size, BATCH_ROWS)
        if not seen:
            fault = f"In {dealt:,} deals, these strategies never came to a {question.moment} of team a's"
            if question.where:
                fault += f" that fits {question.where.text!r}. Widen the condition, or ask `hand` about exact cards"
            raise InputError(f"{fault}.")
        return cls(question, by, seen / dealt, saving)

    @property
    def chunk(self) -> int:
        return int(np.clip(2 ** np.floor(np.log2(8 * BATCH_ROWS * self.a_deal)), _SMALLEST_CHUNK, _LARGEST_CHUNK))

    @property
    def pace(self) -> Pace:
        seating = self.question.match.seating(True)
        seconds = _seconds_to_search(self.question) / self.a_deal + 3 * play_seconds(seating) + bidding_seconds(seating)
        largest = self.chunk * 2 ** int(np.clip(-np.log2(seconds * self.chunk), 0, 4))  # about a second's worth
        return Pace(seconds, max(largest // 2, self.chunk), largest, grain=self.chunk)

    def play(self, block: Block) -> Arrays:
        deals, quotas = np.unique(
            np.concatenate([self._deals(some) for some in block.cut(self.chunk)]), return_counts=True
        )
        found = list(self.question.turns(deals))
        tried = [turns.tried() for turns in found]
        # In the order of the deals. A chunk's last deal may have more decisions than there is room for.
        numbers = np.concatenate([turns.deals for turns in found])
        order = np.argsort(numbers, kind="stable")
        places = deals.searchsorted(numbers[order])
        kept = order[np.arange(len(order)) - places.searchsorted(places) < quotas[places]]
        columns = _columns(found, tried, kinds_at(self.question.moment) if self.saving else self.by)
        columns = {name: column[..., kept] for name, column in columns.items()}
        sums = self._sums(columns)
        return {**sums, PART: self._parquet(columns)} if self.saving else sums

    def _deals(self, chunk: Block) -> Rows:
        """The deal of each decision."""
        first, found = chunk.first // self.chunk * _DEALS_A_CHUNK, np.zeros(0, np.intp)
        while len(found) < chunk.size:
            stop = first + min(round(1.1 * (chunk.size - len(found)) / self.a_deal) + 100, BATCH_ROWS)
            found = np.concatenate([found, *(turns.deals for turns in self.question.turns(np.arange(first, stop)))])
            first = stop
        return np.sort(found)[: chunk.size]

    def _sums(self, columns: Arrays) -> Arrays:
        offered, nets = columns["endings"] != UNPLAYED, columns["nets"]
        outcomes = ended(self.question.match.rules).outcome[columns["endings"]]
        tops = [
            np.ones_like(nets[0]),
            *nets,
            *columns["chosen"],
            *(outcomes == Outcome.EUCHRED),
            *(outcomes == Outcome.MARCH),
        ]
        bottoms = [np.ones_like(nets[0]), *np.tile(offered, (len(RATIOS), 1))]
        for first, second in itertools.combinations(range(len(nets)), 2):
            bottoms.append(offered[first] & offered[second])
            tops.append((nets[first] - nets[second]) * bottoms[-1])
        keys = np.array([columns[name] for name in self.by], np.float64).reshape(len(self.by), nets.shape[1])
        return grouped(keys.T, columns["deal"], np.array(tops).T, np.array(bottoms).T)

    def _parquet(self, columns: Arrays) -> NDArray[np.uint8]:
        from euchre_sim.storage.decision_rows import decision_rows

        moment, file = self.question.moment, io.BytesIO()
        decision_rows(columns, kinds_at(moment), CHOICES[moment]).write_parquet(file)
        return np.frombuffer(file.getvalue(), np.uint8)


def _seconds_to_search(question: Question) -> float:
    """A deal is bid only if it fits, but a lead's facts need the bidding."""
    bidding = bidding_seconds(question.match.seating(True))
    return _SECONDS_A_DEAL + bidding * (2 if question.moment == "lead" else 0.01)


def _columns(found: Sequence[Turns], tried: Sequence[Tried], facts: Iterable[str]) -> Arrays:
    """The last axis of each has the decisions."""

    def each() -> Iterator[dict[str, Any]]:
        for turns, (endings, chosen) in zip(found, tried, strict=True):
            cards = {
                "deal": turns.deals,
                "cards": turns.cards,
                "upcard": turns.facts.upcard,
                "trump": turns.facts.trump,
            }
            results = {"endings": endings, "chosen": chosen, "nets": turns.side.net_points[endings]}
            yield cards | results | {name: turns.facts[name] for name in facts}

    parts = list(each())
    return {name: np.concatenate([part[name] for part in parts], axis=-1) for name in parts[0]}
