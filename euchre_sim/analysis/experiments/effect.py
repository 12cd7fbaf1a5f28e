"""The same deals without a house rule and with it."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

import numpy as np

from euchre_sim.analysis.experiments.plan import Experiment, Plan
from euchre_sim.analysis.lines.leaks import Leak
from euchre_sim.analysis.summary import (
    TEAMS,
    Edges,
    GameFigures,
    Rates,
    Setup,
    Summary,
    TeamFigures,
    estimates,
    summarise,
)
from euchre_sim.engine.rules import HOUSE_RULES, LIMITS, Rules, hyphenated
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.counts import parse_count
from euchre_sim.formats.records import Record
from euchre_sim.formats.text_files import plain_key
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.measures import run_measures
from euchre_sim.simulation.runner import play_match
from euchre_sim.stats.estimates import EXACTLY_ZERO, Estimate
from euchre_sim.stats.metrics import Metric, PairedTally, Tally
from euchre_sim.stats.sums import Arrays, Sums
from euchre_sim.storage.results import periodic_saver
from euchre_sim.storage.store import Store

_POINT_RULES = {"lone_march_points": 5, "loner_euchred_points": 4}  # and the values tried when none is given


class Stuck(Record):
    """How often the dealer is stuck, and how those hands end."""

    share: Annotated[Estimate, Metric("Of all hands", "stuck")]
    euchred: Annotated[Estimate, Metric("Euchred", "stuck_euchred", "stuck")]
    made: Annotated[Estimate, Metric("Made", "stuck - stuck_euchred - stuck_march", "stuck")]
    march: Annotated[Estimate, Metric("March", "stuck_march", "stuck")]
    net_points: Annotated[Estimate, Metric("Net points", "stuck_net_points", "stuck", is_share=False)]


class Changes(Edges):
    """With the rule, less without it."""

    rates: Rates
    teams: dict[str, TeamFigures]
    games: GameFigures | None = None


class Adapted(Record):
    fits: int  # independent ones
    fitted_on: int  # hands, for each fit and each side
    further_gain: dict[str, Estimate]  # on each side, of one more best response by team a


class BeforeAndAfter(Experiment):
    rule: str
    without_rule: Summary
    with_rule: Summary
    change: Changes
    stuck: Stuck | None = None
    advice: list[Leak] | None = None
    adapted: Adapted | None = None


def without_and_with(typed: str, table: Rules) -> tuple[str, Rules, Rules]:
    """For `benny` or `loner-euchred-points=4`: the rule's name, and the table without it and with it."""
    text, equals, value = str(typed).partition("=")
    name = plain_key(text).replace("'", "").replace("’", "").lstrip("_")
    flag = hyphenated(name)
    if name not in (*HOUSE_RULES, *_POINT_RULES):
        raise unknown("rule", text, map(hyphenated, (*HOUSE_RULES, *_POINT_RULES, "partner=S", "against=S")))
    usual, own = getattr(Rules(), name), getattr(table, name)
    changed: Any = True
    if name in _POINT_RULES:
        changed = parse_count(value, flag, LIMITS[name]) if equals else _POINT_RULES[name] if own == usual else own
        if changed == usual:
            raise InputError(f"{flag} is {usual} without the rule too. Try {flag}={_POINT_RULES[name]}.")
    elif equals:
        raise InputError(f"{flag} takes no value: it is tried both off and on.")
    return name, replace(table, **{name: usual}), replace(table, **{name: changed})


@dataclass(frozen=True)
class RuleEffect:
    plan: Plan  # without the rule
    rule: str  # or another change, as typed
    with_rule: Match

    def run(self, store: Store) -> BeforeAndAfter:
        stage = self.plan.stage("both", "Playing", self.play, matches=2, in_pairs=False)
        total = store.total(stage, self.plan.amount, self._margin, periodic_saver(store.folder, self.findings))
        return self.findings(total.arrays, finished=True)

    def play(self, block: Block) -> Arrays:
        sides = [
            np.concatenate([run_measures(match.rules).samples(results) for results in play_match(match, block)])
            for match in (self.plan.match, self.with_rule)
        ]
        return Sums.of(np.hstack(sides)).arrays()

    def _margin(self, arrays: Arrays) -> float:
        change = self.findings(arrays).change
        games = change.games
        watched = (
            (games.win_rate, games.first_dealer_win_rate) if games else (change.net_points, change.dealer_net_points)
        )
        return max(estimate.margin for estimate in watched)

    def findings(self, arrays: Arrays, *, finished: bool = False) -> BeforeAndAfter:
        rules, plain = self.with_rule.rules, Rules()
        both = PairedTally(run_measures(rules).names, Sums.from_arrays(arrays))
        return BeforeAndAfter.of(
            self.plan.heading(both.after.total("hands"), both.after.total("games"), finished=finished),
            rule=self.rule,
            without_rule=_summary(self.plan.match, both.before),
            with_rule=_summary(self.with_rule, both.after),
            change=Changes(
                rates=Rates(**estimates(Rates, both, plain)),
                teams={team: TeamFigures(**estimates(TeamFigures, both, plain, team=team)) for team in TEAMS},
                games=GameFigures(**estimates(GameFigures, both, plain)) if self.with_rule.in_games else None,
                **estimates(Edges, both, plain),
            ),
            stuck=Stuck(**estimates(Stuck, both.after, rules)) if self.rule == "stick-the-dealer" else None,
        )


def _summary(match: Match, tally: Tally) -> Summary:
    summary = summarise(Setup.of(match), tally)
    if match.is_mirrored:
        summary.net_points = EXACTLY_ZERO
    return summary
