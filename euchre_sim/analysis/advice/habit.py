"""What the asker's own strategy makes of a position, to set beside the advice."""

import statistics

import numpy as np
from msgspec import UNSET, UnsetType

from euchre_sim.analysis.advice.layouts import LayoutDealer
from euchre_sim.analysis.advice.memory import ask
from euchre_sim.analysis.advice.position import Position
from euchre_sim.engine.cards import SUITS
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.views import BidView
from euchre_sim.formats.records import Record
from euchre_sim.players.counting import TOO_FEW_TRUMPS, UNIT
from euchre_sim.players.settings import Value
from euchre_sim.players.strategy import Strategy

_PROBES = 200


class CountedHand(Record):
    """A point count's counts beside its thresholds. A count is None with too few trumps."""

    suit: str
    count: float | None
    threshold: Value
    alone_count: float | UnsetType | None = UNSET  # of a bid
    alone_threshold: Value | None = None


def usual_choice(position: Position, strategy: Strategy) -> str:
    """Where cards are forgotten, it is the choice that the strategy makes most often, whatever they were."""
    table = position.table
    if position.forgotten and len(layouts := LayoutDealer(position).deal(keys_for(0, np.arange(BATCH_ROWS)))):
        table = layouts.take(np.arange(min(len(layouts), _PROBES))).replayed(position, position.steps)
    chosen = statistics.mode(ask(table, strategy).tolist())
    return next(name for name, bit in position.choices.items() if bit == chosen)


def counted_hand(position: Position, strategy: Strategy) -> CountedHand | None:
    """None unless it counts here."""
    bidder, view = strategy.point_count, position.table.view()
    if bidder is None or strategy.decider(position.decision) is strategy.user_code:
        return None
    if isinstance(view, BidView) and position.decision is Decision.BID:
        appraisal = bidder.appraise(view)
        least, least_alone = (bidder.settings[key] for key in bidder.threshold_keys(view.round, view.seat))
        return CountedHand(
            suit=SUITS[appraisal.suit[0]],
            count=_points(appraisal.count[0]),
            threshold=least,
            alone_count=_points(appraisal.lone_count[0]),
            alone_threshold=least_alone,
        )
    if not isinstance(view, BidView) and position.decision is Decision.DEFEND_ALONE:
        count = _points(bidder.count_hand(view.hand)[0])
        return CountedHand(suit=SUITS[view.contract.trump[0]], count=count, threshold=bidder.settings["defend_alone"])
    return None


def _points(units: int) -> float | None:
    return None if units < TOO_FEW_TRUMPS // 2 else int(units) / UNIT
