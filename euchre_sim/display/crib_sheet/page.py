"""A crib sheet. sheet.md lays it out in Markdown, from which come the PDF, the web page and the terminal's text."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import NamedTuple

import jinja2
import numpy as np
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from euchre_sim import __version__
from euchre_sim.analysis.summary import Entrant
from euchre_sim.display import wording
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.html.page import render
from euchre_sim.engine.cards import CARD_BITS, ranked, suit_of
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALERS_PARTNER, SEATS
from euchre_sim.errors import warn
from euchre_sim.formats.messages import Messages
from euchre_sim.formats.output_files import write_output
from euchre_sim.formats.plain_text import one_line, without_controls
from euchre_sim.formats.records import Record
from euchre_sim.players.catalogue import standard_count
from euchre_sim.players.facts import CALLS, SCORE_FACTS, Facts
from euchre_sim.players.lines.layering import Layers
from euchre_sim.players.loading import built_in_name
from euchre_sim.players.sentences import PHRASES
from euchre_sim.players.sentences.simplify import FOLLOWING, LEADING
from euchre_sim.players.sentences.writing import InWords, Sentence, Writer, count_sentence, in_words
from euchre_sim.players.small_count import SmallCount, small_count_of
from euchre_sim.stats.estimates import Estimate

SUFFIXES = (".pdf", ".html", ".htm", ".md")

_HERE = Path(__file__).parent
_MARKDOWN = MarkdownIt("js-default")  # with tables, and without raw HTML
_WORKED_HAND, _WORKED_UPCARD = ("JH", "JD", "AS", "KS", "9C"), "TH"  # the left bower leaves a void in diamonds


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
    body: str  # in Markdown
    footer: str
    lang: str
    is_quarter: bool  # a count and nothing else, to be cut out

    def parts(self) -> Iterator[tuple[str, list[SyntaxTreeNode]]]:
        """Each heading, paragraph, list or table, by its HTML tag, with its paragraphs or cells."""
        for node in SyntaxTreeNode(_MARKDOWN.parse(self.body)).children:
            yield node.tag, [each for each in node.walk() if each.type == "inline"]

    def blocks(self) -> Iterator[Block]:
        yield Text(self.title, "heading")
        for tag, paragraphs in self.parts():
            texts = [
                "".join(part.content or " " * (part.type == "softbreak") for part in each.walk(include_self=False))
                for each in paragraphs
            ]
            if tag == "table":
                header, *rows = np.reshape(texts, (-1, len(SEATS) + 1)).tolist()
                yield Table(header, rows)
            elif tag == "ol":
                yield Table(["", ""], [[f"{at}.", text] for at, text in enumerate(texts, 1)], labels=2)
            else:
                yield Text("\n".join(texts), "heading" if tag == "h2" else "note" if tag == "ul" else "plain")

    def write(self, path: Path) -> None:
        if path.suffix.lower() == ".md":
            return write_output(path, f"# {_escaped(self.title)}\n\n{self.body}\n*{self.footer}*\n")
        from euchre_sim.display.crib_sheet.pdf import missing_letters, typeset

        parts = [(tag, [_MARKDOWN.renderInline(each.content) for each in texts]) for tag, texts in self.parts()]
        size, pages, pdf = typeset(self.title, parts, self.footer, is_quarter=self.is_quarter)
        if pages > 1:
            warn(f"These lines are too many to read on one page, so {path.name} runs to several. Try: tune --lines 10")
        if path.suffix.lower() == ".pdf":
            if missing := missing_letters(self.title):
                warn(f"The font of {path.name} lacks {missing!r}, and shows boxes. Rename the strategy, or use .html.")
            return write_output(path, pdf)
        return write_output(
            path, render("crib_sheet.html", size=size, html=_MARKDOWN.render(self.body), **self._asdict())
        )


def page_of(layers: Layers, measured: SheetCost, lang: str) -> Page:
    words, base, rules = Messages(lang, PHRASES, _HERE), layers.base, measured.rules
    writer, count = Writer(words, rules, {}), small_count_of(base)
    name = one_line(re.sub(r"\.(toml|txt)$", "", PurePath(base.name).name).replace(":play=", " + "))
    leading, following = (
        [writer.sentence(line, places) for line in layers.plays if {*places} & {*writer.places(line)}]
        for places in (LEADING, FOLLOWING)
    )
    changed = (
        words(f"rule.{key}", value=getattr(rules, key)) or said for key, said in wording.house_rules(rules).items()
    )
    templates = jinja2.Environment(finalize=_escaped, undefined=jinja2.StrictUndefined, trim_blocks=True)
    body = templates.from_string((_HERE / "sheet.md").read_text("utf-8"), {"SEATS": SEATS, "CALLS": CALLS}).render(
        words=words,
        layers=layers,
        measured=measured,
        # Beside a small count, "your count" is taken.
        bids=InWords("", [*map(writer.sentence, layers.bids)]) if count else in_words(layers.bids, rules, lang),
        otherwise="count" if count else "pass" if base.bidder.only_passes else "bid",
        count=count and count_sentence(count.values, lang),
        table=count and count.thresholds,
        worked_hand=count and _worked_hand(count, words, rules),
        cards={
            "leading": [*map(writer.sentence, layers.leads), *leading],
            "following": following,
            "discarding": [*map(writer.sentence, layers.discards)],
        },
        counter=base.name if base.point_count else "standard",
        base_name=built_in_name(base) or words("page.own_base", name=name),
        house_rules=", ".join(changed),
        asks_the_score=any(SCORE_FACTS.intersection(line.names) for lines in layers.lists.values() for line in lines),
    )
    return Page(words("page.title", name=name), body, words("page.made", version=__version__), lang, not layers.lists)


def _escaped(value: object) -> str:
    """A value as Markdown, in which a user's text stays text."""
    if isinstance(value, Sentence):
        opening, action, rest = map(_escaped, value)
        return f"{opening}**{action}**{rest}" if action else opening + rest
    if hasattr(value, "__html__"):  # marked as safe
        return str(value)
    return re.sub(r"[\\`*_\[\]<>&#|~$]", r"\\\g<0>", without_controls(str(value)).replace("\n", " "))


def _worked_hand(count: SmallCount, words: Messages, rules: Rules) -> Sentence:
    hand, upcard = np.array([[sum(CARD_BITS[card] for card in _WORKED_HAND)], [CARD_BITS[_WORKED_UPCARD]]], np.uint32)
    suit = suit_of(upcard)
    facts = Facts(hand, ranked(hand, suit), suit, upcard, np.uint8(DEALERS_PARTNER), np.uint8(1), standard_count())
    terms = []
    for name, value in count.values.items():
        if held := int(facts[name][0]):
            what = words(f"{name}.card") or f"{held} {words(f'{name}.one' if held == 1 else f'{name}.many')}"
            terms.append(f"{'−' if value < 0 else '+'} {words('your_count.card', worth=abs(value) * held, card=what)}")
    total = int(facts.total(count.values)[0])
    bids, alone = (least is not None and total >= least for least in count.thresholds["order", DEALERS_PARTNER])
    action = "order_alone" if alone else "order" if bids and not rules.canadian_loner else "pass"
    cards = {"hand": wording.cards(_WORKED_HAND), "upcard": wording.card(_WORKED_UPCARD)}
    opening = words("page.worked", **cards, terms=" ".join(terms).removeprefix("+ ") or "0", total=total)
    return Sentence(opening, words(f"action.{action}"), ".")
