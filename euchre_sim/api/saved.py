"""`load` and `report`: saved results, opened again. Neither loads nor runs a strategy."""

import importlib
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from euchre_sim.analysis.summary import Setup
from euchre_sim.api.arguments import plot_path
from euchre_sim.api.result import Result
from euchre_sim.api.run_result import Run
from euchre_sim.display.document import Block
from euchre_sim.engine.rules import Rules
from euchre_sim.errors import EuchreWarning, InputError
from euchre_sim.formats.output_files import PathLike, output_path, write_whole
from euchre_sim.simulation.tally import MEASURES
from euchre_sim.stats.sums import Sums
from euchre_sim.storage.folders import MANIFEST, Folder, open_folder
from euchre_sim.storage.parts import in_brief, survey

_TABLE_KINDS = ("compare", "sweep", "effect", "tune", "odds", "chart")


def load(folder: PathLike | None = None) -> Result:
    """The result saved in a folder, as the command that saved it returned it. The default is the latest."""
    saved = open_folder(folder)
    kind = saved.manifest.kind
    if kind == "run":
        return _reopen(saved)
    if kind not in _TABLE_KINDS:
        raise InputError(f"{saved.path} was saved by {kind}, and holds no hands or tables to report.")
    result: Result = importlib.import_module(f"euchre_sim.api.{kind}").reopen(saved)
    return result


def load_run(folder: PathLike | None, purpose: str) -> Run:
    result = load(folder)
    if not isinstance(result, Run):
        raise InputError(f"{purpose} needs hands, and {result.folder} holds tables only. Give a folder saved by run.")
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
        )
        count = int(details["count"])
    except (KeyError, TypeError, ValueError):
        raise InputError(f"{folder.path / MANIFEST} is incomplete. Run the same command again.") from None
    found, shortfall = survey(folder), ""
    if (saved := sum(block.size for block in found.sound)) < count:
        faults = f"{in_brief(list(found.broken.values()))}. " if found.broken else ""
        shortfall = f"This run is unfinished: it has {saved:,} of its {count:,} {settings['unit']}."
        message = f"{faults}{shortfall} Run the same command again to complete it."
        warnings.warn(message, EuchreWarning, stacklevel=3)
    tally = sum(found.sound.values(), Sums.empty(len(MEASURES)))
    return Run(setup, tally, count, folder, list(found.sound), shortfall)


@dataclass(repr=False)
class Reports(Result):
    """Several saved results, one after another."""

    reports: Sequence[Result]

    def _data(self) -> Mapping[str, Any]:
        return {"reports": [result._data() for result in self.reports]}

    def _blocks(self) -> Sequence[Block]:
        return [block for result in self.reports for block in result._blocks()]


def report(
    *folders: PathLike,
    by: str | Sequence[str] | None = None,
    html: PathLike | None = None,
    plot: PathLike | None = None,
) -> Result:
    """Saved results again, by default the latest. `by` splits up a run's makers, and `html` writes a page to share."""
    page, picture = None if html is None else output_path(html, (".html", ".htm")), plot_path(plot)
    if picture and len(folders) > 1:
        raise InputError("--plot draws one result. Give one folder, or use --html for them all.")
    results = [load(folder) if by is None else load_run(folder, "--by").by(by) for folder in folders or [None]]
    if picture:
        results[0].plot(picture)
    if page:
        from euchre_sim.display.html.page import report_page

        write_whole(page, report_page([(result._blocks(), result._figure()) for result in results]))
    return results[0] if len(results) == 1 else Reports(results)
