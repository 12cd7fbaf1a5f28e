"""What one team did in each sample of a duel, and the estimates that follow from the sums."""

from collections.abc import Collection
from enum import IntEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.experiments.duels import HALF_WINS_A_PAIR, Duel
from euchre_sim.analysis.experiments.endings import facts
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.scoring import Outcome
from euchre_sim.engine.seats import DEALER, SEATS, same_team
from euchre_sim.stats.estimates import Estimate, rate, ratio
from euchre_sim.stats.sums import Sums, Weights

Ledger: TypeAlias = NDArray[np.int32]  # a row for each measure and a column for each sample


class Measure(IntEnum):
    HANDS = 0
    NET = 1
    SEATED = 2  # hands in which the team holds a watched seat
    CALLS = 3  # from a watched seat, in a watched round; the next four are of those calls
    EUCHRED = 4
    MARCH = 5
    ALONE = 6
    NET_AS_MAKERS = 7
    HALF_WINS = 8  # this and the next are in games only
    HALF_GAMES = 9


class Bookkeeper:
    def __init__(self, rules: Rules, seats: Collection[int] = SEATS, rounds: Collection[int] = (1, 2)) -> None:
        self._tables = {a_deals: _table(rules, seats, rounds, a_deals) for a_deals in (True, False)}

    def ledger(self, duel: Duel) -> Ledger:
        """Team a's."""
        ledger = np.zeros((Measure.HALF_WINS if duel.half_wins is None else len(Measure), duel.size), np.int32)
        for leg in duel.legs:
            ledger[: Measure.HALF_WINS, leg.samples] += self._tables[leg.a_deals].take(leg.endings, axis=1)
        if duel.half_wins is not None:
            ledger[Measure.HALF_WINS], ledger[Measure.HALF_GAMES] = duel.half_wins, HALF_WINS_A_PAIR
        return ledger


def _table(rules: Rules, seats: Collection[int], rounds: Collection[int], a_deals: bool) -> NDArray[np.int32]:
    """What each ending adds to each measure."""
    maker, round_, alone, outcome, dealers_net = facts(rules)
    ours = [seat for seat in seats if same_team(np.array([seat], np.uint8), DEALER).item() == a_deals]
    net = dealers_net if a_deals else -dealers_net
    calls = np.isin(maker, ours) & np.isin(round_, list(rounds)) & (outcome != Outcome.THROWN_IN)
    of_calls = (True, outcome == Outcome.EUCHRED, outcome == Outcome.MARCH, alone, net)
    return np.array(np.broadcast_arrays(1, net, bool(ours), *(calls * each for each in of_calls)), np.int32)


def pick(sums: Sums, index: int) -> Weights:
    """The weights that single out one measure."""
    return np.eye(1, len(sums.totals), index).ravel()


def results(sums: Sums) -> dict[str, Estimate]:
    """Net points a hand, and in games the share won."""
    found = {"net_points": ratio(sums, pick(sums, Measure.NET), pick(sums, Measure.HANDS), step=1)}
    if len(sums.totals) == len(Measure):
        found["win_rate"] = rate(sums, pick(sums, Measure.HALF_WINS), pick(sums, Measure.HALF_GAMES))
    return found


def habits(sums: Sums) -> dict[str, Estimate]:
    """How often the team calls, and how those calls go."""
    calls = pick(sums, Measure.CALLS)
    shares = (Measure.EUCHRED, Measure.MARCH, Measure.ALONE)
    return {"calls": rate(sums, calls, pick(sums, Measure.SEATED))} | {
        measure.name.lower(): rate(sums, pick(sums, measure), calls) for measure in shares
    }


def sources(sums: Sums) -> dict[str, Estimate]:
    """Net points a hand, split by who named trump."""
    hands, net, making = (pick(sums, each) for each in (Measure.HANDS, Measure.NET, Measure.NET_AS_MAKERS))
    return {"as_makers": ratio(sums, making, hands, step=1), "as_defenders": ratio(sums, net - making, hands, step=1)}
