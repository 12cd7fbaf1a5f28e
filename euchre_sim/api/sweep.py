"""Which value of a setting is best?"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, Unpack

from euchre_sim.analysis.experiments.axes import Axis, axis_for, check_grid, settings_of
from euchre_sim.analysis.experiments.shared_play import can_share
from euchre_sim.analysis.experiments.sweeping import Sweeper
from euchre_sim.api.arguments import Count, RuleOptions, ScoreLike, plot_path, workers_from
from euchre_sim.api.experiments import Experiment, Findings, Plan, Stage
from euchre_sim.api.result import Records
from euchre_sim.display.document import Block
from euchre_sim.display.experiments.sweep import sweep_blocks
from euchre_sim.engine.choices import Decision
from euchre_sim.errors import InputError
from euchre_sim.formats.output_files import PathLike
from euchre_sim.formats.ranges import ValuesLike
from euchre_sim.players.loading import StrategyLike, load_strategy, warn_of_idle_settings
from euchre_sim.players.strategy import Strategy
from euchre_sim.stats.sums import Arrays
from euchre_sim.storage.saving import Destination

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SHARED_POINTS_A_MATCH = 12  # that cost as much as one plain match


class Sweep(Experiment):
    """A setting tried at several values. Its tables are `points` and `typical_hands`."""

    def _blocks(self) -> Sequence[Block]:
        return sweep_blocks(self._data())

    def _tables(self) -> Mapping[str, Records]:
        typical = {"typical_hands": self["typical_hands"]} if self["typical_hands"] else {}
        return {"points": [self._row(point) for point in self["points"]], **typical}

    def _row(self, point: Mapping[str, Any]) -> dict[str, Any]:
        """A grid's setting takes two columns. `never` turns its column into text."""
        names = ["setting"] if len(self["params"]) == 1 else [param["name"] for param in self["params"]]
        values = point["setting"] if len(names) == 2 else [point["setting"]]
        setting = {
            name: str(value) if isinstance(param["values"][-1], str) else value
            for name, value, param in zip(names, values, self["params"], strict=True)
        }
        return setting | {key: cell for key, cell in point.items() if key != "setting"}

    def _figure(self) -> "Figure":
        from euchre_sim.display.plots.sweep import sweep_figure

        return sweep_figure(self._data())


reopen = Sweep._reopen


def sweep(
    param: str | Sequence[str],
    *,
    values: ValuesLike | None = None,
    shift: ValuesLike | None = None,
    strategy: StrategyLike = "standard",
    against: StrategyLike = "standard",
    play: str | None = None,
    hands: Count | None = None,
    games: Count | None = None,
    score: ScoreLike | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: PathLike | None = None,
    no_save: bool = False,
    overwrite: bool = False,
    plot: PathLike | None = None,
    **rules: Unpack[RuleOptions],
) -> Sweep:
    """Tries a setting at each of `values`, or with each `shift` added, on the same duplicate deals.

    Two settings make a grid; give one range for both, or a list of two. `hands` or `games` counts each point's.
    """
    teams = load_strategy(strategy, play), load_strategy(against, play)
    axes = _axes(teams[0], param, values, shift)
    plan = Plan.checked(teams, hands, games, score, seed, rules)
    workers, path, destination = workers_from(jobs, scheduler), plot_path(plot), Destination(out, no_save, overwrite)
    plan.warn_of_idle_settings()
    varied = {key for axis in axes for key in axis.keys} - teams[0].chosen_settings
    warn_of_idle_settings("this sweep", varied, plan.trial.rules, in_games=plan.trial.in_games)
    sweeper = Sweeper(*teams, axes, plan.trial)

    def so_far(totals: Arrays) -> Sweep:
        unconfirmed: Findings = {"finished": False, "fresh": None, "typical_hands": []}
        return Sweep(plan.heading(2 * int(totals["count"])) | sweeper.findings(totals) | unconfirmed)

    shared = not plan.trial.in_games and all(map(can_share, teams))
    matches = 1 + len(sweeper.points) / (_SHARED_POINTS_A_MATCH if shared else 1)
    sweeping = Stage("points", "Sweeping", sweeper.play, plan.pairs, 2 * plan.seconds_each, matches)
    settings = plan.settings(params=[asdict(axis) for axis in axes])
    with destination.open("sweep", [team.name for team in teams], settings) as folder:
        totals = sweeping.totals(workers, folder, so_far)
        best = sweeper.best(totals)
        rematch = sweeper.rematch(best)
        confirming = Stage(f"fresh{best}", "Confirming", rematch.play, plan.pairs, 2 * plan.seconds_each, matches=2)
        fresh = rematch.findings(confirming.totals(workers, folder))
        confirmed = {"finished": True, "fresh": fresh, "typical_hands": sweeper.typical_hands(best)}
        result = Sweep({**so_far(totals)._data(), **confirmed})._save_in(folder)
    if path:
        result.plot(path)
    return result


def _axes(
    strategy: Strategy, param: str | Sequence[str], values: ValuesLike | None, shift: ValuesLike | None
) -> list[Axis]:
    settings = settings_of(strategy)
    if strategy.user_code is not None and Decision.BID in strategy.user_code.policies:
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
    """For each setting, its own range or the one that they share."""
    if params == 1 or not isinstance(typed, list | tuple) or not all(isinstance(item, Iterable) for item in typed):
        return [typed] * params
    if len(typed) not in (1, params):
        raise InputError(f"Give {option} once for both settings, or once for each.")
    return [typed[0], typed[-1]]
