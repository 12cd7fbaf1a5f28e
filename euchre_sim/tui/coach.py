"""The coach: the advice of `hand`, worked out while the person thinks, in words that fit beside the table."""

import functools
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from rich.text import Text

from euchre_sim.analysis.advice.advise import Consultation, consult
from euchre_sim.analysis.advice.clues import DOUBT_OF_STRATEGIES
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.advice.valuation import Advice
from euchre_sim.analysis.odds.win_chances import WinChances, win_chances
from euchre_sim.display import wording
from euchre_sim.engine.games import Standing
from euchre_sim.errors import InputError
from euchre_sim.simulation.hand import Move
from euchre_sim.simulation.workers import usable_cores
from euchre_sim.stats.estimates import level_for
from euchre_sim.tui import palette
from euchre_sim.tui.game import Game
from euchre_sim.tui.hand import YOU, SeatedHand
from euchre_sim.tui.narration import label
from euchre_sim.tui.words import Words

MAX_DECISIONS = 8  # of one player in one hand: a swap, two bids or a bid and a discard, a lone defence, four cards
CONFIDENCE = level_for(MAX_DECISIONS)  # so that at most one faultless hand in twenty is blamed
_THREADS = min(usable_cores(), 2)
NEGLIGIBLE = 0.03  # points: the coach is silent about a cost that may be smaller
ROWS_ABOVE_A_VERDICT = 7  # the bids of round 2; a farmer's eleven choices fill the panel
_RATES = {  # whether more is better, and the outcomes that count
    "scores": (1, ("we_march_alone", "we_march", "we_make", "they_are_euchred")),
    "march": (1, ("we_march_alone", "we_march")),
    "lone_march": (1, ("we_march_alone",)),
    "euchred": (-1, ("we_are_euchred",)),
    "euchre": (1, ("they_are_euchred",)),
    "their_march": (-1, ("they_march", "they_march_alone")),
}

_Value = TypeVar("_Value")


class BackgroundThread:
    """Does jobs one at a time, the latest first. Unlike an executor's threads, it never holds up quitting."""

    def __init__(self) -> None:
        self._jobs = queue.LifoQueue[tuple[Callable[[], Any], Future[Any]] | None]()
        threading.Thread(target=self._work, daemon=True).start()

    def submit(self, job: Callable[[], _Value]) -> Future[_Value]:
        future = Future[_Value]()
        future.set_running_or_notify_cancel()  # whoever stops waiting cannot cancel it for the rest
        self._jobs.put((job, future))
        return future

    def stop(self) -> None:
        self._jobs.put(None)

    def _work(self) -> None:
        for job, future in iter(self._jobs.get, None):
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)


class Coach(BackgroundThread):
    """Works out the advice for each position once."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self.advice = functools.cache(lambda hand: self.submit(lambda: self._advise(hand)))

    def _advise(self, hand: SeatedHand) -> Consultation:
        setup = self._game.setup
        return consult(
            Position.of(hand),
            self._game.seating(hand),
            club=setup.club_check,
            chances=self._chances if hand.points else None,
            confidence=CONFIDENCE,
            doubt=DOUBT_OF_STRATEGIES if setup.read_play else None,
            threads=_THREADS,
        )

    @functools.cached_property
    def _chances(self) -> WinChances | None:
        game = self._game
        try:
            start = Standing(*game.setup.score, game.rules.hands_per_game)
            return win_chances(game.strategies, game.rules, start, threads=_THREADS)
        except InputError:  # too long a game, or nobody bids: the advice is then in points alone
            return None


def your_decisions(hand: SeatedHand) -> list[Move[SeatedHand]]:
    return [move for move in hand.moves if move.before.turn == YOU and len(move.before.legal) > 1]


def values_note(hand: SeatedHand, found: Consultation, words: Words, chosen: str | None = None) -> Text:
    """Each choice's net points and chance of winning, best first, and why the best beats the next or the `chosen`."""
    advice = found.advice
    options = advice.options
    wins = [option.win for option in options if option.win]
    heading = words("coach.points").plain.rjust(17) + (words("coach.win").plain.rjust(7) if wins else "")
    lines = [Text(heading, palette.GREY)]
    for option in options:
        row = f"{label(hand, option.choice, words):<11}{option.net_points.value:+z6.2f}"
        row += f"{option.win.value:7.1%}" if option.win else ""
        lines.append(Text(row, f"bold {palette.GOLD}" if option.choice in advice.close else ""))
    widest = f"±{max(option.net_points.margin for option in options):.2f}"
    widest += f"±{max(win.margin for win in wins):.1%}".rjust(7) if wins else ""
    margins = Text(f"{words('coach.margins').plain:<12}{widest}", palette.GREY)
    if len(options) > ROWS_ABOVE_A_VERDICT:
        return Text("\n").join([*lines, margins])
    close = ", ".join(label(hand, choice, words) for choice in advice.close[:3])
    close += "…" if len(advice.close) > 3 else ""
    equal = not any(option.behind.margin for option in options if option.choice in advice.close)
    verdict = words("coach.clear" if advice.clear else "coach.equal" if equal else "coach.close", choices=close)
    if advice.assumptions:
        remarks = [words("coach.guess")]
    elif found.club and not found.holds:
        remarks = [words("coach.club", choice=label(hand, found.club.best, words))]
    else:
        remarks = reason(hand, advice, chosen, words) if advice.clear or equal else []
    gap = [Text()] if len(options) < ROWS_ABOVE_A_VERDICT else []
    return Text("\n").join([*lines, margins, *gap, verdict, *remarks])


def reason(hand: SeatedHand, advice: Advice, chosen: str | None, words: Words) -> list[Text]:
    """What the partner does after the best choice, if its lead rests on that, or the rate in which it gains most."""
    if (rival := advice.rival if chosen is None or chosen in advice.close else chosen) is None:
        return []
    if rival == advice.rival and (part := advice.partners_part):
        return [words(f"coach.partner.{part.deed}", share=f"{part.share:.0%}")]
    gaps, options = [], [advice.option(advice.best), advice.option(rival)]
    for kind, (sign, outcomes) in _RATES.items():
        best, other = (round(100 * sum(each.outcomes[name].value or 0 for name in outcomes)) for each in options)
        gaps.append((sign * (best - other), kind, best, other))
    gap, kind, best, other = max(gaps)
    rates = {"best": f"{best}%", "other": f"{other}%", "rival": label(hand, rival, words)}
    return [words(f"coach.reason.{kind}", **rates)] if gap > 0 else []


def verdict_on_hand(moves: list[Move[SeatedHand]], advice_on: list[Consultation], words: Words) -> Text:
    """Names the costliest decision that was a mistake at every table asked, and gives the reason."""
    judged = zip(moves, advice_on, strict=True)
    slips = [(move, found.advice) for move, found in judged if found.is_mistake(move.choice, NEGLIGIBLE)]
    if not slips:
        return words("coach.no_slip" if moves else "coach.no_decision")
    (hand, choice), advice = max(slips, key=lambda slip: slip[1].option(slip[0].choice).behind.value or 0)
    option = advice.option(choice)
    unit, cost = ("win", wording.percent(option.behind)) if option.win else ("points", wording.number(option.behind))
    slip = words(
        "coach.slip",
        moment=words(f"moment.{hand.decision}", round=hand.round, trick=len(hand.tricks)),
        chosen=label(hand, choice, words),
        best=label(hand, advice.best, words),
        cost=words(f"coach.cost.{unit}", cost=cost),
    )
    return Text("\n").join([slip, *reason(hand, advice, choice, words)])
