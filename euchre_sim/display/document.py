"""What a result says, as plain text in blocks that the terminal and a web page both draw."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, TypeAlias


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

    @classmethod
    def of(cls, rows: Sequence[Mapping[str, str | None]], title: str = "", labels: int = 1, **layout: Any) -> Self:
        """A table from each row's cells by their headings. A column of nothing but None is left out."""
        columns = [name for name in rows[0] if any(row[name] is not None for row in rows)]
        return cls(columns, [[row[name] or "" for name in columns] for row in rows], title, labels, **layout)


Block: TypeAlias = Text | Table

NARROW = 100  # columns


def narrow(blocks: Iterable[Block]) -> list[Block]:
    """The blocks wrapped to a width at which sentences are easy to read."""
    return [replace(block, width=NARROW) for block in blocks]
