"""Editing rules in words: the tests of one line, and the lines of a strategy's own list."""

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from euchre_sim.analysis.lines.search import Lines
from euchre_sim.engine.rules import Rules
from euchre_sim.formats.conditions import And, Condition, Or
from euchre_sim.players.facts import SCORE_FACTS, Moment
from euchre_sim.players.lines.idle import idle_lines
from euchre_sim.players.lines.layering import counter_of, layers_of, with_lines
from euchre_sim.players.lines.text import KEEPING_LONERS, Line, parse_line
from euchre_sim.players.strategy import Strategy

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


def own_list(strategy: Strategy, moment: Moment) -> Lines:
    """Its bids, discards or plays. Its leads are written as plays, so that a new line can stand in front of them."""
    layers = layers_of(strategy)
    leads = layers.leads if moment == "play" else ()
    first = (joined("play", line.action, ["place = 1", "trick = 1", *tests_of(line.condition)]) for line in leads)
    return (*first, *layers.lists.get(moment, ()))


def with_list(strategy: Strategy, moment: Moment, lines: Sequence[Line | str]) -> Strategy:
    """The strategy with these lines in the place of its own list."""
    lists: dict[str, Any] = {"leads": (), "plays": lines} if moment == "play" else {f"{moment}s": lines}
    return with_lines(*layers_of(strategy)._replace(**lists))


def split_by_score(strategy: Strategy, moment: Moment, rules: Rules) -> tuple[Lines, Lines]:
    """Its own lines that act only at some score, which a search on plain hands cannot judge, and the others."""
    own = own_list(strategy, moment)
    named = (line for line in own if SCORE_FACTS.intersection(line.names))
    scored = tuple(line for line in named if dead_among([line], strategy, rules, in_games=False))
    return scored, tuple(line for line in own if line not in scored)


def dead_among(lines: Sequence[Line], strategy: Strategy, *tables: Rules, in_games: bool = True) -> list[Line]:
    """The lines that would act at none of those tables, if they were the strategy's list."""
    idle = idle_lines(lines[0].moment, lines, tables, counter_of(strategy), in_games=in_games) if lines else ()
    return [line for line, _ in idle]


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
