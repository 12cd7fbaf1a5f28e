"""The parts of the game's screen, most of them drawn on a grid of character cells."""

import asyncio
import functools
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events, work
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from euchre_sim.analysis.advice.advise import Consultation
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import team_of
from euchre_sim.errors import EuchreError
from euchre_sim.tui import palette
from euchre_sim.tui.coach import Coach
from euchre_sim.tui.director import Director
from euchre_sim.tui.hand import THEM, US, SeatedHand
from euchre_sim.tui.scene import Scene
from euchre_sim.tui.words import TEAM_KEYS, Words

SMALLEST_SCREEN = (80, 23)  # 80x24, less the status line of tmux or screen
BUTTONS_IN_A_ROW = 4


class Ink(NamedTuple):
    """The style of a cell."""

    colour: str = palette.CHALK
    ground: str | None = None  # None keeps what lies beneath
    bold: bool = False
    target: str | None = None  # what a click here picks


class Canvas:
    """A grid of character cells to draw on, later things over earlier ones."""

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


def draw_scoreboard(canvas: Canvas, scene: Scene, words: Words) -> None:
    quiet = Ink(palette.GREY)
    points_x, tricks_x = canvas.width - 13, canvas.width - 5
    canvas.write(2, 0, scene.title.plain, quiet)
    canvas.centre(points_x, 1, (words("table.points").plain, quiet))
    canvas.centre(tricks_x, 1, (words("table.tricks").plain, quiet))
    for team in (US, THEM):
        ink = Ink(palette.TEAMS[team], bold=True)
        tricks = sum(team_of(winner) == team for winner in scene.winners)
        canvas.write(2, 2 + team, words(f"team.{TEAM_KEYS[team]}").plain, ink)
        canvas.centre(points_x, 2 + team, (f"{scene.points[team] if scene.points else '–':>2}", ink))
        canvas.centre(tricks_x, 2 + team, ("●" * tricks, ink), ("·" * (TRICKS - tricks), quiet))


def draw_buttons(canvas: Canvas, scene: Scene, words: Words) -> None:
    """The row of buttons. The calls alone go in a second row, each under its suit."""
    buttons = scene.question.buttons if scene.question else {}
    if not buttons:
        how = words("key.choose_card" if scene.question else "key.skip").plain
        canvas.write(1, 0, how, Ink(palette.GREY))
    lefts: dict[str, int] = {}
    left = 1
    for answer, label in buttons.items():
        text = f"{scene.slots.index(answer) + 1} {label}" if len(scene.slots) > 1 else f"{label} ⏎"
        if answer == scene.cursor:
            text, ink = f"▸{text}◂", Ink(palette.BLACK, palette.GOLD, True, answer)
        else:
            text, ink = f" {text} ", Ink(palette.CHALK, palette.BUTTON, target=answer)
        if len(buttons) > BUTTONS_IN_A_ROW and answer.endswith("alone"):
            canvas.write(lefts[answer[0]], 1, text, ink)
        else:
            canvas.write(lefts.setdefault(answer, left), 0, text, ink)
            left += len(text) + 2


class KeyBar(Drawing):
    """The keys that work, each of which can be clicked too."""

    def __init__(self, words: Words, keys: dict[str, str]) -> None:
        super().__init__(self._draw_keys, palette.BAR)
        self.words, self.keys = words, keys  # each key's message

    def _draw_keys(self, canvas: Canvas) -> None:
        if any(size < least for size, least in zip(self.app.size, SMALLEST_SCREEN, strict=True)):
            canvas.write(0, 0, self.words("key.enlarge").plain, Ink(palette.BLACK, palette.GOLD, bold=True))
            return
        labels = {key: self.words(f"key.{message}").plain for key, message in self.keys.items()}
        left, gap = 1, 2 if sum(len(label) + 4 for label in labels.values()) <= canvas.width else 1
        for key, label in labels.items():
            name = {"escape": "Esc"}.get(key, key.upper())
            canvas.write(left, 0, name, Ink(palette.GOLD, bold=True, target=key))
            canvas.write(left + len(name), 0, f" {label}", Ink(target=key))
            left += len(name) + len(label) + 1 + gap

    def on_drawing_clicked(self, event: Drawing.Clicked) -> None:
        event.stop()
        self.app.post_message(events.Key(event.target, None))


class Note(Static):
    """Text that is laid out again only when it changes."""

    ALLOW_SELECT = False

    _text: Text | None = None

    def show(self, text: Text) -> bool:
        """Shows the text, and returns whether it changed."""
        if changed := text != self._text:
            self._text, text = text, text.copy()
            text.highlight_regex(r"(\b(10|[9JQKA]))?[♥♦]", palette.CORAL)
            self.update(text)
        return changed


class Notes(VerticalScroll, can_focus=False):
    """The log of the hand, with a lesson or the coach's advice shown over it."""

    def __init__(self, director: Director) -> None:
        super().__init__()
        self.director, self.words = director, director.words
        self.coach = Coach(director.game)
        self.coaching: Text | None = None  # in place of the log or the lesson
        self._note = Note()

    def compose(self) -> ComposeResult:
        yield self._note

    def on_unmount(self) -> None:
        self.coach.stop()

    def redraw(self) -> None:
        scene = self.director.scene
        coaching = self.coaching or scene.lesson
        if self._note.show(coaching or Text("\n").join(scene.log)):
            self.set_class(bool(coaching), "coach")
            self.border_title = self.words("table.coach" if coaching else "table.log")
            (self.scroll_home if coaching else self.scroll_end)(animate=False)

    def hide_coach(self) -> None:
        self.workers.cancel_node(self)
        self.coaching = None

    @work(exclusive=True)
    async def show_coach(self, hands: list[SeatedHand], note: Callable[[list[Consultation]], Text]) -> None:
        """Waits for the advice on each hand, and shows the `note` on it all."""
        self.coaching = self.words("coach.thinking")
        self.redraw()
        try:
            self.coaching = note([await asyncio.wrap_future(self.coach.advice(hand)) for hand in hands])
        except EuchreError as error:
            self.coaching = self.words("coach.failed", reason=error)
        self.redraw()
