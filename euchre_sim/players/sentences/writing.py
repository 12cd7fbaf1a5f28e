"""One line as one sentence. Every test becomes a phrase, such as `in seat 1` or `with a side ace`, so any can join."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER
from euchre_sim.formats.conditions import Among, And, Compare
from euchre_sim.formats.messages import Messages
from euchre_sim.formats.plain_text import capitalised
from euchre_sim.players.facts import FACTS
from euchre_sim.players.lines.text import LEADS, Line
from euchre_sim.players.sentences.simplify import MOST, OneOf, Plain, Several, parts_of, simplified

PHRASES = Path(__file__).parent  # the folder of the catalogues

_OPENING = ("seat", "role", "round")  # these come first, so that a player can skip the line
_DISTINCT_CARDS = {"trumps", "aces", "kings", "other_jacks"}  # no card is two of these
_BOUNDS = {"=": "exactly", "!=": "other_than", "<": "under", "<=": "at_most", ">": "over", ">=": "at_least"}


class Sentence(NamedTuple):
    opening: str
    action: str  # to stand out
    rest: str

    def __str__(self) -> str:
        return "".join(self)


def sentence(line: Line, rules: Rules | None = None, lang: str = "en") -> Sentence:
    """`In seat 1, call next with at least 2 trumps and no jack of the other colour.`"""
    words = Messages(lang, PHRASES)
    tests = [line.condition.tree] if line.condition else []
    if line.action == "call":
        tests.append(Among("round", (2,)))
    plain = simplified(And(tuple(tests)), rules or Rules())
    if plain == Several(every=False):
        return Sentence("", "", words("never", line=line.text))
    parts = parts_of(plain, every=True)
    first = [part for name in _OPENING for part in parts if isinstance(part, OneOf) and part.name == name]
    rest = _every([part for part in parts if part not in first], words)
    dealing = any(part.name == "seat" and part.values == (DEALER,) for part in first)
    key = f"action.{line.action}_alone" if line.alone else f"action.{line.action}"
    action = words(f"{key}_as_dealer", key) if dealing else words(key)
    if not rest and line.action not in LEADS:
        rest = words("any_hand")
    opening = ", ".join(_phrase(part, words) for part in first)
    rest = f" {rest}".rstrip() + "."
    return Sentence(f"{capitalised(opening)}, ", action, rest) if opening else Sentence("", capitalised(action), rest)


def name_of(fact: str, words: Messages) -> str:
    """As it stands in a sum. A fact that the catalogue lacks goes by its own name."""
    return words(f"{fact}.in_sum", "unknown.in_sum", name=fact.replace("_", " "))


def _every(parts: Sequence[Plain], words: Messages, *, inner: bool = False) -> str:
    """`with A and B when C, but only with D or with E`. Among other alternatives, it brackets its own."""
    text = _together([_phrase(part, words) for part in parts if not isinstance(part, Several)], words)
    joints = itertools.chain(["only"], itertools.repeat("only_again"))
    for choice in (_any(part, words) for part in parts if isinstance(part, Several)):
        if inner:
            text = f"{text} {words('and')} ({choice})" if text else f"({choice})"
        else:
            text = f"{text}, {words(next(joints))} {choice}" if text else choice
    return text


def _any(choice: Several, words: Messages) -> str:
    phrases = [_every(parts_of(part, every=True), words, inner=True) for part in choice.parts]
    is_simple = not any(isinstance(part, Several) for part in choice.parts)
    return words.listed(phrases, "or") if is_simple else f", {words('or')} ".join(phrases)


def _together(phrases: Sequence[str], words: Messages) -> str:
    """Those that begin alike share their first word. A list of cards goes late, where it cannot be misread."""
    no, cards = words("with_no"), words("cards_that_are", kinds="")
    heads = [words(key) for key in ("with", "without", "when")]
    texts = [phrase for phrase in phrases if phrase.split()[0] not in heads]
    phrases = sorted(phrases, key=lambda phrase: (phrase.startswith(no), cards in phrase))
    held, lacking, facts = ([each.split(" ", 1)[1] for each in phrases if each.split()[0] == head] for head in heads)
    texts += [words("with"), words.listed(held, "and")] if held else []
    texts += [words("and_without")] if held and lacking else []
    texts += [words("without"), words.listed(lacking, "nor")] if lacking else []
    texts += [words("when"), words.listed(facts, "and")] if facts else []
    return " ".join(texts)


def _phrase(test: OneOf | Compare | Among, words: Messages) -> str:
    if isinstance(test, Compare):
        return _sum(test, words)
    if isinstance(test, Among):
        numbers = words.listed([words.figure(f"{value:.9g}") for value in test.values], "or")
        amount = words("amount.among" if test.wanted else "amount.other_than", number=numbers)
        return words("single", total=name_of(test.name, words), amount=amount)
    name, values = test.name, test.values
    if special := words(f"{name}.{'_'.join(map(str, values))}"):
        return special
    if name in MOST:
        return _how_many(test, words)
    if FACTS[name].kind.type is bool:
        group = "card" if f"{name}.card" in words else "unknown"
        return words(f"{group}.{values[0]}", card=words(f"{name}.card"), name=name_of(name, words))
    others = [value for value in test.possible if value not in values]
    denied = len(others) < len(values) and f"{name}.none_of" in words
    named = [words(f"{name}.value.{value}") or str(value) for value in (others if denied else values)]
    form, last = ("none_of", "nor") if denied else ("one_of", "or")
    return words(f"{name}.{form}", "unknown.one_of", list=words.listed(named, last), name=name_of(name, words))


def _how_many(test: OneOf, words: Messages) -> str:
    numbers = [int(value) for value in test.values]
    low, high = numbers[0], numbers[-1]
    if len(numbers) == 1:
        bound, number = "exactly" if low else "none", low
    elif len(numbers) == high - low + 1 and (low == 0 or high == MOST[test.name]):
        bound, number = ("at_least", low) if low else ("at_most", high)
    else:
        bound, number = "among", high
    one, many = words(f"{test.name}.one"), words(f"{test.name}.many")
    listed = words.listed(list(map(str, numbers)), "or")
    return words(f"holding.{bound}_{number}", f"holding.{bound}", number=number, list=listed, one=one, many=many)


def _sum(test: Compare, words: Messages) -> str:
    number, bound = words.figure(f"{test.number:.9g}"), _BOUNDS[test.sign]
    are_cards = not test.minus and len(_DISTINCT_CARDS.intersection(test.plus)) == len(test.plus)
    if are_cards and test.number in range(2, 6) and bound != "other_than":
        kinds = words.listed([words(f"{name}.many") for name in FACTS if name in test.plus], "or")
        return words(f"holding.{bound}", number=number, many=words("cards_that_are", kinds=kinds))

    def terms(names: Sequence[str], between: str) -> list[str]:
        each = ((name_of(name, words), names.count(name)) for name in FACTS if name in names)
        return [f"{words(between)} {words('times', times=n, term=term) if n > 1 else term}" for term, n in each]

    added, doubled = terms(test.plus, "plus"), [name for name in test.plus if f"{name}.twice" in words]
    if test.plus.count("trumps") == len(doubled) == 1:
        others = [name for name in test.plus if name not in ("trumps", *doubled)]
        added = [f"{words('plus')} {words(f'{doubled[0]}.twice')}", *terms(others, "plus")]
    total = " ".join([*added, *terms(test.minus, "minus")]).split(" ", 1)[1]
    form = "difference" if test.minus else "sum" if len(test.plus) > 1 else "single"
    return words(form, total=total, amount=words(f"amount.{bound}", number=number))
