"""Writing files whole or not at all. A checksum in each tells it from a user's own, which is never lost."""

import itertools
import os
import platform
import time
import uuid
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from euchre_sim.errors import EuchreError, InputError, warn
from euchre_sim.formats.text_files import read_text

PathLike: TypeAlias = str | os.PathLike[str]

DRAFTS = f".{'[0-9a-f]' * 32}.unfinished"  # a glob
_SECONDS_TO_ABANDON = 24 * 60 * 60

# For each suffix: what the signature goes in front of, or b"" for the end, and the comment that holds it.
_COMMENTS = {".pdf": (b"startxref", b"%% %b\n"), ".png": (b"\0\0\0\0IEND", b"tEXtComment\0%b")}
_MARKUP_COMMENT = (b"", b"<!-- %b -->\n")  # HTML, SVG and Markdown


def user_path(typed: PathLike) -> Path:
    if not os.fspath(typed).strip():  # an unset shell variable must not mean the current folder
        raise InputError("A file or folder was given an empty name. Name one, or leave the option out.")
    return Path(os.path.expanduser(typed))  # noqa: PTH111 - unlike Path's, it leaves an unknown user alone


def output_path(typed: PathLike, suffixes: Sequence[str]) -> Path:
    """The file to write, checked before any work is spent on it."""
    path = user_path(typed)
    if path.suffix.lower() not in suffixes:
        raise InputError(f"Cannot tell what to write to {path}. End its name with {' or '.join(suffixes)}.")
    check_writable(path.parent)
    if os.path.isdir(path):  # noqa: PTH112 - Path's raises on an overlong name
        raise InputError(f"{path} is a folder. Name a file.")
    return path


def check_writable(folder: Path) -> None:
    """Refuses a folder that can be neither written in nor made."""
    try:
        nearest = nearest_existing(folder)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot write in {folder}: {getattr(error, 'strerror', error)}. Choose another.") from None
    if not nearest.is_dir():
        raise InputError(f"Cannot write in {folder}: {nearest} is a file. Choose a folder.")
    if not os.access(nearest, os.W_OK):
        raise InputError(f"Cannot write in {folder}: permission denied. Choose another.")


def nearest_existing(path: Path) -> Path:
    return next(place for place in (path, *path.absolute().parents) if place.exists())


def unused_path(path: Path) -> Path:
    """The first free name: `game.egn`, or if that is taken `game-2.egn`, and so on."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(each for each in itertools.chain([path], numbered) if not each.exists())


def write_output(path: Path, content: bytes | str) -> None:
    """Writes a page, picture or strategy file that the user named, signed so that it is known for ours later."""
    with output_file(path, is_replaceable) as draft:
        draft.write_bytes(signed(content.encode() if isinstance(content, str) else content, path.suffix.lower()))


@contextmanager
def output_file(path: Path, is_ours: Callable[[Path], bool]) -> Iterator[Path]:
    """A draft of a file that the user named. It replaces our own earlier output, and any other file is renamed."""
    with _draft(path, None) as draft:
        yield draft
        try:
            if path.is_file() and path.stat().st_size and not is_ours(path):
                kept = path.rename(unused_path(path.with_stem(f"{path.stem}-kept")))
                warn(f"{path} was already there, and was not as euchre-sim left it. It is kept as {kept}.")
            draft.replace(path)
        except PermissionError:  # Windows cannot replace a file that is open, as in a spreadsheet
            beside = draft.rename(unused_path(path))
            raise EuchreError(f"Could not replace {path}, which may be open. The new one is {beside}.") from None


def write_whole(path: Path, content: bytes | str, drafts: Path | None = None) -> None:
    """Writes a saved folder's own file, by way of a draft that lies beside it or in `drafts`."""
    with _draft(path, drafts) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(path)


@contextmanager
def _draft(path: Path, drafts: Path | None) -> Iterator[Path]:
    draft = new_draft(drafts or path.parent)
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if drafts is None:
            _remove_dead_drafts(path.parent)
        try:
            yield draft
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise EuchreError(f"Could not write {path}: {error.strerror or error}.") from error


def new_draft(folder: Path) -> Path:
    return folder / f".{_machine()}{os.getpid():08x}{uuid.uuid4().hex[:16]}.unfinished"


def _machine() -> str:
    return f"{zlib.crc32(platform.node().encode()):08x}"


def _remove_dead_drafts(folder: Path) -> None:
    """Removes the drafts that a killed command left. A draft's name begins with its machine and its process."""
    for draft in folder.glob(DRAFTS):
        import psutil

        with suppress(OSError):
            is_dead = draft.name.startswith(f".{_machine()}") and not psutil.pid_exists(int(draft.name[9:17], 16))
            if is_dead or time.time() - draft.stat().st_mtime > _SECONDS_TO_ABANDON:
                draft.unlink()


def signed(content: bytes, suffix: str) -> bytes:
    """The content of a strategy file, a page or a picture, with its checksum where readers pass over it."""
    checksum = b"(%08x)" % zlib.crc32(content)
    if suffix == ".toml":
        return b"%b\n# Once this file is edited, it will not be replaced unasked %b.\n" % (content, checksum)
    ending, form = _COMMENTS.get(suffix, _MARKUP_COMMENT)
    comment, place = form % (b"Written by euchre-sim " + checksum), content.rfind(ending)
    if suffix == ".png":  # a chunk has its length in front, and a checksum of its own behind
        comment = (len(comment) - 4).to_bytes(4) + comment + zlib.crc32(comment).to_bytes(4)
    return content[:place] + comment + content[place:]


def is_replaceable(path: Path) -> bool:
    """Whether nothing is there but what a command left."""
    suffix = path.suffix.lower()
    try:
        content = read_text(path).encode() if suffix == ".toml" else path.read_bytes()
    except (InputError, OSError):
        return not path.exists()
    end = content.rfind(_COMMENTS.get(suffix, _MARKUP_COMMENT)[0])
    start = max(end - len(signed(b"", suffix)), 0)
    return signed(content[:start] + content[end:], suffix) == content
