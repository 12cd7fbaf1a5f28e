"""Plain text: lists, capitals, and users' text made safe to show in a terminal, a page or a plot."""

import re
from collections.abc import Sequence

# These steer a terminal, reorder a line, or make an SVG file invalid.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def without_controls(text: str, instead: str = "") -> str:
    """The text without its control characters, but for newlines and tabs."""
    return _CONTROL.sub(instead, text)


def one_line(text: str, longest: int | None = None) -> str:
    """A name or a title, with a mark wherever a control character stood."""
    return without_controls(re.sub(r"[\t\r\n]+", " ", text[:longest]), "\ufffd").strip()


def listed(words: Sequence[str], last: str = "and") -> str:
    """Words as a list in prose: `a`, `a and b`, `a, b and c`."""
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def capitalised(text: str) -> str:
    """The text with a capital first letter. Unlike `str.capitalize`, it leaves the others as they are."""
    return text[:1].upper() + text[1:]
