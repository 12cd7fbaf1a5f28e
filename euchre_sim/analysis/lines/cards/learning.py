"""The best short list of discards or plays, learned in rounds: play new deals with the list so far, then improve it."""

from euchre_sim.analysis.lines.cards.gains import CardEvidence, CardGains
from euchre_sim.analysis.lines.cards.lists import own_list, split_by_score, with_list
from euchre_sim.analysis.lines.search import LineSearch
from euchre_sim.analysis.tuning.tuner import ROUND_ENDS, in_rounds
from euchre_sim.players.facts import Moment
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.match import Match
from euchre_sim.storage.store import Store

_DEFAULT_DECISIONS, _DEFAULT_SECONDS = 2_500_000, 300  # nominal
_ROWS_A_KIND = 15_000  # few, as the search replaces every line in every round


def default_card_deals(match: Match, moment: Moment) -> int:
    return CardGains.empty(match, match.a, moment).affordable_deals(_DEFAULT_DECISIONS, _DEFAULT_SECONDS)


def learned_cards(match: Match, moment: Moment, count: int, deals: int, store: Store) -> Strategy:
    """Team a with a list of at most that many lines in front of its card player. It starts from its own lines."""
    scored, own = split_by_score(match.a, moment, match.rules)

    def improve(player: Strategy, seen: CardGains, _: float) -> list[str]:
        evidence = CardEvidence.of(seen, _ROWS_A_KIND)
        lines = tuple(line for line in own_list(player, moment) if line not in scored)
        return [line.text for line in evidence.by_topic(LineSearch(evidence).improved(lines, count))]

    def player_of(lines: list[str]) -> Strategy:
        return with_list(match.a, moment, [*scored, *lines])

    seen = CardGains.empty(match, with_list(match.a, moment, ()), moment, own=own)
    return in_rounds(match, deals, store, improve, player_of, ROUND_ENDS, seen)
