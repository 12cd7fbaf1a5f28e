"""Passing, bidding and going alone, tried on every group of hands in one situation. Close calls get most deals."""

import math
from collections.abc import Callable, Iterator

import msgspec
import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.clues import Sampler
from euchre_sim.analysis.advice.playouts import PlayoutRunner
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.advice.stakes import Stakes
from euchre_sim.analysis.chart.groups import GroupDealer, Situation
from euchre_sim.analysis.matchup import Matchup
from euchre_sim.analysis.odds.win_chances import possible_nets
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Rows
from euchre_sim.engine.dealing import Deal
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.engine.seats import SEATS, on_dealers_team
from euchre_sim.formats.records import Record
from euchre_sim.simulation.contracts import after_each_bid
from euchre_sim.simulation.endings import ended
from euchre_sim.simulation.hand import Hand, known_deal
from euchre_sim.stats.estimates import Estimate

CHOICES = PASSING, WITH_PARTNER, ALONE = "pass", "with_partner", "alone"
CHECKING_SHARE = 0.25  # of the deals, kept for single hands

_FIRST_LAYOUTS = 100  # for each group
_MAX_ROUNDS = 12
_SURE = 1.5  # a gain this many margins from zero needs no more deals
_FINE_ENOUGH = 0.01  # points
_SEARCH_SECONDS = 3  # nominal, allowed for finding layouts over and above the time to play them


class ChartPlace(Record):
    """A line and a column of the chart."""

    seat: int
    round: int
    call: str
    upcard: str
    trumps: str


class GroupRow(ChartPlace):
    """What the choices were worth to one group of hands. A choice that the rules forbid has no estimate."""

    side_aces: int
    voids: int
    layouts: int
    passing: Estimate = msgspec.field(name="pass")
    with_partner: Estimate
    alone: Estimate
    bid_gain: Estimate  # the better bid less a pass
    alone_gain: Estimate  # alone less the best other choice


class Survey:
    """Deals for one situation, with every legal choice played out on each. It plays at most `hands` in all."""

    def __init__(self, situation: Situation, matchup: Matchup, stakes: Stakes, hands: int) -> None:
        seat, rules, standing = situation.seat, matchup.rules, matchup.standing
        score = standing and standing.as_score(dealing=on_dealers_team(seat))
        start = Hand.start(known_deal([0] * len(SEATS), situation.upcards[0]), rules, score)
        position = Position(start.after_bids(["pass"] * ((situation.round - 1) * len(SEATS) + seat - 1)), seat)
        typed = dict(zip(CHOICES, ("pass", situation.trump, f"{situation.trump} alone"), strict=True))
        self.choices = {name: position.choices[bid] for name, bid in typed.items() if bid in position.choices}
        self.stakes, self.dealer = stakes, GroupDealer(situation, rules)
        self._situation, self._position, self._seating = situation, position, matchup.seating(seat)
        self.sampler = Sampler(position, self._seating, matchup.seed, deal=self.dealer.deal)
        self.allowed, self._asked = hands // len(self.choices), 0  # layouts
        self._seconds = _SEARCH_SECONDS + hands * PlayoutRunner(position, self._seating).seconds_a_hand
        # For each hand: how many layouts it has had, and what each choice has brought it in all.
        self.layouts = np.zeros(len(self.dealer.hands))
        self.totals = np.zeros((len(self.dealer.hands), len(self.choices)))

    @property
    def hands(self) -> int:
        return int(self.layouts.sum()) * len(self.choices)

    def value_groups(self) -> list[GroupRow]:
        """Every group gets some deals, and then in rounds those that are still in doubt get more."""
        dealer, stakes, layouts = self.dealer, self.stakes, int(self.allowed * (1 - CHECKING_SHARE))
        first = min(_FIRST_LAYOUTS * len(dealer.groups), layouts)
        rounds = min(math.ceil((layouts - first) * len(self.choices) / BATCH_ROWS), _MAX_ROUNDS)
        pairs = self._play(first, dealer.groups_of, len(dealer.groups))
        for _ in range(rounds):
            doubts = [_doubt(row, stakes.a_point) for row in self._rows(pairs, stakes.without_doubt())]
            if not any(doubts):
                break
            dealer.weights = dealer.sizes**0.25 * doubts  # more for common hands
            pairs += self._play((layouts - first) // rounds, dealer.groups_of, len(dealer.groups))
        return list(self._rows(pairs, stakes))

    def try_hands(self, rows: Rows, layouts: int) -> NDArray[np.int64]:
        """`_paired_counts` for each of those hands, which are in order."""
        self.dealer.only = rows
        return self._play(layouts, lambda deal: np.searchsorted(rows, self.dealer.rows_of(deal)), len(rows))

    def _play(self, layouts: int, groups_of: Callable[[Deal], Rows], groups: int) -> NDArray[np.int64]:
        position, worth = self._position, self.stakes.worth[0]
        self._asked += layouts
        until = self._seconds * (1 + 3 * self._asked / self.allowed) / 4
        outcomes = np.searchsorted(possible_nets(position.rules), ended(position.rules).net_points(position.seat))
        pairs = np.zeros((groups, len(self.choices), len(self.choices), len(worth), len(worth)), np.int64)
        size = BATCH_ROWS // len(self.choices)
        for start in range(0, layouts, size):
            found = self.sampler.take(min(size, layouts - start), until)
            if self.dealer.only is not None:  # the sampler had some in stock
                found = found.take(np.flatnonzero(np.isin(self.dealer.rows_of(found.deal), self.dealer.only)))
            if len(found):
                tables, rows = found.replayed(position, position.steps), self.dealer.rows_of(found.deal)
                assert isinstance(tables, Bidding)
                places = outcomes[np.array(after_each_bid(tables, list(self.choices.values()), self._seating))]
                pairs += _paired_counts(places, len(worth), groups_of(found.deal), groups)
                np.add.at(self.layouts, rows, 1)
                np.add.at(self.totals, rows, worth[places.T])
        return pairs

    def _rows(self, pairs: NDArray[np.int64], stakes: Stakes) -> Iterator[GroupRow]:
        places = {choice: place for place, choice in enumerate(self.choices)}
        for group, counts in zip(self.dealer.groups, pairs, strict=True):
            values = {choice: stakes.value(counts, place) for choice, place in places.items()}
            ranking = sorted(values, key=lambda choice: (values[choice].value or 0, choice), reverse=True)
            bid, safer = (next(places[each] for each in ranking if each != other) for other in (PASSING, ALONE))
            yield GroupRow(
                **self._situation._asdict(),
                **group._asdict(),
                round=self._situation.round,
                layouts=int(counts[0, 0].sum()),
                passing=values.get(PASSING, Estimate()),
                with_partner=values.get(WITH_PARTNER, Estimate()),
                alone=values[ALONE],
                bid_gain=stakes.gap(counts, bid, places[PASSING]) if PASSING in places else Estimate(),
                alone_gain=stakes.gap(counts, places[ALONE], safer),
            )


def _paired_counts(places: Rows, kinds: int, group: Rows, groups: int) -> NDArray[np.int64]:
    """`counts[g, a, b, i, j]` is how many layouts of group g gave choice a the net at place i, and b the one at j."""
    cells = [(group * kinds + one) * kinds + other for one in places for other in places]
    counts = np.stack([np.bincount(each, minlength=groups * kinds**2).reshape(groups, -1) for each in cells], axis=1)
    return counts.reshape(groups, len(places), len(places), kinds, kinds)


def _doubt(row: GroupRow, a_point: float) -> float:
    """From 0 to 1: more for a wide interval that leaves a choice open."""
    if row.layouts < _FIRST_LAYOUTS // 2:
        return 1
    gains = [gain for gain in (row.bid_gain, row.alone_gain) if gain.value is not None]
    doubts = [gain.margin / a_point for gain in gains if abs(float(gain)) < _SURE * gain.margin]
    return max((min(doubt, 1) for doubt in doubts if doubt > _FINE_ENOUGH), default=0)
