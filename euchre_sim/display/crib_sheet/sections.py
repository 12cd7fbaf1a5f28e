"""The sections of a crib sheet that say what to do: its count, its lines, and the terms that they use."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from euchre_sim.display import wording
from euchre_sim.engine.cards import CARD_BITS, SUITS, ranked
from euchre_sim.engine.seats import DEALERS_PARTNER, SEATS
from euchre_sim.players import catalogue
from euchre_sim.players.facts import CALLS, FACTS, Facts
from euchre_sim.players.lines.layering import Layers
from euchre_sim.players.lines.text import Line
from euchre_sim.players.sentences.simplify import FOLLOWING, LEADING
from euchre_sim.players.sentences.writing import Sentence, Writer, count_sentence, in_words, name_of
from euchre_sim.players.small_count import SmallCount

_WORKED_HAND, _WORKED_UPCARD = ("JH", "JD", "AS", "KS", "9C"), "TH"  # the left bower leaves a void in diamonds
_CALLS = ("bid", "call", "call next", "call crossing")
_TIED_KINDS = ("ace", "singleton", "high_side", "low_side", "lowest", "boss", "long_suit")
# Each term, with the facts and the actions that call for it.
_TERMS: dict[str, tuple[Collection[str], Collection[str]]] = {
    "seat": (("seat", "maker"), ()),
    "trump": (("trumps", "next_trumps", "suits", "voids", "singletons"), ("top_trump", "low_trump", "second_trump")),
    "top_trump": (("top_trumps",), ()),
    "side": (("aces", "kings", "next_ace", "voids", "singletons", "side_bosses"), ("next", *_TIED_KINDS)),
    "void": (("voids",), ()),
    "singleton": (("singletons",), ("singleton",)),
    "suits": (("suits",), ()),
    "other_colour": (("other_jacks",), ()),
    "next": (("call", "next_trumps"), _CALLS),
    "trumps_in_next": (("next_trumps",), ()),
    "crossing": (("call",), ("call crossing",)),
    "maker": (("role", "alone", "maker", "maker_on_left", "maker_on_right"), ()),
    "point_count": (("count",), ()),
    "boss": (("boss_winning", "boss_trump", "side_bosses"), ("boss",)),
    "still_out": (("trumps_out",), ()),
    "lowest": ((), ("lowest",)),
    "ties": ((), _TIED_KINDS),
    "last": (("place",), ()),
}


class Part(NamedTuple):
    """Paragraphs of one kind, or a table whose first row is its header. Lines are numbered, and notes are small."""

    role: Literal["heading", "plain", "lines", "notes", "table"]
    paragraphs: Sequence[Sentence] = ()
    rows: Sequence[Sequence[str]] = ()


def prose(role: Literal["heading", "plain", "notes"], *texts: str) -> Part:
    return Part(role, list(map(Sentence, texts)))


def bidding_lines(bids: Sequence[Line], otherwise: str, writer: Writer) -> Iterator[Part]:
    """`otherwise` is the key of what to do if no line fits."""
    words, rules, actions = writer.words, writer.rules, {line.action for line in bids}
    count, sentences = (
        ("", list(map(writer.sentence, bids))) if otherwise == "count" else in_words(bids, rules, words.lang)
    )
    yield prose("heading", words("page.bidding"))
    yield prose("plain", words("page.read_bids"), *filter(None, [count]))
    yield from _numbered(sentences, words(f"otherwise.{otherwise}"), writer)
    notes = {
        "dealer": actions & {"pass", "bid", "order"},
        "round_2": actions.intersection(_CALLS),
        "pass_lines": "pass" in actions,
        "stuck": rules.stick_the_dealer,
        "canadian": rules.canadian_loner,
    }
    yield prose("notes", *(words(f"page.{note}") for note, is_wanted in notes.items() if is_wanted))


def small_count(count: SmallCount, writer: Writer) -> Iterator[Part]:
    """The count, its table of thresholds, and a worked hand."""
    words, rules = writer.words, writer.rules

    def cell(call: str, seat: int) -> str:
        return "{} ({})".format(*("–" if least is None else least for least in count.thresholds[call, seat]))

    rows = [[words(f"table.{call}"), *(cell(call, seat) for seat in SEATS)] for call in CALLS]
    yield prose("heading", words("page.counting"))
    yield Part("plain", [Sentence("", count_sentence(count.values, words.lang), f" {words('page.read_table')}")])
    yield Part("table", rows=[["", *(words(f"table.seat_{seat}") for seat in SEATS)], *rows])
    yield Part("plain", [_worked_hand(count, writer)])
    notes = [
        "best_count",
        "dealer",
        *["count_stuck"] * rules.stick_the_dealer,
        *["count_canadian"] * rules.canadian_loner,
    ]
    yield prose("notes", *(words(f"page.{note}") for note in notes))


def _worked_hand(count: SmallCount, writer: Writer) -> Sentence:
    words, suit = writer.words, np.array([SUITS.index(_WORKED_UPCARD[1])], np.uint8)
    hand, upcard = (
        np.array([sum(CARD_BITS[name] for name in names)], np.uint32) for names in (_WORKED_HAND, [_WORKED_UPCARD])
    )
    facts = Facts(
        hand, ranked(hand, suit), suit, upcard, np.uint8(DEALERS_PARTNER), np.uint8(1), catalogue.standard_count()
    )
    terms = []
    for name, value in count.values.items():
        if held := int(facts[name][0]):
            what = words(f"{name}.card") or f"{held} {words(f'{name}.one' if held == 1 else f'{name}.many')}"
            terms.append(f"{'−' if value < 0 else '+'} {words('your_count.card', worth=abs(value) * held, card=what)}")
    total = int(count.count(facts)[0])
    bids, alone = (least is not None and total >= least for least in count.thresholds["order", DEALERS_PARTNER])
    action = "order_alone" if alone else "order" if bids and not writer.rules.canadian_loner else "pass"
    cards = {"hand": wording.cards(_WORKED_HAND), "upcard": wording.card(_WORKED_UPCARD)}
    opening = words("page.worked", **cards, terms=" ".join(terms).removeprefix("+ ") or "0", total=total)
    return Sentence(opening, words(f"action.{action}"), ".")


def card_lines(layers: Layers, writer: Writer) -> Iterator[Part]:
    """By leading, following and discarding. A line of `plays` that fits both on lead and after it is in both."""
    words = writer.words
    leading, following = (
        [writer.sentence(line, places) for line in layers.plays if {*places} & {*writer.places(line)}]
        for places in (LEADING, FOLLOWING)
    )
    groups = {
        "leading": [*map(writer.sentence, layers.leads), *leading],
        "following": following,
        "discarding": list(map(writer.sentence, layers.discards)),
    }
    how = [words("page.read_cards")]
    for group, sentences in groups.items():
        # Where the card player's own habit can be said in a few words, the sheet is complete.
        habit = words(f"otherwise.{layers.base.play}.{group}")
        if sentences or habit:
            yield prose("heading", words(f"page.{group}"))
            yield prose("plain", *how * bool(sentences))
            yield from _numbered(sentences, habit or words(f"otherwise.{group}"), writer)
            how *= not sentences


def _numbered(sentences: Sequence[Sentence], otherwise: str, writer: Writer) -> Iterator[Part]:
    yield Part("lines", sentences)
    yield Part("plain", [Sentence(writer.words("page.otherwise" if sentences else "page.always"), otherwise, ".")])


def terms(lines: Sequence[Line], counted: Collection[str], counter: str, writer: Writer) -> Iterator[Sentence]:
    """The meaning of each term in those lines and counted facts. `counter` names the strategy behind `count`."""
    words = writer.words
    facts = [name for name in FACTS if name in counted or any(name in line.names for line in lines)]
    for term, (names, actions) in _TERMS.items():
        if any(name in names for name in facts) or any(line.action in actions for line in lines):
            name, colon, meaning = words(f"term.{term}", counter=counter).partition(":")
            yield Sentence("", name + colon, meaning)
    for fact in facts:
        if not any(key.startswith(f"{fact}.") for key in words):
            yield Sentence("", f"{name_of(fact, words)}:", f" {FACTS[fact].meaning}.")
