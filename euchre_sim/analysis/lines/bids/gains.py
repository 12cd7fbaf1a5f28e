"""The evidence for lines of bids: what each bid gains in each kind of situation."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.lines.beam import Gains, Weights, beam_search
from euchre_sim.analysis.lines.bids.vocabulary import VERBS, length, line_of, shortenings
from euchre_sim.analysis.lines.search import Lines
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

_HASH_FACTOR = np.uint64(0x9E37_79B9_7F4A_7C15)


class TurnEvidence:
    """The gains on one turn. Situations with the same named facts, in which the base bids alike, are one row."""

    def __init__(
        self, seen: TurnGains, base: Strategy, conditions: Sequence[Condition], names: Collection[str]
    ) -> None:
        self._base, self._conditions = base, conditions
        bids, facts = base.policies[Decision.BID](seen.view), self._facts(seen.view)
        rows, copies = _distinct([bids, *_strongest(facts), *(each[name] for each in facts for name in names)])
        self.view, self._base_bids = seen.view.take(rows), bids[rows]
        self._gains = np.zeros((len(rows), int(PASS).bit_length()), np.float32)  # by the index of a bid's bit
        for call, gains in enumerate(seen.gains.T):
            self._gains[:, call] = np.bincount(copies, gains)
        self._by_suit = self._facts(self.view)

    def bids(self, lines: Sequence[Line]) -> Bits:
        """Each row's bid under those lines. Where a pass line rules out the base's suit, the base is taken to pass."""
        bid, left_open, _ = self._verdicts(lines)
        return first_nonempty(bid, self._base_bids & left_open, lowest(left_open & PASS))

    def gains(self, bids: Bits) -> Weights:
        """What each row's bid gains over a pass."""
        return np.take_along_axis(self._gains, index_of(bids).astype(np.intp)[:, None], axis=1).ravel()

    @property
    def fits(self) -> NDArray[np.float32]:
        """A row for each kind of hand with a suit as trump, and a column for each condition: 1 where it holds."""
        return self._kinds[0]

    def action_gains(self, above: Sequence[Line], now: Bits) -> Iterator[tuple[tuple[str, bool], Weights]]:
        """What a new line below those would gain on each kind of hand, by its suit and whether alone."""
        bid, _, places = self._verdicts(above)
        rows, suits = np.arange(len(now)), np.array([facts.trump for facts in self._by_suit])
        choices = {"best": _strongest(self._by_suit)[0], "bid": (calls_of(suits) & now != 0).argmax(axis=0)}
        if len(suits) > 1:
            choices |= {"next": rows * 0, "crossing": _strongest(self._by_suit)[1]}
        for name, chosen in choices.items():
            is_free = (bid == 0) & (np.array(places)[chosen, rows] == NO_LINE)
            for alone in (False,) if name == "bid" else (False, True):
                new = self.view.legal & (PASS if name == "bid" else bit_at(suits[chosen, rows] + 4 * alone))
                gains = (self.gains(new | now & ~if_any(new)) - self.gains(now)) * is_free
                yield (name, alone), np.bincount(self._kinds[1][chosen, rows], gains, len(self.fits)).astype(np.float32)

    @cached_property
    def _kinds(self) -> tuple[NDArray[np.float32], Rows]:
        """The distinct ways in which the conditions hold, and which of them each suit of each row has."""
        fits = np.array([np.concatenate([facts.fit(each) for facts in self._by_suit]) for each in self._conditions])
        rows, copies = _distinct(np.packbits(fits, axis=0))
        return fits[:, rows].T.astype(np.float32), copies.reshape(-1, len(self.view))

    def _facts(self, view: BidView) -> list[Facts]:
        return [Facts.at_bid(view, suit, counter_of(self._base)) for suit in view.suits_on_offer()]

    def _verdicts(self, lines: Sequence[Line]) -> tuple[Bits, Bits, list[Any]]:
        bidder = LineBidder(tuple(lines), self._base.policies[Decision.BID], counter_of(self._base))
        return bidder.verdicts(self.view, self._by_suit)


def turn_evidence(
    seen: Advantages, base: Strategy, conditions: Sequence[str], also: Sequence[Line] = ()
) -> list[TurnEvidence]:
    """The evidence for each turn that came up. `also` are lines, other than the search's own, that it must score."""
    parsed = [condition_at("bid", text) for text in conditions]
    names = sorted({name for each in parsed for name in each.names} | {name for line in also for name in line.names})
    return [TurnEvidence(each, base, parsed, names) for each in map(seen.on_turn, range(len(BID_TURNS))) if each.view]


@dataclass(frozen=True)
class BidEvidence:
    """The `Evidence` for bids. It takes each turn to come as often as it did when the gains were gathered."""

    matches: Sequence[Sequence[TurnEvidence]]
    conditions: Sequence[str]
    unit_penalty: float  # of a line, and of each condition
    partners: bool = True  # whether one line may speak to both

    def gains(self, lines: Lines) -> NDArray[np.float64]:
        return np.array([sum(float(turn.gains(turn.bids(lines)).sum()) for turn in turns) for turns in self.matches])

    def penalty(self, line: Line) -> float:
        return self.unit_penalty * (1 + length(line))

    def shortenings(self, line: Line) -> Iterator[Line]:
        return shortenings(line, keep_seats=not self.partners)

    def proposals(self, lines: Lines, place: int) -> Iterator[Line]:
        actions = [
            (match, turn, dict(turn.action_gains(lines[:place], turn.bids(lines))))
            for match, turns in enumerate(self.matches)
            for turn in turns
        ]
        for verb in VERBS:
            evidence = []
            for match, turn, gains in actions:
                if suit := verb.suits.get(turn.view.round):
                    rows = np.flatnonzero(weights := gains[suit, "alone" in verb.words])
                    evidence.append(Gains(turn.view.seat, turn.fits[rows], weights[rows], match))
            for columns, seats in beam_search(evidence, self.unit_penalty, partners=self.partners):
                yield line_of(verb, seats, [self.conditions[column] for column in columns])


def _strongest(facts: Sequence[Facts]) -> list[Rows]:
    """Which suit a line would bid if all fitted it; and in round 2, which of the two that cross."""
    ranks = np.array([suit_rank(each, number) for number, each in enumerate(facts)])
    return [ranks.argmax(axis=0), *([1 + ranks[1:].argmax(axis=0)] if len(facts) > 1 else [])]


def _distinct(columns: Iterable[NDArray[Any]]) -> tuple[Rows, Rows]:
    """Groups equal rows by a hash. Gives the middle row of each group, and each row's group."""
    digest: Any = np.uint64(0)
    for column in columns:
        whole = np.nan_to_num(column * 1000).round().astype(np.int64) if column.dtype.kind == "f" else column
        digest = (digest ^ whole.astype(np.uint64)) * _HASH_FACTOR
        digest ^= digest >> np.uint64(29)
    _, copies, counts = np.unique(digest, return_inverse=True, return_counts=True)
    return np.argsort(copies, kind="stable")[counts.cumsum() - 1 - counts // 2], copies
