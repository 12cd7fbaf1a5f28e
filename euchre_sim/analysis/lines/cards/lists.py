"""A strategy's own list of discards or plays: reading it, adding lines to it, and learning a better one."""

from euchre_sim.analysis.decisions.sampling import DecisionQuery
from euchre_sim.analysis.lines.cards.gains import CardGains
from euchre_sim.analysis.lines.editing import split_by_score, with_list
from euchre_sim.players.facts import Moment
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.match import Match
from euchre_sim.storage.store import Store

_SECONDS_TO_LEARN = 300  # nominal


def default_card_deals(match: Match, moment: Moment) -> int:
    return CardGains(DecisionQuery(match, moment, None), match.a).affordable_deals(_SECONDS_TO_LEARN)


def learned_cards(match: Match, moment: Moment, count: int, deals: int, store: Store) -> Strategy:
    """Team a with a list of at most that many lines in front of its card player. It starts from its own lines."""
    scored, own = split_by_score(match.a, moment, match.rules)
    seen = CardGains(DecisionQuery(match, moment, None), with_list(match.a, moment, ()), own)
    lines = seen.best_list(count, deals, store, lambda lines: with_list(match.a, moment, lines))
    return with_list(match.a, moment, [*scored, *lines])
