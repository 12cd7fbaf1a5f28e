"""`strategies S --card FILE`: a strategy's count and lines as one page to carry, and what following them costs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from euchre_sim.analysis.experiments.compare import RoundRobin
from euchre_sim.analysis.summary import TEAMS
from euchre_sim.api.arguments import optional_count, workers_from
from euchre_sim.api.options import Count, File
from euchre_sim.api.requests import DEFAULT_HANDS, plan_from, strongest_unless
from euchre_sim.api.result import Result
from euchre_sim.display.crib_sheet.page import SUFFIXES, Page, SheetCost, page_of
from euchre_sim.display.document import Block, Text
from euchre_sim.display.languages import language_from
from euchre_sim.display.progress import progress
from euchre_sim.engine.rules import RuleOptions
from euchre_sim.errors import InputError
from euchre_sim.formats.output_files import output_path
from euchre_sim.formats.records import Record
from euchre_sim.players.lines.layering import Layers, layers_of, with_lines
from euchre_sim.players.loading import PlayerLike, lined_player_file, load_player, load_strategy
from euchre_sim.players.sentences.writing import sentence
from euchre_sim.players.small_count import small_count_of
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.costs import slowest_hand
from euchre_sim.stats.precision import MAX_HANDS, Amount
from euchre_sim.storage.store import Store

_SECONDS = 8  # nominal, for the default number of hands
_FEWEST_HANDS = 100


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


def crib_sheet(ours: Strategy, file: File, options: CardOptions) -> CribSheet:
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
    if not (file := lined_player_file(strategy.play)):
        return own
    book = layers_of(load_strategy(file))
    base = replace(own.base, player=book.base.player)
    return Layers(base, own.bids, own.leads + book.leads, own.plays + book.plays, own.discards + book.discards)


def _cost(ours: Strategy, layers: Layers, options: CardOptions, *, bids: bool) -> SheetCost:
    """Each part that is on the sheet meets a yardstick, and each that is not is the same for both teams."""
    has_cards, player = any(layers.card_lines.values()), layers.base.player
    if has_cards and layers.base.play == "beginner":  # the sheet is then all of the card play
        player = load_player(options.get("play") or "standard")
    opponents = [replace(strongest_unless(None, None), player=player)] if bids else []
    if has_cards:
        plain = with_lines(replace(layers.base, player=player), layers.bids)
        opponents.append(replace(plain, name=f"{ours.name} without its card rules"))
    usual = min(int(float(f"{_SECONDS / slowest_hand([ours, *opponents]):.1g}")), DEFAULT_HANDS)
    amount = Amount(optional_count(options.get("hands"), "--hands", MAX_HANDS, _FEWEST_HANDS) or usual)
    store = Store(workers_from(options.get("jobs")), None, progress)
    plans = (plan_from((ours, theirs), amount, None, options, has_games=False) for theirs in opponents)  # type: ignore[arg-type]
    whole, *_ = played = [RoundRobin(plan).run(store) for plan in plans]
    return SheetCost(
        cost=-whole.pairs[0].net_points,
        card_cost=-played[-1].pairs[0].net_points if has_cards else None,
        hands=whole.hands,
        teams=dict(zip(TEAMS, whole.strategies, strict=True)),
        rules=whole.rules,
        seed=whole.seed,
    )
