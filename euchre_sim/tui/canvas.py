"""A grid of character cells to draw on, later things over earlier ones, and the widget that shows one."""

import functools
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from euchre_sim.tui import palette


class Ink(NamedTuple):
    """The style of a cell."""

    colour: str = palette.CHALK
    ground: str | None = None  # None keeps what lies beneath
    bold: bool = False
    target: str | None = None  # what a click here picks


class Canvas:
    def __init__(self, width: int, height: int, ground: str) -> None:
        self.width, self.height = width, height
        self.cells = [[(" ", Ink(ground=ground))] * width for _ in range(height)]

    def write(self, x: int, y: int, text: str, ink: Ink) -> None:
        """Writes text from that cell, clipped to the canvas."""
        if not 0 <= y < self.height:
            return
        row = self.cells[y]
        for column, character in enumerate(text, x):
            if 0 <= column < self.width:
                row[column] = character, ink if ink.ground else ink._replace(ground=row[column][1].ground)

    def centre(self, x: int, y: int, *pieces: tuple[str, Ink]) -> None:
        x -= sum(len(text) for text, _ in pieces) // 2
        for text, ink in pieces:
            self.write(x, y, text, ink)
            x += len(text)

    def strip(self, y: int) -> Strip:
        runs = itertools.groupby(self.cells[y], key=lambda cell: cell[1])
        return Strip([Segment("".join(character for character, _ in run), _style(ink)) for ink, run in runs])


@functools.cache
def _style(ink: Ink) -> Style:
    return Style(color=ink.colour, bgcolor=ink.ground, bold=ink.bold)


class Drawing(Widget):
    """A widget that shows what `draw` puts on a canvas, and reports the mouse on its targets."""

    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        target: str

    @dataclass
    class Hovered(Message):
        target: str

    def __init__(self, draw: Callable[[Canvas], None], ground: str = palette.FELT, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw, self._ground = draw, ground
        self._canvas: Canvas | None = None

    def redraw(self) -> None:
        self._canvas = None
        self.refresh()

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = Canvas(*self.size, self._ground)
            self._draw(self._canvas)
        return self._canvas

    def render_line(self, y: int) -> Strip:
        return self.canvas.strip(y) if y < self.size.height else Strip.blank(self.size.width)

    def on_click(self, event: events.Click) -> None:
        if target := self._target_at(event):
            self.post_message(self.Clicked(target))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if target := self._target_at(event):
            self.post_message(self.Hovered(target))

    def _target_at(self, event: events.MouseEvent) -> str | None:
        at = event.get_content_offset(self)
        return None if at is None else self.canvas.cells[at.y][at.x][1].target
