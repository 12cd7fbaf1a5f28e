"""`drill`: practice on the terminal game's table or on a page, and the progress that it shows."""

import asyncio
import functools
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias, Unpack, get_args

from rich.text import Text
from threadpoolctl import threadpool_limits

from euchre_sim.analysis.drills.exercises import Exercise, ExerciseFinder, Topic
from euchre_sim.analysis.drills.progress import ProgressRecord, progress_of
from euchre_sim.analysis.drills.recorded import decisions_of
from euchre_sim.api.arguments import command, workers_from
from euchre_sim.api.hand import HandAdvice, hand_advice
from euchre_sim.api.options import Count, Work
from euchre_sim.api.requests import advised
from euchre_sim.api.result import Records, Result, page_path
from euchre_sim.display import document, wording
from euchre_sim.display import progress as bars
from euchre_sim.display.drills import progress_blocks
from euchre_sim.engine.choices import Decision
from euchre_sim.errors import InputError, unknown, warn
from euchre_sim.formats.counts import parse_count
from euchre_sim.formats.messages import language_from
from euchre_sim.formats.output_files import PathLike, check_writable, write_output
from euchre_sim.formats.recorded.files import gather_games
from euchre_sim.players.facts import condition_at, known_at
from euchre_sim.storage.drill_history import DrillAnswer, DrillKind, add_answer, history_path, read_answers
from euchre_sim.tui import launch, narration
from euchre_sim.tui.coach import BackgroundThread, reason, values_note
from euchre_sim.tui.director import Director
from euchre_sim.tui.game import GameSetup
from euchre_sim.tui.hand import YOU, SeatedHand, arranged, role_of
from euchre_sim.tui.narration import label, question_for
from euchre_sim.tui.opening_screen import SetupChooser
from euchre_sim.tui.scene import Scene
from euchre_sim.tui.words import Words

MAX_QUESTIONS = 200

Asked: TypeAlias = list[tuple[Exercise, DrillAnswer]]


class DrillDirector(Director):
    """Asks a drill's questions, each made while the last is on screen. It saves each answer, and adds it to `asked`."""

    KEYS = "hrgq"

    def __init__(self, exercises: Iterator[Exercise], count: int, history: Path, asked: Asked, *screen: Any) -> None:
        super().__init__(*screen)
        self._exercises, self._count, self._history, self._asked = exercises, count, history, asked

    async def run(self) -> str:
        prepare = functools.partial(BackgroundThread().submit, lambda: next(self._exercises, None))
        coming = prepare()
        for number in range(1, self._count + 1):
            title = self.words("drill.number", number=number, count=self._count)
            self.scene = Scene(None, title, news=self.words("drill.looking"))
            self.viewer.show()
            if not (exercise := await asyncio.wrap_future(coming)):
                break
            coming = prepare()
            await self._examine(exercise, title, is_last=number == self._count)
        return "quit"

    async def _examine(self, exercise: Exercise, title: Text, *, is_last: bool) -> None:
        words, hand = self.words, SeatedHand.seen_from(exercise.position.hand, exercise.position.seat)
        self.scene = scene = Scene.at(hand, title)
        origin = [] if exercise.origin == "new" else [words(f"drill.origin.{exercise.origin}")]
        scene.log = [*origin, *narration.story(hand, words)]
        passed = (each.turn for each, _ in hand.moves if each.decision is Decision.BID and each.round == hand.round)
        scene.said = dict.fromkeys(passed, words("choice.pass").plain)
        answer = exercise.answered(choice := await self.your_choice(hand))
        add_answer(self._history, answer)
        self._asked.append((exercise, answer))
        scene.turn, scene.lesson = None, values_note(hand, exercise.consultation, words, choice)
        if exercise.recorded_choice:
            scene.lesson += Text("\n") + words("drill.in_the_game", choice=label(hand, exercise.recorded_choice, words))
        await self.offer(marked_answer(hand, exercise, choice, words), "finish" if is_last else "next_question")


def marked_answer(hand: SeatedHand, exercise: Exercise, choice: str, words: Words) -> Text:
    """Whether that choice was right, near enough or a miss, in a line."""
    answer = exercise.answered(choice)
    kind = "missed" if answer.missed else "right" if choice in exercise.consultation.advice.close else "near"
    chosen, best = label(hand, choice, words), label(hand, answer.best, words)
    return words(f"drill.{kind}", chosen=chosen, best=best, cost=f"{answer.cost:.2f}")


class Drill(Result):
    """A drill's questions, each with the advice of `hand`."""

    questions: list[HandAdvice]
    seed: int

    if TYPE_CHECKING:
        _summary: ClassVar[str]

    def _blocks(self) -> Sequence[document.Block]:
        in_full = (block for question in self.questions for block in question._blocks())
        return [document.Text(self._summary, "verdict")] if self._summary else list(in_full)

    def _tables(self) -> Mapping[str, Records]:
        return {"questions": [{key: each[key] for key in ("command", "best", "reason")} for each in self.questions]}


class DrillProgress(Result, ProgressRecord):
    """The cost of a drill's questions so far, by kind and by week."""

    _blocks = progress_blocks
    _table_keys = ("kinds", "weeks")
    _plot_name = "drills"


@command
def drill(
    *games: PathLike | Iterable[PathLike],
    of: str | None = None,
    where: str | None = None,
    count: Count = 10,
    player: str | None = None,
    progress: bool = False,
    history: PathLike | None = None,
    lang: str | None = None,
    html: PathLike | None = None,
    json: bool | None = None,
    **options: Unpack[Work],
) -> Drill | DrillProgress:
    """Asks questions at the terminal, beginning with the `player`'s own mistakes in any recorded `games`.

    With `html` or `json`, or from Python without a terminal, it returns the questions unasked. Each call draws a fresh
    seed. `progress` returns the record so far instead.
    """
    path, page, words = history_path(history), page_path(html), Words(language_from(lang))
    answers = read_answers(path)
    if progress:
        if games or of or where or player or page:
            raise InputError("--progress shows your whole record. Only --history and --plot go with it.")
        return DrillProgress.of(progress_of(answers))
    if options.get("plot"):
        raise InputError("--plot draws your record. Add --progress.")
    topics, wanted = _topics(of, where), parse_count(count, "--count", MAX_QUESTIONS)
    recorded, skipped = gather_games(games) if games else ([], [])
    for each in skipped:
        warn(f"Skipped. {each.reason}")
    if bool(recorded) != (player is not None):
        raise InputError("Recorded games and --player go together, as in: euchre-sim drill friday.txt --player Ann")
    decisions, rules = (decisions_of(player, recorded), recorded[-1].rules) if player is not None else ((), None)
    given: Any = {"rules": rules, "seed": launch.fresh_seed()}
    given |= {key: each for key, each in options.items() if each is not None}
    matchup = advised(None, None, given, "")
    finder = ExerciseFinder(topics, matchup, answers, workers_from(options.get("jobs")).jobs)
    found = _at_most(wanted, finder.exercises(decisions), words)
    if page or json or (json is None and not launch.at_a_terminal()):
        with bars.progress("Finding questions", wanted) as advance, threadpool_limits(1):
            exercises = [each for each in found if not advance(1)]
        summary = words("quiz.written", count=len(exercises), path=page).plain if page else ""
    else:
        if not launch.at_a_terminal():
            raise InputError(words("drill.no_terminal").plain)
        check_writable(path.parent)
        ours, theirs, partner, _ = matchup.players
        setup = GameSetup(
            strategy=ours, partner=partner, against=theirs, rules=matchup.rules, seed=matchup.seed, lang=words.lang
        )
        asked: Asked = []
        launch.run_app(SetupChooser(setup, {}, ours.play), functools.partial(DrillDirector, found, wanted, path, asked))
        exercises, right = [exercise for exercise, _ in asked], sum(not answer.missed for _, answer in asked)
        cost = f"{sum(answer.cost for _, answer in asked):.2f}"
        summary = words("drill.score", right=right, asked=len(asked), cost=cost).plain
    questions = [hand_advice(each.position, each.consultation, each.matchup) for each in exercises]
    if page:
        from euchre_sim.display.html.page import render

        quiz = [_on_the_page(*both, words) for both in zip(exercises, questions, strict=True)]
        title = words("quiz.title").plain
        write_output(page, render("quiz_page.html", title=title, lang=words.lang, words=words, questions=quiz))
    return Drill(questions=questions, seed=matchup.seed)._with(_summary=summary)


def _topics(of: str | None, where: str | None) -> list[Topic]:
    """Without a kind, a condition is about bids if it can be, and otherwise about cards."""
    kinds: Sequence[DrillKind] = get_args(DrillKind)
    if of is not None:
        if not (chosen := [kind for kind in kinds if kind == of.strip().lower().removesuffix("s")]):
            raise unknown("kind of question", of, kinds)
        kinds = chosen
    elif where is not None:
        kinds = kinds[:1] if set(condition_at("play", where).names) <= known_at("bid").keys() else kinds[1:]
    return [Topic(kind, () if where is None else (condition_at(kind, where),)) for kind in kinds]


def _at_most(count: int, exercises: Iterator[Exercise], words: Words) -> Iterator[Exercise]:
    found = 0
    for found, exercise in enumerate(itertools.islice(exercises, count), 1):  # noqa: B007
        yield exercise
    if not found:
        raise InputError(words("drill.none").plain)
    if found < count:
        warn(words("drill.too_few", count=found).plain)


def _on_the_page(exercise: Exercise, found: HandAdvice, words: Words) -> dict[str, Any]:
    """One question of the web page without scripts, in the terminal game's words."""
    hand = SeatedHand.seen_from(exercise.position.hand, exercise.position.seat)
    story, cards = narration.story(hand, words), arranged(hand.cards_of(YOU), hand.trump)
    score = [words("game.score", us=hand.points[0], them=hand.points[1])] if hand.points else []
    in_own_words = Text(" ").join(reason(hand, exercise.consultation.advice, None, words))
    return {
        "story": [*score, *story],
        "trick": [(words.player(player), _face(card, hand)) for player, card in hand.tricks[-1].items()],
        "upcard": _face(hand.upcard, hand) if hand.round == 1 else None,
        "cards": [_face(card, hand) for card in cards],
        "prompt": question_for(hand, words).prompt,
        "choices": [
            (label(hand, choice, words), marked_answer(hand, exercise, choice, words), exercise.answered(choice).missed)
            for choice in (hand.legal if hand.round else [card for card in cards if card in hand.legal])
        ],
        "values": [
            (label(hand, each.choice, words), wording.points(each.net_points), each.win and wording.percent(each.win))
            for each in found.options
        ],
        "reason": found.reason if words.lang == "en" else in_own_words,
        "command": found.command,
    }


def _face(card: str, hand: SeatedHand) -> dict[str, str]:
    return {"name": wording.card(card), "role": "trump" if role_of(card, hand.trump) else ""}
