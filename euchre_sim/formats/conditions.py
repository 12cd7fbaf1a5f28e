"""Conditions such as `trumps >= 3 and not left`, as trees of plain data that can be tested, printed and pickled."""

import functools
import operator
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

if TYPE_CHECKING:
    import polars as pl

COMPARISONS: Mapping[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "!=": lambda one, other: (one < other) | (one > other),  # so that it too is false of a missing value
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Kind(NamedTuple):
    """The type of a name in a condition, and the values that it takes."""

    type: type[bool | int | float | str]
    words: tuple[str, ...] = ()  # every text that it can be; a text without them is a list of cards
    ordered: bool = False  # whether the words run from low to high, or the order of the cards matters
    is_seat: bool = False


@dataclass(frozen=True)
class Flag:
    """The test of a yes or no."""

    name: str


@dataclass(frozen=True)
class Compare:
    """The comparison of the sum of `plus`, less that of `minus`, with a number. `plus` is empty only if both are."""

    plus: tuple[str, ...]
    minus: tuple[str, ...]
    sign: str  # a key of COMPARISONS
    number: float


@dataclass(frozen=True)
class Among:
    """The test that a name has one of these values."""

    name: str
    values: tuple[str | float, ...]
    wanted: bool = True  # False for `not in` and `!=`


@dataclass(frozen=True)
class Contains:
    """The test that a table's column of several cards has these among them."""

    name: str
    cards: str


@dataclass(frozen=True)
class Not:
    part: "Node"


@dataclass(frozen=True)
class And:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Or:
    parts: tuple["Node", ...]


Node: TypeAlias = Flag | Compare | Among | Contains | Not | And | Or


@dataclass(frozen=True)
class Condition:
    """A parsed condition."""

    text: str  # as typed
    tree: Node
    kinds: tuple[tuple[str, Kind], ...]  # of the names in it

    def __str__(self) -> str:
        return self.text

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for name, _ in self.kinds)

    def about(self, names: Collection[str]) -> "Condition | None":
        """Those of its parts, joined by `and`, that name only these facts. They must hold wherever it does."""
        parts = self.tree.parts if isinstance(self.tree, And) else (self.tree,)
        kept = tuple(part for part in parts if set(names_in(part)).issubset(names))
        return replace(self, tree=And(kept)) if kept else None

    def holds(self, value_of: Callable[[str], Any]) -> Any:
        """Tests NumPy arrays or scalars. A word is its place among its kind's words, and a missing value is NaN."""
        return _Evaluator(value_of, dict(self.kinds))(self.tree)

    def expression(self, unknown: frozenset[str] = frozenset()) -> "pl.Expr":
        """The same test of a table's columns. Where one of `unknown` is empty, its negation is untrue too."""
        import polars as pl

        return _ColumnEvaluator(pl.col, dict(self.kinds), unknown)(self.tree).fill_null(False)  # type: ignore[no-any-return]


def names_in(node: Node) -> Iterator[str]:
    if isinstance(node, Flag | Among | Contains):
        yield node.name
    elif isinstance(node, Compare):
        yield from (*node.plus, *node.minus)
    else:
        for part in (node.part,) if isinstance(node, Not) else node.parts:
            yield from names_in(part)


@dataclass(frozen=True)
class _Evaluator:
    """The evaluation of a tree on NumPy arrays."""

    value_of: Callable[[str], Any]
    kinds: Mapping[str, Kind]

    def __call__(self, node: Node) -> Any:
        match node:
            case Flag(name):
                return self.typed(self.value_of(name))
            case Compare(plus, minus, sign, number):
                if len(plus) == 1 and not minus and self.kinds[plus[0]].type is not bool:
                    return self.typed(COMPARISONS[sign](self.value_of(plus[0]), self.literal(plus[0], number)))
                total = sum(map(self.widened, plus)) - sum(map(self.widened, minus))
                return self.typed(COMPARISONS[sign](total, self.literal("", number)))
            case Among(name, values, wanted):
                test, value = COMPARISONS["=" if wanted else "!="], self.value_of(name)
                each = (test(value, self.literal(name, other)) for other in values)
                return self.typed(functools.reduce(operator.or_ if wanted else operator.and_, each))
            case Contains(name, cards):
                return self.value_of(name).str.contains(cards, literal=True)
            case Not(part):
                return ~self(part)
            case _:
                return self.joined(node.parts, decisive=isinstance(node, Or))

    def joined(self, parts: tuple[Node, ...], *, decisive: bool) -> Any:
        """`and` or `or`. It short-circuits on a part that is the same in every row, as the seat is in a turn."""
        rows = []
        for result in map(self, parts):
            if not isinstance(result, np.bool_):
                rows.append(result)
            elif result == decisive:
                return result
        return functools.reduce(operator.or_ if decisive else operator.and_, rows) if rows else np.bool_(not decisive)

    def typed(self, result: Any) -> Any:
        return np.bool_(result) if isinstance(result, bool) else result

    def widened(self, name: str) -> Any:
        return self.value_of(name) + np.int16(0)

    def literal(self, name: str, value: str | float) -> Any:
        if isinstance(value, str):
            return self.kinds[name].words.index(value)
        return value if 0 <= value < 1 << 7 else float(value)  # facts are narrow integers


@dataclass(frozen=True)
class _ColumnEvaluator(_Evaluator):
    """The same, as a Polars expression."""

    unknown: frozenset[str]

    def __call__(self, node: Node) -> Any:
        result = super().__call__(node)
        return result.fill_null(False) if self.unknown.isdisjoint(names_in(node)) else result

    def typed(self, result: Any) -> Any:
        import polars as pl

        return result if isinstance(result, pl.Expr) else pl.lit(result)

    def widened(self, name: str) -> Any:
        return self.value_of(name).cast(float)

    def literal(self, name: str, value: str | float) -> Any:
        return value
