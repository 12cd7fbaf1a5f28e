"""The best short list of lines, learned in rounds: play new deals with the list so far, then improve it."""

from dataclasses import replace

from euchre_sim.analysis.lines.beam import penalty_for
from euchre_sim.analysis.lines.bids.gains import BidEvidence, turn_evidence
from euchre_sim.analysis.lines.bids.vocabulary import conditions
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


def under_the_list(strategy: Strategy) -> Strategy:
    """The strategy that learned lines go in front of: the base of its own lines, or else one that always passes."""
    layers = layers_of(strategy)
    base = layers.base if layers.bids else replace(without_base(strategy.name), player=layers.base.player)
    return with_lines(base, **layers.card_lines)


def learned(match: Match, count: int, deals: int, store: Store) -> Strategy:
    """Team a with a learned list of at most that many bids. The search starts from its own lines, if it has any."""
    base, tests = under_the_list(match.a), conditions(long_sums=True)

    def improve(player: Strategy, seen: Advantages, weight: float) -> list[str]:
        lines = layers_of(player).bids
        search = LineSearch(BidEvidence([turn_evidence(seen, base, tests, lines)], tests, penalty_for(weight)))
        return [line.text for line in search.improved(lines, count)]

    return in_rounds(match, deals, store, improve, lambda lines: with_lines(base, lines), _ROUND_ENDS)
