"""A saved folder: a manifest that says what it holds, and its result as JSON, which no smaller one replaces."""

import io
import json
import os
import time
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np

from euchre_sim import __version__
from euchre_sim.engine.rules import Rules
from euchre_sim.errors import InputError
from euchre_sim.formats.output_files import DRAFTS, PathLike, user_path, write_whole
from euchre_sim.formats.records import Record
from euchre_sim.stats.sums import Arrays

FORMAT = 1
MANIFEST = "manifest.json"
HANDS = "hands"
PROGRESS = "progress"
RUNS = Path("results", "runs")
LATEST = "latest.txt"
RESULT = "result.json"

_MAX_MANIFEST_BYTES = 1 << 26
_FORMAT_1_RULES = (
    *("stick_the_dealer", "defend_alone", "farmers_hand", "benny", "canadian_loner", "loner_lead"),
    *("lone_march_points", "loner_euchred_points", "game_to", "hands_per_game", "first_dealer"),
)
_SECONDS_BETWEEN_SAVES = 5


@dataclass(kw_only=True)
class Manifest:
    format: int = FORMAT
    tool: str = "euchre-sim"
    version: str = __version__
    kind: str  # the command that saved it
    settings: dict[str, Any]  # all that decides the result, but for the count
    details: dict[str, Any] = field(default_factory=dict)  # may change as work goes on: the count, names as typed
    files: list[str] = field(default_factory=list)  # written beside the manifest


@dataclass(frozen=True)
class Folder:
    path: Path
    manifest: Manifest

    def note(self, **details: Any) -> None:
        """Records these in the manifest's details."""
        self.manifest.details.update(details)
        write_whole(self.path / MANIFEST, json.dumps(vars(self.manifest), indent=1) + "\n")

    def remove_drafts(self) -> None:
        for draft in self.path.glob(DRAFTS):
            draft.unlink(missing_ok=True)

    def checkpoint_path(self, name: str) -> Path:
        return self.path / PROGRESS / f"block-{name}.npz"

    def read_checkpoint(self, name: str) -> Arrays | None:
        """A checkpoint's arrays, or None if it is missing or damaged."""
        try:
            with np.load(io.BytesIO(self.checkpoint_path(name).read_bytes())) as arrays:
                return dict(arrays)
        except (OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
            return None

    def write_checkpoint(self, name: str, arrays: Arrays) -> None:
        content = io.BytesIO()
        np.savez_compressed(content, allow_pickle=False, **arrays)
        write_whole(self.checkpoint_path(name), content.getvalue(), drafts=self.path)

    def claim(self, name: str) -> Path:
        """The path for a file beside the manifest, which `--overwrite` may then remove."""
        if name not in self.manifest.files:
            if (self.path / name).exists():
                raise InputError(f"{self.path / name} is in the way. Move it, or choose another --out.")
            self.manifest.files.append(name)
            self.note()
        return self.path / name


def stored_rules(rules: Rules) -> dict[str, Any]:
    """The rules for a manifest. One that format 1 lacks is left out while it is off, so older folders still match."""
    usual = vars(Rules())
    return {name: value for name, value in vars(rules).items() if name in _FORMAT_1_RULES or value != usual[name]}


def open_folder(typed: PathLike | None) -> Folder:
    """The result saved there, or the latest."""
    path = latest() if typed is None else user_path(typed)
    try:
        with (path / MANIFEST).open("rb") as file:
            data = json.loads(file.read(_MAX_MANIFEST_BYTES))
    except OSError:
        problem = f"it has no {MANIFEST}" if os.path.isdir(path) else "there is no folder of that name"  # noqa: PTH112
        raise InputError(f"{path} is not a saved run: {problem}. Give the folder that `run` printed.") from None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.get("tool") != Manifest.tool:
        raise InputError(f"{path / MANIFEST} is damaged, or was not written by euchre-sim. Use another folder.")
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise InputError(
            f"{path} was saved in format {data['format']} by a newer euchre-sim, and this one ({__version__}) "
            f"reads up to format {FORMAT}. Upgrade euchre-sim to open it."
        )
    try:
        return Folder(path, msgspec.convert(data, Manifest))
    except msgspec.ValidationError as error:
        raise InputError(f"{path / MANIFEST} is damaged: {error}. Use another folder.") from None


def latest() -> Path:
    """The folder that a command last saved from here."""
    with suppress(OSError, ValueError):
        noted = Path((RUNS / LATEST).read_text("utf-8").strip())
        if (noted / MANIFEST).is_file():
            return noted
    manifests = list(RUNS.glob(f"*/{MANIFEST}"))
    if not manifests:
        raise InputError(f"Nothing is saved under {RUNS}. Name a saved folder, or start with: euchre-sim run")
    return max(manifests, key=lambda manifest: manifest.stat().st_mtime).parent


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
