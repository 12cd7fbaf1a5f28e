"""The lines of a game on paper, each reduced to a key and a value, however it was worded or punctuated."""

import difflib
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from euchre_sim.engine.seats import PLAYERS
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.card_text import MAX_CHARACTERS, parse_bids, parse_cards
from euchre_sim.formats.recorded.game import COMPASS
from euchre_sim.formats.recorded.paper_words import KEYS, find_player, letters, read_rules, split_at_names
from euchre_sim.formats.recorded.players import name_key

MAX_LINES = 5000

# Keys that nobody writes. `Line.key` is one of these, or one of `KEYS`.
NEW_DEAL, HAND, SKIPPED, UNCLEAR = "new deal", "hand", "skipped", "unclear"

_COMMENT = re.compile(r"(?:^|(?<=\w)(?!\s*#\d)|(?<=[^\w\s]))\s*#.*")  # but not the # of `Trick #1`
_BULLET = re.compile(r"^(?:[\s>*•·◦▪‣–—=+-]+|\(?T?(?P<number>\d{1,2})(?:[.)]\s|:(?!\d))|(?P<digit>[1-5])\s(?!pass))+")
_DEAL_HEADING = re.compile(r"(?:deal|hand|mano|reparto)\s*(?:#|no\.)?\s*\d+\b[\s:.,(–—=-]*", re.IGNORECASE)
_SEPARATOR = re.compile(r"[:：=\t]|\s[-–—]+\s(?!\d+\W*$)")  # but not the dash of `4 - 6`
_NUMBERS = ("one|first|primera", "two|second|segunda", "three|third|tercera", "four|fourth|cuarta", "five|fifth|quinta")
_ORDINAL = re.compile(rf"\b(?:{'|'.join(f'({words})' for words in _NUMBERS)})\b|([0-9]+)(?:st|nd|rd|th|[aª])?", re.I)
_HELD = re.compile(r"^(?:mano|cartas) de |['’]s\b|\b(?:hand|cards|ha[sd]|holds|held|got|tiene|tenía)\b", re.IGNORECASE)
_DATE = re.compile(
    r"(?=.*\d)(?:[\d\s,./:-]|st|nd|rd|th|of|de|at|[ap]m|(?:mon|tue|wed|thu|fri|sat|sun|lun|mi[eé]|jue|vie|s[aá]b|dom"
    r"|jan|ene|feb|mar|apr|abr|may|jun|jul|aug|ago|sep|oct|nov|dec|dic)\w*)++",
    re.IGNORECASE,
)
_LONGEST_KEY = 4  # words


class Line(NamedTuple):
    number: int
    key: str
    value: str
    label: str = ""  # the key as written, or the name before a hand
    ordinal: int | None = None  # the 2 of `trick 2`


@dataclass
class Page:
    """A file as it is being read."""

    players: tuple[str, ...] = COMPASS
    slips: dict[int, str] = field(default_factory=dict)  # by line

    @contextmanager
    def at(self, line: Line) -> Iterator[None]:
        """Notes an error as that line's slip, and goes on."""
        try:
            yield
        except InputError as error:
            self.slips.setdefault(line.number, str(error))

    def player(self, written: str) -> int:
        if (player := find_player(written, self.players)) is None:
            raise unknown("player", written, self.players)
        return player

    def refuse_slips(self) -> None:
        if self.slips:
            raise InputError("\n".join(f"line {number}: {slip}" for number, slip in sorted(self.slips.items())))


def paper_lines(text: str, players: Sequence[str]) -> Iterator[Line]:
    """The lines that say something: not comments, blank lines or lines that rule the page."""
    whole_lines = enumerate(text.replace("\u2028", "\n").split("\n"), 1)
    stripped = ((number, _COMMENT.sub("", line[: 2 * MAX_CHARACTERS]).strip()) for number, line in whole_lines)
    written = [(number, line) for number, line in stripped if re.search(r"[^\W_]|\?", line)]
    if len(written) > MAX_LINES:
        raise InputError(f"line {written[MAX_LINES][0]}: a file holds at most {MAX_LINES:,} lines. Split it.")
    for number, line in written:
        if len(line) > MAX_CHARACTERS:
            raise InputError(f"line {number} is longer than {MAX_CHARACTERS:,} characters.")
        found = list(_parts(number, line, players))
        yield from _as_first_line(found, line) if number == written[0][0] else found


def _as_first_line(found: list[Line], written: str) -> list[Line]:
    """A first line is the title, unless it has a key or is a near miss of one."""
    if len(found) != 1 or (found[0].label and found[0].key != "note"):
        return found
    if found[0].key == "rules":
        return [found[0]._replace(key=UNCLEAR)]
    return found if found[0].key == NEW_DEAL else [found[0]._replace(key="title", value=written)]


def _parts(number: int, written: str, players: Sequence[str]) -> Iterator[Line]:
    """One written line may head a deal, and may hold several keys, as in `Deal 2. Dealer: Ann, upcard: QH`."""
    if _DATE.fullmatch(written) and not re.fullmatch(r"\d+\W+\d+", written):
        yield Line(number, "note", written)
        return
    written, ordinal = re.sub(r"\*+|__+|`", "", written), None
    if bullet := _BULLET.match(written):
        written, ordinal = written[bullet.end() :], int(bullet["number"] or bullet["digit"] or 0) or None
    if heading := _DEAL_HEADING.match(written):
        yield Line(number, NEW_DEAL, "")
        written = written[heading.end() :].rstrip(")=-–— ")
        if find_player(re.split("[,;|]", written)[0].strip(), players) is not None:
            written = f"dealer: {written}"
    later_keys = re.finditer(r"[,;|.]\s*(?=([^,;|.:]+):)", written)
    starts = [0, *(found.end() for found in later_keys if letters(found[1]) in KEYS)]
    for start, stop in zip(starts, [*starts[1:], len(written)], strict=True):
        line = _keyed(Line(number, SKIPPED, written[start:stop].strip(",;| "), ordinal=ordinal), players)
        if line.value or line.key == "dealer":
            yield line
        if line.key in ("note", "title"):
            return


def _keyed(line: Line, players: Sequence[str]) -> Line:
    """The line with its key, where it has one before a colon or a dash."""
    label, *after = (part.strip() for part in _SEPARATOR.split(line.value, maxsplit=1))
    if not after or not letters(label):
        return _unlabelled(line, players)
    labelled = line._replace(value=after[0], label=label)
    if name_key(label) not in map(name_key, players) and (keyed := _with_key(labelled)):
        return keyed
    if find_player(holder := _HELD.sub("", label).strip(), players) is not None:
        has_more = len(split_at_names(line.value, players)) > 1 or _is_bids(labelled.value)
        is_hand = _is_cards(labelled.value) or not has_more
        return labelled._replace(key=HAND, label=holder) if is_hand else _unlabelled(line, players)
    if (found := _unlabelled(line, players)).key not in (SKIPPED, "trick") or found.label:
        return found
    if _is_trick(line.value, players) and _is_cards(label):
        return found
    is_near = difflib.get_close_matches(letters(label), [*KEYS, *map(letters, players)], cutoff=0.8)
    names_a_key = {"rules", "players", "score", "dealer", "upcard"} & {*map(letters, label.split())}
    has_play = _mostly_cards(labelled.value) or _is_bids(labelled.value) or _is_rules(labelled.value)
    return labelled._replace(key=UNCLEAR) if is_near or names_a_key or has_play else line


def _with_key(line: Line) -> Line | None:
    """The line with the key that its label names, and any number in that label."""
    if (key := KEYS.get(letters(_ORDINAL.sub("", re.sub(r"\(.*\)", "", line.label))))) is None:
        return None
    ordinal = (found := _ORDINAL.search(line.label)) and int(found[len(_NUMBERS) + 1] or found.lastindex or 0)
    return line._replace(key=key, ordinal=ordinal or None)


def _unlabelled(line: Line, players: Sequence[str]) -> Line:
    """A line without a colon, such as `Dee deals`, `Ann passes` or a trick's cards. Its value must bear out its key."""
    if _is_rules(line.value) and not re.search("gave|took", line.value):
        return line._replace(key="rules")
    named = split_at_names(line.value, players)
    if all(_is_bids(words) for _, words in named):
        return line._replace(key="bids", ordinal=None)
    if _is_cards(line.value):
        return line._replace(key="trick")
    words = _SEPARATOR.sub(" ", line.value).split()
    for size in range(min(len(words), _LONGEST_KEY), 0, -1):
        for start in range(min(len(words) - size, _LONGEST_KEY) + 1):
            label, rest = words[start : start + size], words[:start] + words[start + size :]
            if all(map(letters, label[:1] + label[-1:])) or ("trick" in map(letters, label[:1]) and size == 2):
                keyed = _with_key(line._replace(label=" ".join(label), value=" ".join(rest)))
                if keyed and not _is_cards(label[-1]) and _bears_out(keyed, players):
                    return keyed
    (first, cards), *others = named
    if first is not None and not others and re.match(r"\s*(gave|took)\b", cards):
        return line._replace(key="swap")
    if first is not None and not others and not line.ordinal and _mostly_cards(cards := _HELD.sub("", cards)):
        return line._replace(key=HAND, value=cards, label=players[first])
    return line._replace(key="trick") if _is_trick(line.value, players) else line


def _bears_out(line: Line, players: Sequence[str]) -> bool:
    named = split_at_names(line.value, players)
    match line.key:
        case "players":
            return line.value.count(",") >= PLAYERS - 2
        case "rules":
            return _is_rules(line.value)
        case "score" | "final score":
            return len(re.findall(r"\d+", line.value)) == 2
        case "dealer" | "maker" | "lone defender":
            return find_player(line.value, players) is not None
        case "bids" | "trump":
            return all(_is_bids(words) for _, words in named)
        case "upcard" | "discard" | "trick" | "swap":
            return _is_trick(line.value, players)
    return False


def _is_trick(text: str, players: Sequence[str]) -> bool:
    return _mostly_cards(" ".join(words for _, words in split_at_names(text, players)))


def _mostly_cards(text: str) -> bool:
    """Whether cards are meant, though one may be mistyped."""
    words = re.findall(r"[^\s,;:–—-]+", text)
    return _is_cards(text) or 2 * sum(map(_is_cards, words)) >= max(len(words), 3)


def _reads(parse: Callable[[str], object], text: str) -> bool:
    with suppress(InputError):
        return bool(parse(text))
    return False


_is_cards = partial(_reads, lambda text: parse_cards(text, "H", unknown=True))
_is_bids = partial(_reads, lambda text: parse_bids(f"p p p p {text}", "H")[PLAYERS:])
_is_rules = partial(_reads, read_rules)


def without_asides(text: str) -> str:
    """The text without remarks in brackets. Cards and bids in brackets stay."""
    return re.sub(r"\([^()]*\)", lambda aside: aside[0] if _is_cards(aside[0]) or _is_bids(aside[0]) else "", text)
