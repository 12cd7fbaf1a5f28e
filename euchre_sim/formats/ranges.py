"""The parser of a sweep's values: `16:30`, `16:30:2`, `18,20,never`, or a mixture."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice
from typing import TypeAlias

from euchre_sim.errors import InputError

MAX_POINTS = 1000

ValuesLike: TypeAlias = str | float | Iterable[object]

_FINEST = Decimal("0.001")
_MAX_LETTERS = 20 * MAX_POINTS
_NUMBER = re.compile(r"[+-]?(\d{1,12}(\.\d{0,20})?|\.\d{1,20})(e[+-]?\d{1,2})?", re.ASCII)
_WORD = re.compile(r"never|true|false|on|off|yes|no")
_UP_TO = re.compile(r" ?(:|\.\.| to ) ?")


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
