"""Starting the game: checks what was asked for, and takes over the terminal."""

import asyncio
import contextlib
import functools
import os
import random
import signal
import sys
from dataclasses import replace
from typing import ClassVar, Unpack

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.theme import Theme
from threadpoolctl import threadpool_limits

from euchre_sim.analysis.drills.recorded import past_hand
from euchre_sim.api.arguments import ScoreLike, command, optional_count, rules_from, score_from, seed_from
from euchre_sim.api.options import Count
from euchre_sim.display.console import say
from euchre_sim.engine.rules import RuleOptions
from euchre_sim.errors import EuchreError, InputError, unknown
from euchre_sim.formats.messages import language_from
from euchre_sim.formats.output_files import PathLike
from euchre_sim.formats.recorded.files import gather_games
from euchre_sim.players import catalogue
from euchre_sim.players.cautions import caution
from euchre_sim.players.loading import PlayerLike, StrategyLike, load_strategy
from euchre_sim.stats.precision import MAX_HANDS
from euchre_sim.tui import palette
from euchre_sim.tui.director import Director, DirectorType, RecordedDealDirector
from euchre_sim.tui.game import PACES, GameSetup
from euchre_sim.tui.game_screen import GameScreen
from euchre_sim.tui.hand import SeatedHand
from euchre_sim.tui.opening_screen import OpeningScreen, SetupChooser
from euchre_sim.tui.tutorial import Tutorial
from euchre_sim.tui.widgets import KeyBar
from euchre_sim.tui.words import Words

FRESH_SEEDS = 1_000_000  # short enough to remember
THEME = Theme(
    "card-table",
    primary=palette.GOLD,
    foreground=palette.CHALK,
    background=palette.PANEL,
    surface=palette.PANEL,
    panel=palette.BUTTON,
    variables={"grey": palette.GREY},
)


@command
def play(
    *,
    strategy: StrategyLike | None = None,
    partner: StrategyLike | None = None,
    against: StrategyLike | None = None,
    play: PlayerLike | None = None,
    tutorial: bool = False,
    deal: PathLike | None = None,
    number: Count | None = None,
    player: str | None = None,
    lang: str | None = None,
    hints: bool = True,
    no_read_play: bool = False,
    pace: str = "normal",
    seed: int | None = None,
    score: ScoreLike | None = None,
    **rules: Unpack[RuleOptions],
) -> None:
    """A game at the terminal, with a coach.

    `strategy` is how the coach expects you to go on, and how your partner plays unless `partner` is given. Both teams
    are the strongest built-in strategy by default. The language follows the locale, and each call draws a fresh seed.
    With `deal`, a file of recorded games, it plays the deal of that `number` again from the `player`'s seat.
    """
    table = rules_from(rules)
    ours, theirs = (catalogue.STRONGEST_BIDDER if source is None else source for source in (strategy, against))
    sources = {"strategy": ours, "partner": ours if partner is None else partner, "against": theirs}
    seats = {seat: load_strategy(source, play, catalogue.STRONGEST_PLAYER) for seat, source in sources.items()}
    caution(seats.values(), table, in_games=True)
    language = language_from(lang)
    if pace.lower() not in PACES:
        raise unknown("pace", pace, PACES)
    setup = GameSetup(
        **seats,
        rules=table,
        seed=fresh_seed() if seed is None else seed_from(seed),
        score=score_from(score, table) or (0, 0),
        lang=language,
        hints=hints,
        read_play=not no_read_play,
        club_check=strategy is None and partner is None and against is None,
        pace=pace.lower(),
    )
    director: DirectorType | None = Tutorial if tutorial else None
    if deal is not None:
        if tutorial or score is not None or any(value is not None for value in rules.values()):
            raise InputError("--deal is played under its own rules and score. Leave those out, and --tutorial.")
        past = past_hand(
            gather_games([deal])[0], optional_count(number, "--number", MAX_HANDS) or 1, player, setup.seed
        )
        setup = replace(setup, rules=past.hand.rules, score=SeatedHand.seen_from(past.hand, past.seat).points or (0, 0))
        director = functools.partial(RecordedDealDirector, past)
    elif number is not None or player is not None:
        raise InputError("--number and --player choose a recorded deal. Add --deal FILE.")
    if not at_a_terminal():
        raise InputError(Words(language)("exit.no_terminal").plain)
    run_app(SetupChooser(setup, sources, play or catalogue.STRONGEST_PLAYER), director)


def fresh_seed() -> int:
    return random.SystemRandom().randrange(FRESH_SEEDS)


def at_a_terminal() -> bool:
    """Whether all three streams are a terminal, since Textual draws on stderr."""
    streams = sys.stdin, sys.stdout, sys.stderr
    return all(stream and stream.isatty() for stream in streams) and os.environ.get("TERM") != "dumb"


def run_app(options: SetupChooser, director: DirectorType | None) -> None:
    """Takes over the terminal until the person quits."""
    app = EuchreApp(options, director)
    with threadpool_limits(1):  # more threads only slow the networks' small products
        interruption = app.run()
    for screen in app.games:
        if screen.saved_as:
            say(screen.words("exit.saved", path=screen.saved_as).plain)
    if app.games:
        last = app.games[-1]
        say(last.words("exit.again", seed=last.game.setup.seed).plain)
    if interruption:
        raise interruption
    if app.return_code:
        raise EuchreError("The game stopped on the error shown above.")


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
