"""Cards, suits and bids as people type or paste them."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeAlias

from euchre_sim.engine.cards import CARD_BITS, RANKS, SAME_COLOUR, SUITS
from euchre_sim.engine.seats import SEATS
from euchre_sim.errors import InputError

Typed: TypeAlias = str | Iterable[str]

MAX_CHARACTERS = 1000
UNKNOWN = "?"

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
WORDS: dict[str, dict[str, str]] = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
_WORD = re.compile(f"(?<![A-Z])(?:{'|'.join(f'({words})' for words in WORDS['cards'].values())})(?![A-Z])")

_GAP = r"""[\s,;|/.+:!¡>→()\[\]{}'"‘’“”-]"""
_RANK, _SUIT, _SUITLESS = "(?:10|[9NTJQKARLX])", "[CDSH]", "BB|[RLX?]"  # X is a forgotten rank
_CARD = rf"(?![RL]){_RANK}[\s-]*{_SUIT}|{_SUIT}[\s-]*(?![RL]){_RANK}"
_FORGOTTEN_RANK = re.compile(rf"\?(?={_SUIT}(?!{_RANK}))|(?<=\b{_SUIT})\?")  # ?C and C?, but not ?C9 or 9C?
# Ways to cut a text into groups of one suit. The first that takes the whole text is its meaning.
_CARD_FORMS = (
    f"{_CARD}|BB",  # JH, HJ, J of hearts
    rf"{_RANK}++{_SUIT}|{_SUIT}{_RANK}++(?!{_SUIT})|{_SUITLESS}",  # AKs ♥J9 R
    rf"{_SUIT}(?:(?:{_GAP}*+{_RANK})++|[\s:]*-)|{_SUITLESS}",  # ♠AK♥J9, S: A K H: J 9
    f"{_CARD}|{_SUITLESS}",  # R, J of hearts
    rf"(?:{_RANK}{_GAP}*+)++(?<={_GAP}){_SUIT}|{_RANK}++{_SUIT}|{_SUITLESS}"  # A K ♠, but "K AS" lacks a suit
    rf"|(?<!\S){_RANK}(?:[,/-]{_RANK})++{_SUIT}(?!\S)",  # 10,9♦
)
_DOTTED = re.compile(r"(?<![\w.])" + r" ?\. ?".join([rf"({_RANK}*+|-)"] * len(SUITS)) + r"(?![\w.])")
_DOTTED_SUITS = "SHDC"
_BID = (
    r"(?:(?P<all>(?:{everyone})\s+)?(?:(?P<times>[2-8])\s*)?(?P<pass>{pass})(?:\s*[X×]\s*(?P<repeats>[2-8]))?"
    r"|(?P<alone_in>{alone})\s+(?:IN|EN)\s+(?P<lone_suit>{suit})"
    r"|(?:(?:{call}|{order})\s+(?:IN\s+)?)?(?P<suit>{suit}|(?P<next>{next})|{order})(?:{gap}*(?P<alone>{alone}))?"
    r"|(?P<only_alone>{alone}))\b"
).format(**WORDS["bids"], suit=_SUIT, gap=_GAP)


def parse_cards(typed: Typed, trump: str | None = None, *, unknown: bool = False) -> list[str]:
    """The cards' names, in the order typed. `10h`, `J♦`, `HJ`, `JHJDAH`, `AK109h`, `♠AK ♥J9` and `Q.AQ.Q.J` all work.

    `R` and `L` are the bowers of `trump`. With `unknown`, `?` or `x` is a forgotten card, and `?C` or `xC` some club.
    Their names are `?` and `?C`.
    """
    original = _joined(typed)
    if (groups := _card_groups(original, unknown=unknown)) is None:
        raise InputError(
            f"{_word_at_fault(original, unknown=unknown)!r} is not a card. Write cards as in JH, 10S, 9♣ or AKh, or a "
            "hand by its four suits as in Q.AQ.Q.J; the pack is 9, 10, J, Q, K and A."
        )
    return [
        _card(rank, "".join(re.findall(_SUIT, group)), trump)
        for group in groups
        for rank in re.findall(f"{_RANK}|{_SUITLESS}", group)
    ]


def is_unknown(name: str) -> bool:
    return name.startswith(UNKNOWN)


def possible_cards(name: str, trump: str | None) -> int:
    """The printed set of cards that a name may stand for. In `?C` the left bower and Benny count as trumps."""
    if not is_unknown(name):
        return CARD_BITS[name]
    if not (suit := name.removeprefix(UNKNOWN)):
        return card_set(CARD_BITS)
    cards, adopted = {rank + suit for rank in RANKS}, {"J" + next_suit(trump), "BB"} if trump else set()
    return card_set(cards | adopted if suit == trump else cards - adopted)


def _card_groups(typed: str, *, unknown: bool) -> list[str] | None:
    def by_suit(hand: re.Match[str]) -> str:
        suits = zip(_DOTTED_SUITS, hand.groups(), strict=True)
        return "".join(f" {suit}{ranks} " for suit, ranks in suits if ranks.strip("-"))

    text = _FORGOTTEN_RANK.sub("X", _plain(typed))
    if not unknown and re.search("[X?]", text):
        return None
    for form in _CARD_FORMS:
        if (found := _cut(form, text)) is not None:
            return [each[0] for each in found]
        text = _DOTTED.sub(by_suit, text)
    return None


def _word_at_fault(typed: str, *, unknown: bool) -> str:
    """The word to blame. A rank or a suit alone comes last, since it may belong to the next word."""
    words = re.split(r"[\s,;]+", typed.strip())
    unread = [word for word in words if _card_groups(word, unknown=unknown) is None]
    return min(unread, key=lambda word: bool(re.fullmatch(f"{_RANK}|{_SUIT}", _plain(word))), default=typed)


def _card(rank: str, suit: str, trump: str | None) -> str:
    if rank not in ("R", "L"):
        return {"10": "T", "N": "9", "X": UNKNOWN}.get(rank, rank) + suit
    if trump is None or suit not in ("", trump):
        why = "no suit is trump here" if trump is None else f"trump is {SUIT_NAMES[trump]}, not {SUIT_NAMES[suit]}"
        raise InputError(f"{rank} is a bower, but {why}. Write the jack that you mean, as in JH.")
    return "J" + (trump if rank == "R" else next_suit(trump))


def next_suit(suit: str) -> str:
    return SUITS[SUITS.index(suit) ^ SAME_COLOUR]


def bower_suit(bids: Sequence[str], offered: str | None) -> str | None:
    """The suit that `R` and `L` go by: trump once it is named, and until then the upcard's, while it is face up."""
    return next((bid[0] for bid in bids if bid != "pass"), offered if len(bids) < len(SEATS) else None)


def parse_suit(typed: str) -> str:
    suit = _plain(_joined(typed)).strip()
    if suit not in SUIT_NAMES:
        raise InputError(f"{typed!r} is not a suit. Write C, D, S or H.")
    return suit


def parse_bids(typed: Typed, offered: str | None = None) -> list[str]:
    """Each bid as `pass`, `H` or `H alone`. `order`, `next` and a bare `alone` go by the suit `offered`."""
    original = _joined(typed)
    if either := re.search(rf"\b({WORDS['bids']['cross']})\b", _plain(original)):
        raise InputError(f"The bid {either[0].lower()!r} could be either suit of the other colour. Name the suit.")
    if (found := _cut(_BID, _plain(original))) is None:
        pieces = [piece.strip() for piece in re.split("[,;]", original)]
        piece = next((each for each in pieces if _cut(_BID, _plain(each)) is None), original)
        word = next((each for each in piece.split() if _cut(_BID, _plain(each)) is None), piece)
        raise InputError(f"{word!r} is not a bid. Write pass, order, next or a suit, as in pass,pass,H alone.")
    bids: list[str] = []
    for match in found:
        if match["pass"]:
            times = len(SEATS) - len(bids) % len(SEATS) if match["all"] else match["times"] or match["repeats"] or 1
            bids += ["pass"] * int(times)
            continue
        named = match["suit"] or match["lone_suit"]
        if match["next"] and len(bids) < len(SEATS):
            raise InputError("'next' is a call in round 2. Give every bid from seat 1, as in pass,pass,pass,pass,next.")
        if named not in SUIT_NAMES:
            if offered is None:
                raise InputError(f"The bid {match[0].lower()!r} needs its suit, as in H or H alone.")
            named = next_suit(offered) if match["next"] else offered
        bids.append(f"{named} alone" if match["alone"] or match["alone_in"] or match["only_alone"] else named)
    return bids


def card_set(names: Iterable[str]) -> int:
    """The named cards as one set, in the printed layout."""
    return sum({CARD_BITS[name] for name in names})


def _cut(form: str, text: str) -> list[re.Match[str]] | None:
    """The text as pieces of that form, if there is nothing else in it but gaps."""
    found = list(re.finditer(f"{form}|(?P<other>(?!{_GAP}).)", text))
    return None if any(each["other"] for each in found) else found


def _joined(typed: Typed) -> str:
    text = ", ".join(map(str, typed)) if isinstance(typed, Iterable) and not isinstance(typed, str) else str(typed)
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"Cards and bids take at most {MAX_CHARACTERS} characters, and this is {len(text):,}.")
    return text


def without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))


def _plain(text: str) -> str:
    """The text in capitals, with a letter for each rank or suit that was a word or a symbol."""
    signs = list(WORDS["cards"])
    text = without_accents(text).upper().replace("_", "-")
    return _WORD.sub(lambda word: signs[(word.lastindex or 0) - 1], text).translate(_SYMBOLS)
