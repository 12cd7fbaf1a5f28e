"""`strategies`: what is built in, and with which settings."""

import itertools
import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, overload

from euchre_sim.api.command import command
from euchre_sim.api.result import Records, Result
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.formats.records import Record
from euchre_sim.players import catalogue
from euchre_sim.players.loading import StrategyLike, load_strategy
from euchre_sim.players.settings import Value, as_toml
from euchre_sim.players.strategy import Strategy


class BuiltIn(Record):
    name: str
    about: str


class Catalogue(Result):
    bidders: list[BuiltIn]
    card_players: list[BuiltIn]

    def _tables(self) -> Mapping[str, Records]:
        return {"bidders": self.bidders, "card_players": self.card_players}

    def _blocks(self) -> Sequence[Block]:
        return [
            Table(["Bidder (--strategy)", ""], list(catalogue.BIDDERS.items()), labels=2),
            Table(["Card player (--play)", ""], list(catalogue.PLAYERS.items()), labels=2),
            Text("Change a setting:  euchre-sim run --strategy standard:order.seat1=22"),
            Text("Start your own:    euchre-sim strategies standard > mine.toml"),
        ]


class Described(Result):
    """One strategy. Printed, it is a TOML file that loads as it stands."""

    strategy: str
    play: str
    settings: dict[str, Value]

    if TYPE_CHECKING:
        _strategy: ClassVar[Strategy]

    def _blocks(self) -> Sequence[Block]:
        strategy, name = self._strategy, " ".join(self._strategy.name.split())
        about = _credits(name.lower()) if name.lower() in catalogue.PRESETS else catalogue.BIDDERS.get(name.lower())
        heading = f"{name}: {about}" if about else name
        if strategy.point_count is None or strategy.user_code:
            text = f"# {heading}\n# It has no point-count settings.\nbase = {json.dumps(name, ensure_ascii=False)}"
        else:
            own_player = None if strategy.play == "standard" else strategy.play  # left out, --play still works
            heading += "\n\nSave this as mine.toml, edit it, and try: euchre-sim run --strategy mine.toml"
            text = as_toml(strategy.point_count.settings, heading, own_player)
        return [Text(text.rstrip(), "code")]


def _credits(preset: str) -> str:
    """The comment that opens a preset's file: what it is, and whose."""
    lines = catalogue.preset_path(preset).read_text("utf-8").splitlines()
    return "\n".join(line.lstrip("# ") for line in itertools.takewhile(lambda line: line.startswith("#"), lines))


@overload
def strategies(name: None = None) -> Catalogue: ...  # type: ignore[overload-overlap]
@overload
def strategies(name: StrategyLike) -> Described: ...
@command
def strategies(name: StrategyLike | None = None) -> Catalogue | Described:
    """The built-in bidders and card players, or every setting of the strategy `name`."""
    if name is None:
        bidders, players = (
            [BuiltIn(name=key, about=each[key]) for key in each] for each in (catalogue.BIDDERS, catalogue.PLAYERS)
        )
        return Catalogue(bidders=bidders, card_players=players)
    strategy = load_strategy(name)
    settings = dict(strategy.point_count.settings) if strategy.point_count and not strategy.user_code else {}
    return Described(strategy=strategy.name, play=strategy.play, settings=settings)._with(_strategy=strategy)
