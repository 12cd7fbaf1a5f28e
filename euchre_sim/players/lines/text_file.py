"""A strategy as a plain text file: one rule to a line, as a sentence or in the notation, and `#` for notes."""

import re
from pathlib import Path
from typing import Any

from euchre_sim.errors import InputError
from euchre_sim.formats.text_files import plain_key, read_settings, read_text
from euchre_sim.players.card_kinds import CARD_KINDS
from euchre_sim.players.facts import HAND_FACTS
from euchre_sim.players.lines.text import LEADS, MAX_LINES, Line, parse_line
from euchre_sim.players.sentences.phrases import count_in
from euchre_sim.players.sentences.reading import FIRST_LEAD, read_sentence

_TOML = re.compile(r"^\s*(\[[^\]]*\]|(?!(base|play)\b)[\w.\"'-]+\s*=)", re.MULTILINE | re.IGNORECASE)
_BULLET = re.compile(r"^(\d+[.)]|[-*•–])\s+")
_OTHERWISE = r"((otherwise|else|if no line fits),? )?"
_SETTINGS = {
    "base": re.compile(rf"(base ?[:=]|{_OTHERWISE}bid (like|as) (?!(the )?dealer))(?P<name>.+)", re.IGNORECASE),
    "play": re.compile(rf"(play ?[:=]|{_OTHERWISE}play ((my |the )?cards )?like )(?P<name>.+)", re.IGNORECASE),
}
_LAST_RESORT = re.compile(r"(otherwise|else|if no line fits),? pass\.?|pass otherwise\.?", re.IGNORECASE)


def read_strategy_text(path: Path) -> dict[str, Any]:
    """The keys and values of the same strategy in TOML. A file that holds TOML is read as that."""
    text = read_text(path)
    try:
        return read_settings(path)
    except InputError:
        if _TOML.search(text):
            raise
    found: dict[str, Any] = {}
    count = ""
    for number, typed in enumerate(text.split("\n"), 1):
        if rule := _BULLET.sub("", " ".join(typed.partition("#")[0].split())):
            try:
                count = _add(rule, count, found)
            except InputError as error:
                raise InputError(f"In {path}, line {number}: {error}") from None
    return found if "bids" in found else {"base": "standard", **found}


def _add(rule: str, count: str, found: dict[str, Any]) -> str:
    """Enters one rule in `found`, and returns the sum that "my count" stands for from there on."""
    if defined := count_in(rule):
        return defined
    for key, pattern in _SETTINGS.items():
        if (setting := pattern.fullmatch(rule)) and not re.search(" (with|if|when) ", rule):
            if key in found:
                raise InputError(f"It sets {key} twice. Keep one.")
            found[key] = setting["name"].removesuffix(".").strip(" \"'“”‘’")
            return count
    line = _line("pass" if _LAST_RESORT.fullmatch(rule) else rule, count, may_be_lead="plays" not in found)
    lines = found.setdefault(f"{line.moment}s", [])
    if len(lines) == MAX_LINES:
        raise InputError(f"A file takes at most {MAX_LINES} rules of one kind.")
    lines.append(line)
    return count


def _line(rule: str, count: str, *, may_be_lead: bool) -> Line:
    """A rule for the first lead joins `leads` only before any `plays`, which it would otherwise overtake."""
    if plain_key(re.split("(?i) if | when ", rule)[0]) in CARD_KINDS:  # with no verb, its kind and facts tell its list
        line = parse_line("play", rule)
        return parse_line("lead", rule) if line.action in LEADS and HAND_FACTS.keys() >= {*line.names} else line
    try:
        reading = read_sentence(rule, count)
    except InputError:  # it is in the notation, or else this says what is wrong with it
        return parse_line("bid", rule, count)
    is_lead = may_be_lead and reading.moment == "play" and {*FIRST_LEAD} <= {*reading.terms}
    return parse_line("lead" if is_lead else reading.moment, rule, count)
