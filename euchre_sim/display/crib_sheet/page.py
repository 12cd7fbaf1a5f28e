"""The text of a crib sheet: its sections, and what following them costs."""

from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from euchre_sim import __version__
from euchre_sim.analysis.summary import Entrant
from euchre_sim.display.crib_sheet import sections
from euchre_sim.display.crib_sheet.sections import Part, prose
from euchre_sim.display.wording import house_rules
from euchre_sim.engine.rules import Rules
from euchre_sim.formats.messages import Messages
from euchre_sim.formats.plain_text import without_controls
from euchre_sim.formats.records import Record
from euchre_sim.players.facts import SCORE_FACTS
from euchre_sim.players.lines.layering import Layers
from euchre_sim.players.loading import built_in_name
from euchre_sim.players.sentences import PHRASES
from euchre_sim.players.sentences.writing import Writer
from euchre_sim.players.small_count import small_count_of
from euchre_sim.stats.estimates import Estimate


class SheetCost(Record):
    """The net points a hand that a sheet loses to team b, and how that was measured."""

    cost: Estimate
    card_cost: Estimate | None  # of its card rules alone, with the same bidding on both sides
    hands: int
    teams: dict[str, Entrant]
    rules: Rules
    seed: int


class Page(NamedTuple):
    title: str
    parts: Sequence[Part]
    footer: str
    lang: str
    is_quarter: bool  # a count and nothing else, to be cut out


def page_of(layers: Layers, measured: SheetCost, lang: str) -> Page:
    words, base = Messages(lang, PHRASES, Path(__file__).parent), layers.base
    writer, count, name = Writer(words, measured.rules, {}), small_count_of(base), _short(base.name)
    lines = [line for each in layers.lists.values() for line in each]
    parts: list[Part] = []
    method = [_method(measured, words)]
    if layers.bids:
        otherwise = "count" if count else "pass" if base.bidder.only_passes else "bid"
        parts += sections.bidding_lines(layers.bids, otherwise, writer)
        if otherwise == "bid":
            method.append(words("page.base", base=built_in_name(base) or words("page.own_base", name=name)))
    if count:
        parts += sections.small_count(count, writer)
    if measured.card_cost is not None:
        parts += sections.card_lines(layers, writer)
    counter = _one_line(base.name) if base.point_count else "standard"
    if terms := list(sections.terms(lines, [*count.values, "seat", "call"] if count else [], counter, writer)):
        parts += [prose("heading", words("page.terms")), Part("notes", terms)]
    if any(SCORE_FACTS.intersection(line.names) for line in lines):
        method.append(words("page.no_score"))
    verdicts = " ".join(_verdicts(measured, words, bids=bool(layers.bids or count)))
    parts += [prose("heading", words("page.cost")), prose("plain", verdicts), prose("notes", " ".join(method))]
    shown = [part for part in parts if part.paragraphs or part.rows]
    return Page(words("page.title", name=name), shown, words("page.made", version=__version__), lang, not lines)


def _verdicts(measured: SheetCost, words: Messages, *, bids: bool) -> Iterator[str]:
    theirs = measured.teams["b"]
    if bids:
        yield from _verdict("sheet", measured.cost, theirs.strategy, words)
    if measured.card_cost is not None:
        yield from _verdict("cards", measured.card_cost, _one_line(theirs.play), words)


def _verdict(part: str, cost: Estimate, against: str, words: Messages) -> Iterator[str]:
    size = -cost if float(cost) < 0 else cost
    yield words(f"{part}.loses" if size is cost else f"{part}.gains", points=words.figure(str(size)), against=against)
    if not cost.side_of(0):
        yield words("page.too_close")
    elif (hands := round(1 / float(size))) > 2:
        yield words("page.one_in", hands=words.figure(f"{hands:,}"))


def _method(measured: SheetCost, words: Messages) -> str:
    ours, theirs = (_one_line(team.play) for team in measured.teams.values())
    is_same = ours == theirs and measured.card_cost is None
    play = words("page.same_play" if is_same else "page.unlike_play", ours=ours, theirs=theirs)
    changed = house_rules(measured.rules).items()
    rules = [words(f"rule.{name}", value=getattr(measured.rules, name)) or english for name, english in changed]
    hands = words.figure(f"{measured.hands:,}")
    return words(
        "page.method", hands=hands, play=play, rules=", ".join(rules) or words("page.no_rules"), seed=measured.seed
    )


def _short(name: str) -> str:
    """The name on the sheet: a file's own, without its folders, and a card player's after a plus."""
    return _one_line(PurePath(name).name.removesuffix(".toml").removesuffix(".txt").replace(":play=", " + "))


def _one_line(text: str) -> str:
    return " ".join(without_controls(text).split())
