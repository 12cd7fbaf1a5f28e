"""`drill`: practise bids and cards, at the terminal or on a page, and see the progress."""

import functools
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Unpack, get_args

from threadpoolctl import threadpool_limits

from euchre_sim.analysis.drills.candidates import Topic
from euchre_sim.analysis.drills.exercises import Exercise, ExerciseFinder
from euchre_sim.analysis.drills.progress import ProgressRecord, progress_of
from euchre_sim.analysis.drills.recorded import decisions_of
from euchre_sim.api.arguments import workers_from
from euchre_sim.api.command import command
from euchre_sim.api.hand import HandAdvice, hand_advice
from euchre_sim.api.options import Count, Work
from euchre_sim.api.requests import advised
from euchre_sim.api.result import Records, Result, page_path
from euchre_sim.display import progress as bars
from euchre_sim.display.document import Block, Text
from euchre_sim.display.drills import progress_blocks
from euchre_sim.display.languages import language_from
from euchre_sim.errors import InputError, unknown, warn
from euchre_sim.formats.counts import parse_count
from euchre_sim.formats.output_files import PathLike, check_writable, write_output
from euchre_sim.formats.recorded.files import gather_games
from euchre_sim.players.facts import condition_at, known_at
from euchre_sim.storage.drill_history import DrillKind, history_path, read_answers
from euchre_sim.tui import launch
from euchre_sim.tui.drill import DrillDirector, DrillSession
from euchre_sim.tui.game import GameSetup
from euchre_sim.tui.options import SetupChooser
from euchre_sim.tui.words import Words

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_QUESTIONS = 200


class Drill(Result):
    """A drill's questions, each with the advice of `hand`."""

    questions: list[HandAdvice]
    seed: int

    if TYPE_CHECKING:
        _summary: ClassVar[str]

    def _blocks(self) -> Sequence[Block]:
        return (
            [Text(self._summary, "verdict")]
            if self._summary
            else [*itertools.chain(*(each._blocks() for each in self.questions))]
        )

    def _tables(self) -> Mapping[str, Records]:
        return {"questions": [{key: each[key] for key in ("command", "best", "reason")} for each in self.questions]}


class DrillProgress(Result, ProgressRecord):
    """The cost of a drill's questions so far, by kind and by week."""

    def _blocks(self) -> Sequence[Block]:
        return progress_blocks(self)

    def _tables(self) -> Mapping[str, Records]:
        return {"kinds": self.kinds, "weeks": self.weeks}

    def _figure(self) -> "Figure":
        from euchre_sim.display.plots.drills import progress_figure

        return progress_figure(self)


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
    given = {key: value for key, value in options.items() if value is not None}
    matchup = advised(None, None, None, None, None, {"rules": rules, "seed": launch.fresh_seed()} | given, "")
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
        with threadpool_limits(1):
            session = DrillSession(found, wanted, path)
            launch.run_app(SetupChooser(setup, {}, ours.play), functools.partial(DrillDirector, session))
        exercises = [exercise for exercise, _ in session.answered]
        summary = session.score(words).plain
    questions = [hand_advice(each.position, each.consultation, each.matchup) for each in exercises]
    if page:
        from euchre_sim.tui.quiz import quiz_page

        write_output(page, quiz_page(exercises, questions, words))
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
