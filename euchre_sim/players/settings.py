"""The settings of a point-count bidder: their names, their meaning and the values they take."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from euchre_sim.engine.cards import SUITS
from euchre_sim.engine.rules import Rules
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.text_files import plain_key

NEVER = "never"
NO_SCORE = "plain hands have no score"
LARGEST = 1000
DECIMALS = 3

Value: TypeAlias = int | float | bool | str
Settings: TypeAlias = Mapping[str, Value]

RANK_WORDS = ("nine", "ten", "jack", "queen", "king", "ace")  # in the order of a suit's bits
TRUMP_WORDS = ("nine", "ten", "queen", "king", "ace", "left", "right", "benny")
NUMBER_WORDS = ("one", "two", "three", "four", "five")
SIDE_SUITS = ("next", "other")

_SEATS = ("seat1", "seat2", "seat3", "seat4")
_HIGH_TO_LOW = RANK_WORDS[::-1]
_SWITCH_WORDS = dict.fromkeys(("true", "on", "yes", "1"), True) | dict.fromkeys(("false", "off", "no", "0"), False)
_SUIT_WORDS = dict(zip(("clubs", "diamonds", "spades", "hearts"), SUITS, strict=True))


@dataclass(frozen=True)
class SettingGroup:
    """Settings that share a prefix and a meaning. The default's type is theirs; `never` makes them thresholds."""

    prefix: str
    endings: tuple[str, ...]
    meaning: str
    default: Value = 0

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(f"{self.prefix}.{ending}" for ending in self.endings) or (self.prefix,)


def _each(firsts: tuple[str, ...], seconds: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{first}.{second}" for first in firsts for second in seconds)


GROUPS = (
    SettingGroup("order", _SEATS, "Round 1: the least count to order up, or as dealer to pick up.", NEVER),
    SettingGroup("order_alone", _SEATS, "Round 1: the least count to go alone, whatever `order` says.", NEVER),
    SettingGroup("call", _SEATS, "Round 2: the least count to call the best suit.", NEVER),
    SettingGroup("call_alone", _SEATS, "Round 2: the least count to go alone, whatever `call` says.", NEVER),
    SettingGroup("min_trumps", (), "With fewer trumps than this, pass whatever the count."),
    SettingGroup("trump", TRUMP_WORDS[::-1], "Each trump held. The dealer counts after the pick-up and discard."),
    SettingGroup(
        "side",
        tuple(ending for ending in _each(_HIGH_TO_LOW, SIDE_SUITS) if ending != "jack.next"),
        "Each side card, in next (trump's colour) or in the other colour.",
    ),
    SettingGroup("ace_companion", SIDE_SUITS, "Each further card in the suit of a side ace."),
    SettingGroup("length", NUMBER_WORDS, "The number of trumps held."),
    SettingGroup("bower_with_length", (), "Each bower among three or more trumps."),
    SettingGroup("voids", NUMBER_WORDS[:3], "The number of side suits that the hand lacks."),
    SettingGroup(
        "upcard",
        _each(("opponent", "partner"), _HIGH_TO_LOW),
        "Round 1: the upcard, by who gets it. A partner's does not count towards going alone.",
    ),
    SettingGroup("bonus", _each(("round1", "round2"), _SEATS), "Added to every hand in that round and seat."),
    SettingGroup("next", _SEATS, "Round 2: added for the suit of the colour turned down."),
    SettingGroup("crossing", _SEATS, "Round 2: added for the two suits of the other colour."),
    SettingGroup("score.no_needless_loner", (), "In games: never go alone when two points win.", False),
    SettingGroup("score.donate", (), "In games: at 9-6 and 9-7, seat 1 orders unless it can stop a loner.", False),
    SettingGroup(
        "score",
        ("we_need_one", "we_need_two", "they_need_one", "they_need_two"),
        "In games: added to `order` and `call` when a team is that far from winning. Below zero is bolder.",
    ),
    SettingGroup("defend_alone", (), "With that house rule: the least count to defend alone.", NEVER),
    SettingGroup("farmers_swap", (), "With farmer's hand or go under: take the swap.", True),
    SettingGroup("benny_suit", (), "With Benny: the suit to name when he is turned up.", "S"),
)
DEFAULTS: Settings = {key: group.default for group in GROUPS for key in group.keys}

_RULE_NEEDED = {"defend_alone": "defend_alone", "benny_suit": "benny", "trump.benny": "benny"}


def is_threshold(key: str) -> bool:
    return DEFAULTS[key] == NEVER


def is_card_value(key: str) -> bool:
    """Whether it is a number other than a threshold."""
    return type(DEFAULTS[key]) is int


def is_numeric(key: str) -> bool:
    return is_threshold(key) or is_card_value(key)


def keys_under(name: str) -> list[str]:
    """The settings that a name stands for: itself, or all below it, as `order` does for four seats."""
    plain = plain_key(name)
    keys = [key for key in DEFAULTS if f"{key}.".startswith(f"{plain}.")]
    if len({(is_numeric(key), is_threshold(key)) for key in keys}) == 1:
        return keys
    parent = plain
    while parent := parent.rpartition(".")[0]:
        if siblings := [key for key in DEFAULTS if key.startswith(f"{parent}.")]:
            raise unknown("setting", name, siblings)
    prefixes = list(dict.fromkeys(key.partition(".")[0] for key in DEFAULTS))
    ending = plain[len(plain.partition(".")[0]) :]
    near = [prefix + ending for prefix in prefixes if ending and prefix + ending in DEFAULTS]
    raise unknown("setting", name, keys or near or ["base", "bids", "leads", "plays", "discards", "play", *prefixes])


THRESHOLDS = frozenset(key for group in GROUPS[:4] for key in group.keys)  # of the bids


def checked(changes: Mapping[str, object]) -> dict[str, Value]:
    """The typed changes, checked and spelled out key by key. `order.seat1` always wins over a bare `order`."""
    broadest_first = sorted(changes.items(), key=lambda change: change[0].count("."))
    return {key: _value(key, name, typed) for name, typed in broadest_first for key in keys_under(name)}


def _value(key: str, name: str, typed: object) -> Value:
    word = str(typed).strip().lower()
    if isinstance(DEFAULTS[key], bool):
        return switch(name, typed)
    if not is_numeric(key):
        suit = _SUIT_WORDS.get(word, word.upper())
        if suit not in _SUIT_WORDS.values():
            raise InputError(f"{name} must be a suit (C, D, H or S), not {typed!r}.")
        return suit
    if is_threshold(key) and word == NEVER:
        return NEVER
    try:
        number = round(float(word), DECIMALS)
    except ValueError:
        number = math.nan
    if not abs(number) <= LARGEST:
        or_never = f', or "{NEVER}"' if is_threshold(key) else ""
        raise InputError(f"{name} must be a number from -{LARGEST} to {LARGEST}{or_never}, not {typed!r}.")
    return int(number) if number.is_integer() else number


def switch(name: str, typed: object) -> bool:
    try:
        return _SWITCH_WORDS[str(typed).strip().lower().removesuffix(".0")]
    except KeyError:
        raise InputError(f"{name} must be true or false, not {typed!r}.") from None


def why_idle(key: str, rules: Rules, *, in_games: bool) -> str | None:
    """Why a setting cannot act here, if it cannot."""
    if key.startswith("score") and not in_games:
        return NO_SCORE
    if key.startswith("score.") and rules.hands_per_game:
        return "a game of fixed hands has no winning score"
    if key in _RULE_NEEDED and not getattr(rules, _RULE_NEEDED[key]):
        return f"--{_RULE_NEEDED[key].replace('_', '-')} is off"
    if key == "farmers_swap" and not rules.swaps:
        return "--farmers-hand is off, and so is --go-under"
    if key == "order.seat2" and rules.canadian_loner:
        return "under --canadian-loner seat 2 only orders alone"
    if key == "call.seat4" and rules.stick_the_dealer:
        return "under --stick-the-dealer the dealer always calls"
    return None


def why_incomplete(settings: Settings) -> str | None:
    """What a system written from nothing lacks, if it cannot tell a good hand from a bad one."""
    changed = [key for key, value in settings.items() if is_numeric(key) and value != DEFAULTS[key]]
    if not any(map(is_threshold, changed)):
        return "no threshold, so it never bids"
    if all(map(is_threshold, changed)):
        return "no card values, so every hand counts 0"
    return None


def as_toml(settings: Settings, heading: str, play: str | None = None) -> str:
    """A complete, commented strategy file."""
    lines = [f"# {line}".rstrip() for line in heading.splitlines()]
    if play:
        lines += ["", "# The card player.", f'play = "{play}"']
    for group in GROUPS:
        lines += ["", f"# {group.meaning}", *(f"{key} = {_toml_value(settings[key])}" for key in group.keys)]
    return "\n".join(lines) + "\n"


def _toml_value(value: Value) -> str:
    return f'"{value}"' if isinstance(value, str) else str(value).lower()
