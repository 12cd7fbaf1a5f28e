"""Languages, and their message catalogues: texts by key, from a folder that has a TOML file for each language."""

import functools
import locale
import os
import re
from collections.abc import Sequence
from pathlib import Path

from euchre_sim.errors import unknown
from euchre_sim.formats.plain_text import listed
from euchre_sim.formats.text_files import plain_key, read_settings

LANGUAGES = ("en", "es")

_read = functools.cache(read_settings)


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


def language_from(typed: str | None) -> str:
    """The language asked for, or else the locale's."""
    if not (language := local_language() if typed is None else _language_of(str(typed))):
        raise unknown("language", str(typed), LANGUAGES)
    return language


def local_language() -> str:
    named = (os.environ.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return _language_of(next(filter(None, named), None) or locale.getlocale()[0] or "") or "en"


def _language_of(name: str) -> str | None:
    """The language of `es`, `es_MX.UTF-8` or `Spanish_Spain`, if it is one of ours."""
    code = re.split(r"[-_.@: ]", name.strip().lower())[0]
    code = {"english": "en", "spanish": "es", "español": "es", "espanol": "es"}.get(code, code)
    return code if code in LANGUAGES else None
