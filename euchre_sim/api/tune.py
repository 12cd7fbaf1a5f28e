"""`tune`: which settings are best together?"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from euchre_sim.analysis.experiments.axes import settings_of
from euchre_sim.analysis.lines.bids.learning import MAX_LEARNED, under_the_list
from euchre_sim.analysis.tuning.tune import Tuned, command_line, saved_copy, tuned_result
from euchre_sim.analysis.tuning.tuner import default_deals
from euchre_sim.api.arguments import amount_from, optional_count
from euchre_sim.api.command import command
from euchre_sim.api.options import Count, SavedWork
from euchre_sim.api.requests import open_store, plan_from, strategy_file, teams_from
from euchre_sim.api.result import Records, Result
from euchre_sim.display.document import Block
from euchre_sim.display.experiments.tuning import tuning_blocks, tuning_verdict
from euchre_sim.errors import InputError
from euchre_sim.formats.output_files import PathLike, write_output
from euchre_sim.formats.plain_text import without_controls
from euchre_sim.players.lines.layering import layers_of
from euchre_sim.players.lines.text import lines_as_toml
from euchre_sim.players.loading import StrategyLike, load_strategy
from euchre_sim.players.settings import as_toml
from euchre_sim.players.strategy import Strategy
from euchre_sim.stats.precision import Amount
from euchre_sim.storage.results import keep_result

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class Tuning(Result, Tuned):
    """A tuned strategy and its gain. Its tables are `changes` or `lines`, and `gain`."""

    def _blocks(self) -> Sequence[Block]:
        return tuning_blocks(self)

    def _tables(self) -> Mapping[str, Records]:
        changes = [{key: str(cell) for key, cell in change.items()} for change in self.changes]
        gain = [{"before": self.before.net_points, "net_points": self.net_points, "gain": self.gain}]
        tables: dict[str, Records] = {
            "lines": [{"line": line} for line in self.lines or ()],
            "changes": changes,
            "gain": gain,
        }
        return {name: rows for name, rows in tables.items() if rows}

    def _figure(self) -> "Figure":
        from euchre_sim.display.plots.tuning import tuning_figure

        return tuning_figure(self)

    def _panel(self, axes: "Axes") -> None:
        from euchre_sim.display.plots.tuning import tuning_panel

        tuning_panel(axes, self)


@command
def tune(
    to: PathLike | None = None,
    *,
    strategy: StrategyLike = "standard",
    against: StrategyLike = "standard",
    partner: StrategyLike | None = None,
    play: str | None = None,
    lines: Count | None = None,
    hands: Count | None = None,
    **options: Unpack[SavedWork],
) -> Tuning:
    """Fits a point count's settings, or a list of so many `lines` in words, and writes the strategy `to` a TOML file.

    It fits on `hands`, and measures the gain on half as many fresh ones.
    """
    teams, beside = teams_from(strategy, against, partner, play)
    count, file = optional_count(lines, "--lines", MAX_LEARNED), strategy_file(to, options)
    plan = plan_from(teams, amount_from(hands, None, None, 1), None, options, beside, has_games=False)
    if hands is None:
        plan = replace(plan, amount=Amount(2 * default_deals(plan.match)))
    if count is None:
        _check_point_count(plan.match.a)
    with open_store("tune", plan.names, plan.settings(**({"lines": count} if count else {})), options) as store:
        found = tuned_result(plan, count, store)
        places = [place for place in (file, store.folder and saved_copy(store.folder, found)) if place]
        found.file = str(places[0]) if places else None
        made_by = command_line("tune", plan.match, plan.amount.count, lines=count, play=play)
        heading = without_controls(f"Made by: {made_by}\n{tuning_verdict(found)}")
        for place in places:
            write_output(place, _as_file(found, plan.match.a, heading, play, place.parent))
        keep_result(store.folder, found)
    return Tuning.of(found)._saved_in(store.folder)


def _check_point_count(start: Strategy) -> None:
    layers = layers_of(start)
    if layers.lists:
        raise InputError(f"{start.name} has rules in words. Improve them with --lines N, or tune its base.")
    if layers.base.user_code is not None:
        raise InputError(f"{start.name} is Python code, which tune cannot change. Use leaks, or make it the --against.")
    settings_of(start)


def _as_file(found: Tuned, start: Strategy, heading: str, play: str | None, folder: Path) -> str:
    """The tuned strategy as TOML. It replaces the start's own bids, so it spells out what lay under them."""
    under = start if found.lines is None else under_the_list(start)
    player = layers_of(under).base.player.definition["name"]
    own_player = player if player != load_strategy(under.root or "never", play).player.definition["name"] else None
    if found.lines is None:
        return as_toml(found.settings, heading, own_player)
    cards, base = layers_of(start).card_lines, under.root or None
    text = lines_as_toml(found.lines, **cards, base=base, play=own_player, heading=heading, folder=folder)
    return text + (as_toml(under.point_count.settings, "") if under.point_count else "")
