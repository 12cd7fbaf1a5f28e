"""The best short list of lines, learned in rounds: play new deals with the list so far, then improve it."""

from dataclasses import replace
from functools import partial

from euchre_sim.analysis.lines.bids.gains import BidEvidence
from euchre_sim.analysis.lines.bids.mending import made_safe, score_lines
from euchre_sim.analysis.lines.search import LineSearch
from euchre_sim.analysis.tuning.advantages import Advantages
from euchre_sim.analysis.tuning.tuner import in_rounds
from euchre_sim.players.lines.layering import layers_of, with_lines
from euchre_sim.players.loading import without_base
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.match import Match
from euchre_sim.storage.store import Store

MAX_LEARNED = 40

_ROUND_ENDS = (1 / 8, 1 / 3, 1)


def _under_the_list(strategy: Strategy) -> Strategy:
    """The strategy that learned lines go in front of: the base of its own lines, or else one that always passes."""
    layers = layers_of(strategy)
    base = layers.base if layers.bids else replace(without_base(strategy.name), player=layers.base.player)
    return with_lines(base, **layers.card_lines)


def learned(match: Match, count: int, deals: int, store: Store) -> Strategy:
    """Team a with a learned list of at most that many bids, below any lines of its own that need a score.

    The search starts from its other lines, if it has any.
    """
    base, about_the_score = _under_the_list(match.a), score_lines(match.a, match.rules)

    def improve(player: Strategy, seen: Advantages, weight: float) -> list[str]:
        lines = tuple(line for line in layers_of(player).bids if line not in about_the_score)
        return [line.text for line in LineSearch(BidEvidence.of([seen], base, weight, lines)).improved(lines, count)]

    best = in_rounds(match, deals, store, improve, partial(with_lines, base), _ROUND_ENDS, Advantages(match.rules))
    others = with_lines(base, [line for line in layers_of(match.a).bids if line not in about_the_score])
    return with_lines(base, [*about_the_score, *made_safe(layers_of(best).bids, others, match.rules)])
