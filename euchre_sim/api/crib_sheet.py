"""`strategies S --card FILE`: a strategy's lines as one page to carry, and what following them costs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from euchre_sim.analysis.experiments.compare import RoundRobin
from euchre_sim.analysis.summary import TEAMS
from euchre_sim.api.arguments import optional_count, workers_from
from euchre_sim.api.options import Count, File
from euchre_sim.api.requests import DEFAULT_HANDS, plan_from, strongest_unless
from euchre_sim.api.result import Records, Result
from euchre_sim.display.crib_sheet.files import SUFFIXES, as_blocks, write_page
from euchre_sim.display.crib_sheet.page import Measured, Page, page_of
from euchre_sim.display.document import Block, Text
from euchre_sim.display.languages import language_from
from euchre_sim.display.progress import progress
from euchre_sim.engine.rules import RuleOptions
from euchre_sim.errors import InputError
from euchre_sim.formats.output_files import output_path
from euchre_sim.formats.records import Record
from euchre_sim.players.lines.layering import layers_of
from euchre_sim.players.loading import PlayerLike, StrategyLike
from euchre_sim.players.sentences.writing import sentence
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


class Worded(Record):
    decision: str  # bid or lead
    line: str
    sentence: str


class CribSheet(Result, Measured):
    """Each line with its sentence, and the net points a hand that they `cost` against the strongest bidder."""

    lines: list[Worded]
    lang: str
    file: str

    if TYPE_CHECKING:
        _page: ClassVar[Page]

    def _blocks(self) -> Sequence[Block]:
        return [*as_blocks(self._page), Text(f"Wrote {self.file}.", "note")]

    def _tables(self) -> Mapping[str, Records]:
        return {"lines": self.lines}


def crib_sheet(source: StrategyLike | None, file: File, options: CardOptions) -> CribSheet:
    if source is None:
        raise InputError("Name the strategy to print, as in: strategies mine.toml --card mine.pdf")
    path, lang = output_path(file, SUFFIXES), language_from(options.get("lang"))
    ours = strongest_unless(source, options.get("play"))
    base, bids, leads, *_ = layers_of(ours)
    if not bids and not leads:
        raise InputError(
            f"{ours.name} has no rules in words to print. Write some in a TOML file, as in "
            'bids = ["order if trumps >= 3"], or learn them with: tune --lines 10 --to mine.toml'
        )
    theirs = replace(strongest_unless(None, None), player=base.player)
    usual = min(int(float(f"{_SECONDS / slowest_hand([ours, theirs]):.1g}")), DEFAULT_HANDS)
    hands = optional_count(options.get("hands"), "--hands", MAX_HANDS, _FEWEST_HANDS) or usual
    plan = plan_from((ours, theirs), Amount(hands), None, options, has_games=False)  # type: ignore[arg-type]
    played = RoundRobin(plan).run(Store(workers_from(options.get("jobs")), None, progress))
    teams = dict(zip(TEAMS, played.strategies, strict=True))
    cost = -played.pairs[0].net_points
    measured = Measured(cost=cost, hands=played.hands, teams=teams, rules=played.rules, seed=played.seed)
    page = page_of(ours, measured, lang)
    write_page(page, path)
    lines = [
        Worded(decision=moment, line=line.text, sentence=str(sentence(line, played.rules, lang)))
        for moment, each in (("bid", bids), ("lead", leads))
        for line in each
    ]
    return CribSheet.of(measured, lines=lines, lang=lang, file=str(path))._with(_page=page)
