"""A game as a player writes it down, in lines of `key: value`. A slip is refused with its line and its fix."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.rules import ABOUT, HOUSE_RULES, LIMITS, Rules
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.card_text import MAX_CHARACTERS, bower_suit, is_unknown, parse_bids, parse_cards
from euchre_sim.formats.counts import parse_score
from euchre_sim.formats.plain_text import one_line
from euchre_sim.formats.recorded.game import (
    COMPASS,
    EVERYONE,
    LONGEST_NAME,
    LONGEST_TITLE,
    MAX_DEALS,
    Card,
    RecordedDeal,
    RecordedGame,
    Swap,
    Unknown,
)
from euchre_sim.formats.recorded.players import name_key

_HEAD = ("title", "players", "score", "rules")
_DEAL = ("dealer", "upcard", "bids", "discard", "trick", "swap", "lone defender")
_SWAP = re.compile(r"(.*?)(?:,?\s+gave\b(.*?))?(?:,?\s+took\b(.*))?", re.IGNORECASE)


class _Line(NamedTuple):
    number: int
    key: str  # as written, or as in `_HEAD` and `_DEAL` if it is one of those
    value: str
    trick: str = ""  # the number in `trick 2`


def paper_game(text: str) -> RecordedGame:
    if text.startswith("{\\rtf"):
        raise InputError("this is rich text. Save it as plain text.")
    head: list[_Line] = []
    deals: list[list[_Line]] = []
    for line in _lines(text):
        if line.key == "dealer":
            deals.append([])
        (deals[-1] if deals else head).append(line)
    if len(deals) > MAX_DEALS:
        raise InputError(f"line {deals[MAX_DEALS][0].number}: a file holds at most {MAX_DEALS} deals. Split it.")
    game: dict[str, Any] = {"title": "", "players": COMPASS, "rules": Rules(), "start": (0, 0), "to_score": True}
    for line in head:
        with _at(line):
            if any(other.key == line.key for other in head[: head.index(line)]):
                raise InputError(f"this is a second {line.key!r} line. Keep one.")
            game |= _heading(line, game["players"])
    if not deals:
        raise InputError("no line starts a deal, as 'dealer: North' would.")
    return RecordedGame(**game, deals=tuple(_deal(lines, game["players"]) for lines in deals))


def _letters(text: str) -> str:
    return re.sub(r"[\W\d_]", "", name_key(text))


def _lines(text: str) -> Iterator[_Line]:
    """Without comments, blank lines and lines that rule the page."""
    keys, first = {_letters(key): key for key in (*_HEAD, *_DEAL)}, True
    expected = [*keys, *map(_letters, COMPASS)]  # a first line that is like none of these is the title
    for number, whole in enumerate(text.replace("\u2028", "\n").split("\n"), 1):
        written = whole.partition("#")[0].strip()
        if not re.search(r"\w", written.replace("_", "")):
            continue
        if len(written) > MAX_CHARACTERS:
            raise InputError(f"line {number} is longer than {MAX_CHARACTERS:,} characters.")
        key, colon, value = (part.strip() for part in written.replace("：", ":").partition(":"))
        if first and not (colon and difflib.get_close_matches(_letters(key), expected, cutoff=0.8)):
            yield _Line(number, "title", written)
        elif not colon:
            raise InputError(
                f"line {number}: {written[:40]!r} has no colon. Write 'key: value', or put # before a note."
            )
        elif value or _letters(key) == "dealer":
            yield _Line(number, keys.get(_letters(key), key), value, "".join(re.findall("[0-9]", key)))
        first = False


@contextmanager
def _at(line: _Line) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"line {line.number}: {error}") from None


def _heading(line: _Line, players: Sequence[str]) -> dict[str, Any]:
    match line.key:
        case "title":
            return {"title": one_line(line.value, LONGEST_TITLE)}
        case "players":
            return {"players": _players(line.value)}
        case "score":
            return {"start": parse_score(line.value, "the score")}
        case "rules":
            return _rules(line.value)
    if line.key in _DEAL or name_key(line.key) in map(name_key, players):
        raise InputError(f"{line.key!r} belongs to a deal. Start the deal above it, as in 'dealer: {players[0]}'.")
    raise unknown("key", line.key, (*_HEAD, "dealer"))


def _players(written: str) -> tuple[str, ...]:
    names = re.split(r"[,;\t，]+", written.strip(",; "))
    if len(names) > 2:  # "Ann and Cy, Bob and Dee" would not be clockwise
        names[-1:] = filter(None, re.split(r"\s(?:and|&)\s", names[-1]))
    names = [one_line(name, LONGEST_NAME) for name in (names if len(names) > 1 else written.split())]
    if len(names) != len(EVERYONE) or not all(names):
        raise InputError("name four players, clockwise and with commas, as in 'players: Ann, Bob, Cy, Dee'.")
    for name in names:
        if names.count(name) > 1 or _letters(name) in map(_letters, (*_HEAD, *_DEAL)):
            raise InputError(f"{name!r} could mean two things. Give that player another name, or add an initial.")
    return tuple(names)


def _rules(written: str) -> dict[str, Any]:
    """By a rule's flag, or in the words that a report has for it."""
    names = {_letters(words): name for name in (*HOUSE_RULES, *LIMITS) for words in (name, ABOUT[name].words)}
    names |= {"gamesto": "game_to", "hands": "hands_per_game", "gamesofhands": "hands_per_game"}
    values: dict[str, Any] = {}
    for words in re.split(r"[,;]|\band\b", written.lower()):
        if _letters(words) in ("", "none", "nohouserules"):
            continue
        name, number = names.get(_letters(words)), re.search("-?[0-9][0-9.]*", words)
        if name is None or (name in LIMITS) != bool(number):
            valid = [each.replace("_", " ") + (" N" if each in LIMITS else "") for each in (*HOUSE_RULES, *LIMITS)]
            raise unknown("rule", words.strip(), valid)
        if number:
            values[name] = int(number[0]) if number[0].isdigit() else number[0]  # for `Rules` to refuse
        else:
            values[name] = True
    return {"rules": Rules(**values), "to_score": "game_to" in values or "hands_per_game" not in values}


def _player(written: str, players: Sequence[str], others: Sequence[str] = ()) -> int:
    """By name, or by the start of it."""
    key, keys = name_key(written), [name_key(name) for name in players]
    for fits in (
        [name == written for name in players],
        [name == key for name in keys],
        [bool(key) and name.startswith(key) for name in keys],
    ):
        if sum(fits) == 1:
            return fits.index(True)
    raise unknown("key or player" if others else "player", written, (*others, *players))


def _by_key(lines: Sequence[_Line], players: Sequence[str]) -> dict[str, _Line]:
    """A hand's key is `hand 0` and so on, and a trick's is `trick 1` and so on."""
    found: dict[str, _Line] = {}
    for line in lines:
        with _at(line):
            key = line.key
            if key in _HEAD:
                raise InputError(f"{key!r} comes before the first deal. Move it there, or give a new game a new file.")
            if key == "trick":
                number = sum(each.key == key for each in found.values()) + 1
                if number > TRICKS:
                    raise InputError(f"a deal has {TRICKS} tricks. Start the next deal with a 'dealer' line.")
                if line.trick not in ("", str(number)):
                    raise InputError(f"trick {number} is due here. Give every trick in order, with ? for a lost card.")
                key = f"trick {number}"
            elif key not in _DEAL:
                key = f"hand {_player(key, players, _DEAL)}"
            if key in found:
                raise InputError(f"this deal has a second {line.key!r} line. Start each deal with a 'dealer' line.")
            found[key] = line
    for key, sample in (("upcard", "JH"), ("bids", "pass, order")):
        if key not in found:
            raise InputError(f"line {lines[0].number}: this deal has no {key}. Add a line such as '{key}: {sample}'.")
    return found


def _deal(lines: Sequence[_Line], players: Sequence[str]) -> RecordedDeal:
    by_key = _by_key(lines, players)
    places = defaultdict(list, {key: [line.number] for key, line in by_key.items()})

    def cards(key: str, counts: range, trump: str | None, part: str | None = None) -> tuple[Card, ...]:
        if (line := by_key.get(key)) is None:
            return ()
        with _at(line):
            found = _cards(line.value if part is None else part, counts, trump)
        for card in filter(None, found):
            places[card].append(line.number)
        return found

    def player(key: str, part: str | None = None) -> int:
        with _at(by_key[key]):
            return _player(by_key[key].value if part is None else part, players)

    dealer, (upcard,) = player("dealer"), cards("upcard", range(1, 2), None)
    offered = upcard[1] if upcard and upcard != "BB" else None
    with _at(by_key["bids"]):
        bids = _bids(by_key["bids"].value, offered)
    trump, swaps = bower_suit(bids, offered), []
    if "swap" in by_key and (parts := _SWAP.fullmatch(by_key["swap"].value)):
        gave, took = (tuple(filter(None, cards("swap", range(4), trump, part or ""))) for part in parts.groups()[1:])
        swaps.append(Swap(player("swap", parts[1]), gave, took))
    tricks = [cards(f"trick {number + 1}", range(1, len(EVERYONE) + 1), trump) for number in range(TRICKS)]
    return RecordedDeal(
        dealer=dealer,
        upcard=upcard,
        hands=tuple(
            cards(f"hand {each}", range(HAND_SIZE, HAND_SIZE + 1 + (each == dealer)), trump) for each in EVERYONE
        ),
        calls=tuple(bid.removesuffix(" alone") for bid in bids),
        alone=bids[-1].endswith("alone"),
        lone_defender=player("lone defender") if "lone defender" in by_key else None,
        discard=next(iter(cards("discard", range(1, 2), trump)), None),
        tricks=tuple(tuple(card or Unknown() for card in trick) for trick in tricks if trick),
        swaps=tuple(swaps),
        lines=dict(places),
    )


def _cards(written: str, counts: range, trump: str | None) -> tuple[Card, ...]:
    cards = tuple(None if is_unknown(card) else card for card in parse_cards(written, trump, unknown=True))
    if twice := [card for card in cards if card and cards.count(card) > 1]:
        raise InputError(f"{twice[0]} is there twice. Correct one.")
    if len(cards) not in counts and cards != (None,):
        wanted = HAND_SIZE if HAND_SIZE in counts else counts[-1]
        raise InputError(f"this line takes {wanted} and has {len(cards)}. Check its cards, and write ? for a lost one.")
    return cards


def _bids(written: str, offered: str | None) -> list[str]:
    bids = parse_bids(written, offered)
    if not bids or len(bids) > len(BID_TURNS) or set(bids[:-1]) - {"pass"}:
        raise InputError("give each bid from the dealer's left, and stop at the call or after eight passes.")
    return bids
