"""What a result says, as plain text in blocks that the terminal and a web page both draw."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass(frozen=True)
class Text:
    """A paragraph. A verdict is the answer, a note is small print, and code keeps its lines as they are."""

    text: str
    role: Literal["heading", "plain", "verdict", "note", "warning", "code"] = "plain"


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""
    labels: int = 1  # this many columns on the left hold words; the rest are figures, set flush right
    marked: Sequence[int] = ()  # rows to stand out


Block: TypeAlias = Text | Table


def without_controls(text: str) -> str:
    """The text without characters that would steer a terminal or reorder a line. Newlines and tabs stay."""
    return _CONTROL.sub("", text)
