"""Reading the small text files that people write, however their editor saved them."""

import math
import re
import tomllib
from pathlib import Path
from typing import Any

from euchre_sim.errors import InputError

MAX_BYTES = 1 << 20
MAX_NESTING = 8

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# Strings and comments are passed over once, and left as they are. The named groups are mended.
_LENIENCY = re.compile(
    r"""
    "{3} (?:\\[\s\S]|[^\\])*? (?:"{3,5}|\\?\Z) | '{3} [\s\S]*? (?:'{3,5}|\Z)
    | "(?:\\.|[^"\\\n])*" | '[^'\n]*'? | \#.*
    | (?: [“”„] (?P<curly>.*?) ["“”] | [‘’] (?P<single>.*?) ['‘’] ) (?=[ \t\xa0]*(?:[,\]}\#=.]|$))
    | (?P<unclosed>["“”„‘’].*)
    | =[ \t\xa0]* (?P<word>[a-z][\w.-]*) (?=[ \t\xa0]*(?:[,}\#]|$))
    | (?P<space>\xa0 | ^```\w*$)  # or the fence around an example that was pasted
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
    if (text := _decoded(read_bytes(path, most_bytes))) is None:
        raise InputError(f"{path} is not a text file. Save it as UTF-8.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decoded(data: bytes) -> str | None:
    """The library ranks its readings as prose. These files are code, so the best is the one with the most ASCII."""
    if data.isascii() and 0 not in data:  # as the presets are, so that a run need not wait for the import
        return data.decode()
    from charset_normalizer import from_bytes

    readings = map(str, from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False))
    ranked = [(len(text.encode("ascii", "ignore")), -len(text), text) for text in readings if "\0" not in text]
    return max((each for each in ranked if each[0] or not each[1]), default=(None,))[-1]


def plain_key(key: str) -> str:
    """A setting's name, whatever its letter case, and with hyphens or underscores."""
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def read_settings(path: Path) -> dict[str, Any]:
    """A TOML file as plain dotted keys and their values."""
    text = _LENIENCY.sub(_as_toml, read_text(path))
    try:
        tables = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    return _flattened(tables, (), path)


def _as_toml(found: re.Match[str]) -> str:
    """The TOML for what people write: curly quotes, no-break spaces, and a bare `True`, `off` or `never`."""
    kind, text = found.lastgroup, found[found.lastgroup or 0]
    if kind == "word":
        return f"= {text.lower()}" if text.lower() in ("true", "false") else f'= "{text}"'
    if kind == "unclosed":
        return text.replace("“", '"').replace("”", '"')
    return {"curly": f'"{text}"', "single": f"'{text}'", "space": " "}.get(kind or "", text)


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
