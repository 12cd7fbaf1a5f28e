"""A sweep in words and tables."""

import itertools
import re
from collections.abc import Mapping
from typing import Any

from euchre_sim.analysis.experiments.ledgers import stake_of
from euchre_sim.analysis.experiments.sweep import Curve, GroupCurve, Param
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.matchup import circumstances, gap_words, opening, stake_text
from euchre_sim.display.summary import key_in_words
from euchre_sim.display.wording import card, cards, counted, listed, percent
from euchre_sim.engine.seats import SEATS
from euchre_sim.players.settings import Value

_MAX_GRID_ROWS = 15
_MAX_NAMED = 8


def sweep_blocks(findings: Curve) -> list[Block]:
    params = listed([param.name for param in findings.params])
    where = f" where {findings.where}" if findings.where else ""
    by = f", by {listed(list(findings.groups[0].key))}" if findings.groups else ""
    shifted = any(param.shifts for param in findings.params)
    spelled_out = f"That makes {_settings_text(findings.best_settings)}." if shifted else ""
    return [
        *opening(findings, f"How should {params} be set{where}{by}?", sweep_caption(findings)),
        Text(sweep_verdict(findings), "verdict"),
        *map(Text, filter(None, [spelled_out, _confirmation(findings), _edge(findings)])),
        *_groups(findings),
        *_points(findings),
        *_typical_hands(findings),
    ]


def sweep_caption(findings: Curve) -> str:
    return circumstances(findings, " for each value, on the same duplicate deals")


def value_text(param: Param, value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:+g}" if param.shifts and value else str(value)


def setting_text(findings: Curve, setting: Any) -> str:
    return ", ".join(map(value_text, findings.params, values_in(setting)))


def values_in(setting: Any) -> list[Any]:
    """A grid's two values, or the one."""
    return setting if isinstance(setting, list) else [setting]


def param_text(param: Param) -> str:
    return f"Shift in {param.name}" if param.shifts else str(param.name)


def calls_text(findings: Curve) -> str:
    """Whose calls are counted, and which: `Seat 1 orders`."""
    verb = {(1,): "orders", (2,): "calls in round 2", (1, 2): "calls"}[tuple(findings.rounds)]
    seats = findings.seats
    return f"The team {verb}" if len(seats) == len(SEATS) else f"Seat {' or '.join(map(str, seats))} {verb}"


def rates_shown(findings: Curve) -> list[str]:
    if findings.points[0].calls.value is None:
        return []
    about_loners = any(re.search("order_alone|call_alone|loner", param.name) for param in findings.params)
    return ["calls", "euchred", "alone"] if about_loners else ["calls", "euchred"]


def sweep_verdict(findings: Curve) -> str:
    params, points = findings.params, findings.points
    chosen = zip(params, values_in(findings.best), strict=True)
    best = listed([f"{each.name} {'shifted by' if each.shifts else '='} {value_text(each, at)}" for each, at in chosen])
    if len(points) > 1 and all(point.behind_best.value == 0 for point in points):
        return "Every value gave the same result."
    if len(points) == 1:
        return f"Tried: {best}."
    if findings.clearly_best:
        return f"Best: {best}. It is clearly ahead of every other value tried."
    others = [setting_text(findings, setting) for setting in findings.as_good_as_best if setting != findings.best]
    rivals = f"{len(others)} of the others" if len(others) > _MAX_NAMED or len(params) == 2 else listed(others)
    return f"Best: {best}. It cannot be told from {rivals}."


def _settings_text(settings: Mapping[str, Value]) -> str:
    return ", ".join(f"{key}={value}" for key, value in settings.items())


def _confirmation(findings: Curve) -> str:
    name, fresh = findings.strategies[0].strategy, findings.fresh
    if any(point.current and point.setting == findings.best for point in findings.points):
        return f"That is how {name} bids already."
    if fresh is None or (gain := fresh.gain).value is None:
        return ""
    doubt = "" if gain.side_of(0) else ", which may be luck"
    verb = "loses" if float(gain) < 0 else "gains"
    return f"On fresh deals it {verb} {gap_words(findings, gain)}, compared with {name} as it is{doubt}."


def _is_at_edge(curve: Curve | GroupCurve) -> bool:
    """Whether the best value is at an end of those tried, while the value matters at all."""
    ends = zip(*(values_in(curve.points[end].setting) for end in (0, -1)), strict=True)
    tried = zip(*(values_in(point.setting) for point in curve.points), strict=True)
    return len(curve.as_good_as_best) < len(curve.points) and any(
        len(set(values)) > 2 and best in both and not isinstance(best, str)
        for best, both, values in zip(values_in(curve.best), ends, tried, strict=True)
    )


def _edge(findings: Curve) -> str:
    groups = [", ".join(map(key_in_words, each.key.values())) for each in findings.groups or () if _is_at_edge(each)]
    if not groups and not _is_at_edge(findings):
        return ""
    which = f" for {listed([*['all hands'] * _is_at_edge(findings), *groups])}" if findings.groups else ""
    return f"The best{which} is at the edge of the range, so a wider one may do better."


def groups_verdict(findings: Curve) -> str:
    gain = findings.gain_by_group
    if gain is None or gain.value is None:
        return "Too few hands to tell whether the groups differ."
    lead = "The groups really differ" if findings.groups_differ else "The groups do not clearly differ"
    change = f"{'loses' if gain.value < 0 else 'gains'} {gap_words(findings, gain)}"
    return f"{lead}: on fresh deals, using each one's own best {change}, compared with one value for all."


def _groups(findings: Curve) -> list[Block]:
    if not findings.groups:
        return []
    columns = [*findings.groups[0].key, "Best shift" if findings.params[0].shifts else "Best", "As good", "That makes"]
    rows = [
        [
            *map(key_in_words, group.key.values()),
            setting_text(findings, group.best),
            _as_good(findings, group),
            _settings_text(group.best_settings),
        ]
        for group in findings.groups
    ]
    shown = len(columns) - (not findings.params[0].shifts)
    return [
        Text(groups_verdict(findings), "verdict"),
        Table(columns[:shown], [row[:shown] for row in rows], labels=shown),
    ]


def _as_good(findings: Curve, group: GroupCurve) -> str:
    """The values that cannot be told from a group's best, as in `-8 to +1`."""
    if len(findings.params) == 2:
        return counted(len(group.as_good_as_best), "point")
    runs = itertools.groupby(group.points, key=lambda point: point.as_good_as_best)
    texts = ([setting_text(findings, point.setting) for point in run] for is_as_good, run in runs if is_as_good)
    return "; ".join(" to ".join(dict.fromkeys([run[0], run[-1]])) for run in texts)


def _points(findings: Curve) -> list[Block]:
    points, is_grid = findings.points, len(findings.params) == 2
    shown = sorted(points, key=lambda point: point.behind_best.value or 0)[:_MAX_GRID_ROWS] if is_grid else points
    gap, gap_title = ("behind_best", "Behind best") if is_grid else ("over_previous", "Over previous")
    rates = rates_shown(findings)
    rows = [
        [
            setting_text(findings, point.setting) + (" *" if point.as_good_as_best else ""),
            stake_text(findings, stake_of(point)),
            "" if is_grid and point.setting == findings.best else stake_text(findings, point[gap], is_gap=True),
            *(percent(point[rate]) for rate in rates),
        ]
        for point in shown
    ]
    columns = [
        "Shift" if findings.params[0].shifts and not is_grid else "Setting",
        "Games won" if findings.games else "Net points",
        gap_title,
        *map(str.capitalize, rates),
    ]
    calls = f"Calls: how often {calls_text(findings).lower()}{' with such a hand' * bool(findings.where)}."
    marked = [index for index, point in enumerate(shown) if point.setting == findings.best]
    title = f"The best {len(shown)} of {len(points)}; export has them all" if len(shown) < len(points) else ""
    return [
        Table(columns, rows, title, marked=marked),
        Text("* The best, or not to be told from it once the number of values is allowed for.", "note"),
        *([Text(f"{calls} The rest are shares of those calls.", "note")] if rates else []),
    ]


def _typical_hands(findings: Curve) -> list[Block]:
    rows = [
        [row.threshold, row.bid.replace("H", "♥"), cards(row.hand.split()), card(row.upcard), f"{row.count:g}"]
        for row in findings.typical_hands
    ]
    if not rows:
        return []
    title = "Typical hands just above and just below the best threshold"
    return [
        Table(["Threshold", "Bid", "Hand", "Upcard", "Count"], rows, title, labels=4),
        Text("Hearts stand for the suit in question. The dealer counts after the pick-up and discard.", "note"),
    ]
