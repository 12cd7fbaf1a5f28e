"""The two searches for lines of bids: for the leaks of a strategy, and for the best short list.

Both add their lines without undoing what they were not measured on: the strategy's habits about the score.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.lines import leaks
from euchre_sim.analysis.lines.bids.gains import BidEvidence, TurnEvidence
from euchre_sim.analysis.lines.editing import dead_among, edited, split_by_score, tests_of, with_list
from euchre_sim.analysis.lines.leaks import Example, Suspect, measure
from euchre_sim.analysis.lines.search import Lines, LineSearch
from euchre_sim.analysis.tuning.advantages import Advantages, affordable_deals
from euchre_sim.analysis.tuning.tuner import in_rounds
from euchre_sim.engine.bidding import BID_TURNS, Bidding
from euchre_sim.engine.bits import Flags, Rows
from euchre_sim.engine.cards import CARD_NAMES, card_names
from euchre_sim.engine.choices import ALONE, BID_BITS, Decision, calls_of
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import decide
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score
from euchre_sim.engine.seats import DEALER, DEALERS_PARTNER, SEATS
from euchre_sim.formats.conditions import Condition
from euchre_sim.players.facts import Facts
from euchre_sim.players.lines.layering import counter_of, layers_of, with_lines
from euchre_sim.players.lines.policies import bits_of
from euchre_sim.players.lines.text import Line, parse_lines
from euchre_sim.players.loading import without_base
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.contracts import Contracts, ContractTable, contracts_of, reaches
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.sides import Side
from euchre_sim.storage.store import Store

MAX_LEARNED = 40

_DEFAULT_DEALS, _DEFAULT_SECONDS = 1_000_000, 40  # nominal
_SECONDS_A_LINE = 0.1e-6  # nominal, for a deal
_BID_NAMES = {bit: name for name, bit in BID_BITS.items()}
_ROUND_ENDS = (1 / 8, 1 / 3, 1)
_PROBED_SECONDS = 2  # nominal, for asking a strategy about some hands at every score
_FEWEST_PROBED, _MOST_PROBED = 64, 2048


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


def guarded(lines: Lines, strategy: Strategy, rules: Rules) -> Lines:
    """The lines, each standing aside at the scores where it would undo one of the strategy's habits."""
    _, under = _leading_score_lines(strategy, rules)
    if not lines or not under.decider(Decision.BID).sees_score:
        return lines
    clashes = np.any(list(_clashes(lines, under, replace(rules, hands_per_game=None))), axis=0)
    return tuple(
        edited(line, [*tests_of(line.condition), f"not ({_scores_test(scores)})"]) if scores.any() else line
        for line, scores in zip(lines, clashes, strict=True)
    )


def mended(strategy: Strategy, lines: Lines, rules: Rules) -> Strategy:
    """The strategy with one list of bids: its leading lines about the score, the new ones, and its others that act."""
    first, under = _leading_score_lines(strategy, rules)
    whole = (*first, *lines, *layers_of(under).bids)
    dead = dead_among(whole, strategy, *dict.fromkeys([rules, Rules(benny=True, game_to=15)]))
    return with_list(strategy, "bid", [line for line in whole if not any(line is each for each in dead)])


def _leading_score_lines(strategy: Strategy, rules: Rules) -> tuple[Lines, Strategy]:
    """The score lines that open its list, which new lines can simply follow, and the strategy without them."""
    bids, (scored, _) = layers_of(strategy).bids, split_by_score(strategy, "bid", rules)
    first = tuple(itertools.takewhile(scored.__contains__, bids))
    return first, with_list(strategy, "bid", bids[len(first) :])


def _clashes(lines: Lines, strategy: Strategy, rules: Rules) -> Iterator[list[Flags]]:
    """For each turn and line, a grid by our points and theirs of where the line would undo a habit.

    The strategy is asked about the same hands at every score, so this holds for settings, lines and code alike.
    """
    size, seating = rules.game_to, [strategy] * len(SEATS)
    affordable = _PROBED_SECONDS / (strategy.decider(Decision.BID).seconds * len(BID_TURNS) * size**2)
    hands = int(np.clip(affordable, _FEWEST_PROBED, _MOST_PROBED))
    table = ContractTable(Bidding.start(deal(keys_for(0, np.arange(hands), "habits"), rules), rules), seating)
    us, them, rows = np.indices((size, size, hands), np.int16).reshape(3, -1)
    for number, turn in enumerate(BID_TURNS):
        tables, score = table.at(number), Score(us, them) if turn.seat in (DEALER, DEALERS_PARTNER) else Score(them, us)
        bids = decide(tables.take(rows.astype(np.intp)).replace(score=score), seating).reshape(size, size, hands)
        view, plain, at_the_start = tables.view(), decide(tables, seating), bids[0, 0]
        found = []
        by_suit = [Facts.at_bid(view, suit, counter_of(strategy)) for suit in view.suits_on_offer()]
        for line in lines:
            fits = np.any([np.broadcast_to(line.fits(facts.value), hands) for facts in by_suit], axis=0)
            differs = bids & (bits_of(line) | ALONE * line.keeps_loners) == 0
            overrules = fits & ((bids != plain) | (bids != at_the_start))  # a bid that the score has changed
            revives = fits.any() & (at_the_start & bits_of(line) != 0)  # a kind of bid that the score holds back
            found.append((differs & (overrules | revives)).any(axis=2))
        yield found


def _scores_test(scores: Any) -> str:
    """A short condition that covers a grid of scores: its whole rows, its whole columns, and a box around the rest."""
    if scores.all():
        return "us >= 0"
    ours, theirs = scores.all(axis=1), scores.all(axis=0)
    rest = scores & ~ours[:, None] & ~theirs
    box = " and ".join(filter(None, [_among("us", rest.any(axis=1)), _among("them", rest.any(axis=0))]))
    return " or ".join(filter(None, [_among("us", ours), _among("them", theirs), box]))


def _among(team: str, flags: Flags) -> str:
    points = np.flatnonzero(flags).tolist()
    if len(points) <= 1:
        return f"{team} = {points[0]}" if points else ""
    return f"{team} >= {points[0]}" if flags[points[0] :].all() else f"{team} in {(*points,)}"
