"""A table's rules. Flags, keywords, help and the words in reports all follow from this declaration."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, TypedDict, TypeVar

from euchre_sim.errors import InputError, unknown

_Value = TypeVar("_Value")

FIRST_DEALERS = ("black-jack", "low-cut")


class RuleInfo(NamedTuple):
    words: str  # in a report; a number goes in the braces
    meaning: str
    limit: int = 0  # of a number
    games_only: bool = False


def _rule(default: _Value, *about: Any, **more: Any) -> _Value:
    return field(default=default, metadata={"about": RuleInfo(*about, **more)})


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The rules in force. Every house rule is off unless asked for, and all of them combine."""

    stick_the_dealer: bool = _rule(False, "stick the dealer", "The dealer may not pass in round 2.")
    defend_alone: bool = _rule(False, "defend alone", "A defender may go alone against a loner.")
    farmers_hand: bool = _rule(False, "farmer's hand", "A hand of only nines and tens may swap three cards.")
    go_under: bool = _rule(False, "go under", "A hand with three nines and tens may swap them.")
    benny: bool = _rule(False, "Benny", "A 25th card is the highest trump.")
    canadian_loner: bool = _rule(False, "Canadian loner", "Seat 2 must go alone to order up.")
    loner_lead: bool = _rule(False, "loner lead", "The loner's left leads first.")
    lone_march_points: int = _rule(4, "{} for a lone march", "For five tricks alone. Default: 4.", limit=20)
    loner_euchred_points: int = _rule(2, "{} for euchring a loner", "For euchring a loner. Default: 2.", limit=20)
    game_to: int = _rule(10, "to {}", "The points that win. Default: 10.", limit=100, games_only=True)
    hands_per_game: int | None = _rule(None, "of {}", "A fixed number of hands instead.", limit=100, games_only=True)
    first_dealer: str = _rule("black-jack", "{}", "black-jack (the default) or low-cut.", games_only=True)

    def __post_init__(self) -> None:
        for name in HOUSE_RULES:
            if not isinstance(getattr(self, name), bool):
                raise InputError(f"{hyphenated(name)} must be true or false, not {getattr(self, name)!r}.")
        for name, most in LIMITS.items():
            value = getattr(self, name)
            unset = name == "hands_per_game" and value is None
            if not unset and (type(value) is not int or not 1 <= value <= most):
                raise InputError(f"{hyphenated(name)} must be a whole number from 1 to {most}, not {value!r}.")
        if self.first_dealer not in FIRST_DEALERS:
            raise unknown("way to choose the first dealer", str(self.first_dealer), FIRST_DEALERS)

    @property
    def swaps(self) -> bool:
        """Whether a player may swap three cards with the kitty."""
        return self.farmers_hand or self.go_under


class RuleOptions(TypedDict, total=False):
    """The fields of `Rules` as keywords, for type checkers alone. Each overrides `rules`, and `None` leaves it be."""

    rules: str | os.PathLike[str] | Rules | Mapping[str, Any] | None
    stick_the_dealer: bool | None
    defend_alone: bool | None
    farmers_hand: bool | None
    go_under: bool | None
    benny: bool | None
    canadian_loner: bool | None
    loner_lead: bool | None
    lone_march_points: int | None
    loner_euchred_points: int | None
    game_to: int | None
    hands_per_game: int | None
    first_dealer: str | None


ABOUT: Mapping[str, RuleInfo] = {rule.name: rule.metadata["about"] for rule in fields(Rules)}
HOUSE_RULES = tuple(rule.name for rule in fields(Rules) if rule.default is False)
LIMITS = {name: about.limit for name, about in ABOUT.items() if about.limit}


def hyphenated(name: str) -> str:
    return name.replace("_", "-")
