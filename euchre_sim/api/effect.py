"""What does a house rule change?"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from euchre_sim.analysis.experiments.rule_effect import RuleEffect, without_and_with
from euchre_sim.api.arguments import Count, RuleOptions, ScoreLike, plot_path, workers_from
from euchre_sim.api.experiments import Experiment, Plan, Stage
from euchre_sim.api.result import Records
from euchre_sim.display.document import Block
from euchre_sim.display.experiments.effect import effect_blocks, figures_of
from euchre_sim.engine.rules import Rules
from euchre_sim.formats.output_files import PathLike
from euchre_sim.players.loading import StrategyLike, load_strategy, warn_of_idle_settings
from euchre_sim.players.settings import why_idle
from euchre_sim.simulation.match import Match
from euchre_sim.stats.sums import Arrays
from euchre_sim.storage.saving import Destination

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Effect(Experiment):
    """The same deals without a rule and with it. Its tables are `changes` and, for stick the dealer, `stuck`."""

    def _blocks(self) -> Sequence[Block]:
        return effect_blocks(self._data())

    def _tables(self) -> Mapping[str, Records]:
        changes = [
            {"figure": row.key, "without_rule": row.without_rule, "with_rule": row.with_rule, "change": row.change}
            for row in figures_of(self._data())
        ]
        return {"changes": changes, **({"stuck": [self["stuck"]]} if "stuck" in self._data() else {})}

    def _figure(self) -> "Figure":
        from euchre_sim.display.plots.effect import effect_figure

        return effect_figure(self._data())


reopen = Effect._reopen


def effect(
    rule: str,
    *,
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
) -> Effect:
    """Plays the same deals without a house rule and with it. Any other rules hold on both sides."""
    a, b = load_strategy(strategy, play), load_strategy(against, play)
    plan = Plan.checked((a, b), hands, games, score, seed, rules)
    name, *tables = without_and_with(rule, plan.trial.rules)
    plan = replace(plan, trial=replace(plan.trial, rules=tables[0]))
    workers, path, destination = workers_from(jobs, scheduler), plot_path(plot), Destination(out, no_save, overwrite)
    _warn_of_settings_idle_on_both_sides(plan, tables[1])
    trial = plan.trial
    paired = RuleEffect(name, *(Match(a, b, table, trial.seed, trial.in_games, trial.start) for table in tables))

    def result(totals: Arrays) -> Effect:
        return Effect(plan.heading(min(2 * int(totals["count"]), plan.count)) | paired.findings(totals))

    stage = Stage("both", "Playing", paired.play, plan.count, plan.seconds_each, matches=2)
    settings = plan.settings(rule={name: getattr(tables[1], name)})
    with destination.open("effect", [a.name, b.name], settings) as folder:
        found = result(stage.totals(workers, folder, result))._save_in(folder)
    if path:
        found.plot(path)
    return found


def _warn_of_settings_idle_on_both_sides(plan: Plan, with_rule: Rules) -> None:
    in_games = plan.trial.in_games
    for strategy in plan.strategies:
        idle = [key for key in strategy.chosen_settings if why_idle(key, with_rule, in_games=in_games)]
        warn_of_idle_settings(strategy.name, idle, plan.trial.rules, in_games=in_games)
