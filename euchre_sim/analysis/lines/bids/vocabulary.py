"""The verbs and conditions from which the search builds a line of bids."""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.formats.conditions import And
from euchre_sim.players.lines.text import Line, parse_line

_FLAGS = ("right", "left", "trump_ace", "next_ace")
# Each number, with its least and its greatest.
_NUMBERS = {
    "trumps": (0, 5),
    "bowers": (0, 2),
    "top_trumps": (0, 3),
    "aces": (0, 3),
    "suits": (1, 4),
    "other_jacks": (0, 2),
    "next_trumps": (0, 4),
    "trumps + aces": (1, 5),
    "trumps + bowers": (1, 6),
    "trumps + top_trumps": (1, 7),
    "top_trumps + aces": (0, 4),
    "trumps + voids": (1, 7),
}
# Harder to say, but they let a short list do without a point count.
_LONG_SUMS = {
    "trumps + right": (1, 6),
    "trumps + right + aces": (2, 6),
    "trumps + bowers + aces": (2, 7),
    "trumps + right - other_jacks": (0, 5),
    "trumps - next_trumps": (-1, 3),
}
_UPCARDS = ("= J", "!= J", "= A", "!= A", "in (J, A)", "not in (J, A)")


class Verb(NamedTuple):
    """The start of a line. `suits` says, for each round that it speaks of, which suit it would most often act on."""

    words: str
    suits: dict[int, str]
    condition: str = ""


_CALLS = (
    Verb("bid", {1: "best", 2: "best"}),
    Verb("order", {1: "best"}),
    Verb("call", {2: "best"}),
    Verb("call next", {2: "next"}),
    Verb("call crossing", {2: "crossing"}),
)
VERBS = (
    *_CALLS,
    *(Verb(f"{verb.words} alone".removeprefix("bid "), verb.suits) for verb in _CALLS),
    Verb("pass", {1: "bid", 2: "bid"}),
    *(Verb("pass", {round_: "bid"}, f"round = {round_}") for round_ in (1, 2)),
)


def conditions(*, long_sums: bool = False) -> list[str]:
    """Every condition that a line may have, plainer ones first."""
    found = [*_FLAGS, *(f"not {flag}" for flag in _FLAGS)]
    for name, (least, most) in (_NUMBERS | _LONG_SUMS if long_sums else _NUMBERS).items():
        found += (f"{name} >= {number}" for number in range(least + 1, most + 1))
        found += (f"{name} {'<=' if number else '='} {number}" for number in range(least, most))
    return found + [f"trumps = {number}" for number in (1, 2, 3)] + [f"upcard {test}" for test in _UPCARDS]


def line_of(verb: Verb, seats: Sequence[int], tests: Sequence[str]) -> Line:
    """The line for those seats and conditions. A pair of bounds that meet becomes one equality."""
    pinned = [test for test in tests if ">=" in test and test.replace(">=", "<=") in tests]
    tests = [
        test.replace(">=", "=") if test in pinned else test
        for test in tests
        if test.replace("<=", ">=") not in pinned or test in pinned
    ]
    return _line(verb.words, [verb.condition, _seats_test(seats), *tests])


def shortenings(line: Line, *, keep_seats: bool = False) -> Iterator[Line]:
    """The line with each of its conditions left out in turn."""
    words, tests = _taken_apart(line)
    places = (place for place, test in enumerate(tests) if not (keep_seats and test.startswith(("seat", "dealer"))))
    return (_line(words, tests[:place] + tests[place + 1 :]) for place in places)


def _seats_test(seats: Sequence[int]) -> str:
    if len(seats) == 1:
        return "dealer" if seats[0] == DEALER else f"seat = {seats[0]}"
    return "" if len(seats) == len(SEATS) else f"seat in {(*seats,)}"


def length(line: Line) -> int:
    """The number of a line's conditions."""
    return len(_taken_apart(line)[1])


def _taken_apart(line: Line) -> tuple[str, list[str]]:
    words = f"{line.action}{' alone' * line.alone}".replace("bid alone", "alone")
    if line.condition is None:
        return words, []
    tree, tests = line.condition.tree, line.condition.text.split(" and ")
    is_a_plain_list = isinstance(tree, And) and len(tree.parts) == len(tests)
    return words, tests if is_a_plain_list else [line.condition.text]


def _line(words: str, tests: Sequence[str]) -> Line:
    return _parsed(" if ".join(filter(None, [words, " and ".join(filter(None, tests))])))


@functools.lru_cache(maxsize=4096)
def _parsed(text: str) -> Line:
    return parse_line("bid", text)
