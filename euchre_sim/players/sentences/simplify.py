"""A condition in normal form, as a person would put it: without negations, and saying each thing once."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.formats.conditions import COMPARISONS, Among, And, Compare, Condition, Node, Not, Or, names_in
from euchre_sim.players.facts import FACTS, Moment

Value: TypeAlias = int | str
Domains: TypeAlias = Mapping[str, tuple[Value, ...]]  # every value that each fact of few values can have

LEADING, FOLLOWING = (1,), (2, 3, 4)  # places in a trick
ANY_PLACE = LEADING + FOLLOWING
# These are false on lead, where nobody would say "when you cannot follow suit".
OF_THE_TRICK = ("trump_led", "can_follow", "partner_winning", "boss_winning", "trumped", "can_win")
GREEN_ACES = "green_aces"  # players' word for a difference of two facts: the side aces of the other colour

# The facts that count cards, suits or tricks, each with the most that there can be.
MOST = {"bowers": 2, "other_jacks": 2, GREEN_ACES: 2, "trumps_out": 8}
MOST |= dict.fromkeys(("aces", "kings", "voids", "singletons"), 3)
MOST |= dict.fromkeys(("top_trumps", "suits", "our_tricks", "their_tricks"), 4)
MOST |= dict.fromkeys(("trumps", "next_trumps", "side_bosses"), HAND_SIZE)

_OPPOSITE = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


@dataclass(frozen=True)
class OneOf:
    """The test that a fact of few values has one of these."""

    name: str
    values: tuple[Value, ...]
    possible: tuple[Value, ...]


@dataclass(frozen=True)
class Several:
    """A conjunction (`every`) or a disjunction. With no parts, the first is always true and the second never."""

    every: bool
    parts: tuple["Plain", ...] = ()


Plain: TypeAlias = OneOf | Compare | Among | Several

NEVER = Several(every=False)


def domains_at(moment: Moment, rules: Rules, places: tuple[Value, ...] = ANY_PLACE) -> Domains:
    """The values that are possible at such a decision, made from one of those places in the trick."""
    domains: dict[str, tuple[Value, ...]] = {}
    for name, fact in FACTS.items():
        if fact.kind.is_seat or fact.kind.type is bool:
            domains[name] = tuple(SEATS) if fact.kind.is_seat else (0, 1)
        elif fact.kind.words:
            domains[name] = tuple(word for word in fact.kind.words if word != "BB" or rules.benny)
    for name, most in MOST.items():
        domains[name] = tuple(range(most + 1 + (moment == "discard" and most == HAND_SIZE)))
    domains |= {"suits": (1, 2, 3, 4), "round": (1, 2), "trick": (1, 2, 3, 4, 5), "place": places}
    if moment != "play" or places == LEADING:
        domains |= dict.fromkeys(OF_THE_TRICK, (0,))
    return domains | {"trick": (1,), "place": LEADING} if moment == "lead" else domains


def simplified(node: Node, domains: Domains, wanted: bool = True) -> Plain:
    """The normal form of a tree, or of its negation. At a table there is always a score to compare."""
    match node:
        case Not(part):
            return simplified(part, domains, not wanted)
        case And(parts) | Or(parts):
            return _joined(isinstance(node, And) == wanted, [simplified(part, domains, wanted) for part in parts])
        case Compare(("aces",), ("next_ace",), sign, number):
            possible = domains[GREEN_ACES]
            fitting = (each for each in possible if COMPARISONS[sign](each, number) == wanted)
            return _one_of(GREEN_ACES, fitting, possible)
    names = list(dict.fromkeys(names_in(node)))
    if len(names) == 1 and names[0] in domains:
        return _enumerated(node if wanted else Not(node), names[0], domains)
    if isinstance(node, Among):
        return replace(node, wanted=wanted == node.wanted)
    assert isinstance(node, Compare)
    sign = node.sign if wanted else _OPPOSITE[node.sign]
    if not names:
        return Several(bool(COMPARISONS[sign](0, node.number)))
    if sign in ("<", ">") and all(FACTS[name].kind.type is not float for name in names):
        nearest = math.ceil(node.number) - 1 if sign == "<" else math.floor(node.number) + 1
        return replace(node, sign=f"{sign}=", number=nearest)
    return replace(node, sign=sign)


def _enumerated(node: Node, name: str, domains: Domains) -> Plain:
    """The values for which a test of one fact holds, found by trying each."""
    kind, possible = FACTS[name].kind, domains[name]
    codes = np.array([kind.words.index(each) if isinstance(each, str) else kind.type(each) for each in possible])
    fitting = np.broadcast_to(Condition("", node, ((name, kind),)).holds(lambda _: codes), len(codes))
    if name == "dealer":
        name, possible, fitting = "seat", tuple(SEATS), fitting[[int(seat == DEALER) for seat in SEATS]]
    test = _one_of(name, (value for value, fits in zip(possible, fitting, strict=True) if fits), possible)
    if name in OF_THE_TRICK and test == OneOf(name, (0,), possible) and LEADING[0] in domains["place"]:
        return Several(False, (OneOf("place", LEADING, domains["place"]), test))
    return test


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
    kept = _factored(list(merged.values())) if every else list(merged.values())
    return Several(every, tuple(kept)) if len(kept) != 1 else kept[0]


def _factored(parts: list[Plain]) -> list[Plain]:
    """`(on lead or A) and (on lead or B)` as `on lead or (A and B)`."""
    on_lead = OneOf("place", LEADING, ANY_PLACE)
    sharing = [part for part in parts if isinstance(part, Several) and on_lead in part.parts]
    if len(sharing) < 2:
        return parts
    following = _joined(True, (_joined(False, (each for each in one.parts if each != on_lead)) for one in sharing))
    return [*(part for part in parts if part not in sharing), _joined(False, [on_lead, following])]


def parts_of(plain: Plain, every: bool) -> tuple[Plain, ...]:
    """The tests that must all hold, or else the alternatives."""
    return plain.parts if isinstance(plain, Several) and plain.every == every else (plain,)
