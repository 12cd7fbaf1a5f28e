"""Playing hands: ask each seat, check its choice, apply it.

A `HandState` in any phase has `decision`, `seat`, `legal`, `view()`, `apply(choice)` and `take(rows)`, so advice can
start from the middle of a hand, and a batch of one can be stepped by a person.
"""

import ctypes
import functools
import platform
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeAlias, TypeVar

import numpy as np

from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Bits, Flags, if_none, lowest, select, when, without_lowest
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import Deal
from euchre_sim.engine.formulas import NoFormulaError
from euchre_sim.engine.naming import hand_names, legal_choices, seat_in
from euchre_sim.engine.play import Play
from euchre_sim.engine.preparation import Preparation
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.engine.tape import is_stand_in, taped
from euchre_sim.engine.views import View
from euchre_sim.errors import StrategyError

BATCH_ROWS = 1 << 15  # stays in cache, and still hides Python's overhead
_GLIBC_SETTINGS = {-1: 64 << 20, -3: 32 << 20}  # M_TRIM_THRESHOLD and M_MMAP_THRESHOLD, in bytes

HandState: TypeAlias = Bidding | Preparation | Play
Policy: TypeAlias = Callable[[Any], Bits]  # from a view to one bit of `view.legal` a row
_Policy = TypeVar("_Policy", bound=Callable[..., Bits])


class Decider(Protocol):
    """Whatever sits in a seat."""

    @property
    def name(self) -> str: ...

    @property
    def policies(self) -> Mapping[Decision, Policy]: ...


Seating: TypeAlias = Sequence[Decider]  # seats 1 to 4, the same at every table of a batch


def seated(dealers: Decider, others: Decider) -> Seating:
    return others, dealers, others, dealers


def formula(policy: _Policy) -> _Policy:
    """Marks a policy as fit for a tape: plain arithmetic on each row, which answers nothing where nothing is legal."""
    policy.formula = True  # type: ignore[attr-defined]
    return policy


def every_row(policy: _Policy) -> _Policy:
    """Marks a formula as cheaper than picking out its rows. It gets them all, and its spare answers are dropped."""
    policy.every_row = True  # type: ignore[attr-defined]
    return policy


def is_formula(policy: Policy) -> bool:
    return getattr(policy, "every_row", False) or getattr(policy, "formula", False)


@dataclass(frozen=True)
class _Seat:
    decider: Decider = field(compare=False)
    deciding: tuple[tuple[Decision, Policy], ...]

    @property
    def name(self) -> str:
        return self.decider.name

    @property
    def policies(self) -> Mapping[Decision, Policy]:
        return dict(self.deciding)


def only_for(seating: Seating, *decisions: Decision) -> Seating:
    """The seating as an argument of `taped`: equal to any other with the same policies for those decisions."""
    return tuple(_Seat(seat, tuple((each, seat.policies[each]) for each in decisions)) for seat in seating)


def after_bidding(seating: Seating, rules: Rules) -> Seating:
    return only_for(seating, Decision.DISCARD, Decision.PLAY, *[Decision.DEFEND_ALONE] * rules.defend_alone)


def play_hands(deal: Deal, seating: Seating, rules: Rules, score: Score | None = None) -> Play:
    return play_out(Bidding.start(deal, rules, score), seating)


def play_out(table: HandState, seating: Seating, *, for_outcome: bool = False) -> Play:
    """The tables played to the end, from wherever they stand.

    `for_outcome` says that the cards will not be read. Policies marked `costly` are then spared the decided hands.
    """
    _keep_freed_memory()
    while isinstance(table, Bidding):
        table = taped(_through, table, only_for(seating, table.decision))
    sparing = for_outcome and any(hasattr(seat.policies[Decision.PLAY], "costly") for seat in seating)
    return taped(_to_the_end, table, after_bidding(seating, table.contract.rules), sparing)


@functools.cache
def _keep_freed_memory() -> None:
    """Stops glibc from handing every batch's arrays back to the system, and faulting them in again.

    That costs a fifth of the time by default, and most of it under the MALLOC_TRIM_THRESHOLD_ that Dask exports.
    """
    if platform.libc_ver()[0] == "glibc":
        for setting, value in _GLIBC_SETTINGS.items():
            ctypes.CDLL(None).mallopt(setting, value)


def _through(table: HandState, seating: Seating) -> HandState:
    """The tables after all the turns of this kind."""
    decision = table.decision
    while table.decision is decision:
        table = table.apply(decide(table, seating))
    return table


def _to_the_end(table: HandState, seating: Seating, sparing: bool) -> Play:
    decided = None
    while not (isinstance(table, Play) and table.finished):
        if sparing and isinstance(table, Play) and table.tricks.number and not table.tricks.place:
            decided = table.is_decided()
        table = table.apply(decide(table, seating, decided))
        if isinstance(table, Play) and len(table.tricks.cards) == 1:  # a first lead may be all that is no formula
            return taped(_to_the_end, table, seating, sparing)
    return table


def decide(table: HandState, seating: Seating, spared: Flags | None = None) -> Bits:
    """The checked choice at every table. A seat with one legal choice is not asked, nor a costly one if `spared`."""
    legal = table.legal
    if is_stand_in(table.deal.upcard):
        return _on_tape(table, seating)
    open_choices = without_lowest(legal)
    if not open_choices.max(initial=0):
        return legal
    view, choice = table.view(), legal ^ open_choices
    for policy, seats in _seats_by_policy(table, seating).items():
        if len(seats) == len(SEATS) and getattr(policy, "every_row", False):
            choice = policy(view)
            break
        asked = np.not_equal(open_choices, 0)
        if len(seats) < len(SEATS):
            asked &= _among(table, seats)
        if spared is not None and hasattr(policy, "costly"):
            asked &= ~spared
        choice = _ask(policy, view, asked, choice, seating)
    _check(choice, view, seating)
    return choice


def _on_tape(table: HandState, seating: Seating) -> Bits:
    """The choices while tracing. Every policy answers at every table, unchecked: only built-in ones are formulas."""
    if isinstance(table, Play) and table.last_trick:
        return table.legal
    view, choice = table.view(), None
    for policy, seats in _seats_by_policy(table, seating).items():
        if not is_formula(policy):
            raise NoFormulaError
        choice = policy(view) if choice is None else select(when(_among(table, seats)), policy(view), choice)
    assert choice is not None
    return choice


def _seats_by_policy(table: HandState, seating: Seating) -> dict[Policy, list[int]]:
    policies = [decider.policies[table.decision] for decider in seating]
    if isinstance(table, Bidding):  # the same seat is asked everywhere
        return {policies[table.turn.seat - 1]: list(SEATS)}
    if table.decision is Decision.DISCARD:
        return {policies[DEALER - 1]: list(SEATS)}
    seats: dict[Policy, list[int]] = {}
    for seat, policy in zip(SEATS, policies, strict=True):
        seats.setdefault(policy, []).append(seat)
    return seats


def _among(table: HandState, seats: list[int]) -> Flags:
    return functools.reduce(np.bitwise_or, (np.equal(table.seat, seat) for seat in seats))


def _ask(policy: Policy, view: View, asked: Flags, choice: Bits, seating: Seating) -> Bits:
    """`choice`, with the policy's answers in the rows asked."""
    if getattr(policy, "every_row", False):
        return choice ^ ((choice ^ policy(view)) & when(asked))
    rows = np.flatnonzero(asked)
    if not len(rows):
        return choice
    answers = np.asarray(policy(view.take(rows)))
    if answers.shape != rows.shape or answers.dtype.kind not in "iu":
        raise StrategyError(
            f"{seating[seat_in(view, int(rows[0])) - 1].name} answered {view.decision} for {len(rows)} tables with "
            f"an array of {answers.dtype} shaped {answers.shape}. Return one bit of view.legal for each table."
        )
    choice = choice.copy()
    choice[rows] = answers
    return choice


def _check(choice: Bits, view: View, seating: Seating) -> None:
    miscast = (lowest(choice) & view.legal) ^ choice
    if miscast.max() or np.count_nonzero(choice) != np.count_nonzero(view.legal):
        row = int(np.flatnonzero(miscast | (view.legal & if_none(choice)))[0])
        seat = seat_in(view, row)
        raise StrategyError(
            f"{seating[seat - 1].name} made an illegal {view.decision} choice ({int(choice[row]):#x}) in seat {seat}, "
            f"holding {' '.join(hand_names(view, row))}. Legal: {', '.join(legal_choices(view, row))}."
        )
