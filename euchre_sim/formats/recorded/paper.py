"""A game as a player writes it down. Every slip in a file is refused at once, each with its line and its fix."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import PLAYERS, seat_of, team_of
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.card_text import bower_suit, is_unknown, parse_bids, parse_cards, possible_cards
from euchre_sim.formats.egn.schema import LONGEST_NAME, LONGEST_TITLE, MAX_DEALS
from euchre_sim.formats.plain_text import one_line
from euchre_sim.formats.recorded.game import COMPASS, EVERYONE, RecordedDeal, RecordedGame, StatedScore, Swap, Unknown
from euchre_sim.formats.recorded.paper_lines import (
    HAND,
    PHRASES,
    SKIPPED,
    UNCLEAR,
    PaperLine,
    find_player,
    letters,
    one_trick_each,
    paper_lines,
    read_rules,
    sections_of,
    split_at_names,
    without_asides,
)

_HEAD = ("title", "players", "score", "rules")
_USUAL_KEYS = (*_HEAD, "dealer", "upcard", "bids", "discard", "trick", "swap", "lone defender")
_SWAP = re.compile(r"(.*?)(?:,?\s+gave\b(.*?))?(?:,?\s+took\b(.*))?", re.IGNORECASE)


@dataclass
class _Page:
    """A file as it is being read."""

    players: tuple[str, ...] = COMPASS
    slips: dict[int, str] = field(default_factory=dict)  # by line

    @contextmanager
    def at(self, line: PaperLine) -> Iterator[None]:
        """Notes an error as that line's slip, and goes on."""
        try:
            yield
        except InputError as error:
            self.slips.setdefault(line.number, str(error))

    def player(self, written: str) -> int:
        if (player := find_player(written, self.players)) is None:
            raise unknown("player", written, self.players)
        return player


def paper_game(text: str) -> RecordedGame:
    if text.startswith("{\\rtf"):
        raise InputError("this is rich text. Save it as plain text.")
    page = _Page()
    if seating := next((line for line in paper_lines(text, COMPASS) if line.key == "players"), None):
        with page.at(seating):
            _read_players(seating.value, page)
    lines = list(paper_lines(text, page.players))
    head, *deals = sections_of([line for line in lines if _is_read(line, page)])
    if len(deals) > MAX_DEALS:
        raise InputError(f"line {deals[MAX_DEALS][0].number}: a file holds at most {MAX_DEALS} deals. Split it.")
    heading, scores = _heading(head, page), _scores([head, *deals], page)
    recorded = tuple(_deal(each, page) for each in deals)
    if not deals:
        raise InputError("no line starts a deal, as 'dealer: North' would.")
    if page.slips:
        raise InputError("\n".join(f"line {number}: {slip}" for number, slip in sorted(page.slips.items())))
    skipped = [(line.number, line.value[:40]) for line in lines if line.key == SKIPPED]
    return RecordedGame(
        **heading,
        players=page.players,
        start=next((each.score for each in scores if each.deals == 0), (0, 0)),
        stated_scores=scores,
        deals=recorded,
        warnings=tuple(f"Line {at} was skipped: {text!r}. Put # before a note." for at, text in skipped),
    )


def _is_read(line: PaperLine, page: _Page) -> bool:
    with page.at(line):
        if line.key == UNCLEAR and line.label:
            raise unknown("key or player", line.label, (*_USUAL_KEYS, *page.players))
        if line.key == UNCLEAR:
            raise InputError(f"{line.value!r} could be the title or a rule. Put 'title:' or 'rules:' before it.")
    return line.key not in (UNCLEAR, SKIPPED, "note")


def _heading(lines: Sequence[PaperLine], page: _Page) -> dict[str, Any]:
    """The game's title and rules."""
    title, rules, seen = "", dict[str, Any](), set()
    for line in lines:
        with page.at(line):
            if line.key in seen and line.key != "rules":
                raise InputError(f"this is a second {line.key!r} line. Keep one.")
            seen.add(line.key)
            if line.key == "title":
                title = one_line(line.value, LONGEST_TITLE)
            elif line.key == "rules":
                more = read_rules(without_asides(line.value))
                if any(rules.setdefault(name, value) != value for name, value in more.items()):
                    raise InputError("this contradicts an earlier rule. Keep one.")
            elif line.key == "teams":
                teams = [each for each, _ in split_at_names(line.value, page.players) if each is not None]
                if len(teams) != PLAYERS or team_of(teams[0]) != team_of(teams[1]):
                    raise InputError("teams do not say who sat where. Give 'players' clockwise, partners opposite.")
            elif line.key not in ("players", "score", "final score"):
                key, sample = line.label or line.key, f"dealer: {page.players[0]}"
                raise InputError(f"{key!r} belongs to a deal. Start the deal above it, as in {sample!r}.")
    return {"title": title, "rules": Rules(**rules), "to_score": "game_to" in rules or "hands_per_game" not in rules}


def _read_players(written: str, page: _Page) -> None:
    """Seats the names, even if they are wrong, so that the other lines can be checked."""
    written = re.sub(r"(?i)\s*\((me|yo|dealer)\)|(?<!\b\w)(?<!\b[js]r)[.!]+$", "", written).strip(",; ")
    names = re.split(r"[,;\t，]+", written)
    if len(names) > 2:  # "Ann and Cy, Bob and Dee" would not be clockwise
        names[-1:] = filter(str.strip, re.split(r"\s(?:and|&|y)\s", names[-1]))
    if len(names) == 1:
        names = max(re.split(r"[/|→]|\s[-–—]>?\s", written), written.split(), key=lambda each: len(each) == PLAYERS)
    names = [one_line(re.sub(r"^\s*[1-4][.)]\s", "", name), LONGEST_NAME) for name in names]
    page.players = (*filter(None, names), *COMPASS)[:PLAYERS]
    if len(names) != PLAYERS or not all(names):
        raise InputError("name four players, clockwise and with commas, as in 'players: Ann, Bob, Cy, Dee'.")
    for name in names:
        if names.count(name) > 1 or letters(name) in map(letters, _USUAL_KEYS):
            raise InputError(f"{name!r} could mean two things. Give that player another name, or add an initial.")


def _scores(sections: Sequence[Sequence[PaperLine]], page: _Page) -> tuple[StatedScore, ...]:
    """Every score that the file states. One above a deal's bids is from before that deal."""
    scores = []
    for number, lines in enumerate(sections):
        for index, line in enumerate(lines):
            is_before = number > 0 and any(later.key == "bids" for later in lines[index:])
            if line.key in ("score", "final score"):
                with page.at(line):
                    deals = len(sections) - 1 if line.key == "final score" else number - is_before
                    scores.append(StatedScore(deals, _score(line.value, page.players), line.number))
    return tuple(scores)


def _score(written: str, players: Sequence[str]) -> tuple[int, int]:
    """A score with the first player's team first, unless names show another order."""
    written = re.sub(r"(?i)^(\d+)\W*(all|each|iguales)\b", r"\1-\1", written)
    named = split_at_names(written, players)
    teams = list(dict.fromkeys(team_of(player) for player, _ in named if player is not None))
    words = without_asides(" ".join(words for _, words in named))
    pair = re.fullmatch(r"[^\w-]*(?:(?:and|y)\b\W*)?(\d{1,4})(?:\W|\b(?:to|a|and|y)\b)+(\d{1,4})(?:\W|and|y)*", words)
    if not pair or (len(teams) == 1 and named[0][0] is None):
        raise InputError(f"give the score with {players[0]}'s team first, such as 8-9, not {written[:40]!r}.")
    first, second = int(pair[1]), int(pair[2])
    return (second, first) if teams[:1] == [1] else (first, second)


def _deal(lines: Sequence[PaperLine], page: _Page) -> RecordedDeal:
    """What a deal's lines say. Where one has a slip, a likely value takes its place, so that the rest are checked."""
    by_key = _by_key(lines, page)
    places = defaultdict(list, {key: [line.number] for key, line in by_key.items()})
    named: dict[str, tuple[int | None, ...]] = {}  # the players before a line's cards

    def cards(key: str, counts: range, trump: str | None, written: str | None = None) -> tuple[str | Unknown, ...]:
        if line := by_key.get(key):
            with page.at(line):
                found = _cards(line.value if written is None else written, counts, trump, page)
                named[key] = tuple(player for _, player in found)
                for card in (card for card, _ in found if card):
                    places[card].append(line.number)
                return tuple(card for card, _ in found)
        return ()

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
        given = (cards("swap", range(4), trump, part or "") for part in parts.groups()[1:])
        gave, took = (tuple(card for card in each if card) for each in given)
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
        played_by=tuple(named.get(key, ()) for key in tricks),
        swaps=tuple(swaps),
        lines=dict(places),
    )
    if page.slips.keys() & {line.number for line in lines}:
        return deal
    for key, line in by_key.items():  # what is written beside the bids must agree with them
        with page.at(line):
            if key == "trump" and [bid[0] for bid in parse_bids(without_asides(line.value))] != [deal.trump]:
                raise InputError("the bids name another suit. Correct one or the other.")
            if key == "maker" and page.player(line.value) != (deal.trump and deal.player_in(len(bids))):
                raise InputError("the bids end with another player. Correct one or the other.")
            if key == "discard" and named[key][0] not in (None, dealer):
                raise InputError(f"only the dealer, {page.players[deal.dealer]}, discards.")
    return deal


def _by_key(lines: Sequence[PaperLine], page: _Page) -> dict[str, PaperLine]:
    """A deal's lines. A hand's key is `hand 0` and so on, and a trick's is `trick 1` and so on."""
    found: dict[str, PaperLine] = {}
    tricks = 0
    for line in (each for written in lines for each in one_trick_each(written)):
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


def _cards(written: str, counts: range, trump: str | None, page: _Page) -> list[tuple[str | Unknown, int | None]]:
    """A line's cards, each with the player whose name stands just before it. A name without a card is a remark."""
    groups: list[tuple[int | None, list[str]]]
    try:
        groups = [(None, parse_cards(written := without_asides(written), trump, unknown=True))]
    except InputError:
        named = [(player, PHRASES["played"].sub("", words)) for player, words in split_at_names(written, page.players)]
        groups = [(player, parse_cards(words, trump, unknown=True)) for player, words in named]
    names = [name for _, group in groups for name in group]
    if twice := [name for name in names if not is_unknown(name) and names.count(name) > 1]:
        raise InputError(f"{twice[0]} is there twice. Correct one.")
    if len(names) not in counts and names != ["?"]:
        wanted = HAND_SIZE if HAND_SIZE in counts else counts[-1]
        raise InputError(f"this line takes {wanted} and has {len(names)}. Check its cards, and write ? for a lost one.")
    return [
        (Unknown(possible_cards(name, trump)) if is_unknown(name) else name, None if place else player)
        for player, group in groups
        for place, name in enumerate(group)
    ]


def _bids(lines: Sequence[PaperLine], dealer: int | None, offered: str | None, page: _Page) -> list[str]:
    """The bids of one line or several. The passes before a named player's bid, or before `round 2`, may be left out."""
    bids: list[str] = []
    for line in lines:
        with page.at(line):
            bids += ["pass"] * (PLAYERS - len(bids)) * (line.ordinal == 2)
            written = re.sub(r"(?i)(?<![a-z] )\b(the )?dealer\b", lambda _: page.players[dealer or 0], line.value)
            for player, words in _shared_passes(split_at_names(without_asides(written), page.players)):
                if player is not None and dealer is not None:
                    bids += ["pass"] * _passes_before(seat_of(player, dealer), words, len(bids), offered)
                bids = parse_bids([*bids, words], offered)
            if not bids or len(bids) > len(BID_TURNS) or set(bids[:-1]) - {"pass"}:
                raise InputError("give each bid from the dealer's left, and stop at the call or after eight passes.")
        if line.number in page.slips:
            return [offered or "H"]
    return bids or [offered or "H"]


def _shared_passes(named: Sequence[tuple[int | None, str]]) -> list[tuple[int | None, str]]:
    """In `Ann, Bob and Cy pass`, a name without a bid has passed."""
    if named[-1][0] is not None and not re.search(r"[\w♠-♧❤]", named[-1][1]):
        raise InputError("the last name has no bid. Write what that player said, as in 'order' or 'hearts'.")
    return [(player, "pass" if re.fullmatch(r"(?i)[\s,&]*(and|y)?\s*", words) else words) for player, words in named]


def _passes_before(seat: int, words: str, bids_so_far: int, offered: str | None) -> int:
    """How many unwritten passes bring the turn to that seat, in a round in which its bid could be made."""
    turn = bids_so_far + (seat - 1 - bids_so_far) % PLAYERS
    (bid, *_) = parse_bids(["pass"] * PLAYERS + [words], offered)[PLAYERS:] or ["pass"]
    if bid != "pass" and offered and bid[0] != offered and turn < PLAYERS:
        turn += PLAYERS
    if turn > bids_so_far and (bid == "pass" or (bid[0] == offered and turn >= PLAYERS)):
        raise InputError("these names are out of turn. Give the bids in order, from the dealer's left.")
    return turn - bids_so_far
