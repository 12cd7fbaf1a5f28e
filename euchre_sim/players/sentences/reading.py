"""The parser of sentences: from `Pick it up with the right and one more` to `order if dealer and right and ...`.

A sentence is one action among any number of tests. Where it could mean two things, it is refused.
"""

import difflib
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias, cast

from euchre_sim.errors import InputError
from euchre_sim.formats.condition_text import tidied
from euchre_sim.players.facts import Moment
from euchre_sim.players.sentences.phrases import SPOKEN, Phrase, phrases_in, vocabulary

Terms: TypeAlias = list[str]  # conditions that must all hold

FIRST_LEAD = ("trick = 1", "place = 1")

_HELD = ("holding", "card", "noun", "more")  # the roles of the phrases that say what a seat holds
_NAMED_TRUMPS = re.compile(r"right|left|trump_(?:ace|king|queen|ten|nine)|boss_trump|(?:bowers|top_trumps) >?= (\d)")
_TURN_OF = {"order": "round = 1", "call": "round = 2", "call next": "call = next", "call crossing": "call = crossing"}


class Reading(NamedTuple):
    """What a sentence says, in the notation of lines."""

    moment: Moment  # never `lead`: the first lead is a play with FIRST_LEAD among its terms
    action: str
    terms: Terms
    keeps_loners: bool

    def __str__(self) -> str:
        condition = f" if {self.terms[0] if len(self.terms) == 1 else _all(self.terms)}" if self.terms else ""
        return self.action + condition


def read_sentence(typed: str, count: str = "") -> Reading:
    """`count` is the sum that "my count" stands for. The error for a word that it cannot read offers a mend."""
    text = tidied(typed).rstrip(".! ")
    phrases = list(phrases_in(text, count))
    if not phrases or phrases[-1].role != "unknown":
        return _read(phrases, text)
    _, before, word = phrases[-1]
    for near in difflib.get_close_matches(word.lower(), sorted(vocabulary()), cutoff=0.7):
        mended = before + near + text[len(before + word) :]
        try:
            _read(list(phrases_in(mended, count)), mended)
        except InputError:
            continue
        raise InputError(f"Unknown word {word!r}. Did you mean: {mended}")
    raise InputError(f"The word {word!r} does not fit. {_nearest_form(text)}")


def _nearest_form(text: str) -> str:
    return f"The nearest form that works is: {difflib.get_close_matches(text, SPOKEN['examples'], 1, 0)[0]}"


def _read(phrases: list[Phrase], text: str) -> Reading:
    if refused := next((each for each in phrases if each.role in ("refused", "unknown")), None):
        raise InputError(f"At {refused.typed!r}: {refused.meaning}")
    keeps_loners = any(each.role == "loners" for each in phrases)
    phrases = [each for each in phrases if each.role != "loners"]
    at = [place for place, each in enumerate(phrases) if each.role == "action"]
    if not at:
        raise InputError(f"It does not say what to do. {_nearest_form(text)}")
    never = at[0] > 0 and phrases[at[0] - 1].role == "never"
    stretches = (phrases[start + 1 : end] for start, end in zip([-1, *at], [at[0] - never, *at[1:], None], strict=True))
    before, between, *after = map(_with_unless, stretches)
    if after and between and (before or any(after)):  # as in "order with three trump, go alone with four"
        raise InputError("It seems to hold two rules. Put each on a line of its own.")
    terms = list(itertools.chain(before, between, *after))
    moment, action, implied = _action([phrases[place] for place in at], terms, never=never)
    return Reading(moment, action, list(dict.fromkeys(implied + terms)), keeps_loners)


def _action(phrases: Sequence[Phrase], terms: Terms, *, never: bool) -> tuple[Moment, str, Terms]:
    """The moment, the action and what its verb implies, as `pick up` does the dealer."""
    main, *others = sorted(phrases, key=lambda each: each.meaning == "bid: alone")
    moment, _, meaning = main.meaning.partition(": ")
    action, _, condition = meaning.partition(" if ")
    implied, is_bid = _terms(condition), moment == "bid" and not action.endswith("alone")
    if others and not (is_bid and action != "pass" and [each.meaning for each in others] == ["bid: alone"]):
        raise InputError(f"It says both {main.typed!r} and {others[0].typed!r}. Put each rule on a line of its own.")
    if never and (others or not is_bid or action == "donate"):
        raise InputError("A rule cannot only forbid that. Say what to do instead, or add 'unless ...' to other rules.")
    if action == "donate":
        if not re.search(r"\b(us|them)\b", " ".join(terms)):
            raise InputError("Say at what score to donate, as in: Donate at 9-6 or 9-7.")
        action, implied = "order", [] if any(term.startswith("seat ") for term in terms) else ["seat = 1"]
    if never:
        implied = [_TURN_OF[action], *implied] if action in _TURN_OF else implied
        action = "bid" if action == "pass" else "pass"
    return cast(Moment, moment), action + " alone" * len(others), implied


def _with_unless(phrases: Sequence[Phrase]) -> Terms:
    """`unless` negates all that follows it."""
    at = next((place for place, each in enumerate(phrases) if each.role == "unless"), None)
    if at is None:
        return _condition(phrases)
    if not (barred := _condition(phrases[at + 1 :])):
        raise InputError("Nothing follows 'unless'. Write as in: Pass unless I have three trump.")
    return [*_condition(phrases[:at]), _negated(barred)]


class _Test(NamedTuple):
    """A test, and the roles of the words between it and the one before."""

    joints: frozenset[str]
    phrase: Phrase

    @property
    def is_held(self) -> bool:
        return self.phrase.role in _HELD


def _condition(phrases: Sequence[Phrase]) -> Terms:
    """From the loosest joint to the tightest: `but only`, an `or` between whole alternatives, a clause, a list."""
    tests = list(_grouped(list(_tests(iter(phrases)))))
    if tests and "or" in tests[0].joints:
        raise InputError("An 'or' has nothing before it.")
    return [term for part in _split(tests, ["only" in test.joints for test in tests]) for term in _alternatives(part)]


def _tests(phrases: Iterator[Phrase]) -> Iterator[_Test]:
    joints: set[str] = set()
    for phrase in phrases:
        if phrase.role == "(":
            inside = list(phrases)
            depths = itertools.accumulate((each.role == "(") - (each.role == ")") for each in inside)
            if (end := next((at for at, depth in enumerate(depths) if depth < 0), None)) is None:
                raise InputError("A bracket is not closed.")
            yield _Test(frozenset(joints), Phrase("situation", _all(_condition(inside[:end])), phrase.typed))
            yield from _tests(iter(inside[end + 1 :]))
            return
        if phrase.role in (*_HELD, "situation"):
            yield _Test(frozenset(joints), phrase)
            joints = set()
        elif phrase.role in (")", "never", "unless") or (phrase.role in ("not", "no") and joints & {"not", "no"}):
            raise InputError(f"The word {phrase.typed!r} is out of place.")
        else:
            joints.add(phrase.role)
    if joints - {"comma", "and", "lead-in"} or (joints and phrase.typed.lower() in ("with", "from", "in", "as", "on")):
        raise InputError(f"Something is missing after {phrase.typed!r}.")


def _grouped(tests: list[_Test]) -> Iterator[_Test]:
    """`either A or B`, `without A or B` and `no A or B` are each one test."""
    while tests:
        first, length = tests[0], 1
        negative = first.joints & {"not", "no"}
        roles = ("noun", "card") if "no" in negative else _HELD if first.is_held else ("situation",)
        for at, test in enumerate(tests[1:] if negative or "either" in first.joints else [], 2):
            if not (set() < test.joints <= {"comma", "or"} and test.phrase.role in roles):
                break
            length = at if "or" in test.joints else length
        members, tests = [test.phrase for test in tests[:length]], tests[length:]
        if "not" in negative and tests and tests[0].joints == {"and"} and first.is_held and tests[0].is_held:
            raise InputError(f"Is {tests[0].phrase.typed!r} held or not? Write 'without A or B', or 'but with B'.")
        if not negative and (bare := next((each for each in members if each.role == "noun"), None)):
            raise InputError(f"Say how many {bare.typed!r}, or which: 'two trump', 'an off ace', 'the ace of trump'.")
        if (negative or length > 1) and any(each.role == "more" for each in members):
            raise InputError("Write further trumps as in 'the right and one more'.")
        denied = (f"{each.meaning} = 0" if each.role == "noun" else _negated(_terms(each.meaning)) for each in members)
        meaning = " and ".join(denied) if negative else " or ".join(each.meaning for each in members)
        yield _Test(first.joints, first.phrase._replace(meaning=meaning))


def _alternatives(tests: Sequence[_Test]) -> Terms:
    """An `or` parts whole alternatives after a comma, or between what is held and how things stand."""
    parted = [
        "or" in test.joints
        and (("comma" in test.joints and before.joints != {"comma"}) or test.is_held != before.is_held)
        for before, test in itertools.pairwise([tests[0], *tests])
    ]
    first, *others = options = _split(tests, parted)
    held = next((test for test in first if test.is_held), first[0])
    if held is not first[0] and not held.joints & {"and", "comma"} and any(each[0].is_held for each in others):
        raise InputError(f"Does {first[0].phrase.typed!r} go with every alternative? If so, put it before the verb.")
    return [" or ".join(_all(_clauses(each)) for each in options)] if others else _clauses(first)


def _clauses(tests: Sequence[_Test]) -> Terms:
    """A test that no `and`, `or` or mere comma joins to the one before begins a clause, and every clause must hold."""
    begins = [not (test.joints & {"and", "or"} or test.joints - {"not", "no"} == {"comma"}) for test in tests]
    terms: Terms = []
    for clause in _split(tests, begins):
        joints = {joint for test in clause[1:] for joint in test.joints}
        if "or" not in joints:
            for _, phrase in clause:
                terms += [_more_trumps(phrase, terms)] if phrase.role == "more" else _terms(phrase.meaning)
        elif "and" in joints or "or" not in clause[-1].joints or any(test.phrase.role == "more" for test in clause):
            raise InputError("It mixes 'and' with 'or'. Write 'A and either B or C', or with a comma, 'A and B, or C'.")
        else:
            terms.append(" or ".join(test.phrase.meaning for test in clause))
    return terms


def _more_trumps(phrase: Phrase, terms: Terms) -> str:
    named = sum(int(found[1] or 1) for term in terms if (found := _NAMED_TRUMPS.fullmatch(term)))
    if not named:
        raise InputError(f"{phrase.typed!r} than what? Name a trump first, as in 'a bower and one more'.")
    return f"trumps >= {named + int(phrase.meaning)}"


def _split(tests: Sequence[_Test], begins: Sequence[bool]) -> list[Sequence[_Test]]:
    starts = [at for at, is_start in enumerate(begins) if is_start or at == 0]
    return [tests[start:end] for start, end in itertools.pairwise([*starts, len(tests)])]


def _terms(condition: str) -> Terms:
    is_whole = re.search(r"(?i)\bor\b|\||\([^()]* and ", condition)
    return [condition] if is_whole else list(filter(None, condition.split(" and ")))


def _all(terms: Terms) -> str:
    """The terms joined by `and`, with brackets around each that has an `or` outside brackets of its own."""
    has_or = [re.search(r"(?i)\bor\b|\|", re.sub(r"\([^()]*\)", "", term)) for term in terms]
    return " and ".join(f"({term})" if found else term for term, found in zip(terms, has_or, strict=True)) or "1 = 1"


def _negated(terms: Terms) -> str:
    text = terms[0] if len(terms) == 1 else _all(terms)
    return f"not ({text})" if re.search(r"(?i)\b(and|or)\b|[&|]", text) else f"not {text}"
