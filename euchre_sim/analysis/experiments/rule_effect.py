"""The same deals without a house rule and with it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from euchre_sim.analysis import summary
from euchre_sim.analysis.summary import Figure, Setup, summarise
from euchre_sim.engine.rules import HOUSE_RULES, LIMITS, Rules
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.counts import parse_count
from euchre_sim.formats.text_files import plain_key
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.tally import MEASURES, samples, weights
from euchre_sim.stats.estimates import Estimate, difference
from euchre_sim.stats.sums import Arrays, Sums

_POINT_RULES = {"lone_march_points": 5, "loner_euchred_points": 4}  # and the values tried when none is given

_STUCK = weights("stuck")
_STUCK_FIGURES = {
    "share": Figure(_STUCK, weights("hands")),
    "euchred": Figure(weights("stuck_euchred"), _STUCK),
    "made": Figure(_STUCK - weights("stuck_euchred", "stuck_march"), _STUCK),
    "march": Figure(weights("stuck_march"), _STUCK),
    "net_points": Figure(weights("stuck_net_points"), _STUCK, is_share=False),
}


def without_and_with(typed: str, table: Rules) -> tuple[str, Rules, Rules]:
    """For `benny` or `loner-euchred-points=4`: the rule's name, and the table without it and with it."""
    text, equals, value = str(typed).partition("=")
    name = plain_key(text).replace("'", "").replace("’", "").lstrip("_")
    flag = name.replace("_", "-")
    if name not in (*HOUSE_RULES, *_POINT_RULES):
        raise unknown("rule", text, (rule.replace("_", "-") for rule in (*HOUSE_RULES, *_POINT_RULES)))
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
    rule: str
    without_rule: Match
    with_rule: Match

    def play(self, span: range) -> Arrays:
        """The span counts hands, or games."""
        block = Block(span.start, span.stop)
        return Sums.of(np.hstack([samples(self.without_rule, block), samples(self.with_rule, block)])).arrays()

    def findings(self, arrays: Arrays) -> dict[str, Any]:
        both = Sums.from_arrays(arrays)
        without_rule, with_rule = (
            Sums(both.count, both.totals[half], both.products[half, half])
            for half in (slice(len(MEASURES)), slice(len(MEASURES), None))
        )
        found: dict[str, Any] = {
            "rule": self.rule.replace("_", "-"),
            "hands": round(with_rule.total(weights("hands"))),
            "without_rule": summarise(Setup.of(self.without_rule), without_rule),
            "with_rule": summarise(Setup.of(self.with_rule), with_rule),
            "change": self._changes(both),
        }
        if self.rule == "stick_the_dealer":
            found["stuck"] = {name: figure.of(with_rule) for name, figure in _STUCK_FIGURES.items()}
        return found

    def _changes(self, both: Sums) -> dict[str, Any]:
        def each(figures: dict[str, Figure]) -> dict[str, Estimate]:
            return {name: _change(both, figure) for name, figure in figures.items()}

        return {
            **each({"net_points": summary.NET_POINTS, "dealer_net_points": summary.DEALER_NET_POINTS}),
            "rates": each(summary.RATES),
            "teams": {team: each(figures) for team, figures in summary.TEAM_FIGURES.items()},
            **({"games": each(summary.GAME_FIGURES)} if self.with_rule.in_games else {}),
        }


def _change(both: Sums, figure: Figure) -> Estimate:
    after, before = (
        (np.pad(figure.top, sides), np.pad(figure.bottom, sides)) for sides in ((len(MEASURES), 0), (0, len(MEASURES)))
    )
    return difference(both, after, before, step=1)
