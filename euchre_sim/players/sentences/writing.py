"""Lines as sentences. Every test becomes a phrase, such as `in seat 1` or `with a side ace`, so any can join."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER
from euchre_sim.formats.conditions import Among, And, Compare, Not, names_in
from euchre_sim.formats.messages import Messages
from euchre_sim.formats.plain_text import capitalised
from euchre_sim.players.facts import FACTS, SCORE_FACTS
from euchre_sim.players.sentences import PHRASES
from euchre_sim.players.sentences.simplify import (
    ANY_PLACE,
    FOLLOWING,
    LEADING,
    MOST,
    NEVER,
    OF_THE_TRICK,
    OneOf,
    Plain,
    Several,
    Value,
    domains_at,
    parts_of,
    simplified,
)

if TYPE_CHECKING:
    from euchre_sim.players.lines.text import Line

_OPENING = ("seat", "role", "round", "trick", "place")  # these come first, so that a player can skip the line
_TRUMPS_TOO = ("right", "left", "bowers", "top_trumps", "trump_")  # how the names of such cards begin
_BOUNDS = {"=": "exactly", "!=": "other_than", "<": "under", "<=": "at_most", ">": "over", ">=": "at_least"}


class Sentence(NamedTuple):
    """A sentence in three parts, so that its action can stand out."""

    opening: str
    action: str = ""
    rest: str = ""

    def __str__(self) -> str:
        return "".join(self)


class InWords(NamedTuple):
    """A list of lines as sentences."""

    count: str  # type: ignore[assignment]  # the sentence that defines "your count", if the lines share one sum
    sentences: list[Sentence]


def sentence(line: Line, rules: Rules | None = None, lang: str = "en") -> Sentence:
    """`In seat 1, call next with at least 2 trumps and no jack of the other colour.`"""
    return Writer(Messages(lang, PHRASES), rules or Rules(), {}).sentence(line)


def in_words(lines: Sequence[Line], rules: Rules | None = None, lang: str = "en") -> InWords:
    """Where the lines use exactly one sum between them, it is named once, and they call it "your count"."""
    writer = Writer(Messages(lang, PHRASES), rules or Rules(), shared_sum(lines))
    return InWords(count_sentence(writer.count, lang) if writer.count else "", list(map(writer.sentence, lines)))


def shared_sum(lines: Iterable[Line]) -> Mapping[str, int]:
    """Each fact's weight in the one sum that the lines use, or nothing if they use none or several."""
    trees = (simplified(line.condition.tree, domains_at(line.moment, Rules())) for line in lines if line.condition)
    sums = [weights for tree in trees for weights in _sums(tree)]
    return sums[0] if sums and all(weights == sums[0] for weights in sums) else {}


def count_sentence(weights: Mapping[str, int], lang: str = "en") -> str:
    """`Your count is 2 for each trump and 1 for each side ace, less 1 for each jack of the other colour.`"""
    words = Messages(lang, PHRASES)

    def term(name: str) -> str:
        card, one = words(f"{name}.card"), words(f"{name}.one")
        form = "card" if card else "each" if one else "times"
        is_extra = weights.get("trumps", 0) > 0 and weights[name] > 0 and name.startswith(_TRUMPS_TOO)
        worth = words("your_count.more", worth=weights[name]) if is_extra else abs(weights[name])
        return words(f"your_count.{form}", worth=worth, card=card, one=one, term=_name_of(name, words))

    added, taken = ([term(name) for name in FACTS if sign * weights.get(name, 0) > 0] for sign in (1, -1))
    less = "".join(words("your_count.less", term=each) for each in taken)
    return words("your_count.is", terms=words.listed(added or ["0"], "and") + less)


def _name_of(fact: str, words: Messages) -> str:
    """A fact as it stands in a sum. One that the catalogue lacks goes by its own name."""
    return words(f"{fact}.in_sum", "unknown.in_sum", name=fact.replace("_", " "))


def _sums(plain: Plain) -> Iterator[Mapping[str, int]]:
    if isinstance(plain, Several):
        yield from itertools.chain.from_iterable(map(_sums, plain.parts))
    elif isinstance(plain, Compare) and len(weights := _weights(plain)) > 1 and SCORE_FACTS.isdisjoint(weights):
        yield weights


def _weights(test: Compare) -> Mapping[str, int]:
    return {name: test.plus.count(name) - test.minus.count(name) for name in names_in(test)}


@dataclass(frozen=True)
class Writer:
    """The writer of sentences in one language, under one set of rules."""

    words: Messages
    rules: Rules
    count: Mapping[str, int]  # the sum that is called "your count"
    names_a_card: bool = False  # whether the line at hand does

    def places(self, line: Line) -> tuple[Value, ...]:
        """The places in a trick from which a line of `plays` may fit."""
        tree = line.condition.tree if line.condition else And(())
        possible = FOLLOWING if line.action.endswith("winner") else ANY_PLACE
        return tuple(at for at in possible if simplified(tree, domains_at("play", self.rules, (at,))) != NEVER)

    def sentence(self, line: Line, among: tuple[Value, ...] = ANY_PLACE) -> Sentence:
        """`among` are the places in the trick that a heading has already narrowed the line to."""
        words, tree = self.words, line.condition.tree if line.condition else And(())
        tests = [*(tree.parts if isinstance(tree, And) else [tree]), *[Among("round", (2,))] * (line.action == "call")]
        places = tuple(at for at in self.places(line) if at in among) if line.moment == "play" else among
        domains = domains_at(line.moment, self.rules, places or among)
        # A negation holds in a hand without a score, as the opposite comparison would not, so it stays one.
        exceptions = [test for test in tests if isinstance(test, Not) and SCORE_FACTS.intersection(names_in(test))]
        plain = simplified(And(tuple(test for test in tests if test not in exceptions)), domains)
        barred = simplified(Not(And(tuple(exceptions))), domains)
        if plain == NEVER or not places or barred == Several(every=True):
            return Sentence("", "", words("never", line=line.text))
        parts = list(parts_of(plain, every=True))
        goes_without_saying = line.action.endswith("winner") or any(_named(part, *OF_THE_TRICK) for part in parts)
        if places not in (among, LEADING) and not (places == FOLLOWING and goes_without_saying):
            parts.append(OneOf("place", places, among))
        first = [part for name in _OPENING for part in parts if _named(part, name)]
        first += [part for part in parts if any(self._pair(other, part) for other in first)]
        opening = capitalised(", ".join([words("first_lead")] * (line.moment == "lead") + self._phrases(first)))
        action = self._action(line, OneOf("seat", (DEALER,), domains["seat"]) in parts_of(plain, every=True), places)
        rest = replace(self, names_a_card=line.moment != "bid")._all_of([part for part in parts if part not in first])
        rest = rest or words("any_hand") * (line.moment == "bid")
        unless = "" if barred == NEVER else words("unless", test=self._any_of(barred))
        rest = f" {rest}".rstrip() + f"{unless}{words('keeps_loners') * line.keeps_loners}."
        return Sentence(f"{opening}, ", action, rest) if opening else Sentence("", capitalised(action), rest)

    def _action(self, line: Line, dealing: bool, places: tuple[Value, ...]) -> str:
        words = self.words
        if line.moment == "bid":
            key = f"action.{line.action}_alone" if line.alone else f"action.{line.action}"
            return words(f"{key}_as_dealer", key) if dealing else words(key)
        verb = "lead" if line.moment == "play" and places == LEADING else line.moment
        card = words(f"kind.{line.action}", "unknown.in_sum", name=line.action.replace("_", " "))
        return words(f"verb.{verb}_{line.action}", f"verb.{verb}", card=card)

    def _all_of(self, parts: Sequence[Plain], *, inner: bool = False) -> str:
        """`with A and B when C, but only with D or with E`. Among other alternatives, it brackets its own."""
        words = self.words
        text = self._together(self._phrases([part for part in parts if not isinstance(part, Several)]))
        joints = itertools.chain(["only"], itertools.repeat("only_again"))
        for choice in (self._any_of(part) for part in parts if isinstance(part, Several)):
            if inner:
                text = f"{text} {words('and')} ({choice})" if text else f"({choice})"
            else:
                text = f"{text}, {words(next(joints))} {choice}" if text else choice
        return text

    def _any_of(self, choice: Plain) -> str:
        """An alternative that begins with a seat or the like goes last, where it cannot seem to govern the others."""
        options = [parts_of(part, every=True) for part in parts_of(choice, every=False)]
        options.sort(key=lambda parts: len(parts) > 1 and any(_named(part, *_OPENING) for part in parts))
        comma = "," if any(len(parts) > 1 for parts in options) else ""
        return f"{comma} {self.words('or')} ".join(self._all_of(parts, inner=True) for parts in options)

    def _together(self, phrases: Sequence[str]) -> str:
        """Phrases that begin alike share their first word. `no void` goes last, lest it deny the rest."""
        words = self.words
        heads = [words(key) for key in ("with", "without", "when")]
        texts = [phrase for phrase in phrases if phrase.split()[0] not in heads]
        phrases = sorted(phrases, key=lambda phrase: phrase.startswith(words("with_no")))
        held, lacking, facts = ([each.split(" ", 1)[1] for each in phrases if each.split()[0] == h] for h in heads)
        if self.names_a_card:
            facts += [words("you_hold", list=words.listed(held, "and"))] if held else []
            facts += [words("you_lack", list=words.listed(lacking, "nor"))] if lacking else []
            held = lacking = []
        texts += [words("with"), words.listed(held, "and")] if held else []
        texts += [words("and_without")] if held and lacking else []
        texts += [words("without"), words.listed(lacking, "nor")] if lacking else []
        texts += [words("when"), words.listed(facts, "and")] if facts else []
        return " ".join(texts)

    def _phrases(self, tests: Sequence[Plain]) -> list[str]:
        """One for each test, or for two that have a phrase together, as `against a loner`."""
        for one, other in itertools.permutations(tests, 2):
            if phrase := self._pair(one, other):
                return [phrase, *self._phrases([test for test in tests if test not in (one, other)])]
        return [self._phrase(test) for test in tests if not isinstance(test, Several)]

    def _pair(self, one: Plain, other: Plain) -> str:
        if isinstance(one, OneOf) and isinstance(other, OneOf):
            return self.words(f"both.{_key(one)}.{_key(other)}")
        return ""

    def _phrase(self, test: OneOf | Compare | Among) -> str:
        words = self.words
        if isinstance(test, Compare):
            return self._comparison(test)
        if isinstance(test, Among):
            numbers = words.listed([words.figure(f"{value:.9g}") for value in test.values], "or")
            amount = words("amount.among" if test.wanted else "amount.other_than", number=numbers)
            return words("single", total=_name_of(test.name, words), amount=amount)
        name, values = test.name, test.values
        if special := words(_key(test)):
            return special
        if name in MOST:
            return self._how_many(test)
        if FACTS[name].kind.type is bool:
            group = "card" if f"{name}.card" in words else "unknown"
            return words(f"{group}.{values[0]}", card=words(f"{name}.card"), name=_name_of(name, words))
        others = [value for value in test.possible if value not in values]
        denied = len(others) < len(values) and f"{name}.none_of" in words
        named = [words(f"{name}.value.{value}") or str(value) for value in (others if denied else values)]
        form, last = ("none_of", "nor") if denied else ("one_of", "or")
        return words(f"{name}.{form}", "unknown.one_of", list=words.listed(named, last), name=_name_of(name, words))

    def _how_many(self, test: OneOf) -> str:
        words, numbers = self.words, [int(value) for value in test.values]
        low, high = numbers[0], numbers[-1]
        if len(numbers) == 1:
            bound, number = "exactly" if low else "none", low
        elif len(numbers) == high - low + 1 and (low == test.possible[0] or high == test.possible[-1]):
            bound, number = ("at_most", high) if low == test.possible[0] else ("at_least", low)
        else:
            bound, number = "among", high
        one, many = words(f"{test.name}.one"), words(f"{test.name}.many")
        listed = words.listed(list(map(str, numbers)), "or")
        held = words(f"holding.{bound}_{number}", f"holding.{bound}", number=number, list=listed, one=one, many=many)
        return words(f"{test.name}.when", amount=held.partition(" ")[2]) or held

    def _comparison(self, test: Compare) -> str:
        words = self.words
        number, bound = words.figure(f"{test.number:.9g}"), _BOUNDS[test.sign]
        amount = words(f"amount.{bound}", number=number)
        if _weights(test) == self.count:
            return words("single", total=words("your_count.name"), amount=amount)

        def terms(names: Sequence[str], between: str) -> list[str]:
            each = ((_name_of(name, words), names.count(name)) for name in FACTS if name in names)
            return [f"{words(between)} {words('times', times=n, term=term) if n > 1 else term}" for term, n in each]

        added, doubled = terms(test.plus, "plus"), [name for name in test.plus if f"{name}.twice" in words]
        if test.plus.count("trumps") == len(doubled) == 1:
            others = [name for name in test.plus if name not in ("trumps", *doubled)]
            added = [f"{words('plus')} {words(f'{doubled[0]}.twice')}", *terms(others, "plus")]
        total = " ".join([*added, *terms(test.minus, "minus")]).split(" ", 1)[1]
        form = "difference" if test.minus else "sum" if len(test.plus) > 1 else "single"
        return words(form, total=total, amount=amount)


def _named(test: Plain, *names: str) -> bool:
    return isinstance(test, OneOf) and test.name in names


def _key(test: OneOf) -> str:
    return f"{test.name}.{'_'.join(map(str, test.values))}"
