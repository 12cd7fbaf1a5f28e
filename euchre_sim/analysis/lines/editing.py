"""Building a line from its action and tests, and taking it apart again."""

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from euchre_sim.formats.conditions import And, Condition, Or
from euchre_sim.players.facts import Moment
from euchre_sim.players.lines.text import KEEPING_LONERS, Line, parse_line

_parsed = functools.lru_cache(maxsize=4096)(parse_line)


def joined(moment: Moment, action: str, tests: Iterable[str], *, keeps_loners: bool = False) -> Line:
    """The line that takes the action where all the tests hold. Empty and repeated tests are left out."""
    text = " if ".join(filter(None, [action, " and ".join(dict.fromkeys(filter(None, tests)))]))
    return _parsed(moment, f"{text} {KEEPING_LONERS}" if keeps_loners else text)


def tests_of(condition: Condition | None) -> list[str]:
    """The parts that a condition joins with `and`. One that is no plain list of them stays whole, in brackets."""
    if condition is None:
        return []
    tests = [""]
    for piece in condition.text.split(" and "):
        tests[-1] += piece
        tests[-1:] = [tests[-1], ""] if tests[-1].count("(") == tests[-1].count(")") else [f"{tests[-1]} and "]
    parts = condition.tree.parts if isinstance(condition.tree, And) else [condition.tree]
    is_plain = len(parts) == len(tests) - 1 and not isinstance(condition.tree, Or)
    return tests[:-1] if is_plain else [f"({condition.text})"]


def edited(line: Line, tests: Iterable[str] | None = None, *, keeps_loners: bool | None = None) -> Line:
    """The line with other tests, or with another way with loners."""
    action = f"{line.action}{' alone' * line.alone}".replace("bid alone", "alone")
    keeps_loners = line.keeps_loners if keeps_loners is None else keeps_loners
    return joined(line.moment, action, tests_of(line.condition) if tests is None else tests, keeps_loners=keeps_loners)


def length(line: Line) -> int:
    """The number of a line's tests."""
    return len(tests_of(line.condition))


def shortenings(line: Line, keep: Callable[[str], bool] = lambda _: False) -> Iterator[Line]:
    """The line with each of its tests left out in turn, but for those to `keep`."""
    tests = tests_of(line.condition)
    return (edited(line, tests[:place] + tests[place + 1 :]) for place, test in enumerate(tests) if not keep(test))


def flags(*facts: str) -> list[str]:
    """The tests on some yes-or-no facts."""
    return [*facts, *(f"not {fact}" for fact in facts)]


def bounds(numbers: Mapping[str, tuple[int, int]]) -> list[str]:
    """Every lower and upper bound on some numbers, each given with its least and its greatest."""
    tests: list[str] = []
    for name, (least, most) in numbers.items():
        tests += (f"{name} >= {number}" for number in range(least + 1, most + 1))
        tests += (f"{name} {'<=' if number else '='} {number}" for number in range(least, most))
    return tests


def pinned(tests: Sequence[str]) -> list[str]:
    """The tests, with any two bounds that meet written as an equality."""
    met = [test for test in tests if ">=" in test and test.replace(">=", "<=") in tests]
    return [test.replace(">=", "=").replace("<=", "=") if test.replace("<=", ">=") in met else test for test in tests]
