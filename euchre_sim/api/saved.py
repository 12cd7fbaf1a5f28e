"""`load`: a saved result, opened again without loading or running any strategy."""

import fnmatch
import inspect
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

import msgspec

import euchre_sim
from euchre_sim.analysis.summary import Setup
from euchre_sim.api.commands import COMMANDS
from euchre_sim.api.result import Result
from euchre_sim.api.run_result import Run
from euchre_sim.engine.rules import Rules
from euchre_sim.errors import InputError, warn
from euchre_sim.formats.output_files import PathLike
from euchre_sim.stats.sums import added
from euchre_sim.storage.checkpoints import SavedBlocks, in_brief
from euchre_sim.storage.folders import MANIFEST, Folder, SavedResult, open_folder, read_result

if TYPE_CHECKING:
    from euchre_sim.api.compare import Comparison
    from euchre_sim.api.decisions import Decisions
    from euchre_sim.api.effect import Effect
    from euchre_sim.api.leaks import Leaks
    from euchre_sim.api.sweep import Sweep


class AnyResult(Result):
    """A result of any command, as type checkers see it: its methods are known, and any key may be there."""

    if TYPE_CHECKING:

        def __getattr__(self, key: str) -> Any: ...


@overload
def load(folder: PathLike | None, command: Literal["run"]) -> Run: ...
@overload
def load(folder: PathLike | None, command: Literal["compare"]) -> "Comparison": ...
@overload
def load(folder: PathLike | None, command: Literal["sweep"]) -> "Sweep": ...
@overload
def load(folder: PathLike | None, command: Literal["effect"]) -> "Effect": ...
@overload
def load(folder: PathLike | None, command: Literal["decisions"]) -> "Decisions": ...
@overload
def load(folder: PathLike | None, command: Literal["leaks"]) -> "Leaks": ...
@overload
def load(folder: PathLike | None, command: str) -> Any: ...
@overload
def load(folder: PathLike | None = None) -> AnyResult: ...
def load(folder: PathLike | None = None, command: str | None = None) -> Any:
    """The result saved in `folder`, as the command that saved it returned it. The default is the latest.

    Naming that `command` checks it, and tells a type checker which result to expect.
    """
    saved = open_folder(folder)
    kind = saved.manifest.kind
    if command not in (None, kind):
        raise InputError(f"{saved.path} was saved by {kind}, not by {command}.")
    if kind == "run":
        return _reopen(saved)
    returns = inspect.signature(getattr(euchre_sim, kind)).return_annotation if kind in COMMANDS else None
    if not (inspect.isclass(returns) and issubclass(returns, Result) and issubclass(returns, SavedResult)):
        raise InputError(f"{saved.path} was saved by {kind}, and holds no hands or tables to report.")
    again = f"Run the same {kind} command again to go on."
    names = fnmatch.filter(saved.manifest.files, "result*.json")  # a command may keep one for each count asked for
    results = (read_result(saved, returns, Path(name).name) for name in names)
    result = max((each for each in results if each is not None), key=returns._size, default=None)
    if result is None and names:
        raise InputError(f"{saved.path / names[0]} is damaged or missing. {again}")
    if result is None:
        raise InputError(f"{saved.path} is unfinished, and has nothing to report yet. {again}")
    if not result.get("finished", True):
        warn(f"{saved.path} is unfinished. {again}")
    return result._saved_in(saved)


def load_run(folder: PathLike | None, purpose: str) -> Run:
    result: Result = load(folder)
    if not isinstance(result, Run):
        raise InputError(f"{purpose} needs the hands of a run, and another command saved {result.folder}.")
    return result


def _reopen(folder: Folder) -> Run:
    settings, details = folder.manifest.settings, folder.manifest.details
    try:
        known = {"rules": Rules(**settings["rules"]), "in_games": settings["unit"] == "games"}
        setup = msgspec.convert(settings | details | known, Setup)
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
