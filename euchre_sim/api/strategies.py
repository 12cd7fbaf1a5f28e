"""`strategies`: what is built in, and one strategy as TOML or as a crib sheet."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar, Unpack, overload

from euchre_sim.analysis.experiments.compare import RoundRobin
from euchre_sim.analysis.summary import TEAMS
from euchre_sim.api.arguments import command, optional_count, workers_from
from euchre_sim.api.options import Count, File
from euchre_sim.api.requests import DEFAULT_HANDS, plan_from, strongest_unless
from euchre_sim.api.result import Result
from euchre_sim.display.crib_sheet.page import SUFFIXES, Page, SheetCost, page_of
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.progress import progress
from euchre_sim.engine.rules import RuleOptions, Rules, hyphenated
from euchre_sim.errors import InputError
from euchre_sim.formats.messages import language_from
from euchre_sim.formats.output_files import output_path
from euchre_sim.formats.records import Record
from euchre_sim.players import catalogue, loading
from euchre_sim.players.cautions import warn_of_idle_lines
from euchre_sim.players.facts import FACTS
from euchre_sim.players.lines.layering import Layers, layers_of, with_lines
from euchre_sim.players.lines.text import lines_as_toml
from euchre_sim.players.loading import PlayerLike, StrategyLike
from euchre_sim.players.sentences.writing import sentence
from euchre_sim.players.settings import Value, as_toml
from euchre_sim.players.small_count import small_count_of
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.costs import slowest_hand
from euchre_sim.stats.precision import MAX_HANDS, Amount
from euchre_sim.storage.store import Store

_SECONDS = 8  # nominal, for the default number of hands
_FEWEST_HANDS = 100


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
        base, lists = layers.base, layers.lists
        under = None if strategy.user_code or not lists else base.root or loading.built_in_name(base)
        own_lines = f"\n# Rules in words, which come first.\n{lines_as_toml(lists)}" if lists else ""
        if base.bidder.only_passes or under:
            text = lines_as_toml(lists, base=under, play=own_player, heading=how_to_use)
        elif count := small_count_of(strategy):
            text = lines_as_toml({}, base="", play=own_player, heading=how_to_use) + count.as_toml() + own_lines
        elif strategy.point_count and self.settings:
            text = as_toml(strategy.point_count.settings, how_to_use, own_player) + own_lines
        else:
            text = lines_as_toml({}, base=name, heading=f"{heading}\nIt has no point-count settings.{own_lines}")
        return [Text(text.rstrip(), "code")]


class CardOptions(RuleOptions, total=False):
    lang: str | None
    play: PlayerLike | None
    hands: Count | None
    seed: Count
    jobs: Count | None


class SheetLine(Record):
    decision: str  # bid, lead, play or discard
    line: str
    sentence: str


class CribSheet(Result, SheetCost):
    """A crib sheet that was written: each line with its sentence, and what following the sheet costs."""

    lines: list[SheetLine]
    lang: str
    file: str

    _table_keys = ("lines",)

    if TYPE_CHECKING:
        _page: ClassVar[Page]

    def _blocks(self) -> Sequence[Block]:
        return [*self._page.blocks(), Text(f"Wrote {self.file}.", "note")]


def _loaded(name: StrategyLike, play: PlayerLike | None = None, default_play: str = "standard") -> Strategy:
    """Here a card player that is made of lines may be named as a strategy is."""
    strategy = loading.load_strategy(file := loading.lined_player_file(name) or name, play, default_play)
    return strategy if file is name else replace(strategy, name=str(name))


def _about(name: str) -> str:
    """What a built-in strategy is. For a preset, that is the comment that opens its file."""
    if name not in catalogue.BIDDERS and not loading.lined_player_file(name):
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
        return _crib_sheet(_loaded(name, options.get("play"), catalogue.STRONGEST_PLAYER), card, options)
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


def _crib_sheet(ours: Strategy, file: File, options: CardOptions) -> CribSheet:
    path, lang = output_path(file, SUFFIXES), language_from(options.get("lang"))
    layers = _all_layers(ours)
    count = small_count_of(layers.base)
    if not layers.lists and not count:
        raise InputError(
            f"{ours.name} has no rules in words to print. Write some in a text file, as in 'Order it up with three "
            "trump', or learn them with: tune --lines 10 --to mine.toml"
        )
    measured = _cost(ours, layers, options, bids=bool(layers.bids or count))
    page = page_of(layers, measured, lang)
    page.write(path)
    lines = [
        SheetLine(decision=moment, line=line.text, sentence=str(sentence(line, measured.rules, lang)))
        for moment, each in layers.lists.items()
        for line in each
    ]
    return CribSheet.of(measured, lines=lines, lang=lang, file=str(path))._with(_page=page)


def _all_layers(strategy: Strategy) -> Layers:
    """Its layers, with the lines of a built-in card player such as `by-the-book` after its own."""
    own = layers_of(strategy)
    if not (file := loading.lined_player_file(strategy.play)):
        return own
    book = layers_of(loading.load_strategy(file))
    base = replace(own.base, player=book.base.player)
    return Layers(base, own.bids, own.leads + book.leads, own.plays + book.plays, own.discards + book.discards)


def _cost(ours: Strategy, layers: Layers, options: CardOptions, *, bids: bool) -> SheetCost:
    """Each part that is on the sheet meets a yardstick, and each that is not is the same for both teams."""
    has_cards, player = bool(layers.lists.keys() - {"bid"}), layers.base.player
    if has_cards and layers.base.play == "beginner":  # the sheet is then all of the card play
        player = loading.load_player(options.get("play") or "standard")
    opponents = [replace(strongest_unless(None, None), player=player)] if bids else []
    if has_cards:
        plain = with_lines(replace(layers.base, player=player), layers.bids)
        opponents.append(replace(plain, name=f"{ours.name} without its card rules"))
    usual = min(int(float(f"{_SECONDS / slowest_hand([ours, *opponents]):.1g}")), DEFAULT_HANDS)
    amount = Amount(optional_count(options.get("hands"), "--hands", MAX_HANDS, _FEWEST_HANDS) or usual)
    store = Store(workers_from(options.get("jobs")), None, progress)
    plans = (plan_from((ours, theirs), options, amount, games=False) for theirs in opponents)  # type: ignore[arg-type]
    whole, *_ = played = [RoundRobin(plan).run(store) for plan in plans]
    return SheetCost(
        cost=-whole.pairs[0].net_points,
        card_cost=-played[-1].pairs[0].net_points if has_cards else None,
        hands=whole.hands,
        teams=dict(zip(TEAMS, whole.strategies, strict=True)),
        rules=whole.rules,
        seed=whole.seed,
    )
