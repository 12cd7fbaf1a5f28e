"""A seat can hold only some thousands of hands, so a slow strategy is asked about each just once."""

import functools
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import Bits, Rows
from euchre_sim.engine.hand import HandState, decide
from euchre_sim.engine.rng import Keys
from euchre_sim.engine.seats import SEATS
from euchre_sim.players.strategy import Strategy

_Answer = TypeVar("_Answer", bound=np.generic)

_SLOT_BITS = 18
_SCATTER = np.uint64(0x9E37_79B9_7F4A_7C15)
_PROBES = 512


class Memory(Generic[_Answer]):
    """A cache of answers in a hash table, read and filled a batch at a time."""

    def __init__(self, kind: type[_Answer]) -> None:
        self._keys, self._answers = np.zeros(1 << _SLOT_BITS, np.uint64), np.zeros(1 << _SLOT_BITS, kind)

    def recall(self, known: Sequence[Bits], work_out: Callable[[Rows], NDArray[_Answer]]) -> NDArray[_Answer]:
        """The answer in each row, which depends only on those sets. `work_out` gets one row for each new question."""
        keys: Keys = functools.reduce(lambda key, cards: key * _SCATTER ^ cards, known[1:], known[0].astype(np.uint64))
        slots = (keys * _SCATTER >> np.uint64(64 - _SLOT_BITS)).astype(np.intp)
        answers, missed = self._answers.take(slots), np.flatnonzero(self._keys.take(slots) != keys)
        _, firsts, copies = np.unique(keys[missed], return_index=True, return_inverse=True)
        if len(new := missed[firsts]):
            answers[missed] = work_out(new)[copies]
            self._keys[slots[new]], self._answers[slots[new]] = keys[new], answers[new]
        return answers


def ask(table: HandState, judge: Strategy) -> Bits:
    return decide(table, [judge] * len(SEATS))


def uses_chance(table: HandState, judge: Strategy) -> bool:
    """Whether other seeds change any choice among the first tables. If so, no answer holds for a second time."""
    sample = table.take(np.arange(min(len(table.deal), _PROBES)))
    rerolled = sample.deal.replace(rng_seed=~sample.deal.rng_seed)
    return bool((ask(sample, judge) != ask(sample.replace(deal=rerolled), judge)).any())
