"""Blocks on a terminal. Nothing is read as markup, and only what the console can encode is printed."""

import errno
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from typing import IO

import rich.box
import rich.table
import rich.text
from rich.console import Console, RenderableType
from rich.constrain import Constrain
from rich.segment import Segment

from euchre_sim.display.document import Block, Table, Text
from euchre_sim.formats.plain_text import without_controls

_STYLES = {"heading": "bold", "verdict": "bold", "note": "dim", "warning": "yellow"}
_STAND_INS = {"♣": "C", "♦": "D", "♥": "H", "♠": "S", "±": "+/-", "–": "-", "−": "-", "→": "->", "×": "x", "·": "-"}
_UNWRAPPED = 10_000  # columns, for a pipe or a file


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(errno.EPIPE, "")  # Rich would exit with 1, though `head` has only seen enough


def console_on(stream: IO[str]) -> Console:
    return _Console(file=stream, width=None if stream.isatty() else _UNWRAPPED, highlight=False, force_jupyter=False)


def say(message: str, style: str = "") -> None:
    """A line on stderr, where all but results go."""
    console = console_on(sys.stderr)
    console.print(_text(message, console.encoding, style), soft_wrap=True)


def print_blocks(blocks: Iterable[Block], stream: IO[str]) -> None:
    console = console_on(stream)
    for renderable in renderables(blocks, console.encoding):
        for line in Segment.split_lines(console.render(renderable)):
            text = rich.text.Text.assemble(*((segment.text, segment.style or "") for segment in line))
            text.rstrip()
            console.print(text, soft_wrap=True)  # Rich itself must write, as the classic Windows console takes no codes


def renderables(blocks: Iterable[Block], encoding: str) -> Iterator[RenderableType]:
    """A blank line parts the blocks, but for small print and the text under a heading."""
    previous: Block | None = None
    for block in blocks:
        if previous is not None and not _runs_on(previous, block):
            yield ""
        if isinstance(block, Table):
            if block.title:
                yield _text(block.title, encoding, "bold")
            yield Constrain(_table(block, encoding), block.width)
        else:
            text = _text(block.text, encoding, _STYLES.get(block.role, ""))
            text.overflow = "ignore" if block.role == "code" else "fold"
            text.no_wrap = block.role == "code"
            yield Constrain(text, block.width)
        previous = block


def printable(text: str, encoding: str) -> str:
    """The text with a stand-in for each character that the encoding lacks."""
    return "".join(_character(character, encoding) for character in without_controls(text))


def _character(character: str, encoding: str) -> str:
    if character.isascii() or character.encode(encoding, "ignore"):
        return character
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _STAND_INS.get(character) or unaccented or "?"


def _runs_on(previous: Block, block: Block) -> bool:
    if not (isinstance(previous, Text) and isinstance(block, Text)) or block.role == "heading":
        return False
    return previous.role in ("heading", block.role) or block.role == "note"


def _text(text: str, encoding: str, style: str = "") -> rich.text.Text:
    return rich.text.Text(printable(text, encoding), style)


def _table(table: Table, encoding: str) -> rich.table.Table:
    box = rich.box.SIMPLE_HEAD if encoding.startswith("utf") else None
    drawn = rich.table.Table(box=box, show_edge=False, pad_edge=False, show_header=any(table.columns))
    for index, column in enumerate(table.columns):
        drawn.add_column(_text(column, encoding), justify="left" if index < table.labels else "right", overflow="fold")
    for index, row in enumerate(table.rows):
        drawn.add_row(*(_text(cell, encoding) for cell in row), style="bold" if index in table.marked else None)
    return drawn
