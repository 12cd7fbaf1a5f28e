"""Which settings are best together?"""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, Unpack

from euchre_sim.analysis.experiments.axes import settings_of
from euchre_sim.analysis.experiments.rematch import Rematch
from euchre_sim.analysis.tuning.tuned_file import check_replaceable, tuned_text
from euchre_sim.analysis.tuning.tuner import default_deals, tuned
from euchre_sim.api.arguments import Count, RuleOptions, plot_path, workers_from
from euchre_sim.api.experiments import Experiment, Plan, Stage
from euchre_sim.api.result import Records
from euchre_sim.display.document import Block
from euchre_sim.display.experiments.tuning import tuning_blocks, tuning_verdict
from euchre_sim.display.progress import progress
from euchre_sim.engine.rules import Rules
from euchre_sim.errors import InputError
from euchre_sim.formats.output_files import PathLike, output_path, write_whole
from euchre_sim.players.loading import StrategyLike, load_strategy
from euchre_sim.players.settings import Settings
from euchre_sim.players.strategy import Strategy
from euchre_sim.storage.saving import Destination

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SAVED_COPY = "tuned.toml"


class Tuning(Experiment):
    """A tuned point count and its gain. Its tables are `changes` and `gain`."""

    def _blocks(self) -> Sequence[Block]:
        return tuning_blocks(self._data())

    def _tables(self) -> Mapping[str, Records]:
        changes = [{key: str(cell) for key, cell in change.items()} for change in self["changes"]]
        gain = [{"before": self["before"]["net_points"], "net_points": self["net_points"], "gain": self["gain"]}]
        return {**({"changes": changes} if changes else {}), "gain": gain}

    def _figure(self) -> "Figure":
        from euchre_sim.display.plots.tuning import tuning_figure

        return tuning_figure(self._data())


reopen = Tuning._reopen


def tune(
    to: PathLike | None = None,
    *,
    strategy: StrategyLike = "standard",
    against: StrategyLike = "standard",
    play: str | None = None,
    hands: Count | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: PathLike | None = None,
    no_save: bool = False,
    overwrite: bool = False,
    plot: PathLike | None = None,
    **rules: Unpack[RuleOptions],
) -> Tuning:
    """Fits a point count's thresholds and card values against an opponent, and writes them `to` a TOML file.

    It fits on `hands`, and measures the gain on half as many fresh ones.
    """
    start, opponent = load_strategy(strategy, play), load_strategy(against, play)
    before = _settings(start)
    count = 2 * default_deals(start, opponent) if hands is None else hands
    plan = Plan.checked((start, opponent), count, None, None, seed, rules)
    workers, path, destination = workers_from(jobs, scheduler), plot_path(plot), Destination(out, no_save, overwrite)
    file = None if to is None else output_path(to, [".toml"])
    if file and not overwrite:
        check_replaceable(file)
    plan.warn_of_idle_settings()
    with destination.open("tune", [start.name, opponent.name], plan.settings()) as folder:
        copy = folder.claim(_SAVED_COPY) if folder else None
        with progress("Tuning", 1) as advance:
            best = tuned(start, opponent, plan.trial, plan.pairs, workers, advance)
        rematch, after = Rematch(start, best, opponent, plan.trial), _settings(best)
        confirming = Stage("fresh", "Confirming", rematch.play, (plan.pairs + 1) // 2, 2 * plan.seconds_each, matches=2)
        findings = {
            **plan.heading(plan.count),
            "tuned_on": 2 * plan.pairs,
            **rematch.findings(confirming.totals(workers, None)),
            "changes": [
                {"setting": key, "before": old, "after": after[key]} for key, old in before.items() if after[key] != old
            ],
            "settings": dict(after),
            "file": None if file is None and copy is None else str(file or copy),
        }
        heading = f"Made by: {_command(plan, play)}\n{tuning_verdict(findings)}"
        own_player = start.play if start.play != load_strategy("never", play).play else None
        for place in filter(None, (file, copy)):
            write_whole(place, tuned_text(after, heading, own_player))
        result = Tuning(findings)._save_in(folder)
    if path:
        result.plot(path)
    return result


def _settings(strategy: Strategy) -> Settings:
    if strategy.user_code is not None:
        raise InputError(f"{strategy.name} is Python code, which tune cannot change. It can be the --against.")
    return settings_of(strategy)


def _command(plan: Plan, play: str | None) -> str:
    """The command line that gives the same settings again."""
    usual: dict[str, Any] = {**asdict(Rules()), "play": None, "seed": 0}
    chosen = {"play": play, "seed": plan.trial.seed, **asdict(plan.trial.rules)}
    words = ["--strategy", plan.strategies[0].name, "--against", plan.strategies[1].name, "--hands", str(plan.count)]
    for name, value in chosen.items():
        if value != usual[name]:
            words += [f"--{name.replace('_', '-')}", *([] if value is True else [str(value)])]
    return shlex.join(["euchre-sim", "tune", *words])
