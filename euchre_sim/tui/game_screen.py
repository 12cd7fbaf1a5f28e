"""The screen of a game: it shows the director's scene, and answers the director's questions by key or mouse."""

import asyncio
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen

from euchre_sim.errors import EuchreError
from euchre_sim.formats.output_files import unused_path
from euchre_sim.tui.coach import values_note, verdict_on_hand, your_decisions
from euchre_sim.tui.director import REPLAY, Director, DirectorType
from euchre_sim.tui.felt import Felt
from euchre_sim.tui.game import PACES, GameSetup
from euchre_sim.tui.hand import SeatedHand
from euchre_sim.tui.palette import GOLD, PANEL
from euchre_sim.tui.scene import ScreenQuestion
from euchre_sim.tui.widgets import BUTTONS_IN_A_ROW, Drawing, KeyBar, Note, Notes, draw_buttons, draw_scoreboard
from euchre_sim.tui.words import Words

KEYS = {"c": "coach", "h": "hints_on", "r": "rules", "g": "glossary", "a": "again", "s": "save", "q": "quit"}


class GameScreen(Screen[str]):
    """The table, the score and the notes. It is dismissed with the name of the screen to show next."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,shift+tab", "move(-1)"),
        Binding("right,tab", "move(1)"),
        Binding("up,down", "other_row"),
        Binding("enter", "choose"),
        Binding("space", "hurry"),
        Binding("p,P", "pick('pass')"),
        Binding("c,C", "coach"),
        Binding("h,H", "hints"),
        Binding("s,S", "save"),
        Binding("a,A", "again"),
        *(Binding(str(number), f"slot({number})") for number in range(1, 8)),
    ]

    def __init__(self, setup: GameSetup, director: DirectorType) -> None:
        super().__init__()
        self.words = words = Words(setup.lang)
        self.director = director(setup, words, self)
        self.game = self.director.game
        self.notes, self._prompt = Notes(self.director), Note(id="prompt")
        self.hints = self.game.setup.hints
        self.saved_as: Path | None = None
        self._answers: asyncio.Queue[str] = asyncio.Queue()
        self._hurried = asyncio.Event()
        self._notice: Text | None = None  # in place of the prompt

    def compose(self) -> ComposeResult:
        director, words = self.director, self.words
        with Horizontal():
            yield Drawing(lambda canvas: Felt(canvas, director.scene, words).draw(), id="table")
            with Vertical(id="side"):
                yield Drawing(lambda canvas: draw_scoreboard(canvas, director.scene, words), PANEL, id="scoreboard")
                yield self.notes
        yield self._prompt
        yield Drawing(lambda canvas: draw_buttons(canvas, director.scene, words), PANEL, id="buttons")
        yield KeyBar(words, self._keys())

    def on_mount(self) -> None:
        if type(self.director) is Director:
            self.notes.border_subtitle = self.words("table.seed", seed=self.game.setup.seed)
        self.run_worker(self._play())

    async def _play(self) -> None:
        try:
            self.dismiss(await self.director.run())
        except EuchreError as error:  # a user's strategy failed
            self.app.exit(error)

    async def pause(self, seconds: float) -> None:
        seconds *= PACES[self.game.setup.pace]
        if seconds and not self._hurried.is_set():
            self.show()
            await asyncio.wait([waiting := asyncio.ensure_future(self._hurried.wait())], timeout=seconds)
            waiting.cancel()
        await asyncio.sleep(0)
        while not self.is_active:  # the table waits while the rules are read
            await asyncio.sleep(0.1)

    async def ask(self, question: ScreenQuestion) -> str:
        scene = self.director.scene
        scene.question, self._notice = question, None
        scene.cursor = question.suggested or next(slot for slot in scene.slots if slot in question.answers)
        if question.hand and len(question.hand.legal) > 1 and "c" in self.director.KEYS:
            self.notes.coach.advice(question.hand)  # ready by the time it is wanted
        self._hurried.clear()
        self.show()
        return await self._answers.get()

    def hand_ended(self, hand: SeatedHand) -> None:
        moves = your_decisions(hand)
        self.notes.show_coach([move.before for move in moves], lambda found: verdict_on_hand(moves, found, self.words))

    def on_drawing_clicked(self, event: Drawing.Clicked) -> None:
        self.action_pick(event.target)

    def on_drawing_hovered(self, event: Drawing.Hovered) -> None:
        scene = self.director.scene
        if scene.question and event.target in scene.question.answers and event.target != scene.cursor:
            self._point_at(event.target)

    def action_move(self, step: int) -> None:
        scene = self.director.scene
        if scene.question:
            answers = [slot for slot in scene.slots if slot in scene.question.answers]
            self._point_at(answers[(answers.index(str(scene.cursor)) + step) % len(answers)])

    def action_other_row(self) -> None:
        scene = self.director.scene
        if scene.question and len(scene.question.buttons) > BUTTONS_IN_A_ROW and scene.cursor not in (None, "pass"):
            suit = str(scene.cursor)[0]
            self._point_at(f"{suit} alone" if scene.cursor == suit else suit)

    def action_choose(self) -> None:
        self.action_pick(str(self.director.scene.cursor))

    def action_slot(self, number: int) -> None:
        for slot in self.director.scene.slots[number - 1 : number]:
            self.action_pick(slot)

    def action_hurry(self) -> None:
        """Skips to the next question. It never answers one that has a choice."""
        slots = self.director.scene.slots
        if len(slots) == 1:
            self.action_pick(slots[0])
        elif not slots:
            self._hurried.set()

    def action_hints(self) -> None:
        self.hints = not self.hints
        self.query_one(KeyBar).keys = self._keys()
        self._notify(self.words("notice.hints_on" if self.hints else "notice.hints_off"))

    def action_coach(self) -> None:
        question = self.director.scene.question
        if question is None or (hand := question.hand) is None:
            self._notify(self.words("notice.not_your_turn"))
        elif len(hand.legal) == 1:
            self._notify(self.words("notice.no_choice"))
        elif self.notes.coaching:
            self.notes.hide_coach()
            self.show()
        else:
            self.notes.show_coach([hand], lambda found: values_note(hand, found[0], self.words))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("coach", "again", "save") or action in self._keys().values()

    def action_again(self) -> None:
        if self.game.hands and self.director.scene.question and not self.director.is_replaying:
            self._answer(REPLAY)
        else:
            self._notify(self.words("notice.no_replay"))

    def action_save(self) -> None:
        if not self.game.hands:
            self._notify(self.words("save.nothing"))
            return
        try:
            path = self.saved_as or unused_path(Path(f"euchre-{self.game.setup.seed}.egn"))
            self.game.save(path, self.words)
        except (EuchreError, OSError) as error:
            self._notify(self.words("save.failed", reason=error))
        else:
            self.saved_as = path
            self._notify(self.words("save.done", hands=self.words.count("hands", len(self.game.hands)), path=path))

    def action_pick(self, answer: str) -> None:
        scene = self.director.scene
        if scene.question and answer in scene.question.answers:
            self._answer(answer)
        elif scene.question and self.hints and answer in scene.question.refusals:
            self._notify(scene.question.refusals[answer])

    def _answer(self, answer: str) -> None:
        scene = self.director.scene
        scene.question = scene.cursor = self._notice = None
        self.notes.hide_coach()
        self._answers.put_nowait(answer)

    def _point_at(self, answer: str) -> None:
        self.director.scene.cursor, self._notice = answer, None
        self.show()

    def _notify(self, notice: Text) -> None:
        notice = self._notice = notice.copy()
        notice.stylize_before(GOLD)
        self.show()

    def _keys(self) -> dict[str, str]:
        keys = KEYS | {"h": "hints_on" if self.hints else "hints_off"}
        return {key: keys[key] for key in self.director.KEYS}

    def show(self) -> None:
        scene = self.director.scene
        for drawing in self.query(Drawing):
            drawing.redraw()
        self.notes.redraw()
        self._prompt.show(self._notice or (scene.question.prompt if scene.question else scene.news))
