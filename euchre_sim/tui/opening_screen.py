"""The opening screen: the settings, and the ways in."""

import textwrap
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from euchre_sim.engine.rules import FIRST_DEALERS, HOUSE_RULES
from euchre_sim.formats.messages import LANGUAGES
from euchre_sim.formats.plain_text import without_controls
from euchre_sim.players import catalogue
from euchre_sim.players.loading import PlayerLike, StrategyLike, load_player, load_strategy
from euchre_sim.tui import palette
from euchre_sim.tui.felt import LARGE, SMALL, draw_card
from euchre_sim.tui.game import PACES, GameSetup
from euchre_sim.tui.widgets import Canvas, Drawing, Ink, KeyBar
from euchre_sim.tui.words import Words

_BOTS = tuple(name for name in catalogue.BIDDERS if name != "never")
_TABLE: dict[str, tuple[Any, ...]] = {
    "lang": LANGUAGES,
    "partner": _BOTS,
    "against": _BOTS,
    "play": tuple(catalogue.PLAYERS),
    "length": ((5, None), (10, None), (15, None), (10, 8)),  # the points that win, or the number of hands
    "first_dealer": FIRST_DEALERS,
    "hints": (False, True),
    "pace": tuple(PACES),
}
_RULES: dict[str, tuple[Any, ...]] = {
    **dict.fromkeys(HOUSE_RULES, (False, True)),
    "lone_march_points": (4, 5),
    "loner_euchred_points": (2, 4),
}
_USUAL_VALUES = _TABLE | _RULES
OPTIONS = tuple(_USUAL_VALUES)
COLUMNS = {"table": tuple(_TABLE), "house_rules": tuple(_RULES)}

TITLE = (
    "█▀▀▀ █  █ ▄▀▀▀ █  █ █▀▀▄ █▀▀▀",
    "█▀▀  █  █ █    █▀▀█ █▄▄▀ █▀▀ ",
    "█▄▄▄ ▀▄▄▀ ▀▄▄▄ █  █ █  █ █▄▄▄",
)
BEST_HAND = ("JH", "JD", "AH", "KH", "QH")
ROWS = max(map(len, COLUMNS.values()))
COLUMN, VALUE = 38, 15  # widths


class SetupChooser:
    """A setup being chosen. What was given by flags stays among the values on offer."""

    def __init__(self, given: GameSetup, sources: Mapping[str, StrategyLike], play: PlayerLike) -> None:
        """`sources` are what the given strategies were loaded from, with `play` as their card player."""
        self._setup, self._sources, self._play = given, sources, play
        player = play.strip() if isinstance(play, str) else load_player(play).definition["name"]
        player = player.lower() if player.lower() in catalogue.PLAYERS else player
        self._given = vars(given) | asdict(given.rules) | {seat: getattr(given, seat).name for seat in sources}
        self._given |= {"play": player, "length": (given.rules.game_to, given.rules.hands_per_game)}
        self.values = {name: self._given[name] for name in OPTIONS}

    def cycle(self, name: str, step: int) -> None:
        values = list(dict.fromkeys([*_USUAL_VALUES[name], self._given[name]]))
        self.values[name] = values[(values.index(self.values[name]) + step) % len(values)]

    def shown(self, name: str, words: Words) -> str:
        value = self.values[name]
        if name in ("partner", "against", "play"):
            return without_controls(value)
        if name == "length":
            points, hands = value
            return words.count("hands", hands) if hands else words("value.game_to", points=points).plain
        if name.endswith("points"):
            return words.count("points", value)
        return words(f"value.{str(value).lower().replace('-', '_')}").plain

    def setup(self) -> GameSetup:
        given, values = self._setup, dict(self.values)
        values["game_to"], values["hands_per_game"] = values.pop("length")
        rules = replace(given.rules, **{name: values.pop(name) for name in asdict(given.rules)})
        same_play = (player := values.pop("play")) == self._given["play"]
        play = self._play if same_play else player
        for seat, source in self._sources.items():
            if values.get(seat, self._given[seat]) != self._given[seat]:
                values[seat], values["club_check"] = load_strategy(values[seat], play), False
            else:
                values[seat] = getattr(given, seat) if same_play else load_strategy(source, play)
        over_already = not rules.hands_per_game and max(given.score) >= rules.game_to
        return replace(given, rules=rules, score=(0, 0) if over_already else given.score, **values)


class OpeningScreen(Screen[str]):
    """The screen that edits `options`. It is dismissed with `play` or `tutorial`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "move(-1)"),
        Binding("down,tab", "move(1)"),
        Binding("left", "turn(-1)"),
        Binding("right,space", "turn(1)"),
        Binding("enter", "dismiss('play')"),
        Binding("t,T", "dismiss('tutorial')"),
    ]

    def __init__(self, options: SetupChooser) -> None:
        super().__init__()
        self.options, self.words = options, Words(options.values["lang"])
        self.cursor, self._drawing = OPTIONS[0], Drawing(self._draw, id="opening")

    def compose(self) -> ComposeResult:
        yield self._drawing
        yield KeyBar(self.words, {"↑↓": "move", "←→": "change", "r": "rules", "g": "glossary", "q": "quit"})

    def action_move(self, step: int) -> None:
        self.cursor = OPTIONS[(OPTIONS.index(self.cursor) + step) % len(OPTIONS)]
        self._drawing.redraw()

    def action_turn(self, step: int) -> None:
        key_bar = self.query_one(KeyBar)
        self.options.cycle(self.cursor, step)
        self.words = key_bar.words = Words(self.options.values["lang"])
        self._drawing.redraw()
        key_bar.redraw()

    def on_drawing_hovered(self, event: Drawing.Hovered) -> None:
        if event.target in OPTIONS and event.target != self.cursor:
            self.cursor = event.target
            self._drawing.redraw()

    def on_drawing_clicked(self, event: Drawing.Clicked) -> None:
        if (name := event.target.lstrip("-")) in OPTIONS:
            self.cursor = name
            self.action_turn(1 if name == event.target else -1)
        elif self.is_active:
            self.dismiss(event.target)

    def _draw(self, canvas: Canvas) -> None:
        x, large = canvas.width // 2, canvas.width >= 100 and canvas.height >= 26
        size = LARGE if large else SMALL
        top = max((canvas.height - size.height - ROWS - 8) // 2, 0)
        left = x - (len(TITLE[0]) + 4 + len(BEST_HAND) * size.width) // 2
        title_top = top + (size.height - 4) // 2
        for row, line in enumerate(TITLE, title_top):
            canvas.write(left, row, line, Ink(palette.GOLD))
        canvas.write(left, title_top + 3, self.words("opening.motto").plain, Ink(palette.MOSS))
        for place, card in enumerate(BEST_HAND):
            draw_card(canvas, left + len(TITLE[0]) + 4 + place * size.width, top, size, card, "H")
        top += size.height + 1
        play = f" {self.words('opening.play')} ", Ink(palette.BLACK, palette.GOLD, True, "play")
        learn = f" {self.words('opening.learn')} ", Ink(palette.BLACK, palette.PAPER, target="tutorial")
        canvas.centre(x, top, play, ("   ", Ink()), learn)
        self._draw_settings(canvas, x, top + 2)

    def _draw_settings(self, canvas: Canvas, x: int, top: int) -> None:
        for row in range(top, top + ROWS + 5):
            canvas.write(x - COLUMN - 1, row, " " * (2 * COLUMN + 2), Ink(ground=palette.SHADE))
        for left, (heading, names) in zip((x - COLUMN, x), COLUMNS.items(), strict=True):
            canvas.write(left + 1, top, self.words(f"opening.{heading}").plain, Ink(palette.GOLD, bold=True))
            for row, name in enumerate(names, top + 1):
                self._draw_setting(canvas, left, row, name)
        explanation = self.words(f"help.{self.cursor}").plain
        for row, line in enumerate(textwrap.wrap(explanation, 2 * COLUMN - 2), top + ROWS + 2):
            canvas.write(x - COLUMN + 1, row, line, Ink(palette.MOSS))

    def _draw_setting(self, canvas: Canvas, left: int, y: int, name: str) -> None:
        value = self.options.shown(name, self.words)
        value = value if len(value) <= VALUE - 2 else f"…{value[3 - VALUE :]}"
        label = f" {self.words(f'option.{name}').plain:<{COLUMN - VALUE - 2}}"
        if name == self.cursor:
            ink = Ink(palette.BLACK, palette.PAPER, True, name)
            canvas.write(left, y, f"{label}◂{value:^{VALUE - 2}}▸", ink)
            canvas.write(left + len(label), y, "◂", ink._replace(target=f"-{name}"))
        else:
            colour = palette.MOSS if self.options.values[name] is False else palette.GOLD
            canvas.write(left, y, label, Ink(target=name))
            canvas.write(left + len(label), y, f"{value:^{VALUE}}", Ink(colour, target=name))
