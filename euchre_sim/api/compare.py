"""`compare`: which strategy is best?"""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from euchre_sim.analysis.experiments.compare import MAX_STRATEGIES, Ranking, RoundRobin
from euchre_sim.api.arguments import Contest, command
from euchre_sim.api.options import Count, SavedWork
from euchre_sim.api.requests import kept, open_store, plan_from, with_deals
from euchre_sim.api.result import Result
from euchre_sim.display.experiments.comparison import comparison_blocks
from euchre_sim.errors import InputError
from euchre_sim.players.loading import PlayerLike, StrategyLike, load_strategy
from euchre_sim.players.strategy import Strategy

if TYPE_CHECKING:
    from euchre_sim.formats.tables import TableLike


class Comparison(Result, Ranking):
    """A round robin. Its tables are `ranking` and `pairs`."""

    _blocks = comparison_blocks
    _table_keys = ("ranking", "pairs")
    _plot_name = "comparison"


@command
def compare(
    *named: StrategyLike | Sequence[StrategyLike] | Mapping[str, StrategyLike],
    strategies: Sequence[StrategyLike] | Mapping[str, StrategyLike] = (),
    play: PlayerLike | None = None,
    hands: Count | None = None,
    games: Count | None = None,
    precision: float | str | None = None,
    deals: "TableLike | None" = None,
    **options: Unpack[SavedWork],
) -> Comparison:
    """Plays every pair of `strategies`, given as a list or `named` one by one, on the same duplicate deals.

    A mapping gives each strategy a name. Without one, functions and objects that share a name are numbered.
    `hands` or `games` counts what each pair plays, and `precision` holds for every pair.
    """
    loaded = _loaded([entry for item in (*named, strategies) for entry in _entries(item)], play)
    contest = Contest(**options, partner=None, play=play, score=None, hands=hands, games=games, precision=precision)
    plan = plan_from(loaded, contest)
    plan = with_deals(replace(plan, match=plan.between(loaded[0], loaded[1])), deals, contest)
    with open_store("compare", plan.names, plan.settings(), options) as store:
        return kept(Comparison, RoundRobin(plan).run(store), store)


def _entries(given: object) -> Iterator[tuple[str | None, StrategyLike]]:
    """Each strategy in one argument, after the name that it was given, if any."""
    if not isinstance(given, Mapping):
        yield from ((None, source) for source in (given if isinstance(given, list | tuple) else [given]))
        return
    for name, source in given.items():
        if not str(name).strip():
            raise InputError(
                'A strategy\'s name is empty. Name each, as in compare({"mine": mine, "club": "standard"}).'
            )
        yield str(name), source


def _loaded(entries: Sequence[tuple[str | None, StrategyLike]], play: PlayerLike | None) -> list[Strategy]:
    if not 2 <= len(entries) <= MAX_STRATEGIES:
        raise InputError(
            f"Compare 2 to {MAX_STRATEGIES} strategies, not {len(entries)}. Try: compare standard cautious aggressive"
        )
    loaded = [load_strategy(source, play) for _, source in entries]
    names = [name or strategy.name for (name, _), strategy in zip(entries, loaded, strict=True)]
    repeats, numbers = Counter(names), Counter[str]()
    for at, (name, source) in enumerate(entries):
        if name is None and repeats[names[at]] > 1 and not isinstance(source, str | os.PathLike):
            numbers[names[at]] += 1
            names[at] += f" {numbers[names[at]]}"
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{twice[0]} is named twice. Name each strategy once; `run` plays one against itself.")
    return [replace(strategy, name=name) for strategy, name in zip(loaded, names, strict=True)]
