"""The Textual application: it leads from screen to screen."""

import asyncio
import contextlib
import signal
from dataclasses import replace
from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.theme import Theme

from euchre_sim.tui import palette
from euchre_sim.tui.director import Director, DirectorType
from euchre_sim.tui.game_screen import GameScreen
from euchre_sim.tui.opening_screen import OpeningScreen, SetupChooser
from euchre_sim.tui.tutorial import Tutorial
from euchre_sim.tui.widgets import KeyBar
from euchre_sim.tui.words import Words

THEME = Theme(
    "card-table",
    primary=palette.GOLD,
    foreground=palette.CHALK,
    background=palette.PANEL,
    surface=palette.PANEL,
    panel=palette.BUTTON,
    variables={"grey": palette.GREY},
)


class EuchreApp(App[BaseException]):
    """The application. Its result is the exception that its caller should raise, if any."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (114, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q,Q", "quit"),
        Binding("ctrl+c", "interrupt", priority=True),
        Binding("r,R,question_mark,f1", "read('rules')"),
        Binding("g,G", "read('glossary')"),
    ]

    def __init__(self, options: SetupChooser, director: DirectorType | None = None) -> None:
        """With a `director`, it skips the opening screen."""
        super().__init__()
        self.options = options
        self.games: list[GameScreen] = []  # those begun, the tutorial aside
        self._first_director = director
        self.register_theme(THEME)
        self.theme = THEME.name

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return THEME.variables

    def on_mount(self) -> None:
        with contextlib.suppress(RuntimeError):  # on Windows, or off the main thread
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.action_interrupt)
        if self._first_director:
            self.push_screen(GameScreen(self.options.setup(), self._first_director), self._go_to)
        else:
            self._go_to("settings")

    def action_interrupt(self) -> None:
        self.exit(KeyboardInterrupt(Words(self.options.values["lang"])("exit.stopped").plain))

    def action_read(self, page: str) -> None:
        shown = self.screen.page if isinstance(self.screen, PageScreen) else None
        if shown:
            self.pop_screen()
        if page != shown:
            self.push_screen(PageScreen(page, Words(self.options.values["lang"])))

    def _go_to(self, place: str | None) -> None:
        if place == "quit":
            self.exit()
        elif place == "settings":
            self.push_screen(OpeningScreen(self.options), self._go_to)
        else:
            setup = self.options.setup()
            screen = GameScreen(
                replace(setup, seed=setup.seed + len(self.games)), Tutorial if place == "tutorial" else Director
            )
            if place != "tutorial":
                self.games.append(screen)
            self.push_screen(screen, self._go_to)


class PageScreen(Screen[None]):
    """The rules or the glossary, over whatever was on screen."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter", "dismiss")]

    def __init__(self, page: str, words: Words) -> None:
        super().__init__()
        self.page, self.words = page, words

    def compose(self) -> ComposeResult:
        from textual.widgets import Markdown  # slow to import

        with VerticalScroll():
            yield Markdown(self.words.page(self.page), open_links=False)
        yield KeyBar(self.words, {"escape": "back", "↑↓": "scroll", "r": "rules", "g": "glossary", "q": "quit"})
