"""Strategy files that a command writes. A check line tells them from those that a user wrote or edited."""

import zlib
from pathlib import Path

from euchre_sim.errors import InputError
from euchre_sim.formats.text_files import read_text


def signed(text: str) -> str:
    return f"{text}\n# Once this file is edited, it will not be replaced unasked {_check(text)}"


def is_replaceable(path: Path) -> bool:
    """Whether nothing is there but what a command left."""
    try:
        return not path.exists() or (text := read_text(path)).endswith(_check(text.rpartition("\n# ")[0]))
    except InputError:
        return False


def _check(text: str) -> str:
    return f"({zlib.crc32(text.encode()):08x}).\n"
