"""What a result says, as plain text in blocks that the terminal and a web page both draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias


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
