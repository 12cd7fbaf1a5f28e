"""`load` and `report`: saved results, opened again. Neither loads nor runs a strategy."""

import importlib
from collections.abc import Sequence
from typing import Any

from euchre_sim.analysis.summary import Entrant, Setup
from euchre_sim.api.command import command
from euchre_sim.api.result import Result, page_path, plot_path
from euchre_sim.api.run_result import Run
from euchre_sim.display.document import Block
from euchre_sim.engine.rules import Rules
from euchre_sim.errors import InputError, warn
from euchre_sim.formats.output_files import PathLike, write_output
from euchre_sim.stats.sums import added
from euchre_sim.storage.checkpoints import SavedBlocks, in_brief
from euchre_sim.storage.folders import MANIFEST, Folder, open_folder
from euchre_sim.storage.results import largest_result, result_names

_RESULTS = {
    "compare": "Comparison",
    "sweep": "Sweep",
    "effect": "Effect",
    "tune": "Tuning",
    "odds": "Odds",
    "chart": "Chart",
    "decisions": "Decisions",
    "leaks": "Leaks",
}


def load(folder: PathLike | None = None) -> Any:
    """The result saved in `folder`, as the command that saved it returned it. The default is the latest."""
    saved = open_folder(folder)
    kind = saved.manifest.kind
    if kind == "run":
        return _reopen(saved)
    if kind not in _RESULTS:
        raise InputError(f"{saved.path} was saved by {kind}, and holds no hands or tables to report.")
    again = f"Run the same {kind} command again to go on."
    result = largest_result(saved, getattr(importlib.import_module(f"euchre_sim.api.{kind}"), _RESULTS[kind]))
    if result is None and (names := result_names(saved)):
        raise InputError(f"{saved.path / names[0]} is damaged or missing. {again}")
    if result is None:
        raise InputError(f"{saved.path} is unfinished, and has nothing to report yet. {again}")
    if not result.get("finished", True):
        warn(f"{saved.path} is unfinished. {again}")
    return result._saved_in(saved)


def load_run(folder: PathLike | None, purpose: str) -> Run:
    result = load(folder)
    if not isinstance(result, Run):
        raise InputError(f"{purpose} needs the hands of a run, and another command saved {result.folder}.")
    return result


def _reopen(folder: Folder) -> Run:
    settings, details = folder.manifest.settings, folder.manifest.details
    try:
        setup = Setup(
            names=tuple(details["names"]),
            card_players=tuple(details["card_players"]),
            rules=Rules(**settings["rules"]),
            seed=settings["seed"],
            duplicate=details["duplicate"],
            in_games=settings["unit"] == "games",
            start=tuple(settings["score"]),
            partner=Entrant(**details["partner"]) if "partner" in details else None,
        )
        count = int(details["count"])
    except (KeyError, TypeError, ValueError):
        raise InputError(f"{folder.path / MANIFEST} is incomplete. Run the same command again.") from None
    blocks, shortfall = SavedBlocks(folder), ""
    found = blocks.inventory()
    if (saved := sum(block.size for block in found.sound)) < count:
        faults = f"{in_brief(list(found.broken.values()))}. " if found.broken else ""
        shortfall = f"This run is unfinished: it has {saved:,} of its {count:,} {settings['unit']}."
        warn(f"{faults}{shortfall} Run the same command again to complete it.", stacklevel=3)
    return Run._of_tally(
        setup, added(filter(None, map(blocks.read, found.sound))), count, folder, found.sound, shortfall
    )


class Reports(Result):
    """Several saved results, one after another."""

    reports: list[Result]

    def _blocks(self) -> Sequence[Block]:
        return [block for result in self.reports for block in result._blocks()]


@command
def report(
    *folders: PathLike,
    by: str | Sequence[str] | None = None,
    where: str | None = None,
    html: PathLike | None = None,
    plot: PathLike | None = None,
) -> Any:
    """Saved `folders` again, by default the latest. `where` picks out a run's makers, and `by` splits them up."""
    page, picture = page_path(html), plot_path(plot)
    if picture and len(folders) > 1:
        raise InputError("--plot draws one result. Give one folder, or use --html for them all.")
    flag = "--by" if by is not None else "--where" if where is not None else None
    results = [load_run(folder, flag).by(by, where) if flag else load(folder) for folder in folders or [None]]
    if picture:
        results[0].plot(picture)
    if page:
        from euchre_sim.display.html.page import report_page

        write_output(page, report_page([(result._blocks(), result._figure()) for result in results]))
    return results[0] if len(results) == 1 else Reports(reports=results)
