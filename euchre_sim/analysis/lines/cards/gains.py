"""What each kind of card gained at a player's decisions, so that any list of lines can be scored without playing.

A gain is that of one card, with the rest of the hand played as the player did when the decisions were gathered.
"""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.card_turns import card_turns
from euchre_sim.analysis.decisions.sampling import DecisionSampler
from euchre_sim.analysis.decisions.turns import DecisionQuery
from euchre_sim.analysis.lines import editing
from euchre_sim.analysis.lines.beam import Gains, beam_search, penalty_for
from euchre_sim.analysis.lines.cards.vocabulary import TOPICS, CardTopic, effort_of, place_test
from euchre_sim.analysis.lines.search import Lines
from euchre_sim.engine.bits import Flags, Rows
from euchre_sim.engine.hand import BATCH_ROWS, decide
from euchre_sim.formats.conditions import Condition
from euchre_sim.players.card_kinds import CARD_KINDS
from euchre_sim.players.facts import Moment, condition_at
from euchre_sim.players.lines.text import Line
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.rollouts import roll_out
from euchre_sim.simulation.sides import sides
from euchre_sim.stats.sums import Arrays, concatenated
from euchre_sim.storage.store import Advance, Store

_KIND_NUMBERS = {kind: number for number, kind in enumerate(CARD_KINDS)}
_MOST_DEFAULT_DEALS = 1_000_000
_SECONDS_A_BLOCK = 2  # nominal


@dataclass
class CardGains:
    """The decisions so far at which the kind of card mattered: their facts, and each kind's gain over `base`'s card."""

    base: Strategy
    moment: Moment
    where: Condition | None
    facts: list[str]
    decisions_a_deal: float
    seconds_a_deal: float  # nominal
    parts: list[Arrays] = field(default_factory=list)

    @classmethod
    def empty(
        cls, match: Match, base: Strategy, moment: Moment, where: Condition | None = None, own: Lines = ()
    ) -> Self:
        """`own` are lines, other than the search's, that it must be able to score."""
        tests = [condition_at(moment, text) for topic in TOPICS[moment] for text in topic.conditions]
        facts = {name for each in (*tests, *own, *([where] if where else [])) for name in each.names}
        decisions = DecisionSampler.from_pilot(DecisionQuery(match, moment, where), saving=False).decisions_a_deal
        seating, hands = match.seating(True), decisions * (4 if moment == "discard" else 2)
        return cls(
            base,
            moment,
            where,
            sorted({"place", *facts}),
            decisions,
            2 * bidding_seconds(seating) + hands * play_seconds(seating),
        )

    def affordable_deals(self, decisions: int, seconds: float) -> int:
        """A round number of deals that gives at most so many decisions, in at most those nominal seconds."""
        deals = min(decisions / self.decisions_a_deal, seconds / self.seconds_a_deal, _MOST_DEFAULT_DEALS)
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

    def _tried(self, match: Match, deals: Block) -> Arrays:
        parts = []
        for side in sides(match, np.arange(*deals)):
            for rows, table, facts in card_turns(side, self.moment, self.where):
                view, usual = table.view(), decide(table, side.with_player(self.base))
                cards = np.array([usual, *(kind.card(view) for kind in CARD_KINDS.values())])
                nets = side.net_points.astype(np.int8)[roll_out(table, cards, side.seating).endings]
                is_legal = cards[1:] != 0
                part = {"deal": side.numbers[rows], "gains": (nets[1:] - nets[0]) * is_legal, "is_legal": is_legal}
                part |= {name: facts[name] for name in self.facts}
                mattered = np.flatnonzero(part["gains"].any(axis=0))
                parts.append({name: column.take(mattered, axis=-1) for name, column in part.items()})
        return concatenated(parts)


class TopicEvidence:
    """The decisions of one topic. It remembers its answers, since most changes to a list leave a topic as it was."""

    def __init__(self, topic: CardTopic, moment: Moment, seen: Arrays, rows_a_kind: int) -> None:
        """The beam search sees at most `rows_a_kind` decisions. What it proposes is judged on them all."""
        groups = seen["place"] if topic.places else np.ones_like(seen["place"])
        rows = np.flatnonzero(np.isin(groups, topic.places or 1))
        self._topic, self._groups, self._rows_a_kind = topic, groups[rows], rows_a_kind
        self.columns = {name: column.take(rows, axis=-1) for name, column in seen.items()}
        self._fits = np.column_stack(
            [condition_at(moment, text).holds(self.columns.__getitem__) for text in topic.conditions]
        )
        self._named, self.candidates = functools.lru_cache(256)(self._name), functools.lru_cache(1024)(self._search)

    def acting(self, lines: Lines) -> Lines:
        return tuple(line for line in lines if self._named(line) is not None)

    def gains(self, lines: Lines) -> NDArray[np.int8]:
        """The list's gain at each decision."""
        gains = np.zeros(len(self._groups), np.int8)
        for line in reversed(self.acting(lines)):
            gains += (self.columns["gains"][_KIND_NUMBERS[line.action]] - gains) * self._named(line)
        return gains

    def _name(self, line: Line) -> Flags | None:
        """Where the line names a legal card, if it does anywhere."""
        named: Flags = line.fits(self.columns.__getitem__) & self.columns["is_legal"][_KIND_NUMBERS[line.action]]
        return named if named.any() else None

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
                found.append(
                    (kind, place_test(groups) if topic.places else "", [topic.conditions[n] for n in conditions])
                )
        return found


@dataclass(frozen=True)
class CardEvidence:
    """The `Evidence` for discards or plays."""

    moment: Moment
    topics: Sequence[TopicEvidence]
    unit: float  # the penalty of a line, and of each plain condition
    shared: Sequence[str]  # the tests that every line has

    @classmethod
    def of(cls, seen: CardGains, rows_a_kind: int) -> Self:
        columns = concatenated(seen.parts)
        topics = [TopicEvidence(topic, seen.moment, columns, rows_a_kind) for topic in TOPICS[seen.moment] if columns]
        return cls(seen.moment, topics, penalty_for(len(columns.get("deal", ()))), editing.tests_of(seen.where))

    def gains(self, lines: Lines) -> NDArray[np.float64]:
        return np.array([sum(topic.gains(lines).sum(dtype=np.int64) for topic in self.topics)], np.float64)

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

    def by_topic(self, lines: Lines) -> Lines:
        """The same list with each topic's lines together, unless some line speaks of two."""
        grouped = tuple(line for topic in self.topics for line in topic.acting(lines))
        return grouped if len(grouped) == len(set(grouped)) == len(lines) else lines

    def deals_gained_by(self, lines: Lines) -> Rows:
        """The deals with a decision at which the last of the lines gains."""
        deals = (topic.columns["deal"][topic.gains(lines) > topic.gains(lines[:-1])] for topic in self.topics)
        return np.unique(np.concatenate(list(deals)))
