"""Keeping each block's answer on disk, so that interrupted work goes on where it stopped."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TypeVar

import numpy as np

from euchre_sim.formats.output_files import write_whole
from euchre_sim.simulation.workers import Workers
from euchre_sim.stats.sums import Arrays
from euchre_sim.storage.folders import PROGRESS, Folder

_Task = TypeVar("_Task")


def resumable(
    function: Callable[[_Task], Arrays],
    tasks: Sequence[_Task],
    name: Callable[[_Task], str],
    folder: Folder | None,
    workers: Workers,
    seconds: float | None = None,
) -> Iterator[Arrays]:
    """Like `Workers.map`, but it works out only the answers that the folder lacks, and keeps them there."""
    if folder is None:
        yield from workers.map(function, tasks, seconds)
        return
    kept = [read_checkpoint(folder, name(task)) is not None for task in tasks]
    missing = (task for task, is_kept in zip(tasks, kept, strict=True) if not is_kept)
    with closing(workers.map(function, missing, seconds)) as answers:
        for task, is_kept in zip(tasks, kept, strict=True):
            answer = read_checkpoint(folder, name(task)) if is_kept else next(answers)
            if answer is None:  # removed since it was seen
                answer = function(task)
            if not is_kept:
                write_checkpoint(folder, name(task), answer)
            yield answer
        next(answers, None)  # lets the workers finish in good order


def read_checkpoint(folder: Folder, name: str) -> Arrays | None:
    """None if it is missing or damaged."""
    try:
        with np.load(io.BytesIO(checkpoint_path(folder, name).read_bytes())) as arrays:
            return dict(arrays)
    except (OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        return None


def write_checkpoint(folder: Folder, name: str, arrays: Arrays) -> None:
    content = io.BytesIO()
    np.savez_compressed(content, allow_pickle=False, **arrays)
    write_whole(checkpoint_path(folder, name), content.getvalue(), drafts=folder.path)


def checkpoint_path(folder: Folder, name: str) -> Path:
    return folder.path / PROGRESS / f"block-{name}.npz"
