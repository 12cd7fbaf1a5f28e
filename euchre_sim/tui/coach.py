"""The coach: the advice of `hand`, worked out on a thread of its own while the person thinks."""

import functools
import queue
import threading
from concurrent.futures import Future
from typing import TYPE_CHECKING

from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.errors import InputError
from euchre_sim.simulation.hand import Move
from euchre_sim.simulation.workers import usable_cores
from euchre_sim.stats.estimates import level_for
from euchre_sim.tui.game import Game
from euchre_sim.tui.hand import YOU, SeatedHand

if TYPE_CHECKING:
    from euchre_sim.analysis.advice.club import Consultation
    from euchre_sim.analysis.odds.win_chances import WinChances

MAX_DECISIONS = 8  # of one player in one hand: a swap, two bids or a bid and a discard, a lone defence, four cards
CONFIDENCE = level_for(MAX_DECISIONS)  # so that at most one faultless hand in twenty is blamed


class Coach:
    """A queue of positions to advise on, and the advice on each."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._advice: dict[SeatedHand, Future[Consultation]] = {}
        self._waiting: queue.LifoQueue[SeatedHand | None] = queue.LifoQueue()  # the question on screen comes first
        # A daemon, unlike an executor's threads, never holds up quitting.
        threading.Thread(target=self._work, name="coach", daemon=True).start()

    def advice(self, hand: SeatedHand) -> "Future[Consultation]":
        if hand not in self._advice:
            self._advice[hand] = Future()
            self._advice[hand].set_running_or_notify_cancel()  # whoever stops waiting cannot cancel it for the rest
            self._waiting.put(hand)
        return self._advice[hand]

    def dismiss(self) -> None:
        self._waiting.put(None)

    def _work(self) -> None:
        while hand := self._waiting.get():
            try:
                self._advice[hand].set_result(self._advise(hand))
            except Exception as error:
                self._advice[hand].set_exception(error)

    def _advise(self, hand: SeatedHand) -> "Consultation":
        from euchre_sim.analysis.advice.club import consult
        from euchre_sim.analysis.advice.clues import DOUBT_OF_STRATEGIES
        from euchre_sim.analysis.advice.position import Position

        setup = self._game.setup
        return consult(
            Position.of(hand),
            self._game.seating(hand),
            club=setup.club_check,
            chances=self._chances if hand.points else None,
            confidence=CONFIDENCE,
            doubt=DOUBT_OF_STRATEGIES if setup.read_play else None,
            threads=min(usable_cores(), 2),
        )

    @functools.cached_property
    def _chances(self) -> "WinChances | None":
        from euchre_sim.analysis.odds.win_chances import win_chances

        game = self._game
        try:
            return win_chances(game.strategies, game.rules, Standing(*game.setup.score, game.rules.hands_per_game))
        except InputError:  # too long a game, or nobody bids: the advice is then in points alone
            return None


def your_decisions(hand: SeatedHand) -> list[Move[SeatedHand]]:
    return [move for move in hand.moves if move.before.turn == YOU and len(move.before.legal) > 1]
