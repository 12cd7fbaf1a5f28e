"""Each language's words, from the catalogue beside this file."""

import functools
from collections.abc import Sequence
from pathlib import Path

from euchre_sim.display.wording import listed
from euchre_sim.formats.text_files import plain_key, read_settings


class Words:
    def __init__(self, lang: str) -> None:
        self.lang, self.catalogue = lang, _catalogue(lang)

    def __call__(self, *keys: str, **values: object) -> str:
        """The first of those messages that there is, filled in. Without any, nothing."""
        return next((self.catalogue[plain_key(key)].format(**values) for key in keys if self.has(key)), "")

    def has(self, key: str) -> bool:
        return plain_key(key) in self.catalogue

    def listed(self, words: Sequence[str], last: str) -> str:
        return listed(words, self(f"{last}_before_{words[-1]}", last))

    def figure(self, text: str) -> str:
        """`1,000.5` as this language writes it."""
        return text.translate(str.maketrans({",": self("thousands"), ".": self("decimal")}))


@functools.cache
def _catalogue(lang: str) -> dict[str, str]:
    return read_settings(Path(__file__).parent / f"{lang}.toml")
