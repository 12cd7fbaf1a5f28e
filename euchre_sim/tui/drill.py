"""A drill on the terminal game's table: each question is laid out, answered, and explained by the coach."""

import asyncio
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from pathlib import Path

from rich.text import Text

from euchre_sim.analysis.drills.exercises import Exercise
from euchre_sim.engine.choices import Decision
from euchre_sim.storage.drill_history import DrillAnswer, add_answer
from euchre_sim.tui import coach_notes, narration
from euchre_sim.tui.director import Director, SceneViewer
from euchre_sim.tui.game import GameSetup
from euchre_sim.tui.hand import SeatedHand
from euchre_sim.tui.questions import label
from euchre_sim.tui.scene import Scene
from euchre_sim.tui.words import Words


class DrillSession:
    """The questions of one drill, each made on a thread while the last is on screen, and the answers given."""

    def __init__(self, exercises: Iterator[Exercise], count: int, history: Path) -> None:
        self._exercises, self.count, self.history = exercises, count, history
        self.answered: list[tuple[Exercise, DrillAnswer]] = []
        self.coming = self.prepare()

    def prepare(self) -> Future[Exercise | None]:
        coming = Future[Exercise | None]()

        def find() -> None:
            try:
                coming.set_result(next(self._exercises, None))
            except Exception as error:
                coming.set_exception(error)

        coming.set_running_or_notify_cancel()
        threading.Thread(target=find, daemon=True).start()  # a daemon never holds up quitting
        return coming

    def score(self, words: Words) -> Text:
        answers = [answer for _, answer in self.answered]
        right, cost = sum(not answer.missed for answer in answers), sum(answer.cost for answer in answers)
        return words("drill.score", right=right, asked=len(answers), cost=f"{cost:.2f}")


class DrillDirector(Director):
    KEYS = "hrgq"

    def __init__(self, session: DrillSession, setup: GameSetup, words: Words, viewer: SceneViewer) -> None:
        super().__init__(setup, words, viewer)
        self.session = session

    async def run(self) -> str:
        session, words = self.session, self.words
        for number in range(1, session.count + 1):
            title = words("drill.number", number=number, count=session.count)
            self.scene = Scene(None, title, news=words("drill.looking"))
            self.viewer.show()
            if not (exercise := await asyncio.wrap_future(session.coming)):
                break
            session.coming = session.prepare()
            await self._examine(exercise, title, is_last=number == session.count)
        return "quit"

    async def _examine(self, exercise: Exercise, title: Text, *, is_last: bool) -> None:
        words, hand = self.words, SeatedHand.seen_from(exercise.position.hand, exercise.position.seat)
        self.scene = scene = Scene.at(hand, title)
        origin = [] if exercise.origin == "new" else [words(f"drill.origin.{exercise.origin}")]
        scene.log = [*origin, *narration.story(hand, words)]
        passed = (each.turn for each, _ in hand.moves if each.decision is Decision.BID and each.round == hand.round)
        scene.said = dict.fromkeys(passed, words("choice.pass").plain)
        answer = exercise.answered(choice := await self.your_choice(hand))
        add_answer(self.session.history, answer)
        self.session.answered.append((exercise, answer))
        scene.turn, scene.lesson = None, coach_notes.values_note(hand, exercise.consultation, words, choice)
        if exercise.recorded_choice:
            scene.lesson += Text("\n") + words("drill.in_the_game", choice=label(hand, exercise.recorded_choice, words))
        await self.offer(marked_answer(hand, exercise, choice, words), "finish" if is_last else "next_question")


def marked_answer(hand: SeatedHand, exercise: Exercise, choice: str, words: Words) -> Text:
    """Whether that choice was right, near enough or a miss, in a line."""
    answer = exercise.answered(choice)
    kind = "missed" if answer.missed else "right" if choice in exercise.consultation.advice.close else "near"
    chosen, best = label(hand, choice, words), label(hand, answer.best, words)
    return words(f"drill.{kind}", chosen=chosen, best=best, cost=f"{answer.cost:.2f}")
