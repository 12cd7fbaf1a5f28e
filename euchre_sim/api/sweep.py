"""`sweep`: which value of a setting is best?"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

from euchre_sim.analysis.experiments.axes import Axis, axis_for, check_grid, settings_of, watched
from euchre_sim.analysis.experiments.scoped import groups_of
from euchre_sim.analysis.experiments.sweep import Curve, Point, Sweeper
from euchre_sim.api.arguments import Contest, command
from euchre_sim.api.requests import kept, open_store, plan_from, question_from, teams_from
from euchre_sim.api.result import Records, Result
from euchre_sim.display.experiments.sweep import sweep_blocks, values_in
from euchre_sim.engine.choices import Decision
from euchre_sim.errors import InputError
from euchre_sim.formats.counts import ValuesLike
from euchre_sim.players.cautions import warn_of_idle_settings
from euchre_sim.players.loading import StrategyLike
from euchre_sim.players.strategy import Strategy


class Sweep(Result, Curve):
    """A setting tried at several values. Its tables are any `groups`, `points` and `typical_hands`."""

    _blocks = sweep_blocks
    _plot_name = "sweep"

    def _tables(self) -> Mapping[str, Records]:
        groups = [group.key | self._row(point) for group in self.groups or () for point in group.points]
        points = [self._row(point) for point in self.points]
        tables: dict[str, Records] = {"groups": groups, "points": points, "typical_hands": self.typical_hands}
        return {name: rows for name, rows in tables.items() if rows}

    def _row(self, point: Point) -> dict[str, Any]:
        """A grid's setting takes two columns. `never` turns its column into text."""
        setting = {}
        for param, value in zip(self.params, values_in(point.setting), strict=True):
            column = param.name if len(self.params) == 2 else "setting"
            setting[column] = str(value) if isinstance(param.tried[-1], str) else value
        return setting | {key: cell for key, cell in point.items() if key != "setting"}


@command
def sweep(
    param: str | Sequence[str],
    *,
    values: ValuesLike | None = None,
    shift: ValuesLike | None = None,
    where: str | None = None,
    by: str | Sequence[str] | None = None,
    strategy: StrategyLike = "standard",
    against: StrategyLike = "standard",
    **options: Unpack[Contest],
) -> Sweep:
    """Tries the setting `param` at each of `values`, or with each `shift` added, on the same duplicate deals.

    Two settings make a grid; give one range for both, or a list of two. `hands` or `games` counts each point's.
    A value applies only `where` that condition fits, and `by` finds the best for each value of those facts.
    """
    teams = teams_from(strategy, against, options)
    axes = _axes(teams[0], param, values, shift)
    plan = plan_from(teams, options)
    varied = {key for axis in axes for key in axis.keys} - teams[0].chosen_settings
    warn_of_idle_settings("this sweep", varied, plan.match.rules, in_games=plan.match.in_games, remedy="--games")
    params = [{"param": axis.param, "keys": axis.keys, "shifts": axis.shifts, "values": axis.values} for axis in axes]
    condition, facts = question_from(plan.match, "bid", where, by)
    if (condition or facts) and any(axis.param in ("defend_alone", "farmers_swap") for axis in axes):
        raise InputError("--where and --by pick out bids, and that setting decides none. Leave them out.")
    groups = groups_of(plan.match, *watched(axes), condition, facts) if condition or facts else []
    scope = {"where": condition and condition.text, "by": facts} if condition or facts else {}
    with open_store("sweep", plan.names, plan.settings(params=params, **scope), options) as store:
        return kept(Sweep, Sweeper(plan, axes, condition).run(store, groups if facts else ()), store)


def _axes(
    strategy: Strategy, param: str | Sequence[str], values: ValuesLike | None, shift: ValuesLike | None
) -> list[Axis]:
    settings = settings_of(strategy)
    if strategy.decider(Decision.BID) is strategy.user_code:
        raise InputError(f"{strategy.name} does its own bidding, so it has no settings. Use compare on its variants.")
    names = [name for item in ([param] if isinstance(param, str) else param) for name in str(item).split(",")]
    if not 1 <= len(names) <= 2:
        raise InputError(f"Sweep one setting, or two as a grid, not {len(names)}. For many together, use tune.")
    if values is not None and shift is not None:
        raise InputError("Give --values or --shift, not both.")
    ranges = zip(names, _each(values, len(names), "--values"), _each(shift, len(names), "--shift"), strict=True)
    axes = [axis_for(name, settings, *typed) for name, *typed in ranges]
    check_grid(axes)
    return axes


def _each(typed: ValuesLike | None, params: int, option: str) -> Sequence[ValuesLike | None]:
    """A range for each setting: its own, or the one that they share."""
    if params == 1 or not isinstance(typed, list | tuple) or not all(isinstance(item, Iterable) for item in typed):
        return [typed] * params
    if len(typed) not in (1, params):
        raise InputError(f"Give {option} once for both settings, or once for each.")
    return [typed[0], typed[-1]]
