"""The parser of conditions. Lark reads the text, and nothing in it is ever executed."""

import contextlib
import functools
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from euchre_sim.engine.seats import DEALER
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats import conditions
from euchre_sim.formats.card_text import parse_cards, parse_suit
from euchre_sim.formats.conditions import Among, And, Compare, Condition, Contains, Flag, Kind, Node, Not, Or

MAX_CHARACTERS = 1000
MAX_NESTING = 20
MAX_WEIGHT = 20

_GRAMMAR = r"""
?any: all (("or" | "||" | "|") all)*
?all: test (("and" | "&&" | "&") test)*
?test: ("not" | "!") test -> negation
    | sum (SIGN sum)+ -> comparison
    | sum [NOT] "in" ("(" sum ("," sum)* ","? ")" | span) -> among
    | sum
?span: word | word "-" word -> minus
?sum: term | sum "+" term -> plus | sum "-" term -> minus
?term: word | word "*" word -> times | "-" term -> negative | "(" any ")" -> group
word: WORD
NOT: "not"
SIGN.2: /[<>=!]=|=[<>]|<>|[<>=≥≤≠]/
WORD: /[\w.♠♥♦♣\ufe0f]+|"[^"]*"|'[^']*'/
%ignore /\s+/
"""
_PASTED = str.maketrans("“”„‘’‐‑‒–—−[]{}⩾⩽×", '"""\'\'------()()≥≤*')
_SIGNS = {"==": "=", "<>": "!=", "≠": "!=", "=<": "<=", "≤": "<=", "=>": ">=", "≥": ">="}
_MIRRORED = str.maketrans("<>", "><")
_TRUTHS = {"true": 1, "yes": 1, "false": 0, "no": 0}
_NUMBER = re.compile(r"\d{1,18}(\.\d*)?|\.\d+", re.ASCII)
_FEWEST_IN_A_LIST = 3  # cards: the kitty, or a trick when a seat sits out
# A name that stands for another, unless it is a column and is compared with one of its own values.
ALIASES = {"trump": "trumps", "upcard": "upcard_rank"}


def parse_condition(typed: str, kinds: Mapping[str, Kind], barred: Mapping[str, str] | None = None) -> Condition:
    """A condition from its text. It may use the names in `kinds`, and `barred` says of others why not."""
    if not isinstance(typed, str):
        raise InputError(f'A condition is text, such as "trumps >= 3 and aces >= 1", not {type(typed).__name__}.')
    if not (text := tidied(typed)):
        raise InputError("The condition is empty. Write one such as: trumps >= 3 and aces >= 1")
    plain = text.lower()
    for name in (*kinds, *(word for kind in kinds.values() for word in kind.words)):
        if "_" in name:
            plain = re.sub(rf"\b{name.replace('_', '[-_ ]')}\b", name, plain)
    try:
        tree = _TreeReader(kinds, barred or {}).test(_parsed(plain, text))
    except InputError as error:
        raise InputError(f"Cannot read {text!r}. {error}") from None
    return Condition(text, tree, tuple((name, kinds[name]) for name in dict.fromkeys(conditions.names_in(tree))))


def tidied(typed: str) -> str:
    """A condition or a sentence with plain signs and spaces, and without any quotes around it."""
    if len(typed) > MAX_CHARACTERS:
        raise InputError(f"A condition or a rule takes at most {MAX_CHARACTERS:,} characters, not {len(typed):,}.")
    text = " ".join(unicodedata.normalize("NFKC", typed).translate(_PASTED).split())
    return re.sub(r"""^(["'])((?:(?!\1).)*)\1$""", r"\2", text).strip()


@functools.cache
def _parser() -> Any:
    import lark

    return lark.Lark(_GRAMMAR, start="any", parser="lalr", lexer="basic")


def _parsed(plain: str, text: str) -> Any:
    from lark import UnexpectedInput

    try:
        tree = _parser().parse(plain)
    except UnexpectedInput as error:
        token, expected = getattr(error, "token", None), getattr(error, "accepts", None) or ()
        wanted = "a fact or a value" if "WORD" in expected else "a comparison such as >=, an and, or an or"
        if token is not None and token.type == "$END":
            raise InputError(f"It ends too soon: {wanted if 'WORD' in expected else 'a bracket'} is missing.") from None
        at = error.pos_in_stream or 0
        place = f"after {text[:at].strip()!r}" if at else "at the start"
        raise InputError(f"{text[at : at + len(token or ' ')]!r} is out of place {place}. Expected {wanted}.") from None
    depths: dict[int, int] = {}
    for node in tree.iter_subtrees():  # from the leaves up
        inside = max((depths.get(id(child), 0) for child in node.children), default=0)
        depths[id(node)] = inside + (node.data in ("group", "negation", "negative"))
    if depths[id(tree)] > MAX_NESTING:
        raise InputError(f"Brackets, signs and `not` nest at most {MAX_NESTING} deep.")
    return tree


@dataclass(frozen=True)
class _TreeReader:
    """The translation of Lark's parse tree into a `Node`, which resolves each word to a fact or a value."""

    kinds: Mapping[str, Kind]
    barred: Mapping[str, str]

    def test(self, tree: Any) -> Node:
        parts = tree.children
        match tree.data:
            case "any" | "all":
                return _joined(Or if tree.data == "any" else And, [*map(self.test, parts)])
            case "group":
                return self.test(parts[0])
            case "negation":
                return Not(self.test(parts[0]))
            case "comparison":  # 2 <= trumps <= 3 is two of them
                return _joined(And, [self.comparison(*parts[at : at + 3]) for at in range(0, len(parts) - 1, 2)])
            case "among":
                return self.among(parts[0], parts[2:], wanted=parts[1] is None)
        name = self.name(word) if (word := _word(tree)) and not _NUMBER.fullmatch(word) else None
        if name and self.kinds[name].type is bool:
            return Flag(name)
        example = (self.kinds[name].words or ("1",))[0] if name else "1"
        raise InputError(f"{name or 'A number'} is not a yes or no. Compare it, as in {name or 'aces'} = {example}.")

    def comparison(self, left: Any, typed_sign: str, right: Any) -> Node:
        sign = _SIGNS.get(typed_sign, str(typed_sign))
        for one, other, way in ((left, right, sign), (right, left, sign.translate(_MIRRORED))):
            if ends := self.range_ends(other):
                return self.within(one, way, *ends)
            if name := self.name_with_words(one, other):
                return self.word_comparison(name, way, other)
        kinds = [self.kinds[name] for side in (left, right) if (name := _word(side)) in self.kinds]
        is_of_a_seat = any(kind.is_seat for kind in kinds)
        constants = {"dealer": DEALER} if is_of_a_seat else _TRUTHS if Kind(bool) in kinds else {}
        terms = [*self.terms(left, 1, constants), *self.terms(right, -1, constants)]
        plus, minus = (tuple(term for by, term in terms if by == way and isinstance(term, str)) for way in (1, -1))
        number = round(-sum(by * term for by, term in terms if not isinstance(term, str)), 9)
        if minus and not plus:
            return Compare(minus, (), sign.translate(_MIRRORED), -number + 0)
        return Compare(plus, minus, sign, number)

    def range_ends(self, tree: Any) -> list[Any]:
        """The two ends, if this is a range such as `3-4` or `Q-A`. Nobody subtracts one value from another."""
        if tree.data == "group":
            return self.range_ends(tree.children[0])
        words = [_word(end) for end in tree.children] if tree.data == "minus" else [""]
        are_values = all(word and ALIASES.get(word, word) not in self.kinds for word in words)
        return list(tree.children) if are_values else []

    def within(self, subject: Any, sign: str, low: Any, high: Any) -> Node:
        first, last = _word(low), _word(high)
        if sign not in ("=", "!="):
            raise InputError(f"{first}-{last} is a range, so it goes with =, != or in. After {sign}, put one value.")
        join, above, below = (And, ">=", "<=") if sign == "=" else (Or, "<", ">")
        test = _joined(join, [self.comparison(subject, above, low), self.comparison(subject, below, high)])
        if name := self.name_with_words(subject, low):
            places: list[float] = [self.kinds[name].words.index(self.value(name, end)) for end in (first, last)]
        else:
            places = [float(end) for end in (first, last) if _NUMBER.fullmatch(end)]
        if places != sorted(places):
            raise InputError(f"The range {first}-{last} is empty. Put the lower end first.")
        return test

    def word_comparison(self, name: str, sign: str, other: Any) -> Node:
        kind, word = self.kinds[name], _word(other)
        if not kind.words:
            cards = parse_cards(word)
            if sign not in ("=", "!=") or len(cards) < _FEWEST_IN_A_LIST:
                example = f"{(cards or ['JH'])[0]} in {name}"
                raise InputError(f"{name} is several cards. To ask about one of them, write {example}, or not in.")
            return _containing(name, [" ".join(cards)] if kind.ordered else cards, wanted=sign == "=")
        if sign in ("=", "!="):
            if self.kinds.get(word) == kind:  # maker_team = dealer_team
                pairs = [(Among(name, (each,)), Among(word, (each,), sign == "=")) for each in kind.words]
                return Or(tuple(map(And, pairs)))
            return Among(name, (self.value(name, word),), sign == "=")
        if not kind.ordered:
            raise InputError(f"{name} has no order. Compare it with =, != or in.")
        place = kind.words.index(self.value(name, word))
        fitting = tuple(each for at, each in enumerate(kind.words) if conditions.COMPARISONS[sign](at, place))
        return Among(name, fitting) if fitting else Among(name, kind.words, wanted=False)

    def among(self, subject: Any, listed: list[Any], *, wanted: bool) -> Node:
        """Each listed value is tested on its own. Tests of one name then merge into one `Among`."""
        each = [self.membership(subject, other, wanted=wanted) for other in listed]
        simple = [among for one in each if (among := self.as_among(one))]
        if len(simple) == len(each) and len({one.name for one in simple}) == 1:
            return Among(simple[0].name, tuple(value for one in simple for value in one.values), wanted)
        return _joined(Or if wanted else And, each)

    def membership(self, subject: Any, other: Any, *, wanted: bool) -> Node:
        kind = self.kinds.get(name := _word(other))
        if not kind or kind.type is not str or kind.words:
            return self.comparison(subject, "=" if wanted else "!=", other)
        if _word(subject) in self.kinds or not (cards := parse_cards(_word(subject))):
            raise InputError(f"Only a card can be looked for in {name}, as in: JH in {name}")
        return _containing(name, cards, wanted=wanted)

    def as_among(self, test: Node) -> Among | None:
        if isinstance(test, Compare) and len(test.plus) == 1 and not test.minus:
            return None if self.kinds[test.plus[0]].type is bool else Among(test.plus[0], (test.number,))
        return test if isinstance(test, Among) else None

    def name_with_words(self, side: Any, other: Any) -> str | None:
        """The name on that side, if its values are words. The other side settles what an alias stands for."""
        name, word = _word(side), _word(other)
        kind = self.kinds.get(name)
        if name in ALIASES and not (kind and (_value(kind, word) or self.kinds.get(word) == kind)):
            name = ALIASES[name]
        return name if name in self.kinds and self.kinds[name].type is str else None

    def value(self, name: str, word: str) -> str:
        if found := _value(self.kinds[name], word):
            return found
        raise unknown(f"value of {name}", word, self.kinds[name].words)

    def terms(self, tree: Any, by: int, constants: Mapping[str, int]) -> Iterator[tuple[int, str | float]]:
        """A sum's names and numbers, each with its sign. `constants` are the words that stand for a number here."""
        while tree.data in ("plus", "minus"):
            ends = (side.children[0] if side.data == "negative" else side for side in tree.children)
            if tree.data == "minus" and all(_NUMBER.fullmatch(_word(end)) for end in ends):
                raise InputError("A range is two plain numbers on one side of =, as in trumps + aces = 3-4.")
            yield from self.terms(tree.children[1], by if tree.data == "plus" else -by, constants)
            tree = tree.children[0]
        if tree.data in ("group", "negative"):
            yield from self.terms(tree.children[0], by if tree.data == "group" else -by, constants)
        elif tree.data == "times":
            weight, fact = sorted(tree.children, key=lambda side: not _word(side).isdecimal())
            if _word(weight) not in map(str, range(1, MAX_WEIGHT + 1)):
                raise InputError(f"A fact can be multiplied by a whole number from 1 to {MAX_WEIGHT}: 3 * trumps.")
            yield from [*self.terms(fact, by, constants)] * int(_word(weight))
        elif tree.data != "word":
            raise InputError("Only facts and numbers can be added or compared. Join comparisons with and or or.")
        elif _NUMBER.fullmatch(word := _word(tree)):
            yield by, float(word) if "." in word else int(word)
        elif word in constants:
            yield by, constants[word]
        elif self.kinds[name := self.name(word)].type is str:
            raise InputError(f"{name} is not a number, so it cannot be added.")
        else:
            yield by, name

    def name(self, word: str) -> str:
        name = ALIASES.get(word, word)
        if name in self.kinds:
            return name
        if name in _TRUTHS:
            raise InputError(f"{word!r} goes only with a fact that is a yes or no. Compare this one with a number.")
        if name in self.barred:
            raise InputError(f"{name} {self.barred[name]}.")
        if owner := next((name for name, kind in self.kinds.items() if word in kind.words and word.isalpha()), None):
            raise InputError(f"{word!r} is a value, not a fact. Write {owner} = {word}.")
        raise unknown("fact", word, self.kinds)


def _joined(join: type[And | Or], parts: list[Node]) -> Node:
    flat = tuple(each for part in parts for each in (part.parts if isinstance(part, join) else (part,)))
    return flat[0] if len(flat) == 1 else join(flat)


def _containing(name: str, cards: list[str], *, wanted: bool) -> Node:
    test = _joined(And, [Contains(name, card) for card in cards])
    return test if wanted else Not(test)


def _word(tree: Any) -> str:
    """The one word that a tree is, without its quotes, or else nothing."""
    if tree.data == "group":
        return _word(tree.children[0])
    return str(tree.children[0]).strip("\"'") if tree.data == "word" else ""


def _value(kind: Kind, word: str) -> str | None:
    """The kind's own word for a value: `jack` is J, `10` is T, `hearts` is H and `10h` is TH."""
    readings = [word, word.upper()]
    with contextlib.suppress(InputError):
        readings.append(parse_suit(word))
    with contextlib.suppress(InputError):
        readings.append(" ".join(parse_cards(word)))
    with contextlib.suppress(InputError):
        readings.append(parse_cards(f"{word} H")[0][0] if word.isalnum() and len(readings) == 2 else "")
    return next((each for each in readings if each in kind.words), None)
