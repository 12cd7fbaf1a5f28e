"""From a file on disk to its JSON, refusing what is too large, too deep, broken or binary."""

import json
import re
from pathlib import Path
from typing import Any

from euchre_sim.errors import InputError
from euchre_sim.formats.text_files import read_text

MAX_BYTES = 4 << 20
MAX_NESTING = 32

HOW_TO_UNPACK = "Convert it to plain JSON with the format's own tool: egn-convert game.egnb game.egn"

_STRING_OR_BRACKET = re.compile(r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[\[\]{}]')
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")


def read_json(path: Path) -> Any:
    binary = InputError(f"{path} is binary, not plain EGN. {HOW_TO_UNPACK}")
    try:
        text = read_text(path, MAX_BYTES)
    except InputError as error:
        if isinstance(error.__cause__, UnicodeDecodeError):
            raise binary from None
        raise
    if not text.strip():
        raise InputError(f"{path} is empty. An EGN file is a JSON object.")
    if not text.lstrip().startswith("{") and (path.suffix.lower() == ".egnb" or _looks_binary(text)):
        raise binary
    _check_nesting(text, path)
    try:
        return json.loads(text, strict=False, parse_int=_whole_number)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise InputError(f"{path} is not valid JSON at line {error.lineno}, column {error.colno}: {cause}.") from None


def _looks_binary(text: str) -> bool:
    """Bytes that were read as UTF-16 come out as control characters or as anything but ASCII."""
    start = text[:200]
    return bool(_CONTROL_CHARACTER.search(start)) or sum(map(str.isascii, start)) < len(start) / 2


def _whole_number(digits: str) -> int | float:
    return int(digits) if len(digits) < 100 else float("inf")  # `int` refuses thousands of digits without saying where


def _check_nesting(text: str, path: Path) -> None:
    depth = 0
    for found in _STRING_OR_BRACKET.finditer(text):
        mark = text[found.start()]
        depth += (mark in "[{") - (mark in "]}")
        if depth > MAX_NESTING:
            line, column = text.count("\n", 0, found.end()) + 1, found.start() - text.rfind("\n", 0, found.start())
            raise InputError(f"{path} nests more than {MAX_NESTING} deep at line {line}, column {column}.")
