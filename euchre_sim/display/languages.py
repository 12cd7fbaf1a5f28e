"""The languages of the game and of a crib sheet."""

import locale
import os
import re

from euchre_sim.errors import unknown

LANGUAGES = ("en", "es")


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
