"""A recorded game in this project's words. Players are 0 to 3, clockwise, and 0 and 2 are a team."""

from dataclasses import dataclass
from typing import TypeAlias

from euchre_sim.engine.rules import Rules

FILE_TYPE = "Euchre Game Notation"
MAX_DEALS = 100
LONGEST_NAME = 64
PLAYERS = range(4)
UNKNOWN_CALL = "?"

Card: TypeAlias = str | None  # None where the record does not say which
TeamPoints: TypeAlias = tuple[int, int]  # players 0 and 2, then players 1 and 3

# Each of this project's rules, by its key in a ruleset. The loner lead is a word there.
RULE_KEYS = {
    "stick_the_dealer": "std",
    "canadian_loner": "canadian",
    "defend_alone": "defend_alone",
    "farmers_hand": "farmers",
    "benny": "joker",
    "lone_march_points": "loner_march_score",
    "loner_euchred_points": "loner_euchred_score",
}
LONER_LEADS = ("LEFT_OF_DEALER", "LEFT_OF_LONER")


@dataclass(frozen=True)
class Swap:
    """A farmer's exchange with the kitty."""

    player: int
    gave: tuple[str, ...]
    took: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class RecordedDeal:
    """What a record says, right or wrong."""

    dealer: int
    upcard: Card
    hands: tuple[tuple[Card, ...], ...]  # by player, as far as listed: after any swap, and before the pick-up
    calls: tuple[str, ...]  # from the dealer's left: "pass", a suit or `UNKNOWN_CALL`
    alone: bool
    lone_defender: int | None
    discard: Card
    tricks: tuple[tuple[Card, ...], ...]
    swaps: tuple[Swap, ...] = ()
    kitty: tuple[str, ...] = ()

    def seat_of(self, player: int) -> int:
        return (player - self.dealer - 1) % len(PLAYERS) + 1

    def player_in(self, seat: int) -> int:
        return (self.dealer + seat) % len(PLAYERS)


@dataclass(frozen=True, kw_only=True)
class RecordedGame:
    title: str
    players: tuple[str, ...]
    rules: Rules
    ends_at: int | None  # the winning score; a game of fixed hands may have one too
    start: TeamPoints
    stated_score: TeamPoints | None  # the final score that the file claims
    deals: tuple[RecordedDeal, ...]
