"""`leaks`: where does my bidding lose, and what should I change first?"""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from euchre_sim.analysis.lines.bids.leaks import BidLeaks
from euchre_sim.analysis.lines.leaks import Leak, Mending, find_leaks
from euchre_sim.analysis.tuning.tune import command_line
from euchre_sim.api.arguments import amount_from
from euchre_sim.api.command import command
from euchre_sim.api.options import Count, SavedWork
from euchre_sim.api.requests import open_store, plan_from, strategy_file, teams_from
from euchre_sim.api.result import Records, Result
from euchre_sim.display.document import Block
from euchre_sim.display.experiments.leaks import leak_blocks, leaks_verdict
from euchre_sim.errors import InputError
from euchre_sim.formats.output_files import PathLike, user_path, write_output
from euchre_sim.formats.plain_text import without_controls
from euchre_sim.players.lines.text import lines_as_toml
from euchre_sim.players.loading import StrategyLike
from euchre_sim.storage.results import keep_result

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class Leaks(Result, Mending):
    """Lines to put in front of a strategy, in order. Its table is `leaks`."""

    def _blocks(self) -> Sequence[Block]:
        return leak_blocks(self)

    def _tables(self) -> Mapping[str, Records]:
        return {"leaks": leak_rows(self.leaks)}

    def _figure(self) -> "Figure":
        from euchre_sim.display.plots.leaks import leaks_figure

        return leaks_figure(self)

    def _panel(self, axes: "Axes") -> None:
        from euchre_sim.display.plots.leaks import leaks_panel

        leaks_panel(axes, self.leaks)


def leak_rows(leaks: Sequence[Leak]) -> Records:
    return [
        {key: leak[key] for key in ("line", "share", "gain", "now")}
        | leak.example
        | {"hand": " ".join(leak.example.hand)}
        for leak in leaks
    ]


@command
def leaks(
    strategy: StrategyLike = "standard",
    against: StrategyLike = "standard",
    *,
    partner: StrategyLike | None = None,
    play: str | None = None,
    to: PathLike | None = None,
    hands: Count | None = None,
    **options: Unpack[SavedWork],
) -> Leaks:
    """Finds short lines that gain when put in front of `strategy`, and writes the mended strategy `to` a TOML file.

    Lines are found on `hands`, screened on as many others, and measured on a third set.
    """
    teams, beside = teams_from(strategy, against, partner, play)
    plan = plan_from(teams, amount_from(hands, None, None, 1), None, options, beside, has_games=False)
    search = BidLeaks([plan.match])
    deals = search.default_deals if hands is None else plan.in_pairs.count // 2
    if to is not None:
        _check_base(strategy, user_path(to))
    file = strategy_file(to, options)
    with open_store("leaks", plan.names, plan.settings(), options) as store:
        lines, gain = find_leaks(search, deals, store)
        found = Mending.of(plan.heading(2 * deals, 0, finished=True), leaks=lines, gain=gain, file=file and str(file))
        if file:
            heading = f"Made by: {command_line('leaks', plan.match, 2 * deals, play=play)}\n{leaks_verdict(found)}"
            text = lines_as_toml(
                [leak.line for leak in lines], base=teams[0].name, heading=without_controls(heading), folder=file.parent
            )
            write_output(file, text)
        keep_result(store.folder, found)
    return Leaks.of(found)._saved_in(store.folder)


def _check_base(strategy: StrategyLike, file: Path) -> None:
    """The mended file names the strategy as its base."""
    if not isinstance(strategy, str | os.PathLike):
        raise InputError("A file can build only on a strategy that has a name or a file. Leave out `to`, or save it.")
    if file.resolve() in (Path(name).resolve() for name in (strategy, os.fspath(strategy).rpartition(":")[0])):
        raise InputError(f"The mended strategy builds on {file}, so it cannot replace it. Choose another --to.")
