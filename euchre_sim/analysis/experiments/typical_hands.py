"""What a threshold means at the table: the commonest hands just above it and just below."""

from collections import Counter
from collections.abc import Collection, Iterator

import numpy as np

from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Bits, Flags, count
from euchre_sim.engine.cards import ACES, BENNY, SIDE, SUITS, TRUMP, card_names, ranked
from euchre_sim.engine.choices import ALONE, PASS, Decision
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import BATCH_ROWS, HandState, decide, seated
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.formats.records import Record
from euchre_sim.players.counting import TOO_FEW_TRUMPS, UNIT
from euchre_sim.players.point_count import PointCount
from euchre_sim.players.settings import NEVER, why_idle
from euchre_sim.players.strategy import Strategy

_HEARTS = SUITS.index("H")
_MAX_EACH_SIDE = 3


class TypicalHand(Record):
    threshold: str
    above: bool
    count: float
    hand: str
    upcard: str
    bid: str


def typical_hands(strategy: Strategy, against: Strategy, keys: Collection[str], rules: Rules) -> list[TypicalHand]:
    """The commonest hands on each side of those thresholds, among those that reach the turn. Hearts are trump."""
    bidder = strategy.point_count
    assert bidder is not None
    keys = [key for key in keys if bidder.settings[key] != NEVER and not why_idle(key, rules, in_games=False)]
    examples = max(_MAX_EACH_SIDE // max(len(keys), 1), 1)
    found = [
        row
        for table, choice in _turns_of(strategy, against, rules)
        for key in bidder.threshold_keys(table.turn.round, table.turn.seat)
        if key in keys
        for row in _around(bidder, key, table, choice, examples)
    ]
    return sorted(found, key=lambda row: keys.index(row.threshold))


def _turns_of(strategy: Strategy, against: Strategy, rules: Rules) -> Iterator[tuple[Bidding, Bits]]:
    cards = deal(keys_for(0, np.arange(BATCH_ROWS), "typical hands"), rules)
    for seats, seating in (((2, 4), seated(strategy, against)), ((1, 3), seated(against, strategy))):
        table: HandState = Bidding.start(cards, rules)
        while isinstance(table, Bidding):
            choice = decide(table, seating)
            if table.decision is Decision.BID and table.turn.seat in seats:
                yield table, choice
            table = table.apply(choice)


def _around(bidder: PointCount, key: str, table: Bidding, choice: Bits, examples: int) -> Iterator[TypicalHand]:
    view, about_loners = table.view(), "alone" in key
    appraisal = bidder.appraise(view)
    counts = appraisal.lone_count if about_loners else appraisal.count
    hands, upcards = ranked(view.hand, appraisal.suit), ranked(view.upcard, appraisal.suit)
    asked: Flags = (choice != 0) & (view.upcard != BENNY) & (counts > TOO_FEW_TRUMPS // 2)
    bids = choice & (ALONE if about_loners else ~PASS) != 0
    for above, rows in ((True, np.flatnonzero(asked & bids)), (False, np.flatnonzero(asked & ~bids))):
        if not len(rows):
            continue
        nearest = rows[counts[rows] == (counts[rows].min() if above else counts[rows].max())]
        # Players see a hand as its trumps and its side aces.
        shapes = (hands[nearest] & TRUMP | count(hands[nearest] & SIDE & ACES)).tolist()
        for shape, _ in Counter(shapes).most_common(examples):
            row = nearest[shapes.index(shape)]
            yield TypicalHand(
                threshold=key,
                above=above,
                count=int(counts[row]) / UNIT,
                hand=" ".join(card_names(int(hands[row]), _HEARTS)),
                upcard=card_names(int(upcards[row]), _HEARTS)[0],
                bid="pass" if choice[row] == PASS else "H alone" if choice[row] & ALONE else "H",
            )
