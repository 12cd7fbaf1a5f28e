"""Cutting a match into blocks: short enough to show progress and to lose little, and long enough to be cheap."""

from collections.abc import Iterator
from dataclasses import dataclass

from euchre_sim.players.strategy import Strategy
from euchre_sim.runs.match import Block, Match

_MOST_HANDS = 1 << 18
_GROWTH = 8  # a block may be this fraction of all before it
_RULE_BASED = {"point-count", "random", "never", "standard", "beginner"}

# By the kind of strategy: rough seconds a hand, and the hands in the first blocks.
_RULES_PACE, _NETWORK_PACE, _OWN_CODE_PACE = (7e-7, _MOST_HANDS), (2e-5, 1 << 13), (2e-4, 1 << 9)


@dataclass(frozen=True)
class Pace:
    """A guess at what a match costs. It uses no clock, so the same command always cuts the same blocks."""

    seconds_each: float  # for a hand, or a game
    hands_each: float
    smallest: int
    largest: int

    def blocks(self, span: Block) -> Iterator[Block]:
        """Half a pair at the end is a block of its own, the only one that a longer run has to replace."""
        first, last_pair = span.first, span.stop - span.stop % 2
        while first < span.stop:
            size = min(max(_power_of_two(first / _GROWTH), self.smallest), self.largest)
            stop = min(first - first % size + size, last_pair) if first < last_pair else span.stop
            yield Block(first, stop)
            first = stop


def pace_of(match: Match) -> Pace:
    """For games it plays two, which also refuses a match that cannot end."""
    seconds, hands = max(_pace(match.a), _pace(match.b))
    if not match.in_games:
        return Pace(seconds, 1, hands, _MOST_HANDS)
    length = sum(len(played.a_deals) for played in match.play(Block(0, 2))) / 2
    usual = match.rules.hands_per_game or 1.2 * match.rules.game_to
    length = usual if length < 2 * usual else length
    # Batches thin out as games end, so blocks of games hold more hands.
    return Pace(seconds * length, length, _power_of_two(2 * hands / length), _power_of_two(2 * _MOST_HANDS / length))


def _pace(strategy: Strategy) -> tuple[float, int]:
    if strategy.own_code is not None:
        return _OWN_CODE_PACE
    rule_based = {strategy.bidder.definition["name"], strategy.player.definition["name"]} <= _RULE_BASED
    return _RULES_PACE if rule_based else _NETWORK_PACE


def _power_of_two(most: float) -> int:
    return 1 << max(int(most).bit_length() - 1, 1)
