"""`strategies`: what is built in, and with which settings."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar, Unpack, overload

from euchre_sim.api.command import command
from euchre_sim.api.crib_sheet import CardOptions, CribSheet, crib_sheet
from euchre_sim.api.options import File
from euchre_sim.api.result import Result
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.engine.rules import Rules, hyphenated
from euchre_sim.errors import InputError
from euchre_sim.formats.records import Record
from euchre_sim.players import catalogue
from euchre_sim.players.cautions import warn_of_idle_lines
from euchre_sim.players.facts import FACTS
from euchre_sim.players.lines.layering import layers_of
from euchre_sim.players.lines.text import lines_as_toml
from euchre_sim.players.loading import PlayerLike, StrategyLike, built_in_name, lined_player_file, load_strategy
from euchre_sim.players.settings import Value, as_toml
from euchre_sim.players.small_count import small_count_of
from euchre_sim.players.strategy import Strategy


class BuiltIn(Record):
    name: str
    about: str


class Catalogue(Result):
    """The built-in bidders and card players, and the facts."""

    bidders: list[BuiltIn]
    card_players: list[BuiltIn]
    facts: list[BuiltIn]

    _table_keys = ("bidders", "card_players", "facts")

    def _blocks(self) -> Sequence[Block]:
        return [
            Table(["Bidder (--strategy)", ""], list(catalogue.BIDDERS.items()), labels=2),
            Table(["Card player (--play)", ""], list(catalogue.PLAYERS.items()), labels=2),
            Table(["Fact (--by, --where)", ""], [(fact.name, fact.about) for fact in self.facts], labels=2),
            Text("Change a setting:  euchre-sim run --strategy standard:order.seat1=22"),
            Text("Start your own:    euchre-sim strategies standard > mine.toml"),
            Text("Or, in mine.txt:   Order it up with three trump and an ace.  (see docs/rules-in-words.md)"),
        ]


class Described(Result):
    """One strategy. Printed, it is a TOML file that loads as it stands."""

    strategy: str
    play: str
    settings: dict[str, Value | list[Value]]
    bids: list[str] | None = None
    leads: list[str] | None = None
    plays: list[str] | None = None
    discards: list[str] | None = None

    if TYPE_CHECKING:
        _strategy: ClassVar[Strategy]

    def _blocks(self) -> Sequence[Block]:
        strategy, name = self._strategy, " ".join(self._strategy.name.split())
        heading = f"{name}: {about}" if (about := _about(name.lower())) else name
        own_player = None if strategy.play == "standard" else strategy.play  # left out, --play still works
        how_to_use = f"{heading}\n\nSave this as mine.toml, edit it, and try: euchre-sim run --strategy mine.toml"
        layers = layers_of(strategy)
        base, lists = layers.base, layers[1:]
        under = None if strategy.user_code or not layers.lists else base.root or built_in_name(base)
        own_lines = f"\n# Rules in words, which come first.\n{lines_as_toml(*lists)}" if layers.lists else ""
        if base.bidder.only_passes or under:
            text = lines_as_toml(*lists, base=under, play=own_player, heading=how_to_use)
        elif count := small_count_of(strategy):
            text = lines_as_toml((), base="", play=own_player, heading=how_to_use) + count.as_toml() + own_lines
        elif strategy.point_count and self.settings:
            text = as_toml(strategy.point_count.settings, how_to_use, own_player) + own_lines
        else:
            text = lines_as_toml((), base=name, heading=f"{heading}\nIt has no point-count settings.{own_lines}")
        return [Text(text.rstrip(), "code")]


def _loaded(name: StrategyLike, play: PlayerLike | None = None, default_play: str = "standard") -> Strategy:
    """Here a card player that is made of lines may be named as a strategy is."""
    strategy = load_strategy(file := lined_player_file(name) or name, play, default_play)
    return strategy if file is name else replace(strategy, name=str(name))


def _about(name: str) -> str:
    """What a built-in strategy is. For a preset, that is the comment that opens its file."""
    if name not in catalogue.BIDDERS and not lined_player_file(name):
        return ""
    if not (path := catalogue.preset_path(name)).exists():
        return catalogue.BIDDERS[name]
    lines = path.read_text("utf-8").splitlines()
    return "\n".join(line.lstrip("# ") for line in itertools.takewhile(lambda line: line.startswith("#"), lines))


@overload
def strategies(name: None = None) -> Catalogue: ...  # type: ignore[overload-overlap]
@overload
def strategies(name: StrategyLike) -> Described: ...
@overload
def strategies(name: StrategyLike, *, card: File, **options: Unpack[CardOptions]) -> CribSheet: ...
@command
def strategies(
    name: StrategyLike | None = None, *, card: File | None = None, **options: Unpack[CardOptions]
) -> Catalogue | Described | CribSheet:
    """The built-in bidders, card players and facts, or every setting of the strategy `name`.

    With `card`, it writes that strategy's lines as a page to carry, and measures what following them costs.
    """
    if card is not None:
        if name is None:
            raise InputError("Name the strategy to print, as in: strategies easy --card easy.pdf")
        return crib_sheet(_loaded(name, options.get("play"), catalogue.STRONGEST_PLAYER), card, options)
    if idle := [key for key, value in options.items() if value is not None]:
        raise InputError(f"--{hyphenated(idle[0])} is for a crib sheet. Add --card FILE.pdf, or leave it out.")
    if name is None:
        tables = catalogue.BIDDERS, catalogue.PLAYERS, {key: fact.meaning for key, fact in FACTS.items()}
        bidders, players, facts = ([BuiltIn(name=key, about=each[key]) for key in each] for each in tables)
        return Catalogue(bidders=bidders, card_players=players, facts=facts)
    strategy = _loaded(name)
    warn_of_idle_lines(
        strategy, Rules(), Rules(benny=True, defend_alone=True, loner_lead=True, game_to=15), in_games=True
    )
    lists = {f"{moment}s": list(map(str, lines)) for moment, lines in layers_of(strategy).lists.items()}
    count = strategy.point_count or small_count_of(strategy)
    settings = dict(count.settings) if count and not strategy.user_code else {}
    described = Described(strategy=strategy.name, play=strategy.play, settings=settings, **lists)
    return described._with(_strategy=strategy)
