"""What each bid gains in each kind of situation, so that any list of lines can be scored without a card played."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.tuning.advantages import Advantages, TurnGains
from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.bits import Bits, Rows, bit_at, first_nonempty, if_any, index_of, lowest
from euchre_sim.engine.choices import PASS, Decision, calls_of
from euchre_sim.engine.views import BidView
from euchre_sim.formats.conditions import Condition
from euchre_sim.players.facts import Facts, condition_at
from euchre_sim.players.lines.bidding import NO_LINE, LineBidder, suit_rank
from euchre_sim.players.lines.layering import counter_of
from euchre_sim.players.lines.text import Line
from euchre_sim.players.strategy import Strategy

Weights = NDArray[np.float32]

_SCATTER = np.uint64(0x9E37_79B9_7F4A_7C15)


class TurnBoard:
    """One turn. TurnGains that no condition tells apart, and that the base bids alike, are one row."""

    def __init__(
        self, seen: TurnGains, base: Strategy, conditions: Sequence[Condition], names: Collection[str]
    ) -> None:
        self._base, self._conditions = base, conditions
        bids, facts = base.policies[Decision.BID](seen.view), self._facts(seen.view)
        keys: list[Any] = [bids, *_strongest(facts), *(each[name] for each in facts for name in names)]
        if tests := [condition for condition in conditions if "count" in condition.names]:
            keys += [sum(each.fit(test).view(np.uint8) for test in tests[::2]) for each in facts]
        rows, copies = _distinct(keys)
        self.view, self._base_bids = seen.view.take(rows), bids[rows]
        self.situations = np.bincount(copies)  # in each row
        self._gains = np.zeros((len(rows), int(PASS).bit_length()), np.float32)  # by the index of a bid's bit
        for call, gains in enumerate(seen.gains.T):
            self._gains[:, call] = np.bincount(copies, gains)
        self._by_suit = self._facts(self.view)

    def bids(self, lines: Sequence[Line]) -> Bits:
        """Where a pass line rules out the base's suit, the base is taken to pass."""
        bid, left_open, _ = self._verdicts(lines)
        return first_nonempty(bid, self._base_bids & left_open, lowest(left_open & PASS))

    def gains(self, bids: Bits) -> Weights:
        """Of each row, over passing."""
        return np.take_along_axis(self._gains, index_of(bids).astype(np.intp)[:, None], axis=1).ravel()

    @property
    def tests(self) -> NDArray[np.float32]:
        """A row for each kind of hand with a suit as trump, and a column for each condition: 1 where it holds."""
        return self._kinds[0]

    def openings(self, before: Sequence[Line], now: Bits) -> Iterator[tuple[tuple[str, bool], Weights]]:
        """For a new line after those: what each kind of hand would gain, by the suit acted on and whether alone."""
        bid, _, places = self._verdicts(before)
        rows, suits = np.arange(len(now)), np.array([facts.trump for facts in self._by_suit])
        choices = {"best": _strongest(self._by_suit)[0], "bid": (calls_of(suits) & now != 0).argmax(axis=0)}
        if len(suits) > 1:
            choices |= {"next": rows * 0, "crossing": _strongest(self._by_suit)[1]}
        for name, chosen in choices.items():
            is_free = (bid == 0) & (np.array(places)[chosen, rows] == NO_LINE)
            for alone in (False,) if name == "bid" else (False, True):
                new = self.view.legal & (PASS if name == "bid" else bit_at(suits[chosen, rows] + 4 * alone))
                gains = (self.gains(new | now & ~if_any(new)) - self.gains(now)) * is_free
                yield (
                    (name, alone),
                    np.bincount(self._kinds[1][chosen, rows], gains, len(self.tests)).astype(np.float32),
                )

    @cached_property
    def _kinds(self) -> tuple[NDArray[np.float32], Rows]:
        fits = np.array([np.concatenate([facts.fit(each) for facts in self._by_suit]) for each in self._conditions])
        rows, copies = _distinct(np.packbits(fits, axis=0))
        return np.vstack([np.ones(len(rows), np.bool_), fits[:, rows]]).T.astype(np.float32), copies.reshape(
            -1, len(self.view)
        )

    def _facts(self, view: BidView) -> list[Facts]:
        return [Facts.at_bid(view, suit, counter_of(self._base)) for suit in view.suits_on_offer()]

    def _verdicts(self, lines: Sequence[Line]) -> tuple[Bits, Bits, list[Any]]:
        bidder = LineBidder(tuple(lines), self._base.policies[Decision.BID], counter_of(self._base))
        return bidder.verdicts(self.view, self._by_suit)


class Board:
    """All turns at one table. `also` are lines, other than the search's own, that it must be able to score."""

    def __init__(self, seen: Advantages, base: Strategy, conditions: Sequence[str], also: Sequence[Line] = ()) -> None:
        parsed = [condition_at("bid", text) for text in conditions]
        names = {name for each in parsed for name in each.names} - {"count"}
        names |= {name for line in also for name in line.names}
        every_turn = map(seen.on_turn, range(len(BID_TURNS)))
        self.turns = [TurnBoard(each, base, parsed, sorted(names)) for each in every_turn if len(each.view)]

    def gain(self, lines: Sequence[Line]) -> float:
        """Over passing, as if each turn came as often as it did in the evidence."""
        return sum(float(turn.gains(turn.bids(lines)).sum()) for turn in self.turns)


def _strongest(facts: Sequence[Facts]) -> list[Rows]:
    """Which suit a line would bid if all fitted it; and in round 2, which of the two that cross."""
    ranks = np.array([suit_rank(each, number) for number, each in enumerate(facts)])
    return [ranks.argmax(axis=0), *([1 + ranks[1:].argmax(axis=0)] if len(facts) > 1 else [])]


def _distinct(columns: Iterable[NDArray[Any]]) -> tuple[Rows, Rows]:
    """The middle one of each set of equal rows, and which of those each row is."""
    digest: Any = np.uint64(0)
    for column in columns:
        whole = np.nan_to_num(column * 1000).round().astype(np.int64) if column.dtype.kind == "f" else column
        digest = (digest ^ whole.astype(np.uint64)) * _SCATTER
        digest ^= digest >> np.uint64(29)
    _, copies, counts = np.unique(digest, return_inverse=True, return_counts=True)
    return np.argsort(copies, kind="stable")[counts.cumsum() - 1 - counts // 2], copies
