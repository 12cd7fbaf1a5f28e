"""Which settings are best together?"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from euchre_sim.analysis.experiments.axes import settings_of
from euchre_sim.analysis.tuning.tune import Tuned, command_line, saved_copy, tune_settings
from euchre_sim.analysis.tuning.tuner import default_deals
from euchre_sim.api.arguments import amount_from
from euchre_sim.api.command import command
from euchre_sim.api.options import Count, SavedWork
from euchre_sim.api.requests import open_store, plan_from, teams_from
from euchre_sim.api.result import Records, Result
from euchre_sim.display.document import Block, without_controls
from euchre_sim.display.experiments.tuning import tuning_blocks, tuning_verdict
from euchre_sim.errors import InputError
from euchre_sim.formats.output_files import PathLike, output_path, write_whole
from euchre_sim.formats.signed_files import is_replaceable, signed
from euchre_sim.players.lines.layering import layers_of
from euchre_sim.players.loading import StrategyLike, load_strategy
from euchre_sim.players.settings import as_toml
from euchre_sim.storage.results import keep_result

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Tuning(Result, Tuned):
    """A tuned point count and its gain. Its tables are `changes` and `gain`."""

    def _blocks(self) -> Sequence[Block]:
        return tuning_blocks(self)

    def _tables(self) -> Mapping[str, Records]:
        changes = [{key: str(cell) for key, cell in change.items()} for change in self.changes]
        gain = [{"before": self.before.net_points, "net_points": self.net_points, "gain": self.gain}]
        return {**({"changes": changes} if changes else {}), "gain": gain}

    def _figure(self) -> "Figure":
        from euchre_sim.display.plots.tuning import tuning_figure

        return tuning_figure(self)


@command
def tune(
    to: PathLike | None = None,
    *,
    strategy: StrategyLike = "standard",
    against: StrategyLike = "standard",
    partner: StrategyLike | None = None,
    play: str | None = None,
    hands: Count | None = None,
    **options: Unpack[SavedWork],
) -> Tuning:
    """Fits a point count's thresholds and card values against an opponent, and writes them `to` a TOML file.

    It fits on `hands`, and measures the gain on half as many fresh ones.
    """
    (start, opponent), beside = teams_from(strategy, against, partner, play)
    if start.user_code is not None:
        raise InputError(f"{start.name} is Python code, which tune cannot change. It can be the --against.")
    if any(layers_of(start)[:2]):
        raise InputError(f"{start.name} has rules in words, which a tuned point count would lose. Tune its base.")
    settings_of(start)
    amount = amount_from(hands, None, None, 2 * default_deals(start, opponent))
    plan, file = (
        plan_from((start, opponent), amount, None, options, beside, has_games=False),
        strategy_file(to, options),
    )
    with open_store("tune", plan.names, plan.settings(), options) as store:
        found = tune_settings(plan, store)
        places = [place for place in (file, store.folder and saved_copy(store.folder, found)) if place]
        found.file = str(places[0]) if places else None
        heading = f"Made by: {command_line('tune', plan, play=play)}\n{tuning_verdict(found)}"
        own_player = start.play if start.play != load_strategy("never", play).play else None
        for place in places:
            write_whole(place, signed(as_toml(found.settings, without_controls(heading), own_player)))
        keep_result(store.folder, found)
    return Tuning.of(found)._saved_in(store.folder)


def strategy_file(to: PathLike | None, options: SavedWork) -> Path | None:
    file = None if to is None else output_path(to, [".toml"])
    if file and not options.get("overwrite") and not is_replaceable(file):
        raise InputError(f"{file} was written or edited by hand. Choose another --to, or add --overwrite.")
    return file
