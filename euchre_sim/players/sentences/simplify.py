"""A condition as a person would put it: without negations, and saying each thing once."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.formats.conditions import COMPARISONS, Among, And, Compare, Condition, Flag, Node, Not, Or, names_in
from euchre_sim.players.facts import FACTS

Value: TypeAlias = int | str

# The facts that count cards or suits, each with the most that a hand can have.
MOST = {"bowers": 2, "other_jacks": 2, "top_trumps": 4, "suits": 4}
MOST |= dict.fromkeys(("aces", "kings", "voids", "singletons"), 3) | dict.fromkeys(("trumps", "next_trumps"), HAND_SIZE)

_OPPOSITE = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


@dataclass(frozen=True)
class OneOf:
    """A fact of few values has one of these."""

    name: str
    values: tuple[Value, ...]
    possible: tuple[Value, ...]


@dataclass(frozen=True)
class Several:
    """With no parts, `every` is always true, and otherwise it is never true."""

    every: bool
    parts: tuple["Plain", ...] = ()


Plain: TypeAlias = OneOf | Compare | Among | Several


def simplified(node: Node, rules: Rules, wanted: bool = True) -> Plain:
    """At a table there is always a score, so the opposite of a comparison is a comparison."""
    match node:
        case Not(part):
            return simplified(part, rules, not wanted)
        case And(parts) | Or(parts):
            return _joined(isinstance(node, And) == wanted, [simplified(part, rules, wanted) for part in parts])
    names = list(dict.fromkeys(names_in(node)))
    if len(names) == 1 and (possible := _possible(names[0], rules)):
        return _tried(node if wanted else Not(node), names[0], possible)
    assert not isinstance(node, Flag)
    if isinstance(node, Among):
        return replace(node, wanted=wanted == node.wanted)
    sign = node.sign if wanted else _OPPOSITE[node.sign]
    if not names:
        return Several(bool(COMPARISONS[sign](0, node.number)))
    if sign in ("<", ">") and all(FACTS[name].kind.type is not float for name in names):
        nearest = math.ceil(node.number) - 1 if sign == "<" else math.floor(node.number) + 1
        return replace(node, sign=f"{sign}=", number=nearest)
    return replace(node, sign=sign)


def _possible(name: str, rules: Rules) -> tuple[Value, ...]:
    """Every value of a fact that has few."""
    kind = FACTS[name].kind
    if name in MOST:
        return tuple(range(MOST[name] + 1))
    if kind.is_seat or kind.type is bool:
        return tuple(SEATS) if kind.is_seat else (0, 1)
    return (1, 2) if name == "round" else tuple(word for word in kind.words if word != "BB" or rules.benny)


def _tried(node: Node, name: str, possible: tuple[Value, ...]) -> Plain:
    """The values for which the bidder's own test holds."""
    kind = FACTS[name].kind
    codes = np.array([kind.words.index(each) if isinstance(each, str) else kind.type(each) for each in possible])
    fitting = np.broadcast_to(Condition("", node, ((name, kind),)).holds(lambda _: codes), len(codes))
    if name == "dealer":
        name, possible, fitting = "seat", tuple(SEATS), fitting[[int(seat == DEALER) for seat in SEATS]]
    return _one_of(name, (value for value, fits in zip(possible, fitting, strict=True) if fits), possible)


def _one_of(name: str, values: Iterable[Value], possible: tuple[Value, ...]) -> Plain:
    values = tuple(sorted(values, key=possible.index))
    return OneOf(name, values, possible) if 0 < len(values) < len(possible) else Several(bool(values))


def _joined(every: bool, parts: Iterable[Plain]) -> Plain:
    merged: dict[object, Plain] = {}
    for part in (each for nested in parts for each in parts_of(nested, every)):
        key = part.name if isinstance(part, OneOf) else part
        if isinstance(part, OneOf) and isinstance(earlier := merged.get(key), OneOf):
            values = (set.intersection if every else set.union)(set(part.values), earlier.values)
            part = _one_of(part.name, values, part.possible)
        if part == Several(not every):
            return part
        merged[key] = part
    return Several(every, tuple(merged.values())) if len(merged) != 1 else merged.popitem()[1]


def parts_of(plain: Plain, every: bool) -> tuple[Plain, ...]:
    """What must all hold, or else the alternatives."""
    return plain.parts if isinstance(plain, Several) and plain.every == every else (plain,)
