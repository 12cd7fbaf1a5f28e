"""Cutting a match into blocks: short enough to show progress and to lose little, and long enough to be cheap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.costs import play_seconds, slowest_hand
from euchre_sim.simulation.match import Block, GameResults, Match
from euchre_sim.simulation.runner import play_match

_MAX_HANDS = 1 << 18
_MAX_FIRST_HANDS = 1 << 17
_GROWTH = 4  # a block may be this fraction of all before it
_FIRST_SECONDS = 0.15  # the work in each of the first blocks
_GAMES_SECONDS = 4  # the work that a block of quick games grows to
_BUILT_IN_SHARE = 0.4


@dataclass(frozen=True)
class Pace:
    """A guess at what a match costs. It uses no clock, so the same command always cuts the same blocks."""

    seconds_each: float  # for a hand, or a game
    smallest: int
    largest: int
    hands_each: float = 1
    grain: int = 2  # what a block must not split, if it is to be kept: usually a pair
    real_share: float = 1  # of those nominal seconds, once tapes and shared play have cut them

    def blocks(self, span: Block) -> Iterator[Block]:
        """The span in growing blocks. Half a pair at the end is its own block, which a longer run replaces."""
        first, last_whole = span.first, span.stop - span.stop % self.grain
        while first < span.stop:
            size = min(max(_power_of_two(first / _GROWTH), self.smallest), self.largest)
            stop = min(first - first % size + size, last_whole) if first < last_whole else span.stop
            yield Block(first, stop)
            first = stop


def pace_of(match: Match, teams: Sequence[Strategy] = (), *, saving: bool = False) -> Pace:
    """The pace of a match, or of its slowest team. It plays two games to learn their length, and that they can end."""
    strategies = [*match.seating(True), *teams]
    by_users = any(each.users_parts for each in strategies)
    seconds, share = slowest_hand(strategies), 1 if by_users else _BUILT_IN_SHARE
    hands = min(_power_of_two(_FIRST_SECONDS / seconds / share), _MAX_FIRST_HANDS)
    if not match.in_games:
        return Pace(seconds, hands, _MAX_HANDS, real_share=share)
    (results,) = play_match(match, Block(0, 2))
    assert isinstance(results, GameResults)
    length = int(np.count_nonzero(results.endings)) / 2
    usual = match.rules.hands_per_game or 1.2 * match.rules.game_to
    length = usual if length < 2 * usual else length
    # Batches thin out as games end, so blocks of games hold more hands, unless those must stay in memory to be saved.
    later = seconds if by_users else max(play_seconds([each]) for each in strategies)  # once bids are looked up
    largest = _power_of_two((_MAX_HANDS if saving else max(2 * _MAX_HANDS, _GAMES_SECONDS / later)) / length)
    return Pace(seconds * length, min(_power_of_two(2 * hands / length), largest), largest, length, real_share=share)


def _power_of_two(most: float) -> int:
    return 1 << max(int(most).bit_length() - 1, 1)
