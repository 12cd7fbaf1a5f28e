"""Which strategy is best?"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Unpack

from euchre_sim.analysis.experiments.compare import MAX_STRATEGIES, Ranking, RoundRobin
from euchre_sim.api.command import command
from euchre_sim.api.options import Count, SavedWork
from euchre_sim.api.requests import experiment_amount, open_store, plan_from
from euchre_sim.api.result import Records, Result
from euchre_sim.display.document import Block
from euchre_sim.display.experiments.comparison import comparison_blocks
from euchre_sim.errors import InputError
from euchre_sim.players.loading import StrategyLike, load_strategy
from euchre_sim.players.strategy import Strategy

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class Comparison(Result, Ranking):
    """A round robin. Its tables are `ranking` and `pairs`."""

    def _blocks(self) -> Sequence[Block]:
        return comparison_blocks(self)

    def _tables(self) -> Mapping[str, Records]:
        return {"ranking": self.ranking, "pairs": self.pairs}

    def _figure(self) -> "Figure":
        from euchre_sim.display.plots.comparison import comparison_figure

        return comparison_figure(self)

    def _panel(self, axes: "Axes") -> None:
        from euchre_sim.display.plots.comparison import comparison_panel

        comparison_panel(axes, self)


@command
def compare(
    *named: StrategyLike | Sequence[StrategyLike],
    strategies: Sequence[StrategyLike] = (),
    play: str | None = None,
    hands: Count | None = None,
    games: Count | None = None,
    precision: float | str | None = None,
    **options: Unpack[SavedWork],
) -> Comparison:
    """Plays every pair of `strategies`, given as a list or `named` one by one, on the same duplicate deals.

    `hands` or `games` counts what each pair plays, and `precision` holds for every pair.
    """
    sources = [each for item in (*named, strategies) for each in (item if isinstance(item, list | tuple) else [item])]
    loaded = _loaded(sources, play)
    plan = plan_from(loaded, experiment_amount(loaded, hands, games, precision), None, options)
    with open_store("compare", plan.names, plan.settings(), options) as store:
        return Comparison.of(RoundRobin(plan).run(store))._saved_in(store.folder)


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
