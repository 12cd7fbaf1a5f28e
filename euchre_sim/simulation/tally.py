"""Counting what happens in a block. A sample is two hands in a row, or two games: a duplicate pair if there is one."""

import functools
import itertools
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.rules import Rules
from euchre_sim.engine.scoring import Outcome, lone_players, point_table
from euchre_sim.engine.seats import DEALER, NOBODY, same_team
from euchre_sim.simulation.match import Block, Match, Played
from euchre_sim.stats.sums import Sums, Weights

Samples: TypeAlias = NDArray[np.int32]

TEAMS = ("a", "b")
MEASURES = (
    *("hands", "deals", "thrown_in", "dealer_net_points", "dealer_team_scores", "lone_march"),
    *(f"{team}_{name}" for team in TEAMS for name in ("points", "calls", "euchred", "march", "alone")),
    *("stuck", "stuck_euchred", "stuck_march", "stuck_net_points", "lone_defender", "farmer", "benny_turned"),
    *("games", "half_wins", "first_dealer_half_wins"),  # a win counts 2 and a tie 1
)

# A hand's code is these digits: Benny turned, farmer, a deals, who called, lone players, outcome.
_OTHERS_CALL, _DEALERS_CALL, _DEALER_STUCK = _CALLERS = range(3)
_DIGITS = (2, 2, 2, len(_CALLERS), 3, len(Outcome))
_CODES = int(np.prod(_DIGITS))


def weights(*names: str) -> Weights:
    """The weights that add up these measures."""
    return np.bincount([MEASURES.index(name) for name in names], minlength=len(MEASURES))


def samples(match: Match, block: Block) -> Samples:
    """Plays the block. Each sample is a row, with a column for each of the `MEASURES`."""
    tally = Tally(match, block)
    for played in match.play(block):
        tally.add(played)
    return tally.samples()


class Tally:
    def __init__(self, match: Match, block: Block) -> None:
        self._match = match
        self._by_code = _measures_by_code(match.rules)
        paired = block.size + block.size % 2
        self._codes = np.full(0 if match.in_games else paired, _CODES, np.uint16)  # one past the last: no hand
        self._games = np.zeros((paired if match.in_games else 0, len(MEASURES)), np.int32)

    def add(self, played: Played) -> None:
        if played.in_game is None:
            self._codes[played.places] = _codes(played)
            return
        measures = self._by_code.take(_codes(played), axis=0)
        ends, after = np.flatnonzero(played.in_game.ends_game), played.in_game.after
        dealers_lead = np.sign(after.dealers[ends] - after.others[ends])
        measures[ends, MEASURES.index("games")] = 1
        measures[ends, MEASURES.index("half_wins")] = 1 + np.where(played.a_deals[ends], dealers_lead, -dealers_lead)
        measures[ends, MEASURES.index("first_dealer_half_wins")] = 1 + dealers_lead * (-1) ** played.in_game.number
        self._games[played.places] += measures

    def samples(self) -> Samples:
        each = self._games if self._match.in_games else self._by_code.take(self._codes, axis=0)
        return self._paired(each[::2], each[1::2])

    def sums(self) -> Sums:
        if self._match.in_games:
            return Sums.of(self.samples())
        repeats = np.bincount(self._codes[::2] * np.intp(_CODES + 1) + self._codes[1::2])
        seen = np.flatnonzero(repeats)
        first, second = np.divmod(seen, _CODES + 1)
        return Sums.of(self._paired(self._by_code[first], self._by_code[second]), repeats[seen])

    def _paired(self, first: Samples, second: Samples) -> Samples:
        both, deals = first + second, MEASURES.index("deals")
        if self._match.duplicate:
            both[:, deals] = np.maximum(first[:, deals], second[:, deals])
        return both


def _codes(played: Played) -> NDArray[np.uint16]:
    contract = played.play.contract
    digits = (
        contract.benny_turned,
        np.not_equal(contract.farmer, NOBODY),
        played.a_deals,
        same_team(contract.maker, DEALER).view(np.uint8) + contract.stuck,
        lone_players(contract),
        played.play.outcome,
    )
    codes = np.zeros(len(played.a_deals), np.uint16)
    for digit, base in zip(digits, _DIGITS, strict=True):
        codes *= base
        codes += digit.view(np.uint8)
    return codes


@functools.cache
def _measures_by_code(rules: Rules) -> Samples:
    hands = [*(_measures(rules, *digits) for digits in itertools.product(*map(range, _DIGITS))), {}]
    return np.array([[hand.get(name, 0) for name in MEASURES] for hand in hands], np.int32)


def _measures(
    rules: Rules, benny: int, farmer: int, a_deals: int, caller: int, lone: int, outcome: int
) -> dict[str, int]:
    hand = {"hands": 1, "deals": 1, "benny_turned": benny, "farmer": farmer}
    if outcome == Outcome.THROWN_IN:
        return hand | {"thrown_in": 1}
    dealers_call, stuck = caller != _OTHERS_CALL, caller == _DEALER_STUCK
    makers, defenders = TEAMS if dealers_call == a_deals else TEAMS[::-1]
    points = int(point_table(rules)[lone, outcome])
    dealer_points = points if dealers_call else -points
    euchred, march = outcome == Outcome.EUCHRED, outcome == Outcome.MARCH
    return hand | {
        "dealer_net_points": dealer_points,
        "dealer_team_scores": dealer_points > 0,
        "lone_march": march and lone > 0,
        "lone_defender": lone == 2,
        f"{makers if points > 0 else defenders}_points": abs(points),
        f"{makers}_calls": 1,
        f"{makers}_euchred": euchred,
        f"{makers}_march": march,
        f"{makers}_alone": lone > 0,
        "stuck": stuck,
        "stuck_euchred": stuck and euchred,
        "stuck_march": stuck and march,
        "stuck_net_points": stuck * points,
    }
