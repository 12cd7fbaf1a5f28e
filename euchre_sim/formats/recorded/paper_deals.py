"""One deal of a game on paper, from its lines."""

import re
from collections import defaultdict
from collections.abc import Sequence

from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import PLAYERS, player_in, seat_of
from euchre_sim.errors import InputError
from euchre_sim.formats.card_text import bower_suit, is_unknown, parse_bids, parse_cards, possible_cards
from euchre_sim.formats.recorded.game import EVERYONE, RecordedDeal, Swap, Unknown
from euchre_sim.formats.recorded.paper_lines import HAND, Line, Page, without_asides
from euchre_sim.formats.recorded.paper_words import split_at_names

_SWAP = re.compile(r"(.*?)(?:,?\s+gave\b(.*?))?(?:,?\s+took\b(.*))?", re.IGNORECASE)
_TRICK_VERBS = re.compile(
    r"(?i)\b(le(d|ads)|play(s|ed)|trump(s|ed)|with|then|w[io]ns?|by|takes|took|it|s[ai]ts?|out|juega|sale|gana|con)\b"
)


def paper_deal(lines: Sequence[Line], page: Page) -> RecordedDeal:
    """What a deal's lines say. Where one has a slip, a likely value takes its place, so that the rest are checked."""
    by_key = _by_key(lines, page)
    places = defaultdict(list, {key: [line.number] for key, line in by_key.items()})

    def cards(key: str, counts: range, trump: str | None, written: str | None = None) -> tuple[str | Unknown, ...]:
        found: tuple[str | Unknown, ...] = ()
        if line := by_key.get(key):
            with page.at(line):
                found = _cards(line.value if written is None else written, counts, trump, page)
            for card in _named(found):
                places[card].append(line.number)
        return found

    def player(key: str, written: str | None = None) -> int | None:
        if line := by_key.get(key):
            with page.at(line):
                return page.player(line.value if written is None else written)
        return None

    dealer, upcard = player("dealer"), next(iter(cards("upcard", range(1, 2), None)), "9H") or None
    offered = upcard[1] if upcard and upcard != "BB" else None
    bids = _bids([line for line in lines if line.key == "bids"], dealer, offered, page)
    trump, swaps = bower_suit(bids, offered), []
    if "swap" in by_key and (parts := _SWAP.fullmatch(by_key["swap"].value)):
        gave, took = (_named(cards("swap", range(4), trump, part or "")) for part in parts.groups()[1:])
        swaps.append(Swap(player("swap", parts[1]) or 0, gave, took))
    sizes = [range(HAND_SIZE, HAND_SIZE + 1 + (dealer in (each, None))) for each in EVERYONE]
    hands = [cards(f"hand {each}", sizes[each], trump) for each in EVERYONE]
    tricks = [key for key in by_key if key.startswith("trick")]
    deal = RecordedDeal(
        dealer=dealer or 0,
        upcard=upcard,
        hands=tuple(tuple(card or None for card in hand) for hand in hands),
        calls=tuple(bid.removesuffix(" alone") for bid in bids),
        alone=bids[-1].endswith("alone"),
        lone_defender=player("lone defender"),
        discard=next(iter(cards("discard", range(1, 2), trump)), None) or None,
        tricks=tuple(cards(key, range(1, PLAYERS + 1), trump) for key in tricks),
        played_by=tuple(_named_players(by_key[key].value, trump, page) for key in tricks),
        swaps=tuple(swaps),
        lines=dict(places),
    )
    if not page.slips.keys() & {line.number for line in lines}:
        _check_repeated_facts(deal, by_key, page)
    return deal


def _by_key(lines: Sequence[Line], page: Page) -> dict[str, Line]:
    """A deal's lines. A hand's key is `hand 0` and so on, and a trick's is `trick 1` and so on."""
    found: dict[str, Line] = {}
    tricks = 0
    for line in (each for written in lines for each in _one_trick_each(written)):
        with page.at(line):
            key = f"hand {page.player(line.label)}" if line.key == HAND else line.key
            if key in ("title", "players", "teams", "rules"):
                raise InputError(f"{key!r} comes before the first deal. Move it there, or give a new game a new file.")
            if key == "trick":
                due, tricks = tricks + 1, line.ordinal or tricks + 1
                if due > TRICKS:
                    raise InputError(f"a deal has {TRICKS} tricks. Start the next deal with a 'dealer' line.")
                if tricks != due:
                    raise InputError(f"trick {due} is due here. Give every trick in order, with ? for a lost card.")
                key = f"trick {due}"
            if found.setdefault(key, line) is not line and key not in ("bids", "score"):
                raise InputError(f"this deal has a second {line.label!r} line. Start each deal with a 'dealer' line.")
    for key, sample in (("dealer", page.players[0]), ("upcard", "JH"), ("bids", "pass, order")):
        if key not in found:
            page.slips.setdefault(lines[0].number, f"this deal has no {key}. Add a line such as '{key}: {sample}'.")
    return found


def _one_trick_each(line: Line) -> list[Line]:
    """A line may hold several tricks, between bars, slashes or semicolons."""
    pieces = [piece for piece in re.split("[|/;]", line.value) if piece.strip()]
    if line.key != "trick" or len(pieces) < 2 or len(re.findall(r"[^\s,]+", pieces[0])) < PLAYERS - 1:
        return [line]
    return [line._replace(value=piece, ordinal=None) for piece in pieces]


def _names_and_cards(written: str, trump: str | None, page: Page) -> list[tuple[int | None, list[str]]]:
    """A line's cards, in groups by the name that stands before them. A name without a card is a remark."""
    written = without_asides(written)
    try:
        return [(None, parse_cards(written, trump, unknown=True))]
    except InputError:
        named = split_at_names(written, page.players)
    found = [(player, parse_cards(_TRICK_VERBS.sub("", words), trump, unknown=True)) for player, words in named]
    return [(player, names) for player, names in found if names]


def _cards(written: str, counts: range, trump: str | None, page: Page) -> tuple[str | Unknown, ...]:
    names = [name for _, group in _names_and_cards(written, trump, page) for name in group]
    if twice := [name for name in names if not is_unknown(name) and names.count(name) > 1]:
        raise InputError(f"{twice[0]} is there twice. Correct one.")
    if len(names) not in counts and names != ["?"]:
        wanted = HAND_SIZE if HAND_SIZE in counts else counts[-1]
        raise InputError(f"this line takes {wanted} and has {len(names)}. Check its cards, and write ? for a lost one.")
    return tuple(Unknown(possible_cards(name, trump)) if is_unknown(name) else name for name in names)


def _named(cards: Sequence[str | Unknown]) -> tuple[str, ...]:
    return tuple(card for card in cards if card)


def _named_players(trick: str, trump: str | None, page: Page) -> tuple[int | None, ...]:
    """For each card of a trick, the player whose name stands just before it."""
    try:
        groups = _names_and_cards(trick, trump, page)
    except InputError:  # noted as a slip when its cards are read
        return ()
    return tuple(None if place else player for player, names in groups for place in range(len(names)))


def _bids(lines: Sequence[Line], dealer: int | None, offered: str | None, page: Page) -> list[str]:
    """The bids of one line or several. The passes before a named player's bid, or before `round 2`, may be left out."""
    bids: list[str] = []
    for line in lines:
        with page.at(line):
            bids += ["pass"] * (PLAYERS - len(bids)) * (line.ordinal == 2)
            for player, words in split_at_names(without_asides(line.value), page.players):
                if player is not None and dealer is not None:
                    bids += ["pass"] * _passes_before(seat_of(player, dealer), words, len(bids), offered)
                bids = parse_bids([*bids, words], offered)
            if not bids or len(bids) > len(BID_TURNS) or set(bids[:-1]) - {"pass"}:
                raise InputError("give each bid from the dealer's left, and stop at the call or after eight passes.")
        if line.number in page.slips:
            return [offered or "H"]
    return bids or [offered or "H"]


def _passes_before(seat: int, words: str, bids_so_far: int, offered: str | None) -> int:
    """How many unwritten passes bring the turn to that seat, in a round in which its bid could be made."""
    turn = bids_so_far + (seat - 1 - bids_so_far) % PLAYERS
    (bid, *_) = parse_bids(["pass"] * PLAYERS + [words], offered)[PLAYERS:] or ["pass"]
    if bid != "pass" and offered and bid[0] != offered and turn < PLAYERS:
        turn += PLAYERS
    if turn > bids_so_far and (bid == "pass" or (bid[0] == offered and turn >= PLAYERS)):
        raise InputError("these names are out of turn. Give the bids in order, from the dealer's left.")
    return turn - bids_so_far


def _check_repeated_facts(deal: RecordedDeal, by_key: dict[str, Line], page: Page) -> None:
    """Trump, the maker and who discarded may be written too, and must agree with the bids."""
    for key, line in by_key.items():
        with page.at(line):
            maker = deal.trump and player_in(len(deal.calls), deal.dealer)
            if key == "trump" and [bid[0] for bid in parse_bids(without_asides(line.value))] != [deal.trump]:
                raise InputError("the bids name another suit. Correct one or the other.")
            if key == "maker" and page.player(line.value) != maker:
                raise InputError("the bids end with another player. Correct one or the other.")
            if key == "discard" and _named_players(line.value, deal.trump, page)[0] not in (None, deal.dealer):
                raise InputError(f"only the dealer, {page.players[deal.dealer]}, discards.")
