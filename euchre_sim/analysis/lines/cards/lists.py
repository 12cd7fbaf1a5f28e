"""A strategy's own list of discards or plays: reading it, adding lines to it, and learning a better one."""

from collections.abc import Sequence

from euchre_sim.analysis.decisions.sampling import DecisionQuery
from euchre_sim.analysis.lines.cards.gains import CardGains
from euchre_sim.analysis.lines.editing import joined, tests_of
from euchre_sim.analysis.lines.search import Lines
from euchre_sim.engine.rules import Rules
from euchre_sim.players.facts import SCORE_FACTS, Moment
from euchre_sim.players.lines.idle import idle_lines
from euchre_sim.players.lines.layering import counter_of, layers_of, with_lines
from euchre_sim.players.lines.text import Line
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.match import Match
from euchre_sim.storage.store import Store

_DEFAULT_SECONDS = 300  # nominal


def own_list(strategy: Strategy, moment: Moment) -> Lines:
    """Its discards or its plays. Its leads are written as plays, so that a new line can stand in front of them."""
    layers = layers_of(strategy)
    if moment == "discard":
        return layers.discards
    leads = ((line.action, ["place = 1", "trick = 1", *tests_of(line.condition)]) for line in layers.leads)
    return (*(joined("play", *lead) for lead in leads), *layers.plays)


def with_list(strategy: Strategy, moment: Moment, lines: Sequence[Line | str]) -> Strategy:
    """The strategy with these lines in the place of its own list."""
    base, bids, leads, plays, discards = layers_of(strategy)
    if moment == "discard":
        return with_lines(base, bids, leads, plays, lines)
    return with_lines(base, bids, (), lines, discards)


def split_by_score(strategy: Strategy, moment: Moment, rules: Rules) -> tuple[Lines, Lines]:
    """Its own lines that act only at some score, which a search on plain hands must leave in front, and the others."""
    own = own_list(strategy, moment)
    named = (line for line in own if SCORE_FACTS.intersection(line.names))
    scored = tuple(line for line in named if _idle([line], strategy, rules, in_games=False))
    return scored, tuple(line for line in own if line not in scored)


def with_lines_added(strategy: Strategy, moment: Moment, lines: Lines, rules: Rules) -> Strategy:
    """The strategy with one list: its lines about the score, the new ones, and those that they leave anything to do."""
    scored, others = split_by_score(strategy, moment, rules)
    dead = _idle([*lines, *others], strategy, rules) - _idle(others, strategy, rules) if others else set()
    return with_list(strategy, moment, [*scored, *lines, *(line for line in others if line not in dead)])


def _idle(lines: Sequence[Line], strategy: Strategy, rules: Rules, *, in_games: bool = True) -> set[Line]:
    return {line for line, _ in idle_lines(lines[0].moment, lines, [rules], counter_of(strategy), in_games=in_games)}


def default_card_deals(match: Match, moment: Moment) -> int:
    return CardGains(DecisionQuery(match, moment, None), match.a).affordable_deals(_DEFAULT_SECONDS)


def learned_cards(match: Match, moment: Moment, count: int, deals: int, store: Store) -> Strategy:
    """Team a with a list of at most that many lines in front of its card player. It starts from its own lines."""
    scored, own = split_by_score(match.a, moment, match.rules)
    seen = CardGains(DecisionQuery(match, moment, None), with_list(match.a, moment, ()), own)
    lines = seen.best_list(count, deals, store, lambda lines: with_list(match.a, moment, lines))
    return with_list(match.a, moment, [*scored, *lines])
