"""A finished or unfinished result, kept as its own JSON. A smaller one never takes the place of a larger."""

import fnmatch
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec

from euchre_sim.formats.output_files import write_whole
from euchre_sim.formats.records import Record
from euchre_sim.stats.sums import Arrays
from euchre_sim.storage.folders import Folder

RESULT = "result.json"

_SECONDS_BETWEEN_SAVES = 5


class SavedResult(Record):
    """A result that `load` can open again."""

    def _size(self) -> tuple[int, bool]:
        """How much it rests on, and whether it is finished."""
        return self["hands"], self.get("finished", True)


_Result = TypeVar("_Result", bound=SavedResult)


def read_result(folder: Folder | None, kind: type[_Result], name: str = RESULT) -> _Result | None:
    """The result saved under that name, or None if it is missing or damaged."""
    try:
        return msgspec.json.decode((folder.path / name).read_bytes(), type=kind) if folder else None
    except (OSError, msgspec.DecodeError, RecursionError):
        return None


def largest_result(folder: Folder, kind: type[_Result]) -> _Result | None:
    """The largest result in a folder. A command with a default count keeps a file for each count asked for."""
    results = (read_result(folder, kind, Path(name).name) for name in result_names(folder))
    return max((result for result in results if result is not None), key=kind._size, default=None)


def result_names(folder: Folder) -> list[str]:
    return fnmatch.filter(folder.manifest.files, "result*.json")


def is_largest(folder: Folder, result: SavedResult, name: str = RESULT) -> bool:
    saved = read_result(folder, type(result), name)
    return saved is None or saved._size() <= result._size()


def keep_result(folder: Folder | None, result: SavedResult, name: str = RESULT) -> None:
    if folder and is_largest(folder, result, name):
        write_whole(folder.claim(name), msgspec.json.format(msgspec.json.encode(result), indent=1) + b"\n")


def periodic_saver(folder: Folder | None, findings: Callable[[Arrays], SavedResult]) -> Callable[[Arrays], None]:
    """A function that keeps the findings so far, for `report`, unless it has just done so."""
    due = 0.0

    def keep(arrays: Arrays) -> None:
        nonlocal due
        if folder and time.monotonic() >= due:
            keep_result(folder, findings(arrays))
            due = time.monotonic() + _SECONDS_BETWEEN_SAVES

    return keep
