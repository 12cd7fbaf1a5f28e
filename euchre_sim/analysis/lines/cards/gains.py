"""What a found line of cards may say, and the evidence that scores it: what each kind of card gained at a decision.

A gain is that of one card, with the rest of the hand played as the player did when the decisions were gathered.
"""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.decisions.sampling import DecisionQuery, DecisionSampler, card_turns
from euchre_sim.analysis.lines import editing
from euchre_sim.analysis.lines.editing import bounds, flags
from euchre_sim.analysis.lines.search import Gains, Lines, LineSearch, beam_search, penalty_for
from euchre_sim.analysis.tuning.tuner import in_rounds
from euchre_sim.engine.bits import Flags
from euchre_sim.engine.hand import BATCH_ROWS, decide
from euchre_sim.formats.conditions import Condition
from euchre_sim.players.card_kinds import CARD_KINDS, DISCARD_KINDS
from euchre_sim.players.facts import ROLES, Moment, condition_at
from euchre_sim.players.lines.text import Line, parse_lines
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.rollouts import roll_out
from euchre_sim.simulation.sides import sides
from euchre_sim.stats.sums import Arrays, concatenated
from euchre_sim.storage.store import Advance, Store

_KIND_NUMBERS = {kind: number for number, kind in enumerate(CARD_KINDS)}
_DEFAULT_DECISIONS, _MOST_DEFAULT_DEALS = 2_500_000, 1_000_000
_ROUND_ENDS = (1 / 10, 1 / 5, 1 / 2, 1)
_ROWS_A_KIND = 15_000  # few, as each round searches for a replacement of every line
_SECONDS_A_BLOCK = 2  # nominal

# What a line asks of a player, in units of one plain condition. These take counting, memory or a second look.
_EXTRA_EFFORT = {
    **dict.fromkeys(["trumps_out", "they_lack_trump", "partner_lacks_trump", "second_trump", "high_side"], 2.0),
    **dict.fromkeys(["long_suit", "next", "our_tricks", "their_tricks"], 1.0),
}

_CONTRACT = [
    *(f"role {sign} {role}" for sign in ("=", "!=") for role in ROLES),
    *flags("alone", "maker_on_left", "maker_on_right"),
]
_AT_A_CARD = [
    *_CONTRACT,
    *flags("boss_trump", "they_lack_trump", "partner_lacks_trump"),
    *bounds({"trumps": (0, 3), "side_bosses": (0, 2), "our_tricks": (0, 3), "their_tricks": (0, 3)}),
    *("trumps = 1", "trumps = 2", "our_tricks = 2", "their_tricks = 2"),
    *bounds({"trick": (1, 4), "trumps_out": (0, 3)}),
]
_OF_THE_TRICK = flags("trump_led", "can_follow", "partner_winning", "boss_winning", "trumped", "can_win")
_OF_SIX_CARDS = bounds({"trumps": (1, 5), "aces": (0, 2), "kings": (0, 1), "suits": (2, 4), "singletons": (0, 2)})
_PLACE_TESTS = {(2, 3, 4): "place >= 2", (3, 4): "place >= 3"}


class CardTopic(NamedTuple):
    """Leading, following or discarding. A line speaks of only one. Of kinds that gain alike, the earlier is taken."""

    places: tuple[int, ...]  # none at a discard
    kinds: Sequence[str]
    conditions: Sequence[str]


# Each list has its plainest kinds first. `lowest` says as much as `low_side`.
_LEADING = ["lowest", *(kind for kind in DISCARD_KINDS if kind not in ("lowest", "low_side"))]
_FOLLOWING = ["lowest", "cheapest_winner", "highest_winner", *_LEADING[1:]]
TOPICS: Mapping[Moment, Sequence[CardTopic]] = {
    "discard": [CardTopic((), _LEADING, [*_CONTRACT, *flags("right"), *_OF_SIX_CARDS])],
    "play": [
        CardTopic((1,), _LEADING, [*_AT_A_CARD, *bounds({"aces": (0, 1)}), *flags("right")]),
        CardTopic((2, 3, 4), _FOLLOWING, _OF_THE_TRICK + _AT_A_CARD),
    ],
}


def effort_of(kind: str, tests: Sequence[str]) -> float:
    """How hard a line is to follow, and so how many times the least penalty it must gain. Its place is free."""
    tests = [test for test in tests if not test.startswith("place")]
    return 1 + len(tests) + sum(_EXTRA_EFFORT.get(word, 0) for word in [kind, *" ".join(tests).split()])


def place_test(places: Sequence[int]) -> str:
    """The test that holds in just those places of the trick."""
    return f"place = {places[0]}" if len(places) == 1 else _PLACE_TESTS.get(tuple(places), f"place in {(*places,)}")


@dataclass
class CardGains:
    """The decisions so far at which the kind of card mattered: their facts, and each kind's gain over `base`'s card."""

    query: DecisionQuery
    base: Strategy
    own: Lines = ()  # to start from
    first_bonus: float = 0  # the share of its gain that the first line counts for again
    parts: list[Arrays] = field(default_factory=list)

    @functools.cached_property
    def _decisions_a_deal(self) -> float:
        return DecisionSampler.from_pilot(self.query, saving=False).decisions_a_deal

    @property
    def seconds_a_deal(self) -> float:
        """The nominal cost of gathering. The cards of a decision make about two whole hands, or four at a discard."""
        seating, hands = self.query.match.seating(True), 4 if self.query.moment == "discard" else 2
        return 2 * bidding_seconds(seating) + hands * self._decisions_a_deal * play_seconds(seating)

    def affordable_deals(self, seconds: float) -> int:
        """A round number of deals that gives enough decisions, or that fits those nominal seconds."""
        deals = min(_DEFAULT_DECISIONS / self._decisions_a_deal, seconds / self.seconds_a_deal, _MOST_DEFAULT_DEALS)
        return int(float(f"{deals:.1g}"))

    def gather(self, match: Match, deals: Block, name: str, store: Store, advance: Advance) -> None:
        """Adds team a's decisions in those deals."""
        size = min(BATCH_ROWS, 1 << int(_SECONDS_A_BLOCK / self.seconds_a_deal).bit_length())
        blocks, found = {f"{name}-{block.name}": block for block in deals.cut(size)}, {}
        work = functools.partial(replace(self, parts=[])._tried, match)
        for key, part in store.answers(work, blocks, deals.size * self.seconds_a_deal):
            found[key] = part
            advance(blocks[key].size)
        self.parts += [found[key] for key in blocks if "gains" in found[key]]  # in order, whichever were saved

    def fade(self) -> None:
        """Forgets the decisions so far, since other lines lead to other positions."""
        self.parts.clear()

    def best_list(self, count: int, deals: int, store: Store, player_of: Callable[[Lines], Strategy]) -> Lines:
        """At most that many lines, learned in rounds from `own`. Each round plays new deals with the list so far."""
        lines = self.own

        def improve(_: Strategy, seen: CardGains, __: float) -> list[str]:
            evidence = CardEvidence(seen, _ROWS_A_KIND)
            return [line.text for line in evidence.strongest_first(LineSearch(evidence).improved(lines, count))]

        def adopted(texts: list[str]) -> Strategy:
            nonlocal lines
            return player_of(lines := parse_lines(self.query.moment, texts))

        in_rounds(self.query.match, deals, store, improve, adopted, _ROUND_ENDS, replace(self, parts=[]))
        return lines

    def _tried(self, match: Match, deals: Block) -> Arrays:
        moment, where, parts = self.query.moment, self.query.where, []
        tests = [condition_at(moment, text) for topic in TOPICS[moment] for text in topic.conditions]
        named: list[Condition | Line] = [*tests, *self.own, *filter(None, [where])]
        names = {"place"}.union(*(each.names for each in named))
        for side in sides(match, np.arange(*deals)):
            for _, table, facts in card_turns(side, moment, where):
                view, usual = table.view(), decide(table, side.with_player(self.base))
                cards = np.array([usual, *(kind.card(view) for kind in CARD_KINDS.values())])
                nets = side.net_points.astype(np.int8)[roll_out(table, cards, side.seating).endings]
                is_legal = cards[1:] != 0
                part = {"gains": (nets[1:] - nets[0]) * is_legal, "is_legal": is_legal}
                part |= {name: facts[name] for name in names}
                mattered = np.flatnonzero(part["gains"].any(axis=0))
                parts.append({name: column.take(mattered, axis=-1) for name, column in part.items()})
        return concatenated(parts)


class TopicEvidence:
    """The decisions of one topic. It remembers its answers, since most changes to a list leave a topic as it was."""

    def __init__(self, topic: CardTopic, moment: Moment, seen: Arrays, rows_a_kind: int) -> None:
        """A beam search sees at most `rows_a_kind` decisions. What it proposes is judged on them all."""
        groups = seen["place"] if topic.places else np.ones_like(seen["place"])
        rows = np.flatnonzero(np.isin(groups, topic.places or 1))
        self._topic, self._groups, self._rows_a_kind = topic, groups[rows], rows_a_kind
        self.columns = {name: column.take(rows, axis=-1) for name, column in seen.items()}
        tests = (condition_at(moment, text) for text in topic.conditions)
        self._fits = np.column_stack([test.holds(self.columns.__getitem__) for test in tests])
        self._named = functools.lru_cache(256)(self._naming)
        self.candidates = functools.lru_cache(1024)(self._search)

    def acting(self, lines: Lines) -> Lines:
        return tuple(line for line in lines if self._named(line).any())

    def gains(self, lines: Lines) -> NDArray[np.int8]:
        """The list's gain at each decision."""
        gains = np.zeros(len(self._groups), np.int8)
        for line in reversed(self.acting(lines)):
            gains += (self.columns["gains"][_KIND_NUMBERS[line.action]] - gains) * self._named(line)
        return gains

    def _naming(self, line: Line) -> Flags:
        """Where the line names a legal card."""
        return np.asarray(line.fits(self.columns.__getitem__) & self.columns["is_legal"][_KIND_NUMBERS[line.action]])

    def _search(self, above: Lines, below: Lines, penalty: float) -> list[tuple[str, str, list[str]]]:
        """For each kind, the places and conditions in which it would gain most between those lines."""
        topic, now, found = self._topic, self.gains(below), []
        is_free = ~np.any([self._named(line) for line in above], axis=0)
        for kind in topic.kinds:
            number = _KIND_NUMBERS[kind]
            gains = (self.columns["gains"][number] - now) * (is_free & self.columns["is_legal"][number])
            stride = np.count_nonzero(gains) // self._rows_a_kind + 1
            rows = np.flatnonzero(gains)[::stride]
            evidence = [
                Gains(group, self._fits[of_group].astype(np.float32), gains[of_group] * np.float32(stride))
                for group in topic.places or (1,)
                if len(of_group := rows[self._groups[rows] == group])
            ]
            for conditions, groups in beam_search(evidence, penalty):
                places = place_test(groups) if topic.places else ""
                found.append((kind, places, [topic.conditions[number] for number in conditions]))
        return found


class CardEvidence:
    """The `Evidence` for discards or plays."""

    def __init__(self, seen: CardGains, rows_a_kind: int) -> None:
        self.moment, self.first_bonus, columns = seen.query.moment, seen.first_bonus, concatenated(seen.parts)
        self.topics = [
            TopicEvidence(each, self.moment, columns, rows_a_kind) for each in TOPICS[self.moment] if columns
        ]
        self.unit = penalty_for(len(columns.get("place", ())))  # the penalty of a line, and of each plain condition
        self.shared = editing.tests_of(seen.query.where)  # every line has these tests

    def gains(self, lines: Lines) -> NDArray[np.float64]:
        whole, first = (sum(int(topic.gains(each).sum()) for topic in self.topics) for each in (lines, lines[:1]))
        return np.array([whole + self.first_bonus * first], np.float64)

    def penalty(self, line: Line) -> float:
        tests = [test for test in editing.tests_of(line.condition) if test not in self.shared]
        return self.unit * effort_of(line.action, tests)

    def proposals(self, lines: Lines, place: int) -> Iterator[Line]:
        for topic in self.topics:
            above, below = topic.acting(lines[:place]), topic.acting(lines[place:])
            for kind, places, tests in topic.candidates(above, below, self.unit):
                yield editing.joined(self.moment, kind, [places, *self.shared, *editing.pinned(tests)])

    def shortenings(self, line: Line) -> Iterator[Line]:
        """A line keeps a place, so that it speaks of leading or of following."""
        return editing.shortenings(line, lambda test: test.startswith("place") or test in self.shared)

    def strongest_first(self, lines: Lines) -> Lines:
        """The same list, with each line that gains more moved up as far as it harmlessly can be."""
        for place in range(len(lines)):
            above, rest, least = lines[:place], lines[place:], self.gains(lines) - self.unit
            moved = ((*above, line, *(other for other in rest if other != line)) for line in rest)
            lines = max(
                (each for each in moved if self.gains(each) >= least), key=lambda each: self.gains(each[: place + 1])
            )
        return lines
