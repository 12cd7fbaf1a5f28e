"""Reading the small text files that people write, however their editor saved them."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

from euchre_sim.errors import InputError

MAX_BYTES = 1 << 20
MAX_NESTING = 8

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_PASTED = str.maketrans({"\u00a0": " ", "“": '"', "”": '"'})  # what word processors put in
_BARE_WORD = re.compile(
    r"""
    "(?:\\.|[^"\\\n])*"? | '[^'\n]*'? | \#.*  # strings, even unclosed, and comments: passed over once
    | =[ \t]* (?P<word>[a-z][\w.-]*) (?=[ \t]*(?:[,}\#]|$))
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def read_bytes(path: Path, most_bytes: int) -> bytes:
    if not path.is_file():
        raise InputError(f"{path} is not a file." if path.exists() else f"There is no file {path}.")
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > most_bytes:
        raise InputError(f"{path} is larger than the limit of {most_bytes / (1 << 20):g} MB.")
    return data


def read_text(path: Path, most_bytes: int = MAX_BYTES) -> str:
    """The file's text, with plain newlines. UTF-8, UTF-16 and Windows-1252 are told apart."""
    try:
        text = _decode(read_bytes(path, most_bytes))
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not a text file. Save it as UTF-8.") from error
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if 0 in data:  # UTF-16 without a mark: Latin letters have one zero byte
        return data.decode("utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def plain_key(key: str) -> str:
    """A setting's name, whatever its letter case, and with hyphens or underscores."""
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def read_settings(path: Path) -> dict[str, Any]:
    """A TOML file as plain dotted keys and their values."""
    text = _BARE_WORD.sub(_as_toml, read_text(path).translate(_PASTED))
    try:
        tables = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    return _flattened(tables, (), path)


def _as_toml(found: re.Match[str]) -> str:
    """People write `True`, `off` and `never` without the lower case or the quotes that TOML asks for."""
    if not (word := found["word"]):
        return found[0]
    return f"= {word.lower()}" if word.lower() in ("true", "false") else f'= "{word}"'


def _flattened(table: dict[str, Any], parents: tuple[str, ...], path: Path) -> dict[str, Any]:
    if len(parents) > MAX_NESTING:
        raise InputError(f"{path} nests its keys more than {MAX_NESTING} deep.")
    flat: dict[str, Any] = {}
    for key, value in table.items():
        keys = (*parents, plain_key(key))
        found = _flattened(value, keys, path) if isinstance(value, dict) else {".".join(keys): value}
        if twice := found.keys() & flat.keys():
            raise InputError(f"{path} sets {min(twice)} twice. Keep one.")
        flat |= found
    return flat
