"""The two searches for lines of bids: for the leaks of a strategy, and for the best short list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.lines import leaks
from euchre_sim.analysis.lines.bids.gains import BidEvidence, TurnEvidence
from euchre_sim.analysis.lines.bids.mending import guarded, mended
from euchre_sim.analysis.lines.editing import split_by_score
from euchre_sim.analysis.lines.leaks import Example, Suspect, measure
from euchre_sim.analysis.lines.search import Lines, LineSearch
from euchre_sim.analysis.tuning.advantages import Advantages, affordable_deals
from euchre_sim.analysis.tuning.tuner import in_rounds
from euchre_sim.engine.bits import Rows
from euchre_sim.engine.cards import CARD_NAMES, card_names
from euchre_sim.engine.choices import BID_BITS, calls_of
from euchre_sim.formats.conditions import Condition
from euchre_sim.players.facts import Facts
from euchre_sim.players.lines.bidding import bits_of
from euchre_sim.players.lines.layering import counter_of, layers_of, with_lines
from euchre_sim.players.lines.text import Line, parse_lines
from euchre_sim.players.loading import without_base
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.contracts import Contracts, contracts_of, reaches
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.sides import Side
from euchre_sim.storage.store import Store

MAX_LEARNED = 40

_DEFAULT_DEALS, _DEFAULT_SECONDS = 1_000_000, 40  # nominal
_SECONDS_A_LINE = 0.1e-6  # nominal, for a deal
_BID_NAMES = {bit: name for name, bit in BID_BITS.items()}
_ROUND_ENDS = (1 / 8, 1 / 3, 1)


@dataclass(frozen=True)
class BidLeaks:
    """The `LeakSearch` for bids."""

    matches: Sequence[Match]
    where: Condition | None = None

    @property
    def default_deals(self) -> int:
        """Python code gets half the time, as it is asked again for every line."""
        seconds = _DEFAULT_SECONDS / (2 if self.matches[0].a.user_code else 1)
        return min(affordable_deals(match, _DEFAULT_DEALS, seconds) for match in self.matches)

    def seconds_a_deal(self, lines: int) -> float:
        seating = self.matches[0].seating(True)
        return 3 * bidding_seconds(seating) + play_seconds(seating) + lines * _SECONDS_A_LINE

    def suspects(self, deals: int, store: Store) -> list[Suspect]:
        strategy, seen = self.matches[0].a, [Advantages(match.rules) for match in self.matches]
        for number, match in enumerate(self.matches):
            with store.progress("Trying every bid", deals) as advance:
                seen[number].gather(match, Block(0, deals), f"tried-{deals}.{number}", store, advance)
        evidence = BidEvidence.of(seen, strategy, deals, layers_of(strategy).bids, self.where)
        # In the evidence two partners can both claim one deal, so real play judges such a line against a narrower one.
        searches = LineSearch(replace(evidence, partners=False)), LineSearch(evidence)

        def last_gain(lines: Lines) -> int:
            texts = [line.text for line in lines]
            tally = measure(self, self.matches[:1], texts, deals // 6 + 1, "finding", Store(store.workers))
            return tally.total(f"gain0_{len(lines) - 1}")

        lines: Lines = ()
        suspects = []
        with store.progress("Searching", leaks.MAX_LEAKS) as advance:
            while len(lines) < leaks.MAX_LEAKS:
                found = dict.fromkeys(search.extended(lines, [len(lines)]) for search in searches)
                if not (rivals := [longer for longer in found if longer != lines]):
                    break
                lines = max(rivals, key=last_gain) if rivals[1:] else rivals[0]
                suspects.append(_with_example(evidence.matches[0], lines))
                advance(1)
        return suspects

    def changes(self, match: Match, side: Side, lines: Sequence[str]) -> Iterator[tuple[Rows, NDArray[Any]]]:
        """Only the deals that a line may change are bid again, and only those whose contract changes are played."""
        table, views = side.table, {turn: side.table.at(turn).view() for turn in side.turns}
        counter, parsed = counter_of(match.a), parse_lines("bid", lines)
        contracts = table.contracts(side.seating).copy()
        facts = [
            (turn, Facts.at_bid(view, suit, counter)) for turn, view in views.items() for suit in view.suits_on_offer()
        ]
        for count, line in enumerate(parsed, 1):
            fits = (_may_change(line, each, turn, contracts) for turn, each in facts)
            if len(rows := np.flatnonzero(reduce(np.logical_or, fits, np.False_))):
                old = contracts[rows]
                contracts[rows] = table.contracts(side.with_player(with_lines(match.a, parsed[:count])), rows=rows)
                rows, old = rows[contracts[rows] != old], old[contracts[rows] != old]
                after, before = table.endings(table.cells(contracts[rows], rows), table.cells(old, rows))
                yield rows, side.net_points[after] - side.net_points[before]
            else:
                yield rows, np.zeros(0, np.int8)

    def mended(self, lines: Sequence[str]) -> tuple[Lines, Strategy]:
        strategy, rules = self.matches[0].a, self.matches[0].rules
        safe = guarded(parse_lines("bid", lines), strategy, rules)
        return safe, mended(strategy, safe, rules)


def _may_change(line: Line, facts: Facts, turn: int, contracts: Contracts) -> Any:
    """Where the turn comes, the line fits that suit, and its bid is not already the one made."""
    if not (fits := line.fits(facts.value)).any():
        return np.False_
    if line.action == "pass":
        return fits & reaches(contracts, turn) & ~reaches(contracts, turn + 1)
    return fits & reaches(contracts, turn) & (contracts != contracts_of(bits_of(line) & calls_of(facts.trump), turn))


def _with_example(turns: Sequence[TurnEvidence], lines: Lines) -> Suspect:
    """The last of the lines, with the kind of hand on which it gains most."""

    def best_of(turn: TurnEvidence) -> tuple[float, int, TurnEvidence]:
        gains = turn.gains(turn.bids(lines)) - turn.gains(turn.bids(lines[:-1]))
        return float(gains.max()), int(gains.argmax()), turn

    _, row, turn = max(map(best_of, turns), key=lambda found: found[0])
    view, (now, bid) = turn.view, (_BID_NAMES[int(turn.bids(each)[row])] for each in (lines[:-1], lines))
    hand, upcard = card_names(int(view.hand[row])), CARD_NAMES[int(view.upcard[row])]
    example = Example(seat=view.seat, round=view.round, hand=hand, upcard=upcard, bid=bid)
    return Suspect(line=lines[-1].text, now=now, example=example)


def learned(match: Match, count: int, deals: int, store: Store) -> Strategy:
    """Team a with a learned list of at most that many bids, below any lines of its own that need a score.

    The search starts from its other lines and keeps their base. If it has no lines, what no line fits is a pass.
    """
    own, (scored, others) = layers_of(match.a), split_by_score(match.a, "bid", match.rules)
    passing = replace(without_base(match.a.name), player=own.base.player)
    base = with_lines(*own._replace(base=own.base if own.bids else passing, bids=()))

    def improve(player: Strategy, seen: Advantages, weight: float) -> list[str]:
        lines = tuple(line for line in layers_of(player).bids if line not in scored)
        return [line.text for line in LineSearch(BidEvidence.of([seen], base, weight, lines)).improved(lines, count)]

    best = in_rounds(match, deals, store, improve, partial(with_lines, base), _ROUND_ENDS, Advantages(match.rules))
    return with_lines(base, [*scored, *guarded(layers_of(best).bids, with_lines(base, others), match.rules)])
