"""Lines as people write them: `order if trumps >= 3 and aces >= 1`."""

import json
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.conditions import Condition
from euchre_sim.players.card_kinds import CARD_KINDS, LEAD_KINDS
from euchre_sim.players.facts import CALLS, Moment, condition_at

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


@dataclass(frozen=True)
class Line:
    text: str
    action: str  # one of BIDS or CARD_KINDS; the line `alone` is a `bid` that goes alone
    alone: bool
    condition: Condition | None
    moment: Moment
    keeps_loners: bool = False  # it yields wherever the strategy goes alone without such lines
    is_users: bool = field(default=True, compare=False)  # and so worth a warning if it never acts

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


def parse_line(moment: Moment, typed: object) -> Line:
    if not isinstance(typed, str):
        raise InputError(f'Each line of {moment}s is text in quotes, as in "{_EXAMPLES[moment]}", not {typed!r}.')
    text = " ".join(typed.split())
    body, keeps_loners = re.subn(f"(?i),? {KEEPING_LONERS}$" if moment == "bid" else "(?!)", "", text.removesuffix("."))
    opening, *rest = re.split(r"(?i)\b(?:if|when)\b", body, maxsplit=1)
    actions = _BID_ACTIONS if moment == "bid" else _CARD_ACTIONS
    action = (" " if moment == "bid" else "_").join(re.split(r"[-_, ]+", opening.strip(" ,").lower()))
    if action not in actions:
        if not rest and re.search("[<>=≥≤]| and ", text):
            raise InputError(f'{text[:80]!r} has no "if". Write a line as in "{_EXAMPLES[moment]}".')
        raise InputError(f"Cannot read {text[:80]!r}. {unknown(moment, opening.strip()[:80], actions)}")
    action, alone = actions[action]
    return Line(text, action, alone, condition_at(moment, rest[0]) if rest else None, moment, bool(keeps_loners))


def parse_lines(moment: Moment, typed: object) -> tuple[Line, ...]:
    """From a list, or from one text with a rule on each line."""
    listed = [line for line in typed.splitlines() if line.strip()] if isinstance(typed, str) else typed
    if not isinstance(listed, list | tuple):
        raise InputError(f'{moment}s is a list of lines, as in {moment}s = ["{_EXAMPLES[moment]}"].')
    if len(listed) > MAX_LINES:
        raise InputError(f"A list takes at most {MAX_LINES} lines, its base's included, and this has {len(listed):,}.")
    return tuple(line if isinstance(line, Line) else parse_line(moment, line) for line in listed)


def lines_as_toml(
    bids: Iterable[Line | str],
    leads: Iterable[Line | str] = (),
    plays: Iterable[Line | str] = (),
    discards: Iterable[Line | str] = (),
    *,
    base: str | None = None,
    play: str | None = None,
    heading: str = "",
    folder: Path = Path(),
) -> str:
    """A strategy file. `base` is as it would be typed here, and the file is to be saved in `folder`."""
    if base is not None:
        head = base if Path(base).exists() else base.rpartition(":")[0]
        if head and Path(head).exists() and not Path(head).is_absolute():
            base = f"{Path(os.path.relpath(head, folder)).as_posix()}{base.removeprefix(head)}"
    text = [f"# {line}".rstrip() for line in heading.splitlines()]
    text += [f"{key} = {_quoted(value)}" for key, value in (("base", base), ("play", play)) if value]
    for key, lines in zip(
        ("bids", "leads", "plays", "discards"), map(list, (bids, leads, plays, discards)), strict=True
    ):
        if lines or (key == "bids" and base is None):
            text += [f"{key} = [", *(f"  {_quoted(line)}," for line in lines), "]"]
    return "\n".join(text) + "\n"


def _quoted(value: object) -> str:
    return json.dumps(str(value), ensure_ascii=False)
