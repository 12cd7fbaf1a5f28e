"""A line of a strategy, such as `order if trumps >= 3`, read from a list or a text file, and written as TOML."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.conditions import Condition
from euchre_sim.formats.text_files import plain_key, read_settings, read_text
from euchre_sim.players.card_kinds import CARD_KINDS, LEAD_KINDS
from euchre_sim.players.facts import CALLS, HAND_FACTS, Moment, condition_at
from euchre_sim.players.sentences.phrases import count_in
from euchre_sim.players.sentences.reading import FIRST_LEAD, read_sentence
from euchre_sim.players.sentences.writing import sentence

MAX_LINES = 200
KEEPING_LONERS = "unless going alone"

BIDS = ("pass", "bid", "order", "call", "call next", "call crossing")
LEADS = tuple(LEAD_KINDS)

_ROUND_OF = {"order": 1, "call": 2}
_BID_ACTIONS = {action: (action, False) for action in BIDS} | {"alone": ("bid", True)}
_BID_ACTIONS |= {f"{action} alone": (action, True) for action in BIDS[1:]}
_CARD_ACTIONS = {action: (action, False) for action in CARD_KINDS}
_EXAMPLES = {
    "bid": "order if trumps >= 3",
    "lead": "ace if role = defender",
    "play": "lowest if partner_winning",
    "discard": "singleton if trumps >= 2",
}
_TOML = re.compile(r"(?im)^\s*(\[[^\]]*\]|(?!(base|play)\b)[\w.\"'-]+\s*=)")
_BULLET = re.compile(r"^(\d+[.)]|[-*•–])\s+")
_SETTING = re.compile(
    r"(?i)(otherwise,? )?(base ?[:=]|bid like |(?P<play>play ?[:=]|play (my )?(cards )?like ))(?P<name>.+)"
)


@dataclass(frozen=True)
class Line:
    """One rule: an action, and the condition under which to take it."""

    text: str  # in the notation
    action: str  # one of BIDS or CARD_KINDS; the line `alone` is a `bid` that goes alone
    alone: bool
    condition: Condition | None
    moment: Moment
    keeps_loners: bool = False  # it yields wherever the strategy goes alone without such lines
    is_users: bool = field(default=True, compare=False)  # and so worth a warning if it never acts
    said: str = field(default="", compare=False)  # the sentence that it was read from, if any

    def __str__(self) -> str:
        return self.text

    @property
    def names(self) -> tuple[str, ...]:
        """The facts in its condition."""
        return self.condition.names if self.condition else ()

    def fits(self, value_of: Callable[[str], Any]) -> Any:
        """Whether it speaks of this turn and suit, and its condition holds. That may be one scalar for all tables."""
        verb, _, call = self.action.partition(" ")
        fitting = value_of("round") == _ROUND_OF[verb] if verb in _ROUND_OF else np.True_
        if self.condition and fitting is not np.False_:
            fitting = fitting & self.condition.holds(value_of)
        return fitting & (value_of("call") == CALLS.index(call)) if call and fitting is not np.False_ else fitting


def parse_line(moment: Moment, typed: object, count: str = "") -> Line:
    """From the notation, or else from a sentence. `count` is the sum that "my count" stands for."""
    if not isinstance(typed, str):
        raise InputError(f'Each line of {moment}s is text in quotes, as in "{_EXAMPLES[moment]}", not {typed!r}.')
    text, slip = " ".join(typed.split()), None
    try:
        if not (count and "count" in text.lower()) and (line := _from_notation(moment, text)):
            return line
    except InputError as error:
        slip = error if moment != "bid" or re.search("[<>=≥≤≠_]", text) else None
    try:
        return _from_sentence(moment, text, count)
    except InputError as error:
        raise slip or InputError(f"Cannot read {text[:100].rstrip('.')!r}. {error}") from None


def _from_notation(moment: Moment, text: str) -> Line | None:
    body, keeps_loners = re.subn(f"(?i),? {KEEPING_LONERS}$" if moment == "bid" else "(?!)", "", text.removesuffix("."))
    opening, *rest = re.split(r"(?i)\b(?:if|when)\b", body, maxsplit=1)
    actions = _BID_ACTIONS if moment == "bid" else _CARD_ACTIONS
    action = (" " if moment == "bid" else "_").join(re.split(r"[-_, ]+", opening.strip(" ,").lower()))
    if action not in actions:
        if moment != "bid" and len(opening.split()) == 1:
            raise InputError(f"Cannot read {text[:80]!r}. {unknown(moment, opening.strip()[:80], actions)}")
        return None
    action, alone = actions[action]
    return Line(text, action, alone, condition_at(moment, rest[0]) if rest else None, moment, bool(keeps_loners))


def _from_sentence(moment: Moment, text: str, count: str) -> Line:
    reading = read_sentence(text, count)
    if reading.moment != ("play" if moment == "lead" else moment) or (reading.keeps_loners and moment != "bid"):
        raise InputError(f'That is not a rule for {moment}s, such as "{_EXAMPLES[moment]}".')
    if moment == "lead":
        reading = reading._replace(terms=[term for term in reading.terms if term not in FIRST_LEAD])
    line = _from_notation(moment, f"{reading} {KEEPING_LONERS}" if reading.keeps_loners else str(reading))
    assert line
    return replace(line, said=text)


def parse_lines(moment: Moment, typed: object) -> tuple[Line, ...]:
    """From a list, or from one text with a rule on each line."""
    listed = [line for line in typed.splitlines() if line.strip()] if isinstance(typed, str) else typed
    if not isinstance(listed, list | tuple):
        raise InputError(f'{moment}s is a list of lines, as in {moment}s = ["{_EXAMPLES[moment]}"].')
    if len(listed) > MAX_LINES:
        raise InputError(f"A list takes at most {MAX_LINES} lines, its base's included, and this has {len(listed):,}.")
    lines, count = [], ""
    for line in listed:
        if isinstance(line, str) and (defined := count_in(line)):
            count = defined
        else:
            lines.append(line if isinstance(line, Line) else parse_line(moment, line, count))
    return tuple(lines)


def read_strategy_text(path: Path) -> dict[str, Any]:
    """The settings of a text file with one rule to a line, as if it were TOML. One that holds TOML is read as that."""
    text = read_text(path)
    try:
        return read_settings(path)
    except InputError:
        if _TOML.search(text):
            raise
    found: dict[str, Any] = {}
    count = ""
    for number, typed in enumerate(text.split("\n"), 1):
        rule = _BULLET.sub("", " ".join(typed.partition("#")[0].split()))
        try:
            if defined := count_in(rule):
                count = defined
            elif setting := _SETTING.fullmatch(rule):
                if (key := "play" if setting["play"] else "base") in found:
                    raise InputError(f"It sets {key} twice. Keep one.")
                found[key] = setting["name"].removesuffix(".").strip(" \"'“”‘’")
            elif rule:
                line = _line_of_any_list(rule, count, may_be_lead="plays" not in found)
                found[f"{line.moment}s"] = parse_lines(line.moment, [*found.get(f"{line.moment}s", ()), line])
        except InputError as error:
            raise InputError(f"In {path}, line {number}: {error}") from None
    return found if "bids" in found else {"base": "standard", **found}


def _line_of_any_list(rule: str, count: str, *, may_be_lead: bool) -> Line:
    """A rule for the first lead joins `leads` only before any `plays`, which it would otherwise overtake."""
    if plain_key(re.split("(?i) if | when ", rule)[0]) in CARD_KINDS:  # with no verb, its kind and facts tell its list
        line = parse_line("play", rule)
        return parse_line("lead", rule) if line.action in LEADS and HAND_FACTS.keys() >= {*line.names} else line
    try:
        reading = read_sentence(rule, count)
    except InputError:  # it is in the notation, or else this says what is wrong with it
        return parse_line("bid", rule, count)
    is_lead = may_be_lead and reading.moment == "play" and {*FIRST_LEAD} <= {*reading.terms}
    return parse_line("lead" if is_lead else reading.moment, rule, count)


def lines_as_toml(
    lists: Mapping[Moment, Iterable[Line | str]], base: str | None = None, play: str | None = None, heading: str = ""
) -> str:
    """A strategy file. Without a base it always has a list of bids, if only an empty one."""
    text = [f"# {line}".rstrip() for line in heading.splitlines()]
    text += [f"{key} = {_quoted(value)}" for key, value in (("base", base), ("play", play)) if value]
    for moment, lines in ({"bid": (), **lists} if base is None else lists).items():
        text += [f"{moment}s = [", *map(_entry, lines), "]"]
    return "\n".join(text) + "\n"


def _entry(line: Line | str) -> str:
    """One line of a list, under its sentence as a comment."""
    note = f"  # {line.said or sentence(line)}\n" if isinstance(line, Line) else ""
    return f"{note}  {_quoted(line)},"


def _quoted(value: object) -> str:
    return json.dumps(str(value), ensure_ascii=False)
