"""What a result says, as plain text in blocks that the terminal and a web page both draw."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias


@dataclass(frozen=True)
class Text:
    """A paragraph. A verdict is the answer, a note is small print, and code keeps its lines as they are."""

    text: str
    role: Literal["heading", "plain", "verdict", "note", "warning", "code"] = "plain"
    width: int | None = None  # the most columns that it may take, on a wide terminal or in a pipe


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""
    labels: int = 1  # this many columns on the left hold words; the rest are figures, set flush right
    marked: Sequence[int] = ()  # rows to stand out
    width: int | None = None


Block: TypeAlias = Text | Table

_NARROW = 100


def narrow(blocks: Iterable[Block]) -> list[Block]:
    """The blocks wrapped to a width at which sentences are easy to read."""
    return [replace(block, width=_NARROW) for block in blocks]
