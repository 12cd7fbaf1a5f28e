"""Asking a user's function, and saying where it went wrong."""

import contextlib
import inspect
import reprlib
import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any, TypeVar

import numpy as np

from euchre_sim.engine.bits import Bits, count
from euchre_sim.engine.cards import suit_of
from euchre_sim.engine.choices import ALONE, BID_BITS, WITH_PARTNER, Decision, calls_of, or_pass
from euchre_sim.engine.naming import hand_names, legal_choices, seat_in
from euchre_sim.engine.views import BidView, View
from euchre_sim.errors import StrategyError
from euchre_sim.players.user_code.plain_view import plain_views
from euchre_sim.players.user_code.running import described, line_reached
from euchre_sim.players.user_code.sources import Source

_Function = TypeVar("_Function", bound=Callable[..., Any])


def batched(function: _Function) -> _Function:
    """Marks a decision that takes a whole batch of tables, and returns one bit of `view.legal` for each."""
    function.takes_batches = True  # type: ignore[attr-defined]
    return function


@dataclass(frozen=True, eq=False)
class UserPolicy:
    """A user's function for one decision, as a policy whose answers are checked."""

    source: Source
    decision: Decision

    def __call__(self, view: View) -> Bits:
        function = self.source.functions[self.decision]
        with self.source.running():
            if getattr(function, "takes_batches", False):
                return self._ask_together(function, view)
            return self._ask_each(function, view)

    def _ask_each(self, function: Callable[..., Any], view: View) -> Bits:
        chosen: list[int] = []
        ruled_out = _ruled_out(view)
        for plain, choices in plain_views(view):
            try:
                answer = function(plain)
            except (Exception, SystemExit) as error:
                raise self._raised(function, error, view, len(chosen)) from error
            if isinstance(answer, str) and answer not in choices and BID_BITS.get(answer, 0) & ruled_out[len(chosen)]:
                answer = "pass"
            if not isinstance(answer, str) or answer not in choices:
                again, _ = next(plain_views(view.take(np.array([len(chosen)]))))
                raise self._illegal(function, again, reprlib.repr(answer), view, len(chosen))
            chosen.append(choices[answer])
        return np.array(chosen, np.uint32)

    def _ask_together(self, function: Callable[..., Any], view: View) -> Bits:
        legal, ruled_out = view.legal.copy(), _ruled_out(view)
        try:
            answers = np.asarray(function(view))
        except (Exception, SystemExit) as error:
            raise self._raised(function, error, view, 0, f" It was the first of {len(view)} tables.") from error
        if answers.shape != legal.shape or answers.dtype.kind not in "iu":
            raise StrategyError(
                f"{self._place(function, _line_of_return(function, view))}: {self.decision} returned an array of "
                f"{answers.dtype} shaped {answers.shape} for {len(view)} tables. Return one bit of view.legal for each."
            )
        bits = answers.astype(np.uint32)
        if len(wrong := np.flatnonzero((bits != answers) | (count(bits) != 1) | (bits & (legal | ruled_out) == 0))):
            raise self._illegal(function, view, f"{answers[wrong[0]]:#x}", view.replace(legal=legal), int(wrong[0]))
        return or_pass(bits, bits & ruled_out == 0)

    def _raised(
        self, function: Callable[..., Any], error: BaseException, view: View, row: int, remark: str = ""
    ) -> StrategyError:
        code = _code_of(function)
        place = self._place(function, line_reached(error, code.co_filename) if code else None)
        return StrategyError(f"{place}: {self.decision} raised {described(error)}. {_position(view, row)}{remark}")

    def _illegal(self, function: Callable[..., Any], given: object, answer: str, view: View, row: int) -> StrategyError:
        return StrategyError(
            f"{self._place(function, _line_of_return(function, given))}: {self.decision} returned {answer}, which is "
            f"not legal. {_position(view, row)} Return one of view.legal: {', '.join(legal_choices(view, row))}."
        )

    def _place(self, function: Callable[..., Any], line: int | None) -> str:
        code = _code_of(function)
        if code is None:
            return self.source.name
        return f"{self.source.place_of(code.co_filename)}, line {line or code.co_firstlineno}"


def _ruled_out(view: View) -> Bits:
    """Calls that the game allows, but a pass line in front of this code does not. Making one all the same is a pass."""
    if isinstance(view, BidView) and view.round == 2:
        return (WITH_PARTNER | ALONE) & ~calls_of(suit_of(view.upcard)) & ~view.legal
    return np.zeros_like(view.legal)


def _position(view: View, row: int) -> str:
    plain, _ = next(plain_views(view.take(np.array([row]))))
    held = " ".join(hand_names(view, row)) or "cards not yet seen"
    stage = f"trump {plain.trump}" if plain.trump else f"round {plain.round}"
    played = f", after {' '.join(card for _, card in plain.plays)}" if plain.plays else ""
    return f"Seat {seat_in(view, row)} held {held} (upcard {plain.upcard}, {stage}{played})."


def _code_of(function: Callable[..., Any]) -> CodeType | None:
    inner = inspect.unwrap(getattr(function, "func", function))  # through a partial and decorators
    return getattr(inner if inspect.isroutine(inner) else type(inner).__call__, "__code__", None)


def _line_of_return(function: Callable[..., Any], view: object) -> int | None:
    """The line at which the function returns, found by asking again under a profiler."""
    code, lines = _code_of(function), []

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "return" and frame.f_code is code:
            lines.append(frame.f_lineno)

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        with contextlib.suppress(Exception):
            function(view)
    finally:
        sys.setprofile(before)
    return lines[-1] if lines else None
