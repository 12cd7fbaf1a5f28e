"""Message catalogues: the texts of one language by key, from a folder that has a TOML file for each language."""

import functools
from collections.abc import Sequence
from pathlib import Path

from euchre_sim.formats.plain_text import listed
from euchre_sim.formats.text_files import plain_key, read_settings


class Messages(dict[str, str]):
    """One language's templates. Calling it fills one in."""

    def __init__(self, lang: str, *folders: Path) -> None:
        super().__init__(message for folder in folders for message in _read(folder / f"{lang}.toml").items())
        self.lang = lang

    def __call__(self, *keys: str, **values: object) -> str:
        """The message of the first key that has one, or else nothing."""
        return next((self[key].format(**values) for key in map(plain_key, keys) if key in self), "")

    def listed(self, words: Sequence[str], last: str) -> str:
        """`a, b and c`, where `last` is the key of the conjunction."""
        return listed(words, self(f"{last}_before_{words[-1]}", last))

    def figure(self, text: str) -> str:
        """`1,000.5` as this language writes it."""
        return text.translate(str.maketrans({",": self["thousands"], ".": self["decimal"]}))


_read = functools.cache(read_settings)
