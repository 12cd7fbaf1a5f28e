"""The verbs and conditions from which the search builds a line of bids."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from euchre_sim.analysis.lines.editing import bounds, flags, joined, pinned, tests_of
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.players.lines.text import Line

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
}
# The lines of one search use at most one of these between them.
_SUMS = {
    "trumps + aces": (1, 5),
    "trumps + bowers": (1, 6),
    "trumps + right": (1, 6),
    "trumps + right + aces": (2, 6),
    "trumps + bowers + aces": (2, 7),
    "trumps + right - other_jacks": (0, 5),
    "5 * trumps + 5 * right + left + aces + voids": (7, 27),  # that of `easy`
}
_UPCARDS = ("= J", "!= J", "= A", "!= A", "in (J, A)", "not in (J, A)")


class Verb(NamedTuple):
    """The start of a line. `suits` says, for each round that it speaks of, which suit it would most often act on."""

    words: str
    suits: dict[int, str]
    condition: str = ""

    @property
    def alone(self) -> bool:
        return self.words.endswith("alone")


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
    *(Verb("pass", {round_: "bid"}, f"round = {round_}") for round_ in (1, 2)),
)


def conditions(lines: Iterable[Line] = ()) -> list[str]:
    """Every condition that a line may have beside those lines, plainer ones first. It shares their commonest sum."""
    used = Counter(filter(None, (sum_in(test) for line in lines for test in tests_of(line.condition))))
    sums = {name: _SUMS[name] for name, _ in used.most_common(1)} or _SUMS
    found = [*flags(*_FLAGS), *bounds(_NUMBERS)]
    found += [f"trumps = {number}" for number in (1, 2, 3)] + [f"upcard {test}" for test in _UPCARDS]
    return found + bounds(sums)


def sum_in(test: str) -> str:
    """The search's sum that a test compares, or else nothing."""
    name = test.rsplit(" ", 2)[0]
    return name if name in _SUMS else ""


def line_of(
    verb: Verb, seats: Sequence[int], tests: Sequence[str], required: Sequence[str] = (), *, keeps_loners: bool = False
) -> Line:
    """The line for those seats and conditions."""
    return joined(
        "bid", verb.words, [verb.condition, _seats_test(seats), *required, *pinned(tests)], keeps_loners=keeps_loners
    )


def _seats_test(seats: Sequence[int]) -> str:
    if len(seats) == 1:
        return "dealer" if seats[0] == DEALER else f"seat = {seats[0]}"
    return "" if len(seats) == len(SEATS) else f"seat in {(*seats,)}"
