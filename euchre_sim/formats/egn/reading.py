"""Reading a recorded game, as real files write it. Whether its deals are possible is for the replay to say."""

import re
import reprlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from euchre_sim.engine.cards import SAME_COLOUR, SUITS
from euchre_sim.engine.rules import LIMITS, Rules
from euchre_sim.errors import InputError
from euchre_sim.formats.egn import schema
from euchre_sim.formats.egn.json_file import HOW_TO_UNPACK, read_json
from euchre_sim.formats.egn.record import (
    FILE_TYPE,
    LONER_LEADS,
    LONGEST_NAME,
    PLAYERS,
    RULE_KEYS,
    UNKNOWN_CALL,
    Card,
    RecordedDeal,
    RecordedGame,
    Swap,
    TeamPoints,
)

# Variants that this project does not play, and the value that leaves each one off.
_OTHER_VARIANTS = {
    "min_rank": 9,
    "num_players": 4,
    "partners_best": False,
    "allow_no_trump": False,
    "fast_break": False,
    "four_trick_tokens": False,
}
_RULESET_DEFAULTS = {key: getattr(Rules(stick_the_dealer=True), name) for name, key in RULE_KEYS.items()}
_SUIT_SIGNS = str.maketrans("♣♦♠♥", SUITS, "\ufe0f")
_CARD = re.compile(r"(?P<rank>[789NTJQKAX]|10)(?P<suit>[CDSHXTNG])")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def read_game(path: Path) -> RecordedGame:
    data = read_json(path)
    if not isinstance(data, dict) or data.get("fileType", FILE_TYPE) != FILE_TYPE or "deals" not in data:
        raise InputError(f'{path} is no EGN game. That is a JSON object with "fileType": "{FILE_TYPE}" and "deals".')
    try:
        file = msgspec.convert(data, schema.File, strict=False)
        rules, ends_at = _rules(file.metadata.ruleset or {})
        deals = tuple(_deal(deal, f"$.deals[{index}]") for index, deal in enumerate(file.deals))
    except (msgspec.ValidationError, InputError, UnicodeError) as error:
        raise InputError(f"In {path}: {printable(str(error)).replace(' - at', ' at').removesuffix('.')}.") from None
    metadata = file.metadata
    return RecordedGame(
        title=printable(metadata.title or "")[: 2 * LONGEST_NAME].strip() or printable(path.stem),
        players=tuple(_name(metadata.players or [], player) for player in PLAYERS),
        rules=rules,
        ends_at=ends_at,
        start=_score(metadata.initial_score or []),
        stated_score=_score(metadata.final_score) if metadata.final_score else None,
        deals=deals,
    )


def printable(text: str) -> str:
    """Without the characters that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", re.sub(r"[\t\r\n]+", " ", text))


def _name(players: Sequence[str | schema.NamedPlayer | None], player: int) -> str:
    listed = players[player] if player < len(players) else None
    name = listed.name if isinstance(listed, schema.NamedPlayer) else listed or ""
    return printable(name[:LONGEST_NAME]).strip() or f"Player {player}"


def _score(listed: list[int]) -> TeamPoints:
    first, second, *_ = [*listed, 0, 0]
    return first, second


def _rules(listed: dict[str, Any]) -> tuple[Rules, int | None]:
    """The rules, and the winning score if there is one."""
    ruleset = _RULESET_DEFAULTS | {key: value for key, value in listed.items() if value is not None}
    for key, off in _OTHER_VARIANTS.items():
        if ruleset.get(key, off) != off:
            raise InputError(
                f"`$.metadata.ruleset.{key}` is {reprlib.repr(ruleset[key])}, a variant that euchre-sim does not play. "
                "If no deal depends on it, remove the key"
            )
    if (lead := ruleset.get("loner_lead", LONER_LEADS[0])) not in LONER_LEADS:
        raise InputError(f"`$.metadata.ruleset.loner_lead` must be {' or '.join(LONER_LEADS)}")
    values = {name: _rule(ruleset, key, name) for name, key in RULE_KEYS.items()}
    values["farmers_hand"] |= ruleset.get("go_under") is True  # the format's other name for a swap with the kitty
    deals = _rule(ruleset, "num_deals", "hands_per_game") if ruleset.get("num_deals") else None
    has_target = ruleset.setdefault("winning_score", 0 if deals else Rules.game_to) != 0
    ends_at = _rule(ruleset, "winning_score", "game_to") if has_target else None
    rules = Rules(**values, loner_lead=lead == LONER_LEADS[1], game_to=ends_at or Rules.game_to, hands_per_game=deals)
    return rules, ends_at


def _rule(ruleset: dict[str, Any], key: str, name: str) -> Any:
    value = ruleset[key]
    try:
        Rules(**{name: value})
    except InputError:
        wanted = f"a whole number from 1 to {LIMITS[name]}" if name in LIMITS else "true or false"
        raise InputError(f"`$.metadata.ruleset.{key}` must be {wanted}, not {reprlib.repr(value)}") from None
    return value


def _deal(deal: schema.Deal | str, place: str) -> RecordedDeal:
    if isinstance(deal, str):
        raise InputError(f"the deal at `{place}` is packed as in a binary .egnb. {HOW_TO_UNPACK}")
    state, phases = deal.initial_state, deal.phases or []
    written_upcard = _plain(state.up_card)
    calls = tuple(_call(call, written_upcard[-1:], place) for phase in phases for call in phase.calls or [])
    trump = next((call for call in calls if call in tuple(SUITS)), None)

    def cards(written: Sequence[str | None] | None) -> tuple[Card, ...]:
        return tuple(_card(card, trump, place) for card in written or [])

    def known(written: Sequence[str | None] | None) -> tuple[str, ...]:
        return tuple(filter(None, cards(written)))

    exchanges = [exchange for phase in phases for exchange in phase.card_exchanges or []]
    swaps = tuple(
        Swap(
            player,
            gave=known([card for each in exchanges if each.sender == player for card in each.cards]),
            took=known([card for each in exchanges if _comes_from_kitty(each, player) for card in each.cards]),
        )
        for player in PLAYERS
        if any(player in (each.sender, each.receiver) for each in exchanges)
    )
    hands = [cards([*filter(None, hand or [])]) for hand in state.player_cards or state.old_player_cards or []]
    hands += [()] * (len(PLAYERS) - len(hands))
    for swap in swaps:  # a file may list the hand from before the swap or after it
        kept = [card for card in hands[swap.player] if card and card not in swap.gave + swap.took]
        hands[swap.player] = (*kept, *swap.took)
    tricks = [cards(trick) for phase in phases for trick in phase.tricks or [] if trick]
    return RecordedDeal(
        dealer=state.dealer,
        upcard=_card(state.up_card, trump, place),
        hands=tuple(hands),
        calls=calls,
        alone=any(phase.is_alone for phase in phases),
        lone_defender=next((phase.alone_defender for phase in phases if phase.alone_defender in PLAYERS), None),
        discard=next(iter(known([phase.discard for phase in phases])), None),
        tricks=tuple(tricks),
        swaps=swaps,
        kitty=known(state.kitty),
    )


def _comes_from_kitty(exchange: schema.Exchange, player: int) -> bool:
    return exchange.receiver == player and exchange.sender not in PLAYERS


def _plain(written: str | None) -> str:
    return (written or "").strip().upper().translate(_SUIT_SIGNS)


def _call(written: str, upcard_suit: str, place: str) -> str:
    call = _plain(written)
    if call == "PASS":
        return "pass"
    if call not in ("ORDER", "N", "X", *SUITS):
        raise InputError(f"{reprlib.repr(written)} in `{place}` is no call. Write Pass, Order, s, h, d or c")
    suit = upcard_suit if call == "ORDER" else call
    return suit if suit in tuple(SUITS) else UNKNOWN_CALL


def _card(written: str | None, trump: str | None, place: str) -> Card:
    """`R`, `L` and the suits `t` and `n` go by the trump. A card that is only partly known counts as unknown."""
    text = _plain(written)
    if text in ("", "B"):
        return "BB" if text else None
    if not (found := _CARD.fullmatch({"R": "JT", "L": "JN"}.get(text, text))):
        raise InputError(f"{reprlib.repr(written)} in `{place}` is no card. Write cards as Jh, Ts or 9c")
    by_trump = {"T": trump, "N": SUITS[SUITS.index(trump) ^ SAME_COLOUR]} if trump else {}
    rank, suit = {"N": "9", "10": "T"}.get(found["rank"], found["rank"]), by_trump.get(found["suit"], found["suit"])
    return rank + suit if rank != "X" and suit in SUITS else None
