"""Adding lines to a strategy without undoing what they were not measured on: its habits about the score."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from euchre_sim.analysis.lines.editing import dead_among, edited, split_by_score, tests_of, with_list
from euchre_sim.analysis.lines.search import Lines
from euchre_sim.engine.bidding import BID_TURNS, Bidding
from euchre_sim.engine.bits import Flags
from euchre_sim.engine.choices import ALONE, Decision
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import decide
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score
from euchre_sim.engine.seats import DEALER, DEALERS_PARTNER, SEATS
from euchre_sim.players.facts import Facts
from euchre_sim.players.lines.bidding import bits_of
from euchre_sim.players.lines.layering import counter_of, layers_of
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.contracts import ContractTable

_PROBED_SECONDS = 2  # nominal, for asking a strategy about some hands at every score
_FEWEST_PROBED, _MOST_PROBED = 64, 2048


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
