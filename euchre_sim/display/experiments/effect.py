"""A house rule's effect in words and tables."""

import functools
import operator
from typing import NamedTuple

from euchre_sim.analysis.summary import RULE_EVENTS
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.experiments.setting import Findings, circumstances, in_games, opening
from euchre_sim.display.wording import RULE_NAMES, number, percent, points, rules_in_words
from euchre_sim.engine.rules import Rules
from euchre_sim.stats.estimates import Estimate

_LABELS = {
    "dealer_net_points": "Dealer's edge",
    "net_points": "Team a's edge",
    "rates.thrown_in": "Thrown in",
    "rates.euchred": "Euchred",
    "rates.march": "March",
    "rates.alone": "Alone",
    "rates.lone_march": "Lone march",
    "rates.dealer_team_scores": "Dealers score",
    "games.hands_per_game": "Hands a game",
    "games.first_dealer_win_rate": "First dealers win",
    "games.win_rate": "Team a wins",
}
_ABOUT_TEAM_A = ("net_points", "games.win_rate")
_EVENTS = {
    "stuck": "The dealer is stuck",
    "lone_defender": "A defender goes alone",
    "farmer": "A farmer swaps",
    "benny_turned": "Benny is turned up",
}


class Row(NamedTuple):
    key: str
    without_rule: Estimate
    with_rule: Estimate
    change: Estimate

    @property
    def label(self) -> str:
        return _LABELS[self.key]

    @property
    def is_share(self) -> bool:
        return "rate" in self.key


def figures_of(findings: Findings) -> list[Row]:
    """Team a's own figures are left out where the teams are alike and start level."""
    level = not findings["with_rule"]["duplicate"] and len(set(findings.get("games", {}).get("score", ()))) <= 1
    keys = [key for key in _LABELS if in_games(findings) or not key.startswith("games.")]
    sides = [findings[side] for side in ("without_rule", "with_rule", "change")]
    return [
        Row(key, *(functools.reduce(operator.getitem, key.split("."), side) for side in sides))
        for key in keys
        if not (level and key in _ABOUT_TEAM_A)
    ]


def rule_text(findings: Findings) -> str:
    name = findings["rule"].replace("-", "_")
    return RULE_NAMES.get(name) or rules_in_words(Rules(**{name: getattr(findings["with_rule"]["rules"], name)}))


def effect_caption(findings: Findings) -> str:
    words = circumstances(findings, " without the rule and with it, on the same deals")
    return words.replace("; no house rules;", "; no other house rules;")


def effect_verdict(findings: Findings) -> str:
    change, rule = findings["change"]["dealer_net_points"], rule_text(findings)
    if change.value is None:
        return f"Too few hands to tell what {rule} changes."
    if not change.side_of(0):
        return f"With {rule}, the dealer's edge does not clearly change: {points(change)} points a hand."
    verb, size = ("grows", change) if change.value > 0 else ("shrinks", -change)
    return f"With {rule}, the dealer's edge {verb} by {number(size)} points a hand."


def effect_blocks(findings: Findings) -> list[Block]:
    return [
        *opening(findings, f"What does {rule_text(findings)} change?", effect_caption(findings)),
        Text(effect_verdict(findings), "verdict"),
        *_event(findings),
        Table(["", "Without", "With", "Change"], [_cells(row) for row in figures_of(findings)]),
        Text(
            "An edge is net points a hand, and rates are shares of all hands. A ? marks a change that may be luck.",
            "note",
        ),
        Text("A rule's effect depends on who plays, and these strategies do not adapt to it.", "note"),
        *_stuck(findings),
    ]


def _cells(row: Row) -> list[str]:
    doubt = " ?" if row.change.value and not row.change.side_of(0) else ""
    if row.is_share:
        return [row.label, percent(row.without_rule), percent(row.with_rule), percent(row.change, signed=True) + doubt]
    shown = points if row.key.endswith("net_points") else number
    return [row.label, shown(row.without_rule), shown(row.with_rule), points(row.change) + doubt]


def _event(findings: Findings) -> list[Block]:
    event = RULE_EVENTS.get(findings["rule"].replace("-", "_"))
    return [Text(f"{_EVENTS[event]} on {percent(findings['with_rule']['rates'][event])} of hands.")] if event else []


def _stuck(findings: Findings) -> list[Block]:
    if "stuck" not in findings:
        return []
    stuck = findings["stuck"]
    cells = [*(percent(stuck[key]) for key in ("euchred", "made", "march")), points(stuck["net_points"])]
    return [Table(["Euchred", "Made", "March", "Net points"], [cells], "How a stuck dealer's hands end", labels=0)]
