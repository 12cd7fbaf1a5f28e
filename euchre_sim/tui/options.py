"""The settings on the opening screen."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from euchre_sim.engine.rules import FIRST_DEALERS, HOUSE_RULES
from euchre_sim.formats.messages import LANGUAGES
from euchre_sim.formats.plain_text import without_controls
from euchre_sim.players import catalogue
from euchre_sim.players.loading import PlayerLike, StrategyLike, load_player, load_strategy
from euchre_sim.tui.game import PACES, GameSetup
from euchre_sim.tui.words import Words

_BOTS = tuple(name for name in catalogue.BIDDERS if name != "never")
_TABLE: dict[str, tuple[Any, ...]] = {
    "lang": LANGUAGES,
    "partner": _BOTS,
    "against": _BOTS,
    "play": tuple(catalogue.PLAYERS),
    "length": ((5, None), (10, None), (15, None), (10, 8)),  # the points that win, or the number of hands
    "first_dealer": FIRST_DEALERS,
    "hints": (False, True),
    "pace": tuple(PACES),
}
_RULES: dict[str, tuple[Any, ...]] = {
    **dict.fromkeys(HOUSE_RULES, (False, True)),
    "lone_march_points": (4, 5),
    "loner_euchred_points": (2, 4),
}
_USUAL_VALUES = _TABLE | _RULES
OPTIONS = tuple(_USUAL_VALUES)
COLUMNS = {"table": tuple(_TABLE), "house_rules": tuple(_RULES)}


class SetupChooser:
    """A setup being chosen. What was given by flags stays among the values on offer."""

    def __init__(self, given: GameSetup, sources: Mapping[str, StrategyLike], play: PlayerLike) -> None:
        """`sources` are what the given strategies were loaded from, with `play` as their card player."""
        self._setup, self._sources, self._play = given, sources, play
        player = play.strip() if isinstance(play, str) else load_player(play).definition["name"]
        player = player.lower() if player.lower() in catalogue.PLAYERS else player
        self._given = vars(given) | asdict(given.rules) | {seat: getattr(given, seat).name for seat in sources}
        self._given |= {"play": player, "length": (given.rules.game_to, given.rules.hands_per_game)}
        self.values = {name: self._given[name] for name in OPTIONS}

    def cycle(self, name: str, step: int) -> None:
        values = list(dict.fromkeys([*_USUAL_VALUES[name], self._given[name]]))
        self.values[name] = values[(values.index(self.values[name]) + step) % len(values)]

    def shown(self, name: str, words: Words) -> str:
        value = self.values[name]
        if name in ("partner", "against", "play"):
            return without_controls(value)
        if name == "length":
            points, hands = value
            return words.count("hands", hands) if hands else words("value.game_to", points=points).plain
        if name.endswith("points"):
            return words.count("points", value)
        return words(f"value.{str(value).lower().replace('-', '_')}").plain

    def setup(self) -> GameSetup:
        given, values = self._setup, dict(self.values)
        values["game_to"], values["hands_per_game"] = values.pop("length")
        rules = replace(given.rules, **{name: values.pop(name) for name in asdict(given.rules)})
        same_play = (player := values.pop("play")) == self._given["play"]
        play = self._play if same_play else player
        for seat, source in self._sources.items():
            if values.get(seat, self._given[seat]) != self._given[seat]:
                values[seat], values["club_check"] = load_strategy(values[seat], play), False
            else:
                values[seat] = getattr(given, seat) if same_play else load_strategy(source, play)
        over_already = not rules.hands_per_game and max(given.score) >= rules.game_to
        return replace(given, rules=rules, score=(0, 0) if over_already else given.score, **values)
