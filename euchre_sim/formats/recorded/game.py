"""A recorded game in this project's words. Players are 0 to 3, clockwise, and 0 and 2 are a team."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from euchre_sim.engine import seats
from euchre_sim.engine.cards import BENNY, PACK
from euchre_sim.engine.rules import Rules

EVERYONE = range(seats.PLAYERS)
COMPASS = ("North", "East", "South", "West")
UNKNOWN_CALL = "?"

Card: TypeAlias = str | None  # None where the record does not say which
TeamPoints: TypeAlias = tuple[int, int]  # players 0 and 2, then players 1 and 3


@dataclass(frozen=True)
class Unknown:
    """A card that was played, and is known only to be one of a printed set."""

    among: int = int(PACK | BENNY)

    def __bool__(self) -> Literal[False]:
        return False


class StatedScore(NamedTuple):
    """A score that a file claims, to be checked against its deals."""

    deals: int  # played by then
    score: TeamPoints
    line: int | None = None  # on paper


@dataclass(frozen=True)
class Swap:
    """An exchange with the kitty, as far as its cards are known."""

    player: int
    gave: tuple[str, ...]
    took: tuple[str, ...]

    def after(self, hand: Sequence[Card]) -> tuple[str, ...]:
        """The player's cards, from a list of those before the swap or after it."""
        return (*(card for card in hand if card and card not in self.gave + self.took), *self.took)


@dataclass(frozen=True, kw_only=True)
class RecordedDeal:
    """One deal as its record tells it, right or wrong."""

    dealer: int
    upcard: Card
    hands: tuple[tuple[Card, ...], ...]  # by player, as far as listed: before or after a swap or the pick-up
    calls: tuple[str, ...]  # from the dealer's left: "pass", a suit or `UNKNOWN_CALL`
    alone: bool
    lone_defender: int | None
    discard: Card
    tricks: tuple[tuple[str | Unknown, ...], ...]
    swaps: tuple[Swap, ...] = ()
    kitty: tuple[str, ...] = field(default=(), compare=False)
    leader: int | None = field(default=None, compare=False)  # of the first trick, if the record names one
    played_by: tuple[tuple[int | None, ...], ...] = field(default=(), compare=False)  # where `tricks` name players
    lines: Mapping[str, list[int]] = field(default_factory=dict, compare=False)  # on paper: by key, and by card

    @property
    def trump(self) -> str | None:
        return next((call for call in self.calls if call != "pass"), None)

    @property
    def lone_defenders_seat(self) -> int:
        return seats.NOBODY if self.lone_defender is None else self.seat_of(self.lone_defender)

    def seat_of(self, player: int) -> int:
        return seats.seat_of(player, self.dealer)

    def player_in(self, seat: int) -> int:
        return seats.player_in(seat, self.dealer)


@dataclass(frozen=True, kw_only=True)
class RecordedGame:
    """A game as its file tells it. Two are equal if they tell of the same game, whatever the form of their files."""

    title: str
    players: tuple[str, ...]
    rules: Rules
    start: TeamPoints
    deals: tuple[RecordedDeal, ...]
    to_score: bool  # whether the winning score ends it; a game of fixed hands may have one too
    file: str = field(default="", compare=False)
    ids: tuple[Mapping[str, str], ...] = field(default=({},) * seats.PLAYERS, compare=False)  # by player, then source
    team_names: tuple[str, ...] = field(default=(), compare=False)
    stated_scores: tuple[StatedScore, ...] = field(default=(), compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)

    @property
    def ends_at(self) -> int | None:
        """The winning score, if there is one."""
        return self.rules.game_to if self.to_score else None


def name_key(name: str) -> str:
    """A key that is the same for names that differ only in Unicode form, letter case or spacing."""
    return " ".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).split())
