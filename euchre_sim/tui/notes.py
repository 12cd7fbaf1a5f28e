"""The panel beside the table: what has happened in this hand, or what the coach has to say."""

import asyncio
import functools
from collections.abc import Awaitable, Callable

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.containers import VerticalScroll

from euchre_sim.errors import EuchreError
from euchre_sim.tui import coach_notes
from euchre_sim.tui.coach import Coach, your_decisions
from euchre_sim.tui.director import Director
from euchre_sim.tui.hand import SeatedHand
from euchre_sim.tui.widgets import Note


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
        self.coach.dismiss()

    def redraw(self) -> None:
        scene = self.director.scene
        coaching = self.coaching or scene.lesson
        if self._note.show(coaching or Text("\n").join(scene.log)):
            self.set_class(bool(coaching), "coach")
            self.border_title = self.words("table.coach" if coaching else "table.log")
            (self.scroll_home if coaching else self.scroll_end)(animate=False)

    def show_values(self, hand: SeatedHand) -> None:
        self._work_on(functools.partial(self._values, hand))

    def show_verdict(self, hand: SeatedHand) -> None:
        self._work_on(functools.partial(self._verdict, hand))

    def hide_coach(self) -> None:
        self.workers.cancel_node(self)
        self.coaching = None

    async def _values(self, hand: SeatedHand) -> Text:
        return coach_notes.values_note(hand, await asyncio.wrap_future(self.coach.advice(hand)), self.words)

    async def _verdict(self, hand: SeatedHand) -> Text:
        judged = [(move, await asyncio.wrap_future(self.coach.advice(move.before))) for move in your_decisions(hand)]
        return coach_notes.verdict_on_hand(judged, self.words)

    def _work_on(self, advice: Callable[[], Awaitable[Text]]) -> None:
        self.coaching = self.words("coach.thinking")
        self.redraw()
        self._say(advice)

    @work(exclusive=True)
    async def _say(self, advice: Callable[[], Awaitable[Text]]) -> None:
        try:
            self.coaching = await advice()
        except EuchreError as error:
            self.coaching = self.words("coach.failed", reason=error)
        self.redraw()
