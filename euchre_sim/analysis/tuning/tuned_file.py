"""The strategy file that `tune` writes. A check line tells it from one that a user wrote or edited."""

import zlib
from pathlib import Path

from euchre_sim.errors import InputError
from euchre_sim.formats.text_files import read_text
from euchre_sim.players.settings import Settings, as_toml


def tuned_text(settings: Settings, heading: str, play: str | None) -> str:
    return _signed(
        as_toml(settings, "".join(letter for letter in heading if letter.isprintable() or letter == "\n"), play)
    )


def check_replaceable(path: Path) -> None:
    """Refuses to replace a file unless it is just as `tune` left it."""
    if path.exists():
        text = read_text(path)
        if text != _signed(text.rpartition("\n# ")[0]):
            raise InputError(f"{path} was written or edited by hand. Choose another --to, or add --overwrite.")


def _signed(text: str) -> str:
    return f"{text}\n# Once this file is edited, tune will not replace it unasked ({zlib.crc32(text.encode()):08x}).\n"
