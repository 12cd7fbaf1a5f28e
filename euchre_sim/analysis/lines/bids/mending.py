"""Adding lines to a strategy without undoing what they were not measured on: its habits about the score."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from euchre_sim.analysis.lines.editing import edited, tests_of
from euchre_sim.analysis.lines.search import Lines
from euchre_sim.analysis.tuning.advantages import every_situation
from euchre_sim.engine.bidding import BID_TURNS, Bidding
from euchre_sim.engine.bits import Flags
from euchre_sim.engine.choices import ALONE, Decision
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import decide
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score
from euchre_sim.engine.seats import DEALER, DEALERS_PARTNER, SEATS
from euchre_sim.engine.views import BidView
from euchre_sim.players.facts import SCORE_FACTS, Facts
from euchre_sim.players.lines.bidding import bits_of
from euchre_sim.players.lines.idle import idle_lines
from euchre_sim.players.lines.layering import counter_of, layers_of, with_lines
from euchre_sim.players.lines.text import Line
from euchre_sim.players.strategy import RULE_SECONDS, Strategy
from euchre_sim.simulation.contracts import ContractTable

_PROBED_SECONDS = 2  # nominal, for asking a strategy about some hands at every score
_FEWEST_PROBED, _MOST_PROBED = 64, 2048


def made_safe(lines: Lines, strategy: Strategy, rules: Rules) -> Lines:
    """The lines as they are to be added. Each stands aside at the scores where it would undo one of the strategy's
    habits, and says that it keeps loners only if it fits one. In plain hands they bid as before."""
    lines = _without_needless_yielding(lines, strategy, rules)
    _, under = _leading_score_lines(strategy, rules)
    if not lines or not under.decider(Decision.BID).sees_score or rules.hands_per_game:
        return lines
    clashes = np.any(list(_clashes(lines, under, rules)), axis=0)
    return tuple(
        edited(line, [*tests_of(line.condition), f"not ({_scores_test(scores)})"]) if scores.any() else line
        for line, scores in zip(lines, clashes, strict=True)
    )


def mended(strategy: Strategy, lines: Lines, rules: Rules) -> Strategy:
    """The strategy with one list of bids: its leading lines about the score, the new ones, and its others that act."""
    first, under = _leading_score_lines(strategy, rules)
    whole = (*first, *lines, *layers_of(under).bids)
    tables = list(dict.fromkeys([rules, Rules(benny=True, game_to=15)]))
    dead = [line for line, _ in idle_lines("bid", whole, tables, counter_of(strategy), in_games=True)] if whole else []
    return with_bids(strategy, [line for line in whole if not any(line is each for each in dead)])


def with_bids(strategy: Strategy, bids: Sequence[Line]) -> Strategy:
    """The strategy with these lines of bids in the place of its own."""
    layers = layers_of(strategy)
    return with_lines(layers.base, bids, **layers.card_lines)


def score_lines(strategy: Strategy, rules: Rules) -> Lines:
    """Its lines of bids that act only at some score."""
    named = [line for line in layers_of(strategy).bids if SCORE_FACTS.intersection(line.names)]
    return tuple(
        line for line in named if any(idle_lines("bid", [line], [rules], counter_of(strategy), in_games=False))
    )


def _leading_score_lines(strategy: Strategy, rules: Rules) -> tuple[Lines, Strategy]:
    """The score lines that open its list, which new lines can simply follow, and the strategy without them."""
    bids = layers_of(strategy).bids
    first = tuple(itertools.takewhile(score_lines(strategy, rules).__contains__, bids))
    return first, with_bids(strategy, bids[len(first) :])


def _without_needless_yielding(lines: Lines, strategy: Strategy, rules: Rules) -> Lines:
    """Only a strategy that is quick to ask can be tried on every hand."""
    if strategy.decider(Decision.BID).seconds > RULE_SECONDS or not any(line.keeps_loners for line in lines):
        return lines
    bid, needed = with_lines(strategy, lines).policies[Decision.BID], np.zeros(len(lines), np.bool_)
    for view in (every_situation(turn, rules) for turn in range(len(BID_TURNS))):
        level = np.zeros(len(view), np.int16)
        loners = (bid(view) | bid(view.replace(score=Score(level, level)))) & ALONE
        needed |= [fits.any() for fits in _fits(lines, view.take(np.flatnonzero(loners)), strategy)]
    return tuple(line if kept else edited(line, keeps_loners=False) for line, kept in zip(lines, needed, strict=True))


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
        plain, at_the_start = decide(tables, seating), bids[0, 0]
        found = []
        for line, fits in zip(lines, _fits(lines, tables.view(), strategy), strict=True):
            differs = bids & (bits_of(line) | ALONE * line.keeps_loners) == 0
            overrules = fits & ((bids != plain) | (bids != at_the_start))  # a bid that the score has changed
            revives = fits.any() & (at_the_start & bits_of(line) != 0)  # a kind of bid that the score holds back
            found.append((differs & (overrules | revives)).any(axis=2))
        yield found


def _fits(lines: Lines, view: BidView, strategy: Strategy) -> Iterator[Flags]:
    """Where each line fits any suit on offer."""
    by_suit = [Facts.at_bid(view, suit, counter_of(strategy)) for suit in view.suits_on_offer()]
    return (np.any([np.broadcast_to(line.fits(each.value), len(view)) for each in by_suit], axis=0) for line in lines)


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
