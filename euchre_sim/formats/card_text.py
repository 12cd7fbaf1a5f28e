"""Cards, suits and bids as people type or paste them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import TypeAlias

from euchre_sim.engine.cards import CARD_BITS
from euchre_sim.errors import InputError

Typed: TypeAlias = str | Iterable[str]

MAX_CHARACTERS = 1000

SUIT_NAMES = {"C": "clubs", "D": "diamonds", "S": "spades", "H": "hearts"}

_FIRST_PICTURES = {"S": 0x1F0A0, "H": 0x1F0B0, "D": 0x1F0C0, "C": 0x1F0D0}  # Unicode's playing cards
_PICTURE_PLACES = {"A": 1, "9": 9, "T": 10, "J": 11, "Q": 13, "K": 14}
_SYMBOLS = str.maketrans(
    dict(zip("♣♧♦♢◆♠♤♥♡❤", "CCDDDSSHHH", strict=True))
    | {
        chr(first + place): f" {rank}{suit} "
        for suit, first in _FIRST_PICTURES.items()
        for rank, place in _PICTURE_PLACES.items()
    }
    | dict.fromkeys("🃏🃟🂿", " BB ")
    | dict.fromkeys("‐‑‒–—−_", "-")
    | dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060", "")  # invisible, but pasted with emoji
)
_WORDS = (
    {"NINE": "9", "TEN": "T", "JACK": "J", "QUEEN": "Q", "KING": "K", "ACE": "A", "OF": "", "AND": ","}
    | {"BENNY": "BB", "JOKER": "BB"}
    | {name.upper()[:length]: letter for letter, name in SUIT_NAMES.items() for length in (None, -1)}
)

_GAP = r"""[\s,;|/.+:()\[\]{}'"‘’“”-]*"""
_RANK, _SUIT = "10|[9TJQKA]", "[CDSH]"
_CARD = re.compile(rf"(?:({_RANK})[\s-]*({_SUIT})|({_SUIT})[\s-]*({_RANK})|BB){_GAP}")
_ORDER = r"ORDER(?:\s+IT)?(?:\s+UP)?|PICK(?:\s+IT)?\s*UP"
_ALONE = "ALONE|LONER"
_BID = re.compile(rf"(?:(PASS|P)|({_SUIT}|{_ORDER})(?:[\s-]*({_ALONE}))?|({_ALONE}))\b{_GAP}")


def parse_cards(typed: Typed) -> list[str]:
    """The cards' names, in the order typed. `10h`, `Th`, `J♦`, `HJ`, `10-H` and `JHJDAH` all work."""
    cards = []
    for match in _matches(_CARD, typed, "a card. Write cards as in JH, 10S or 9♣; the pack is 9, 10, J, Q, K and A"):
        rank, suit = match[1] or match[4], match[2] or match[3]
        cards.append(rank.replace("10", "T") + suit if rank else "BB")
    return cards


def parse_suit(typed: str) -> str:
    suit = _plain(_joined(typed)).strip()
    if suit not in SUIT_NAMES:
        raise InputError(f"{typed!r} is not a suit. Write C, D, S or H.")
    return suit


def parse_bids(typed: Typed, offered: str | None = None) -> list[str]:
    """Each bid as `pass`, `H` or `H alone`. A bare `order` or `alone` means the suit `offered`."""
    bids = []
    for match in _matches(_BID, typed, "a bid. Write pass, a suit or a suit alone, as in pass,pass,H alone"):
        passes, named, alone = match[1], match[2], match[3] or match[4]
        suit = named if named in SUIT_NAMES else offered
        if not passes and suit is None:
            raise InputError(f"The bid {match[0].strip(' ,').lower()!r} needs its suit, as in H or H alone.")
        bids.append("pass" if passes else f"{suit} alone" if alone else str(suit))
    return bids


def card_set(names: Iterable[str]) -> int:
    """The named cards as one set, in the printed layout."""
    return sum({CARD_BITS[name] for name in names})


def _matches(pattern: re.Pattern[str], typed: Typed, expected: str) -> list[re.Match[str]]:
    original = _joined(typed)
    text = re.sub(f"^{_GAP}", "", _plain(original))
    found, at = [], 0
    while at < len(text):
        match = pattern.match(text, at)
        if match is None:
            raise InputError(f"{_word_at_fault(pattern, original)!r} is not {expected}.")
        found.append(match)
        at = match.end()
    return found


def _word_at_fault(pattern: re.Pattern[str], original: str) -> str:
    """The first word that cannot be read, even with its neighbours, as it was typed."""
    for word in re.split(r"[\s,;]+", original.strip()):
        plain = _plain(word).strip()
        part_of_a_card = pattern is _CARD and re.fullmatch(f"{_RANK}|{_SUIT}|{_GAP}", plain)
        if not part_of_a_card and pattern.sub("", re.sub(f"^{_GAP}", "", plain)):
            return word
    return pattern.sub("", _plain(original)).strip()


def _joined(typed: Typed) -> str:
    text = ", ".join(map(str, typed)) if isinstance(typed, Iterable) and not isinstance(typed, str) else str(typed)
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"Cards and bids take at most {MAX_CHARACTERS} characters, and this is {len(text):,}.")
    return text


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).upper()
    return re.sub("[A-Z]+", lambda word: _WORDS.get(word[0], word[0]), text.replace("_", "-")).translate(_SYMBOLS)
