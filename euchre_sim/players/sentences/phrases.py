"""The lexer of sentences. It cuts one into the longest phrases that spoken.toml knows, and gives each its meaning."""

import contextlib
import functools
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from euchre_sim.errors import InputError
from euchre_sim.formats.condition_text import tidied
from euchre_sim.formats.messages import Messages
from euchre_sim.players.card_kinds import CARD_KINDS
from euchre_sim.players.facts import FACTS, condition_at
from euchre_sim.players.sentences import PHRASES
from euchre_sim.players.sentences.simplify import OF_THE_TRICK

SPOKEN: Mapping[str, Any] = tomllib.loads((PHRASES / "spoken.toml").read_text("utf-8"))

_SAME, _BEFORE, _AFTER = (
    {said: meant for meant, words in SPOKEN[table].items() for said in words} for table in ("same", "before", "after")
)
_SAME |= dict.fromkeys(SPOKEN["unsaid"], "")
# A hyphen or an underscore between two words only parts them.
_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?|\d+(?:st|nd|rd|th|\.\d+)?|[<>!]=|(?<=\d)-(?=\d)|(?<!\w)-|[^\s_-]")
_PATTERN_PART = re.compile(r"\{(\w+)\}|[\[\]()|]|[^\s\[\]()|{]+")
_BRACKETS = {"[": "(?:", "]": ")?", "(": "(?:", ")": ")", "|": "|"}

_RANKS = {"9": "9", "10": "T", "jack": "J", "bower": "J", "queen": "Q", "king": "K", "ace": "A", "benny": "BB"}
_ORDINALS = {"1st": "1", "2nd": "2", "3rd": "3", "4th": "4", "5th": "5"}
_SIGNS = r"plus |\+ |minus |less |- "
_IN_A_SUM = ("in_sum", "noun", "card")
_NUMBER = r"(?:- )?\d+(?:\.\d+)? "


class Word(NamedTuple):
    plain: str
    start: int  # in the sentence
    end: int


class Phrase(NamedTuple):
    role: str  # a table of spoken.toml, the name of a joint, a bracket, or `unknown`
    meaning: str
    typed: str


class _Slot(NamedTuple):
    pattern: str
    meaning: Callable[[str], str]


def words_in(text: str) -> list[Word]:
    """Each word in the one form that patterns use: in the singular, and with numbers as digits."""
    words = []
    for found in _WORD.finditer(re.sub("[A-Z]+", lambda capitals: capitals[0].lower(), text)):
        singular = re.sub(r"'s$|(?<=[a-z]{2}[^su])s$", "", found[0])
        words += [Word(plain, *found.span()) for plain in _SAME.get(found[0], _SAME.get(singular, singular)).split()]
    return words


def phrases_in(text: str, count: str) -> Iterator[Phrase]:
    """The longest phrase at each point. Where none fits, it ends with the word at fault and the text before it."""
    words = words_in(text)
    while words:
        plain = "".join(f"{word.plain} " for word in words)
        if not (starting := [entry for entry in _phrases() if entry[0].match(plain)]):
            _, start, end = next((word for word in words if word.plain not in vocabulary()), words[0])
            yield Phrase("unknown", text[:start], text[start:end])
            return
        ends = [space.end() for space in re.finditer(" ", plain)][::-1]
        matches = ((each[0].fullmatch(plain, 0, end), each) for end in ends for each in starting)
        found, (_, role, meaning) = next((match, each) for match, each in matches if match)
        if "{count}" in meaning and not count:
            raise InputError("First say what you count, as in: My count is 2 for each trump and 1 for each ace.")
        slots = {name: _slots()[name].meaning(said) for name, said in found.groupdict().items()}
        length = found[0].count(" ")
        start, end, words = words[0].start, words[length - 1].end, words[length:]
        yield Phrase(meaning if role == "joint" else role, meaning.format(count=count, **slots), text[start:end])
        # What follows `if` or `unless` may be a condition in the notation, and then it is one phrase.
        tail = re.split(r"(?i),? unless ", text[end:])[0]
        if meaning in ("if", "unless") and not (count and "count" in tail.lower()):
            with contextlib.suppress(InputError):
                yield Phrase("situation", condition_at("play", tail).text, tail)
                words = [word for word in words if word.start >= end + len(tail)]


def count_in(text: str) -> str | None:
    """The sum that a sentence such as `My count is 2 for each trump and 1 for each ace` defines, if it is one."""
    if not re.match(r"(?i)\s*(my |your |i )?count\b", text):
        return None
    plain = "".join(f"{word.plain} " for word in words_in(tidied(text).rstrip(".! ")))
    found = re.fullmatch(rf"(?:you )?count (?:is |, |= )?({_term()}(?:(?:, |and |{_SIGNS})+{_term()})*)", plain)
    return _sum(found[1]) if found else None


@functools.cache
def vocabulary() -> frozenset[str]:
    """Every word of every phrase."""
    patterns = [pattern.pattern for pattern, _, _ in _phrases()]
    return frozenset(re.findall(r"(\w+) ", " ".join([*patterns, *_SAME, *map(str, range(100)), ""])))


def _literal(text: str) -> str:
    return "".join(f"{re.escape(word.plain)} " for word in words_in(text))


def _regex(pattern: str) -> str:
    def part(found: re.Match[str]) -> str:
        if found[1]:
            return f"(?P<{found[1]}>{_slots()[found[1]].pattern})"
        return _BRACKETS.get(found[0]) or _literal(found[0])

    return "".join(map(part, _PATTERN_PART.finditer(pattern)))


def _any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(_literal, words))})"


@functools.cache
def _names(table: str) -> dict[str, str]:
    """The pattern of each name for a `noun`, a `card` or a `kind`, or for a fact `in_sum`, with its meaning."""
    english, spoken = Messages("en", PHRASES), SPOKEN.get(table, {})
    if table == "kind":
        written = [(text, kind) for kind in CARD_KINDS for text in (english(f"kind.{kind}"), kind)]
    else:
        key = {"noun": "many"}.get(table, table)
        written = [(english(f"{fact}.{key}"), fact) for fact in FACTS if not fact.endswith(("_tricks", "suits"))]
        written += [(fact, fact) for text, fact in written if text and table != "in_sum" and fact != "kings"]
    if table == "in_sum":
        written += [(english(f"{fact}.twice"), f"trumps + {fact}") for fact in FACTS]
        written += [(english(f"{fact}.in_sum"), fact) for fact in FACTS]
    return {_literal(text): name for text, name in written if text} | {_regex(spoken[name]): name for name in spoken}


def _named(said: str, *tables: str) -> str:
    return next(name for table in tables for pattern, name in _names(table).items() if re.fullmatch(pattern, said))


def _name(*tables: str) -> str:
    return f"(?:{'|'.join(pattern for table in tables for pattern in _names(table))})"


def _term(group: str = "?:") -> str:
    """A weight and a name. The group is atomic, since a name may be in several tables, and retrying each is slow."""
    weight = rf"({group}\d+) (?:point )?(?:more |extra )?(?:for each |for every |for a |for |per |time |\* )"
    return rf"(?>(?:{weight})?({group}{_name(*_IN_A_SUM)})(?=$|, |and |{_SIGNS}|is |come |add |reache |[<>=!≥≤]))"


def _sum(said: str) -> str:
    terms = []
    for found in re.finditer(f"((?:, |and |{_SIGNS})*){_term('')}", said):
        sign, name = "-" if re.search("minus|less|-", found[1]) else "+", _named(found[3], *_IN_A_SUM)
        name = re.sub(r"(?<!\w)(?=\w)", f"{found[2]} * ", name) if found[2] not in (None, "1") else name
        terms.append(f"{sign} ({name})" if sign == "-" and re.search("[-+]", name) else f"{sign} {name}")
    return " ".join(terms).removeprefix("+ ")


def _listed(one: str, last: str = "or ") -> str:
    return f"{one}(?:(?:, {one})*(?:, )?(?:{last}){one})?"


def _compared(said: str, values: list[str], sign: str) -> str:
    """`at least 3` as `>= 3`, and `2 or 3` as `in (2, 3)`. `sign` is what a value means if it stands alone."""
    if len(values) > 1:
        return f"= {'-'.join(values)}" if re.search(r"\d (-|to) \d", said) else f"in ({', '.join(values)})"
    signs = [each for words, each in _BEFORE.items() if said.startswith(f"{words} ")]
    signs += [each for words, each in _AFTER.items() if said.endswith(f"{words} ")]
    return f"{[*signs, sign][0]} {values[0]}"


def _amount(sign: str) -> _Slot:
    several = rf"(?:anything but )?{_NUMBER}(?:, {_NUMBER})*(?:, )?or {_NUMBER}|\d+ (?:-|to) \d+ "

    def meaning(said: str) -> str:
        numbers = re.findall(r"(?:(?<!\d )- )?[\d.]+", said)
        if not numbers:
            return "= 0" if said == "no " else ">= 1"
        test = _compared(said, [number.replace(" ", "") for number in numbers], sign)
        return f"not {test}" if said.startswith("anything") and len(numbers) > 1 else test

    return _Slot(
        f"{several}|{_any_of(_BEFORE)}{_NUMBER}|{_NUMBER}{_any_of(_AFTER)}?|a |any " + "|no " * (sign == "="), meaning
    )


def _values(names: Mapping[str, str], pattern: str) -> _Slot:
    return _Slot(pattern, lambda said: _compared(said, [names[word] for word in said.split() if word in names], "="))


def _scores(said: str) -> str:
    theirs: dict[str, list[str]] = {}
    for us, them in re.findall(r"(\d+) (?:-|to) (\d+)", said):
        theirs.setdefault(us, []).append(them)
    return " or ".join(f"us = {us} and them {_compared('', them, '=')}" for us, them in theirs.items())


@functools.cache
def _slots() -> dict[str, _Slot]:
    rank, ordinals = f"(?:a )?{_any_of(_RANKS)}", _ORDINALS | {"last": "4"}
    return {
        "number": _Slot(r"\d+ ", str.strip),
        "amount": _amount(">="),
        "exactly": _amount("="),
        "seats": _values({seat: seat for seat in "1234"}, _listed("[1-4] ", "or |and ")),
        "ordinals": _values(ordinals, _listed(_any_of(ordinals), "or |and ")),
        "ranks": _values(_RANKS, f"{rank}or (?:better|higher|lower) |{_listed(rank)}"),
        "scores": _Slot(_listed(r"\d+ (?:-|to) \d+ ", "or |and "), _scores),
        "noun": _Slot(_name("noun"), lambda said: _named(said, "noun")),
        "card": _Slot(_name("card"), lambda said: _named(said, "card")),
        "kind": _Slot(_name("kind"), lambda said: _named(said, "kind")),
        "sum": _Slot(f"{_term()}(?:(?:{_SIGNS}){_term()})*", _sum),
    }


@functools.cache
def _phrases() -> list[tuple[re.Pattern[str], str, str]]:
    """Each phrase's pattern, its role and its meaning."""
    roles = ("action", "holding", "situation", "joint", "more", "refused")
    table = [(_regex(pattern), role, meaning) for role in roles for pattern, meaning in SPOKEN[role].items()]
    english = Messages("en", PHRASES)
    for name in (name for name, fact in FACTS.items() if fact.kind.type is bool and f"{name}.1" in english):
        meanings = "place > 1 and " * (name in OF_THE_TRICK) + f"not {name}", name
        table += [(_literal(english(f"{name}.{at}").removeprefix("when ")), "situation", meanings[at]) for at in (0, 1)]
    table += [(_regex(f"{{{slot}}}"), slot, f"{{{slot}}}") for slot in ("card", "noun")]
    table += [(rf"\{bracket} ", bracket, "") for bracket in "()"]
    return [(re.compile(pattern), role, meaning) for pattern, role, meaning in table]
