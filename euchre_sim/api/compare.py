"""Which strategy is best?"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Unpack

from euchre_sim.analysis.experiments.round_robin import MAX_STRATEGIES, RoundRobin
from euchre_sim.api.arguments import Count, RuleOptions, plot_path, workers_from
from euchre_sim.api.experiments import Experiment, Plan, Stage
from euchre_sim.api.result import Records
from euchre_sim.display.document import Block
from euchre_sim.display.experiments.comparison import comparison_blocks
from euchre_sim.errors import InputError
from euchre_sim.formats.output_files import PathLike
from euchre_sim.players.loading import StrategyLike, load_strategy
from euchre_sim.players.strategy import Strategy
from euchre_sim.stats.sums import Arrays
from euchre_sim.storage.saving import Destination

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Comparison(Experiment):
    """A round robin. Its tables are `ranking` and `pairs`."""

    def _blocks(self) -> Sequence[Block]:
        return comparison_blocks(self._data())

    def _tables(self) -> Mapping[str, Records]:
        return {"ranking": self["ranking"], "pairs": self["pairs"]}

    def _figure(self) -> "Figure":
        from euchre_sim.display.plots.comparison import comparison_figure

        return comparison_figure(self._data())


reopen = Comparison._reopen


def compare(
    *named: StrategyLike | Sequence[StrategyLike],
    strategies: Sequence[StrategyLike] = (),
    play: str | None = None,
    hands: Count | None = None,
    games: Count | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: PathLike | None = None,
    no_save: bool = False,
    overwrite: bool = False,
    plot: PathLike | None = None,
    **rules: Unpack[RuleOptions],
) -> Comparison:
    """Plays every pair of strategies, given as a list or one by one, on the same duplicate deals.

    `hands` or `games` counts what each pair plays.
    """
    sources = [each for item in (*named, strategies) for each in (item if isinstance(item, list | tuple) else [item])]
    plan = Plan.checked(_loaded(sources, play), hands, games, None, seed, rules)
    workers, path, destination = workers_from(jobs, scheduler), plot_path(plot), Destination(out, no_save, overwrite)
    plan.warn_of_idle_settings()
    robin = RoundRobin(plan.strategies, plan.trial)

    def result(totals: Arrays) -> Comparison:
        return Comparison(plan.heading(2 * int(totals["count"])) | robin.findings(totals))

    stage = Stage("pairs", "Comparing", robin.play, plan.pairs, 2 * plan.seconds_each, len(robin.pairs))
    with destination.open("compare", [each.name for each in plan.strategies], plan.settings()) as folder:
        comparison = result(stage.totals(workers, folder, result))._save_in(folder)
    if path:
        comparison.plot(path)
    return comparison


def _loaded(sources: Sequence[StrategyLike], play: str | None) -> list[Strategy]:
    if not 2 <= len(sources) <= MAX_STRATEGIES:
        raise InputError(
            f"Compare 2 to {MAX_STRATEGIES} strategies, not {len(sources)}. Try: compare standard cautious aggressive"
        )
    loaded = [load_strategy(source, play) for source in sources]
    names = [strategy.name for strategy in loaded]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{twice[0]} is named twice. Name each strategy once; `run` plays one against itself.")
    return loaded
