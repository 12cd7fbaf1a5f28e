"""Counts and scores as people type them."""

import re
from collections.abc import Sequence
from decimal import Decimal

from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.errors import InputError, unknown

_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}
_COUNT = re.compile(
    r"([+-]?(?:(?:\d{1,3}(?:[, \u00a0\u202f]\d{3})+|\d+(?:_\d+)*)(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,3})?) ?([kmbg]?)",
    re.ASCII,
)
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+")
_SCORE = re.compile(r"(\d{1,4})\s*(?:[-–—:,/ ]|to)\s*(\d{1,4})")


def parse_count(typed: object, name: str, most: int, least: int = 1) -> int:
    """A typed count, such as `10M`, `250k`, `1e7` or `1,000,000`. `name` is the option, for the message."""
    text = str(typed).strip().lower()
    if isinstance(typed, str) and _DOTTED_THOUSANDS.fullmatch(text):
        raise InputError(f"{name} {text} could mean two things. For thousands write {text.replace('.', ',')}.")
    match = _COUNT.fullmatch(text) if len(text) <= 100 else None
    number = Decimal(re.sub(r"[,_\s]", "", match[1])) * _MULTIPLES[match[2]] if match else None
    if number is None or number != number.to_integral_value():
        examples = ", such as 5000, 250k or 10M" if most >= 10**7 and least else ""
        raise InputError(f"{name} must be a whole number{examples}, not {text[:40]!r}.")
    if not least <= number <= most:
        raise InputError(f"{name} must be from {least:,} to {most:,}, not {text}.")
    return int(number)


def parse_seat(typed: int | str, name: str, least: int = 1) -> int:
    """A seat's number, or `dealer`."""
    if (word := str(typed).strip().lower()).isalpha() and word != "dealer":
        raise unknown("seat", str(typed), (*map(str, SEATS), "dealer"))
    return DEALER if word == "dealer" else parse_count(typed, name, len(SEATS), least)


def parse_score(typed: str | Sequence[int], what: str = "--score") -> tuple[int, int]:
    """A typed score, `8-9` or `(8, 9)`: ours, then theirs."""
    text = score_text(typed) if isinstance(typed, tuple | list) else str(typed)
    if not (match := _SCORE.fullmatch(text.strip())):
        raise InputError(f"{what} must be our points and then theirs, such as 8-9, not {text[:40]!r}.")
    return int(match[1]), int(match[2])


def score_text(score: Sequence[int]) -> str:
    """A score as text: `8-9`."""
    return "-".join(map(str, score))
