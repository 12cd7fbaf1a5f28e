"""The lines of a game on paper, each reduced to a key and a value, however it was worded or punctuated."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from euchre_sim.engine.rules import ABOUT, FIRST_DEALERS, HOUSE_RULES, LIMITS, Rules
from euchre_sim.engine.seats import PLAYERS
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.card_text import MAX_CHARACTERS, WORDS, parse_bids, parse_cards, without_accents
from euchre_sim.formats.recorded.game import name_key

MAX_LINES = 5000
NEW_DEAL, HAND, SKIPPED, UNCLEAR = "new deal", "hand", "skipped", "unclear"  # keys beside those that people write
PHRASES = {name: re.compile(words, re.IGNORECASE) for name, words in WORDS["paper"].items()}

_BULLET = re.compile(r"^(?:[\s>*•·◦▪‣–—=+-]+|\(?T?(?P<number>\d{1,2})(?:[.)]\s|:(?!\d))|T?(?P<digit>[1-5])\s(?!pas))+")
_SEPARATOR = re.compile(r"[:：=\t]|\s[-–—]+\s(?!\d+\W*$)")  # but not the dash of `4 - 6`
_SCORE = re.compile(r"\d+\W+\d+\W*")
_LONGEST_KEY = 4  # words


class PaperLine(NamedTuple):
    number: int
    key: str
    value: str
    label: str = ""  # the key as written, or the name before a hand
    ordinal: int | None = None  # the 2 of `trick 2`


def letters(text: str) -> str:
    """The text's letters alone, without case or accents."""
    return re.sub(r"[\W\d_]", "", without_accents(name_key(text)))


_KEYS, _RULES = (
    {letters(words): name for name, others in WORDS[kind].items() for words in (name, *others.split(","))}
    for kind in ("keys", "rules")
)
_RULES |= {"": "none"} | {letters(ABOUT[name].words): name for name in (*HOUSE_RULES, *LIMITS)}


def paper_lines(text: str, players: Sequence[str]) -> Iterator[PaperLine]:
    """The lines that say something: not comments, blank lines or lines that rule the page."""
    text = unicodedata.normalize("NFC", text).replace("\u2028", "\n")
    text = re.sub(r"(?m)^([^\w\n#]*\w+ ?)#(?=\d)", r"\1", text)  # `Trick #1` is no comment
    stripped = enumerate((line.partition("#")[0].strip() for line in text.split("\n")), 1)
    written = [(number, line) for number, line in stripped if re.search(r"[^\W_]|\?", line)]
    if len(written) > MAX_LINES:
        raise InputError(f"line {written[MAX_LINES][0]}: a file holds at most {MAX_LINES:,} lines. Split it.")
    for number, line in (rest := iter(written)):
        if _KEYS.get(letters(line)) == "players" and line.endswith(":"):  # a name on each of the next lines
            line += ", ".join(_BULLET.sub("", name) for _, name in islice(rest, PLAYERS))
        if len(line) > MAX_CHARACTERS:
            raise InputError(f"line {number} is longer than {MAX_CHARACTERS:,} characters.")
        is_date = re.fullmatch(r"(?=.*\d)[\d\s,./:-]+", PHRASES["date"].sub(" ", line)) and not _SCORE.fullmatch(line)
        found = [PaperLine(number, "note", line)] if is_date else [*_parts(number, line, players)]
        has_no_key = [each.key == "note" or not each.label for each in found] == [True]
        if number == written[0][0] and has_no_key:
            found = [PaperLine(number, UNCLEAR if found[0].key == "rules" else "title", line)]
        yield from found


def sections_of(lines: Sequence[PaperLine]) -> list[list[PaperLine]]:
    """The lines before the first deal, and then those of each deal, which starts at a heading or at its dealer."""
    sections: list[list[PaperLine]] = [[]]
    for line in lines:
        keys = [each.key for each in sections[-1]]
        under_a_heading = NEW_DEAL in keys and "dealer" not in keys
        if line.key == NEW_DEAL or (line.key == "dealer" and not under_a_heading):
            sections.append([])
        sections[-1].append(line)
    return [section for section in sections if [line.key for line in section] != [NEW_DEAL]]


def one_trick_each(line: PaperLine) -> list[PaperLine]:
    """A line may hold several tricks, between bars, slashes or semicolons."""
    pieces = [piece for piece in re.split("[|/;]", line.value) if piece.strip()]
    if line.key != "trick" or len(pieces) < 2 or len(re.findall(r"[^\s,]+", pieces[0])) < PLAYERS - 1:
        return [line]
    return [line._replace(value=piece, ordinal=None) for piece in pieces]


def _parts(number: int, written: str, players: Sequence[str]) -> Iterator[PaperLine]:
    """One written line may head a deal, and may hold several keys, as in `Deal 2. Dealer: Ann, upcard: QH`."""
    written, ordinal = re.sub(r"\*+|__+|`", "", written), None
    if bullet := _BULLET.match(written):
        written, ordinal = written[bullet.end() :], int(bullet["number"] or bullet["digit"] or 0) or None
    if heading := PHRASES["deal_heading"].match(written):
        yield PaperLine(number, NEW_DEAL, "", heading[0])
        written = written[heading.end() :].rstrip(")=-–— ")
        if find_player(re.split("[,;|]", written)[0].strip(), players) is not None:
            written = f"dealer: {written}"
    later_keys = re.finditer(r"[,;|.]\s*(?=([^,;|.:]+):)", written)
    starts = [0, *(found.end() for found in later_keys if letters(found[1]) in _KEYS)]
    for start, stop in zip(starts, [*starts[1:], len(written)], strict=True):
        line = _keyed(PaperLine(number, SKIPPED, written[start:stop].strip(",;| "), ordinal=ordinal), players)
        if line.value or line.key == "dealer":
            yield line
        if line.key in ("note", "title"):
            return


def _keyed(line: PaperLine, players: Sequence[str]) -> PaperLine:
    """The line with its key. An unknown key before a colon is unclear if it is a near miss, or if cards follow it."""
    label, *after = (part.strip() for part in _SEPARATOR.split(line.value, maxsplit=1))
    if not after or not letters(label):
        return _unlabelled(line, players)
    labelled = line._replace(value=(value := after[0]), label=label)
    if name_key(label) not in map(name_key, players) and (keyed := _with_key(labelled)):
        return keyed
    is_a_name = find_player(holder := PHRASES["held"].sub("", label).strip(), players) is not None
    if is_a_name and (_is_cards(value) or not (_is_bids(value) or split_at_names(line.value, players)[1:])):
        return labelled._replace(key=HAND, label=holder)
    if (found := _unlabelled(line, players)).key not in (SKIPPED, "trick") or found.label or is_a_name:
        return found
    is_near = difflib.get_close_matches(letters(label), [*_KEYS, *map(letters, players)], cutoff=0.8)
    has_a_key = {"rules", "players", "score", "dealer", "upcard"} & {*map(letters, label.split())}
    has_play = _mostly_cards(value, players) or _is_bids(value) or _is_rules(value)
    return labelled._replace(key=UNCLEAR) if is_near or has_a_key or has_play else line


def _with_key(line: PaperLine) -> PaperLine | None:
    """The line with the key that its label names, and any number in that label."""
    words = letters(PHRASES["ordinal"].sub("", PHRASES["filler"].sub("", re.sub(r"\(.*\)", "", line.label))))
    ordinal = (found := PHRASES["ordinal"].search(line.label)) and int(found["digits"] or found.lastindex or 0)
    key = _KEYS.get(words or ("trick" if ordinal and letters(line.label) else ""))
    return line._replace(key=key, ordinal=ordinal or None) if key else None


def _unlabelled(line: PaperLine, players: Sequence[str]) -> PaperLine:
    """A line without a colon, such as `Dee deals`, `Ann passes` or a trick's cards. Prose is skipped."""
    named = (player, after_name), *others = split_at_names(line.value, players)
    if _is_rules(line.value):
        return line._replace(key="rules")
    if all(_is_bids(words) for _, words in named):
        return line._replace(key="bids", ordinal=None)
    words = [] if _is_cards(line.value) else _SEPARATOR.sub(" ", PHRASES["filler"].sub("", line.value)).split()
    for size in range(min(len(words), _LONGEST_KEY), 0, -1):
        for start in range(min(len(words) - size, _LONGEST_KEY) + 1):
            label, rest = words[start : start + size], words[:start] + words[start + size :]
            keyed = _with_key(line._replace(label=" ".join(label), value=" ".join(rest)))
            if keyed and (letters(label[-1]) or keyed.key == "trick") and _bears_out(keyed, players):
                return keyed
    if player is not None and not others and re.match(r"\s*(gave|took)\b", after_name):
        return line._replace(key="swap")
    if player is not None and not others and _mostly_cards(cards := PHRASES["held"].sub("", after_name), players):
        as_a_hand = line._replace(key=HAND, value=cards, label=players[player])
        return line._replace(key="trick") if line.ordinal else as_a_hand
    return line._replace(key="trick") if _mostly_cards(line.value, players) else line


def _bears_out(line: PaperLine, players: Sequence[str]) -> bool:
    """Whether a key without a colon stands beside a value of the game, and not in prose."""
    if line.key in ("players", "score", "final score"):
        return line.value.count(",") >= 2 if line.key == "players" else len(re.findall(r"\d+", line.value)) == 2
    is_bids = all(_is_bids(words) for _, words in split_at_names(line.value, players))
    is_a_name = find_player(line.value, players) is not None and line.key in ("dealer", "maker", "lone defender")
    return is_a_name or is_bids or _is_rules(line.value) or _mostly_cards(line.value, players)


def _mostly_cards(text: str, players: Sequence[str]) -> bool:
    """Whether cards are meant, with or without names, though one may be mistyped."""
    text = " ".join(words for _, words in split_at_names(text, players))
    words = re.findall(r"[^\s,;:–—-]+", text)
    return _is_cards(text) or 2 * sum(map(_is_cards, words)) >= max(len(words), 3)


def read_rules(written: str) -> dict[str, Any]:
    """The fields of `Rules` that a list of rules sets."""
    values: dict[str, Any] = {}
    for words in map(str.strip, re.split(r"[,;&+/]|\.\s|\b(?:and|y)\b", PHRASES["filler"].sub("", written.lower()))):
        name = _RULES.get(letters(PHRASES["rule_off"].sub("", PHRASES["rule_on"].sub("", words))))
        number = re.search(r"(?<!\w)-?[0-9]+(\.[0-9]+)?|[0-9]+", words)
        if ways := [way for way in FIRST_DEALERS if letters(words) in (letters(way), letters(f"first dealer {way}"))]:
            values["first_dealer"] = ways[0]
        elif name in HOUSE_RULES and not number:
            values[name] = not PHRASES["rule_off"].search(words)
        elif name in LIMITS and number:
            values[name] = int(number[0]) if number[0].isdigit() else number[0]  # for `Rules` to refuse
        elif number or name != "none":
            valid = [each.replace("_", " ") + (" N" if each in LIMITS else "") for each in (*HOUSE_RULES, *LIMITS)]
            raise unknown("rule", words, valid)
    Rules(**values)
    return values


def find_player(written: str, players: Sequence[str]) -> int | None:
    """The one player who has that name, or whose name starts so. A full stop or a word in brackets may follow it."""
    bare = re.sub(r"\s*\(.*\)|[.!]+$|['’]s$", "", written)
    matches = [[same(name) == same(text) for name in players] for text in (written, bare) for same in (str, name_key)]
    for start in (without_accents(name_key(text)) for text in (written, bare) if letters(text)):
        matches.append([without_accents(name_key(name)).startswith(start) for name in players])
    return next((fits.index(True) for fits in matches if sum(fits) == 1), None)


def split_at_names(written: str, players: Sequence[str]) -> list[tuple[int | None, str]]:
    """Each player named in a text, with the words up to the next name. Any words before the first have None.

    A name may be cut short only if one starts every piece between commas, since a lone letter may be a card's.
    """
    pieces = [re.fullmatch(r"\s*(\w+)[\s:]+(.+)", piece) for piece in re.split("[,;]", written)]
    named = [(find_player(piece[1], players), piece[2]) for piece in pieces if piece]
    names = "|".join(re.escape(name) for name in sorted(players, key=len, reverse=True))
    first, *rest = re.split(rf"(?<!\w)({names})(?!\w)", written, flags=re.IGNORECASE)
    if len(named) == len(pieces) > max(len(rest) // 2, 1) and None not in dict(named):
        return named
    by_name = [(find_player(name, players), words) for name, words in zip(rest[::2], rest[1::2], strict=True)]
    return [(None, first), *by_name] if re.search(r"[\w?♠-♧]", first) or not by_name else by_name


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
