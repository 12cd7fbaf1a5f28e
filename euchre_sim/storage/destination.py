"""Taking a folder to save in, without losing what it holds."""

import atexit
import hashlib
import json
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from euchre_sim.errors import EuchreError, InputError, interrupt_unmasked
from euchre_sim.formats.output_files import (
    PathLike,
    check_writable,
    is_replaceable,
    nearest_existing,
    user_path,
    write_whole,
)
from euchre_sim.storage.folders import HANDS, LATEST, MANIFEST, PROGRESS, RUNS, Folder, Manifest, open_folder

_LOCK = ".euchre-sim.lock"
_OUR_FILES = {HANDS: r"part-\d{13}-\d{13}\.parquet", PROGRESS: r"block-[\w.-]+\.npz"}
_MAX_DIFFERENCES = 4


@dataclass(frozen=True)
class Destination:
    """What `--out`, `--no-save` and `--overwrite` ask for."""

    out: PathLike | None = None
    no_save: bool = False
    overwrite: bool = False
    from_shell: bool = False  # then the default is under results/runs, and not a temporary folder
    afresh: bool = False  # with `overwrite`, whether even work with the same settings is replaced

    def __post_init__(self) -> None:
        if self.no_save and self.out is not None:
            raise InputError("Give --out or --no-save, not both.")
        if self.out is not None:
            check_writable(user_path(self.out))

    @contextmanager
    def open(
        self, kind: str, names: Sequence[str], settings: Mapping[str, Any], bytes_needed: int = 0
    ) -> Iterator[Folder | None]:
        """The folder, locked, and holding either nothing or earlier work with the same settings."""
        if self.no_save:
            yield None
            return
        manifest = Manifest(kind=kind, settings=json.loads(json.dumps(settings)))
        if self.out is None:
            path = _default_path(manifest, names) if self.from_shell else temporary_folder()
        else:
            path = user_path(self.out)
        check_writable(path)
        check_room(path, bytes_needed)
        with _locked(path):
            folder = self._prepared(path, manifest, names)
            try:
                with interrupt_unmasked():
                    yield folder
            except InputError:
                if is_empty(path, folder.manifest):  # or `report` would take it for the latest
                    (path / MANIFEST).unlink()
                raise
            except (KeyboardInterrupt, EuchreError) as error:
                if self.out is not None or self.from_shell:
                    error.add_note(f"The work so far is saved in {path}. Run the same command again to go on.")
                raise

    def _prepared(self, path: Path, manifest: Manifest, names: Sequence[str]) -> Folder:
        if (path / MANIFEST).exists():
            saved = open_folder(path).manifest
            differences = _differences(saved, manifest, names)
            if not differences and not (self.overwrite and self.afresh):
                manifest = saved
            elif self.overwrite or is_empty(path, saved):
                _clear(path, saved)
            else:
                raise InputError(
                    f"{path} holds a result with other settings: {differences}. "
                    "Choose another --out, or add --overwrite to replace it."
                )
        elif taken := [name for name in _OUR_FILES if (path / name).is_file() or any((path / name).glob("*"))]:
            raise InputError(f"{path} is not a saved run, and has its own {taken[0]!r}. Choose another --out.")
        folder = Folder(path, manifest)
        folder.remove_drafts()
        folder.note()
        if self.from_shell and RUNS.is_dir():
            with suppress(EuchreError):
                write_whole(RUNS / LATEST, f"{path}\n")
        return folder


def check_room(path: Path, bytes_needed: int) -> None:
    """Refuses a result that cannot fit. What the folder holds already is reused or replaced, so it counts as room."""
    room = shutil.disk_usage(nearest_existing(path)).free + sum(file.stat().st_size for file in _our_files(path))
    if bytes_needed > room:
        raise InputError(
            f"This run needs about {bytes_needed / 1e6:,.0f} MB, and the disk of {path} has {room / 1e6:,.0f} MB free. "
            "Play fewer, choose another --out, or add --no-save."
        )


def temporary_folder() -> Path:
    """A new folder, which is removed when Python exits."""
    path = Path(tempfile.mkdtemp(prefix="euchre-sim-"))
    atexit.register(shutil.rmtree, path, ignore_errors=True)
    return path


def _default_path(manifest: Manifest, names: Sequence[str]) -> Path:
    words = [re.sub(r"[^a-z0-9]+", "-", Path(name.partition("=")[0]).name.lower()).strip("-")[:24] for name in names]
    title = ("" if manifest.kind == "run" else f"{manifest.kind}-") + "-vs-".join(words[:3])
    as_first_released = vars(manifest) | {"format": 1, "version": "1.0.0"}  # so that an upgrade finds its folders
    digest = hashlib.sha256(json.dumps(as_first_released, sort_keys=True).encode()).hexdigest()
    return RUNS / f"{title}-{digest[:8]}"


def _locked(path: Path) -> AbstractContextManager[object]:
    from filelock import FileLock, Timeout

    try:
        path.mkdir(parents=True, exist_ok=True)
        return FileLock(path / _LOCK, timeout=0).acquire()
    except Timeout:
        raise InputError(f"Another run is writing in {path}. Wait for it, or choose another --out.") from None
    except OSError as error:
        raise InputError(f"Cannot write in {path}: {error.strerror}. Choose another --out.") from None


def _our_files(path: Path) -> Iterator[Path]:
    for name, pattern in _OUR_FILES.items():
        yield from (file for file in (path / name).glob("*") if re.fullmatch(pattern, file.name))


def is_empty(path: Path, manifest: Manifest) -> bool:
    return not manifest.files and not any(_our_files(path))


def _clear(path: Path, saved: Manifest) -> None:
    """Removes a saved result's files. Its manifest stays until it is replaced, so an interruption mixes nothing."""
    beside = [file for file in path.iterdir() if file.name in saved.files and file.is_file()]
    beside = [file for file in beside if file.suffix != ".toml" or is_replaceable(file)]  # edits make it the user's
    for file in (*_our_files(path), *beside):
        file.unlink()
    for name in _OUR_FILES:
        with suppress(OSError):
            (path / name).rmdir()


def _differences(saved: Manifest, wanted: Manifest, names: Sequence[str]) -> str:
    if saved.kind != wanted.kind:
        return f"it was saved by {saved.kind}, not {wanted.kind}"
    found = list(changed_settings("", saved.settings, wanted.settings))
    if found and (before := saved.details.get("names", names)) and list(before) != list(names):
        found.insert(0, f"it was {' against '.join(map(str, before))}, and is now {' against '.join(names)}")
    more = f"; and {len(found) - _MAX_DIFFERENCES} more" if len(found) > _MAX_DIFFERENCES else ""
    return "; ".join(found[:_MAX_DIFFERENCES]) + more


def changed_settings(key: str, old: object, new: object) -> Iterator[str]:
    """A phrase for each setting under that key that differs."""
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and isinstance(old and old[0], dict):
        old, new = dict(enumerate(old, 1)), dict(enumerate(new, 1))
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            yield from changed_settings(f"{key}.{name}".removeprefix("."), old.get(name), new.get(name))
    elif old != new:
        was, now = json.dumps(old), json.dumps(new)
        key = key.replace(".bidder.settings", "")
        yield f"{key} was {was} and is now {now}" if max(len(was), len(now)) <= 40 else f"{key} has changed"
