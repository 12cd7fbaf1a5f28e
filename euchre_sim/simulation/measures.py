"""Counting what happens in a match. A sample is two hands in a row, or two games: a duplicate pair if there is one."""

import functools
import itertools
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.rules import Rules
from euchre_sim.engine.scoring import Outcome
from euchre_sim.engine.seats import DEALER, left_of
from euchre_sim.simulation.endings import ENDINGS, Ended, ended
from euchre_sim.simulation.match import GameResults, HandResults, Results
from euchre_sim.stats.sums import Sums

Samples: TypeAlias = NDArray[np.int32]  # a row for each sample, and a column for each measure
Counter: TypeAlias = Callable[[Ended, int], Mapping[str, Any]]  # what each ending adds, given a seat of team a's

OF_GAMES = dict.fromkeys(("games", "half_wins", "first_dealer_half_wins"), 0)  # a win counts 2 and a tie 1

_GAMES_AT_ONCE = 1 << 12


class Measures:
    """Named whole numbers that each hand adds to its sample. Those `OF_GAMES` come last, and are filled in here."""

    def __init__(self, rules: Rules, counter: Counter) -> None:
        endings = ended(rules)
        sides = [counter(endings, seat) for seat in (left_of(DEALER), DEALER)]
        self.names = tuple(sides[0])
        adds = np.array([[endings.played * each for each in side.values()] for side in sides], np.int32)
        # Few endings differ in what they add, so pairs of them can be counted in a small histogram.
        self._adds, kinds = np.unique(np.hstack(list(adds)).T, axis=0, return_inverse=True)
        self._kinds = kinds.reshape(2, ENDINGS).astype(np.intp)  # by whether team a deals

    def samples(self, results: Results) -> Samples:
        """The measures of each sample."""
        if isinstance(results, HandResults):
            first, second = self._kinds_of(results)
            return self._paired(self._adds.take(first, axis=0), self._adds.take(second, axis=0), results)
        return np.concatenate(list(self._pairs_of_games(results)), dtype=np.int32)

    def sums(self, results: Results) -> Sums:
        """The sums of `samples`, found without listing them all."""
        if isinstance(results, GameResults):
            return functools.reduce(Sums.__add__, map(Sums.of, self._pairs_of_games(results)))
        first, second = self._kinds_of(results)
        repeats = np.bincount(first * len(self._adds) + second)
        seen = np.flatnonzero(repeats)
        first, second = np.divmod(seen, len(self._adds))
        return Sums.of(self._paired(self._adds[first], self._adds[second], results), repeats[seen])

    def column(self, results: HandResults, name: str) -> NDArray[np.int16]:
        """One measure of each sample."""
        b_dealing, a_dealing = self._adds[:, self.names.index(name)].astype(np.int16)[self._kinds]
        column: NDArray[np.int16] = a_dealing.take(results.a_dealing) + b_dealing.take(results.b_dealing)
        return column

    def _kinds_of(self, results: HandResults) -> tuple[Any, Any]:
        return self._kinds[1].take(results.a_dealing), self._kinds[0].take(results.b_dealing)

    def _pairs_of_games(self, results: GameResults) -> Iterator[Samples]:
        """The samples, in pieces that stay in cache."""
        largest = 2 * len(results.endings) * int(np.abs(self._adds).max())
        adds: NDArray[Any] = self._adds.astype(np.int16 if largest < 1 << 15 else np.int32)
        for first in range(0, len(results.winners), _GAMES_AT_ONCE):
            some = slice(first, first + _GAMES_AT_ONCE)
            winners, a_first = results.winners[some], results.a_first[some]
            games = np.zeros((len(winners) + len(winners) % 2, len(self.names)), adds.dtype)
            played, sides = games[: len(winners)], [a_deals * np.uint16(ENDINGS) for a_deals in (a_first, ~a_first)]
            for endings, side in zip(results.endings[:, some], itertools.cycle(sides)):
                played += adds.take(self._kinds.take(endings + side), axis=0)
            first_dealers = np.where(a_first, winners, -winners)
            played[:, -len(OF_GAMES) :] = 1 + np.column_stack([0 * winners, winners, first_dealers])
            yield self._paired(games[::2], games[1::2], results)

    def _paired(self, first: Samples, second: Samples, results: Results) -> Samples:
        both = first + second
        if results.duplicate and "deals" in self.names:
            deals = self.names.index("deals")
            both[:, deals] = np.maximum(first[:, deals], second[:, deals])
        return both


@functools.cache
def run_measures(rules: Rules) -> Measures:
    """The measures of a run. Its saved tallies are in this order."""
    return Measures(rules, _everything)


def _everything(hand: Ended, seat: int) -> dict[str, Any]:
    euchred, march, alone = hand.outcome == Outcome.EUCHRED, hand.outcome == Outcome.MARCH, hand.lone_players > 0
    measures = {
        "hands": 1,
        "deals": 1,
        "thrown_in": hand.outcome == Outcome.THROWN_IN,
        "dealer_net_points": hand.net_points(DEALER),
        "dealer_team_scores": hand.net_points(DEALER) > 0,
        "lone_march": march & alone,
    }
    for team, its_seat in (("a", seat), ("b", left_of(seat))):
        calls = hand.makers(its_seat)
        measures |= {
            f"{team}_points": hand.net_points(its_seat).clip(min=0),
            f"{team}_calls": calls,
            f"{team}_euchred": calls & euchred,
            f"{team}_march": calls & march,
            f"{team}_alone": calls & alone,
        }
    return measures | {
        "stuck": hand.stuck,
        "stuck_euchred": hand.stuck & euchred,
        "stuck_march": hand.stuck & march,
        "stuck_net_points": hand.stuck * hand.maker_points,
        "lone_defender": hand.lone_players == 2,
        "farmer": hand.farmer,
        "benny_turned": hand.benny_turned,
        **OF_GAMES,
    }
