"""What a found line of bids may say, and the evidence that scores it: what each bid gains in each situation."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.lines.editing import bounds, edited, flags, joined, length, pinned, shortenings, tests_of
from euchre_sim.analysis.lines.search import Gains, Lines, Weights, beam_search, penalty_for
from euchre_sim.analysis.tuning.advantages import Advantages, TurnGains
from euchre_sim.engine.bits import Bits, Rows, bit_at, first_nonempty, if_any, lowest
from euchre_sim.engine.choices import ALONE, PASS, Decision, calls_of
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.engine.views import BidView
from euchre_sim.formats.conditions import Condition
from euchre_sim.players.facts import Facts, condition_at
from euchre_sim.players.lines.layering import counter_of
from euchre_sim.players.lines.policies import NO_LINE, LineBidder, suit_rank
from euchre_sim.players.lines.text import Line
from euchre_sim.players.situations import distinct_rows
from euchre_sim.players.strategy import Strategy

_FLAGS = ("right", "left", "trump_ace", "next_ace")
# Each number, with its least and its greatest.
_NUMBERS = {
    "trumps": (0, 5),
    "bowers": (0, 2),
    "top_trumps": (0, 3),
    "aces": (0, 3),
    "suits": (1, 4),
    "other_jacks": (0, 2),
    "next_trumps": (0, 4),
}
# The lines of one search use at most one of these between them.
_SUMS = {
    "trumps + aces": (1, 5),
    "trumps + right": (1, 6),
    "trumps + right + aces": (2, 6),
    "trumps + bowers + aces": (2, 7),
    "trumps + right - other_jacks": (0, 5),
    "3 * trumps + 3 * right + aces + voids - other_jacks": (3, 17),
    "5 * trumps + 5 * right + left + aces + voids": (7, 27),  # that of `easy`
}
_UPCARDS = ("= J", "!= J", "= A", "!= A", "in (J, A)", "not in (J, A)")


class Verb(NamedTuple):
    """The start of a line. `suits` says, for each round that it speaks of, which suit it would most often act on."""

    words: str
    suits: dict[int, str]
    condition: str = ""

    @property
    def alone(self) -> bool:
        return self.words.endswith("alone")


_CALLS = (
    Verb("bid", {1: "best", 2: "best"}),
    Verb("order", {1: "best"}),
    Verb("call", {2: "best"}),
    Verb("call next", {2: "next"}),
    Verb("call crossing", {2: "crossing"}),
)
VERBS = (
    *_CALLS,
    *(Verb(f"{verb.words} alone".removeprefix("bid "), verb.suits) for verb in _CALLS),
    *(Verb("pass", {round_: "bid"}, f"round = {round_}") for round_ in (1, 2)),
)


def conditions(lines: Iterable[Line] = ()) -> list[str]:
    """Every condition that a line may have beside those lines, plainer ones first. It shares their commonest sum."""
    used = Counter(filter(None, (sum_in(test) for line in lines for test in tests_of(line.condition))))
    sums = {name: _SUMS[name] for name, _ in used.most_common(1)} or _SUMS
    found = [*flags(*_FLAGS), *bounds(_NUMBERS)]
    found += [f"trumps = {number}" for number in (1, 2, 3)] + [f"upcard {test}" for test in _UPCARDS]
    return found + bounds(sums)


def sum_in(test: str) -> str:
    """The search's sum that a test compares, or else nothing."""
    name = test.rsplit(" ", 2)[0]
    return name if name in _SUMS else ""


def line_of(
    verb: Verb, seats: Sequence[int], tests: Sequence[str], required: Sequence[str] = (), *, keeps_loners: bool = False
) -> Line:
    """The line for those seats and conditions."""
    return joined(
        "bid", verb.words, [verb.condition, _seats_test(seats), *required, *pinned(tests)], keeps_loners=keeps_loners
    )


def _seats_test(seats: Sequence[int]) -> str:
    if len(seats) == 1:
        return "dealer" if seats[0] == DEALER else f"seat = {seats[0]}"
    return "" if len(seats) == len(SEATS) else f"seat in {(*seats,)}"


class TurnEvidence:
    """The gains on one turn. Situations with the same named facts, in which the base bids alike, are one row."""

    def __init__(
        self, seen: TurnGains, base: Strategy, tests: list[Condition], names: list[str], where: Condition | None
    ) -> None:
        self._base, self._conditions, self._where = base, tests, where
        bids, facts = base.policies[Decision.BID](seen.view), self._facts(seen.view)
        merged, rows = seen.merged([bids, *_strongest(facts), *(each[name] for each in facts for name in names)])
        self.view, self.gains, self._base_bids = merged.view, merged.of, bids[rows]
        self._by_suit = self._facts(self.view)

    def bids(self, lines: Sequence[Line]) -> Bits:
        """Each row's bid under those lines. Where a pass line rules out the base's suit, the base is taken to pass."""
        return self._bidder(lines).keeping_loners(self._bids_of)

    def _bids_of(self, bidder: LineBidder) -> Bits:
        bid, left_open, _ = bidder.verdicts(self.view, self._by_suit)
        return first_nonempty(bid, self._base_bids & left_open, lowest(left_open & PASS))

    def action_gains(self, above: Sequence[Line], now: Bits) -> Iterator[tuple[tuple[str, bool, bool], Weights]]:
        """What a new line below those would gain on each kind of hand.

        The key is the suit that it acts on, whether it goes alone, and whether it yields to loners.
        """
        bid, _, places = self._bidder(above).verdicts(self.view, self._by_suit)
        is_loner, is_asked = now & ALONE != 0, np.array([facts.fit(self._where) for facts in self._by_suit])
        rows, suits = np.arange(len(now)), np.array([facts.trump for facts in self._by_suit])
        choices = {"best": _strongest(self._by_suit)[0], "bid": (calls_of(suits) & now != 0).argmax(axis=0)}
        if len(suits) > 1:
            choices |= {"next": rows * 0, "crossing": _strongest(self._by_suit)[1]}
        for name, chosen in choices.items():
            is_free = (bid == 0) & (np.array(places)[chosen, rows] == NO_LINE)
            kinds = self.kinds[1][chosen, rows]
            for alone in (False,) if name == "bid" else (False, True):
                new = self.view.legal & (PASS if name == "bid" else bit_at(suits[chosen, rows] + 4 * alone))
                gains = (self.gains(new | now & ~if_any(new)) - self.gains(now)) * (is_free & is_asked[chosen, rows])
                for keeps_loners, each in ((False, gains), (True, gains * ~is_loner)):
                    yield (name, alone, keeps_loners), np.bincount(kinds, each, len(self.kinds[0])).astype(np.float32)

    @cached_property
    def kinds(self) -> tuple[NDArray[np.float32], Rows]:
        """The kinds of hand, as a 0-or-1 column for each condition, and the kind of each suit of each row."""
        fits = np.array([np.concatenate([facts.fit(each) for facts in self._by_suit]) for each in self._conditions])
        rows, copies = distinct_rows(np.packbits(fits, axis=0))
        return fits[:, rows].T.astype(np.float32), copies.reshape(-1, len(self.view))

    def _facts(self, view: BidView) -> list[Facts]:
        return [Facts.at_bid(view, suit, counter_of(self._base)) for suit in view.suits_on_offer()]

    def _bidder(self, lines: Sequence[Line]) -> LineBidder:
        return LineBidder(tuple(lines), self._base.policies[Decision.BID], counter_of(self._base))


@dataclass(frozen=True)
class BidEvidence:
    """The `Evidence` for bids. It takes each turn to come as often as it did when the gains were gathered."""

    matches: Sequence[Sequence[TurnEvidence]]
    conditions: Sequence[str]
    unit_penalty: float  # of a line, and of each condition
    required: Sequence[str] = ()  # tests that every line has
    keeps_loners: bool = False  # whether a line yields to loners, unless most of its gain comes from changing them
    partners: bool = True  # whether one line may speak to both

    @classmethod
    def of(
        cls, seen: Sequence[Advantages], base: Strategy, deals: float, own: Lines, where: Condition | None = None
    ) -> Self:
        """From the gains in each match, for lines in front of `base`. It can score the `own` lines too."""
        tests = conditions(own)
        parsed = [condition_at("bid", text) for text in tests]
        named: list[Condition | Line] = [*parsed, *own, *filter(None, [where])]
        names = sorted({name for each in named for name in each.names})
        came = (filter(lambda turn: turn.view, each.by_turn()) for each in seen)
        matches = [[TurnEvidence(turn, base, parsed, names, where) for turn in turns] for turns in came]
        return cls(matches, tests, penalty_for(deals), tests_of(where), not base.decider(Decision.BID).only_passes)

    def gains(self, lines: Lines) -> NDArray[np.float64]:
        return np.array([sum(float(turn.gains(turn.bids(lines)).sum()) for turn in turns) for turns in self.matches])

    def penalty(self, line: Line) -> float:
        return self.unit_penalty * (1 + length(line) - len(self.required))

    def shortenings(self, line: Line) -> Iterator[Line]:
        kept = ("round",) if self.partners else ("round", "seat", "dealer")  # a pass is never meant for both rounds
        return shortenings(line, lambda test: test in self.required or test.startswith(kept))

    def proposals(self, lines: Lines, place: int) -> Iterator[Line]:
        allowed = set(conditions(lines))
        tests = [test for test in self.conditions if test in allowed]
        columns, sums = list(map(self.conditions.index, tests)), list(map(sum_in, tests))
        actions = [
            (match, turn, turn.kinds[0][:, columns], dict(turn.action_gains(lines[:place], turn.bids(lines))))
            for match, turns in enumerate(self.matches)
            for turn in turns
        ]
        # A line that could yield to loners is sought both ways.
        ways = [(verb, keeps) for verb in VERBS for keeps in {False, self.keeps_loners and not verb.alone}]
        for verb, keeps_loners in ways:
            evidence = []
            for match, turn, fits, gains in actions:
                if suit := verb.suits.get(turn.view.round):
                    rows = np.flatnonzero(weights := gains[suit, verb.alone, keeps_loners])
                    evidence.append(Gains(turn.view.seat, fits[rows], weights[rows], match))
            for found, seats in beam_search(evidence, self.unit_penalty, partners=self.partners, families=sums):
                line = line_of(verb, seats, [tests[at] for at in found], self.required, keeps_loners=keeps_loners)
                yield line if keeps_loners or (verb, True) not in ways else self._for_loners(line, lines, place)

    def _for_loners(self, line: Line, lines: Lines, place: int) -> Line:
        """The line if most of its gain comes from changing loners, and otherwise the same line yielding to them."""
        yielding = edited(line, keeps_loners=True)
        whole, apart = (self.gains((*lines[:place], each, *lines[place:]))[0] for each in (line, yielding))
        return line if whole - apart > abs(apart - self.gains(lines)[0]) else yielding


def _strongest(facts: Sequence[Facts]) -> list[Rows]:
    """Which suit a line would bid if all fitted it; and in round 2, which of the two that cross."""
    ranks = np.array([suit_rank(each, number) for number, each in enumerate(facts)])
    return [ranks.argmax(axis=0), *([1 + ranks[1:].argmax(axis=0)] if len(facts) > 1 else [])]
