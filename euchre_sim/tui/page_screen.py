"""The rules or the glossary, over whatever was on screen."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import Markdown

from euchre_sim.tui.widgets import KeyBar
from euchre_sim.tui.words import Words


class PageScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter", "dismiss")]

    def __init__(self, page: str, words: Words) -> None:
        super().__init__()
        self.page, self.words = page, words

    def compose(self) -> ComposeResult:
        with VerticalScroll():
            yield Markdown(self.words.page(self.page), open_links=False)
        yield KeyBar(self.words, {"escape": "back", "↑↓": "scroll", "r": "rules", "g": "glossary", "q": "quit"})
