"""A table's rules, as data."""

from dataclasses import dataclass

from euchre_sim.errors import InputError, unknown

HOUSE_RULES = ("stick_the_dealer", "defend_alone", "farmers_hand", "benny", "canadian_loner", "loner_lead")
FIRST_DEALERS = ("black-jack", "low-cut")
LIMITS = {"lone_march_points": 20, "loner_euchred_points": 20, "game_to": 100, "hands_per_game": 100}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The rules in force. Every house rule is off unless asked for, and all of them combine."""

    stick_the_dealer: bool = False
    defend_alone: bool = False
    farmers_hand: bool = False
    benny: bool = False
    canadian_loner: bool = False
    loner_lead: bool = False
    lone_march_points: int = 4
    loner_euchred_points: int = 2
    game_to: int = 10
    hands_per_game: int | None = None  # when set, a game is this many hands and `game_to` plays no part
    first_dealer: str = "black-jack"

    def __post_init__(self) -> None:
        for name in HOUSE_RULES:
            if not isinstance(getattr(self, name), bool):
                raise InputError(f"{_typed(name)} must be true or false, not {getattr(self, name)!r}.")
        for name, most in LIMITS.items():
            value = getattr(self, name)
            unset = name == "hands_per_game" and value is None
            if not unset and (type(value) is not int or not 1 <= value <= most):
                raise InputError(f"{_typed(name)} must be a whole number from 1 to {most}, not {value!r}.")
        if self.first_dealer not in FIRST_DEALERS:
            raise unknown("way to choose the first dealer", str(self.first_dealer), FIRST_DEALERS)


def _typed(name: str) -> str:
    return name.replace("_", "-")
