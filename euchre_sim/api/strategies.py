"""`strategies`: what is built in, and with which settings."""

import itertools
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from euchre_sim.api.result import Records, Result
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.players import catalogue
from euchre_sim.players.loading import StrategyLike, load_strategy
from euchre_sim.players.settings import as_toml
from euchre_sim.players.strategy import Strategy


class Catalogue(Result):
    def _tables(self) -> Mapping[str, Records]:
        kinds = {"bidders": catalogue.BIDDERS, "card_players": catalogue.PLAYERS}
        return {kind: [{"name": name, "about": about} for name, about in each.items()] for kind, each in kinds.items()}

    def _data(self) -> Mapping[str, Any]:
        return self._tables()

    def _blocks(self) -> Sequence[Block]:
        return [
            Table(["Bidder (--strategy)", ""], list(catalogue.BIDDERS.items()), labels=2),
            Table(["Card player (--play)", ""], list(catalogue.PLAYERS.items()), labels=2),
            Text("Change a setting:  euchre-sim run --strategy standard:order.seat1=22"),
            Text("Start your own:    euchre-sim strategies standard > mine.toml"),
        ]


@dataclass(repr=False)
class Described(Result):
    """One strategy. Printed, it is a TOML file that loads as it stands."""

    _strategy: Strategy

    def _data(self) -> Mapping[str, Any]:
        point_count = self._strategy.point_count
        settings = dict(point_count.settings) if point_count and not self._strategy.user_code else {}
        return {"strategy": self._strategy.name, "play": self._strategy.play, "settings": settings}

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


def strategies(name: StrategyLike | None = None) -> Result:
    """The built-in bidders and card players, or every setting of one strategy."""
    return Catalogue() if name is None else Described(load_strategy(name))
