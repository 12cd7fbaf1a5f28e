"""Counts, scores and a sweep's values, as people type them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import islice
from typing import TypeAlias

from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.errors import InputError, unknown

_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}
_COUNT = re.compile(
    r"([+-]?(?:(?:\d{1,3}(?:[, \u00a0\u202f]\d{3})+|\d+(?:_\d+)*)(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,3})?) ?([kmbg]?)",
    re.ASCII,
)
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+")
_SCORE = re.compile(r"(\d{1,4})\s*(?:[-–—:,/ ]|to)\s*(\d{1,4})")

MAX_POINTS = 1000

ValuesLike: TypeAlias = str | float | Iterable[object]

_FINEST = Decimal("0.001")
_MAX_LETTERS = 20 * MAX_POINTS
_NUMBER = re.compile(r"[+-]?(\d{1,12}(\.\d{0,20})?|\.\d{1,20})(e[+-]?\d{1,2})?", re.ASCII)
_WORD = re.compile(r"never|true|false|on|off|yes|no")
_UP_TO = re.compile(r" ?(:|\.\.| to ) ?")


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


def parse_values(typed: ValuesLike, option: str) -> list[float | str]:
    """The distinct numbers in rising order, then any words such as `never`. A range includes both its ends."""
    items = typed if isinstance(typed, Iterable) and not isinstance(typed, str) else [typed]
    text = ",".join(map(str, islice(items, MAX_POINTS + 1))).lower().replace("−", "-")
    if len(text) > _MAX_LETTERS:
        raise _too_many(option)
    numbers: set[Decimal] = set()
    words: dict[str, None] = {}
    for item in _UP_TO.sub(":", " ".join(text.split())).replace(",", " ").replace(";", " ").split():
        if _WORD.fullmatch(item):
            words[item] = None
        else:
            numbers.update(islice(_numbers(item, option), MAX_POINTS + 1))
        if len(numbers) + len(words) > MAX_POINTS:
            raise _too_many(option)
    if not numbers and not words:
        raise InputError(f"{option} is empty. Give a range such as 16:30, or a list such as 18,20,22.")
    return [int(number) if number == int(number) else float(number) for number in sorted(numbers)] + list(words)


def _numbers(item: str, option: str) -> Iterator[Decimal]:
    parts = item.split(":")
    if len(parts) > 3 or not all(map(_NUMBER.fullmatch, parts)):
        raise InputError(
            f"Cannot read {item[:40]!r} in {option}. Give a range such as 16:30 or 16:30:2, or a list such as 18,20,22."
        )
    # Sums such as 0.1 + 0.2 come from Python with a speck in the last place.
    first, *rest = (Decimal(f"{float(part):.9f}") for part in parts)
    last = rest[0] if rest else first
    step = rest[1] if len(rest) == 2 else Decimal(1)
    if any(number.normalize().as_tuple().exponent < -3 for number in (first, last, step)):  # type: ignore[operator]
        raise InputError(f"{option} {item} is too fine. Settings go in steps of {_FINEST}.")
    if step <= 0:
        raise InputError(f"{option} {item} is empty: its step must be above 0.")
    if last < first:
        raise InputError(f"{option} {item} is empty. Put the lower end first, as in {parts[1]}:{parts[0]}.")
    return (first + step * index for index in range(int((last - first) / step) + 1))


def _too_many(option: str) -> InputError:
    return InputError(f"{option} has more than the limit of {MAX_POINTS:,} points. Narrow it, or take a larger step.")
