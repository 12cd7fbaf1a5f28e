"""The settings on the opening screen."""

from dataclasses import dataclass, replace
from typing import Any

from euchre_sim.game.rules import FIRST_DEALERS, HOUSE_RULES
from euchre_sim.players import catalogue
from euchre_sim.players.loading import load_strategy
from euchre_sim.table.setup import PACES, Setup
from euchre_sim.table.words import LANGUAGES, Words

_BOTS = tuple(name for name in catalogue.BIDDERS if name != "never")
_USUAL_VALUES: dict[str, tuple[Any, ...]] = {
    "lang": LANGUAGES,
    "partner": _BOTS,
    "against": _BOTS,
    "length": ((5, None), (10, None), (15, None), (10, 8)),
    "first_dealer": FIRST_DEALERS,
    "hints": (False, True),
    "pace": tuple(PACES),
    **dict.fromkeys(HOUSE_RULES, (False, True)),
    "loner_euchred_points": (2, 4),
}
OPTIONS = tuple(_USUAL_VALUES)


@dataclass
class Options:
    """A setup being chosen. What was given by flags stays among the values on offer."""

    given: Setup
    play: str | None

    def __post_init__(self) -> None:
        self.values = {name: self._given(name) for name in OPTIONS}

    def turn(self, name: str, step: int) -> None:
        values = list(dict.fromkeys([*_USUAL_VALUES[name], self._given(name)]))
        self.values[name] = values[(values.index(self.values[name]) + step) % len(values)]

    def shown(self, name: str, words: Words) -> str:
        value = self.values[name]
        if name in ("partner", "against"):
            return str(value)
        if name == "length":
            points, hands = value
            return words.count("hands", hands) if hands else words("value.game_to", points=points).plain
        if name == "loner_euchred_points":
            return words.count("points", value)
        return words(f"value.{str(value).lower().replace('-', '_')}").plain

    def setup(self) -> Setup:
        values = dict(self.values)
        values["game_to"], values["hands_per_game"] = values.pop("length")
        for seat in ("partner", "against"):
            given = getattr(self.given, seat)
            source = given if values[seat] == given.name else values[seat]
            values[seat] = load_strategy(source, self.play, default_play=catalogue.STRONGEST_PLAYER)
        rules = replace(
            self.given.rules, **{name: values.pop(name) for name in vars(self.given.rules) if name in values}
        )
        over_already = not rules.hands_per_game and max(self.given.score) >= rules.game_to
        return replace(self.given, rules=rules, score=(0, 0) if over_already else self.given.score, **values)

    def _given(self, name: str) -> Any:
        if name in ("partner", "against"):
            return getattr(self.given, name).name
        if name == "length":
            return self.given.rules.game_to, self.given.rules.hands_per_game
        return getattr(self.given if hasattr(self.given, name) else self.given.rules, name)
