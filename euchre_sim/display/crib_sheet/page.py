"""What a crib sheet says: its lines, as much about following them as they call for, and their cost."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path, PurePath
from typing import Literal, NamedTuple

from euchre_sim import __version__
from euchre_sim.analysis.summary import Entrant
from euchre_sim.display.wording import house_rules
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.rules import Rules
from euchre_sim.formats.messages import Messages
from euchre_sim.formats.plain_text import without_controls
from euchre_sim.formats.records import Record
from euchre_sim.players import catalogue
from euchre_sim.players.facts import FACTS, SCORE_FACTS
from euchre_sim.players.lines.layering import layers_of
from euchre_sim.players.lines.text import LEADS, Line
from euchre_sim.players.loading import load_strategy
from euchre_sim.players.sentences.writing import PHRASES, Sentence, name_of, sentence
from euchre_sim.players.strategy import Strategy
from euchre_sim.stats.estimates import Estimate

_CALLS = ("bid", "call", "call next", "call crossing")
_TIED_LEADS = ("ace", "singleton", "high_side", "low_side")
# Each term, with the facts and the actions that call for it.
_TERMS: dict[str, tuple[Collection[str], Collection[str]]] = {
    "seat": (("seat", "maker"), ()),
    "trump": (("trumps", "next_trumps", "suits", "voids", "singletons"), LEADS),
    "top_trump": (("top_trumps",), ()),
    "side": (("aces", "kings", "next_ace", "voids", "singletons"), ("next", *_TIED_LEADS)),
    "void": (("voids",), ()),
    "singleton": (("singletons",), ("singleton",)),
    "suits": (("suits",), ()),
    "other_colour": (("other_jacks",), ()),
    "next": (("call", "next_trumps"), _CALLS),
    "trumps_in_next": (("next_trumps",), ()),
    "crossing": (("call",), ("call crossing",)),
    "maker": (("role", "alone", "maker"), ()),
    "point_count": (("count",), ()),
}


class Measured(Record):
    cost: Estimate
    hands: int
    teams: dict[str, Entrant]
    rules: Rules
    seed: int


class Part(NamedTuple):
    """Paragraphs of one kind. Lines are numbered, and notes are small print."""

    role: Literal["heading", "plain", "lines", "notes"]
    paragraphs: Sequence[Sentence]


class Page(NamedTuple):
    title: str
    parts: Sequence[Part]
    footer: str
    lang: str


def page_of(strategy: Strategy, measured: Measured, lang: str) -> Page:
    words, rules = Messages(lang, PHRASES, Path(__file__).parent), measured.rules
    base, bids, leads, *_ = layers_of(strategy)
    passes, name = base.bidder.only_passes, _short(strategy.name)
    parts = []
    if bids:
        otherwise = words("page.otherwise_pass" if passes else "page.otherwise_bid")
        parts += _section("bidding", "read_bids", bids, otherwise, list(_bidding_notes(bids, rules)), words, rules)
    if leads:
        ties = ["ties"] if any(line.action in _TIED_LEADS for line in leads) else []
        parts += _section("leading", "read_leads", leads, words("page.otherwise_lead"), ties, words, rules)
    counter = strategy.name if strategy.point_count else "standard"
    if terms := list(_terms(bids + leads, counter, words)):
        parts += [_part("heading", words("page.terms")), Part("notes", terms)]
    method = [_method(measured, words)]
    if not passes:
        method.append(words("page.base", base=_built_in_name(base) or words("page.own_base", name=name)))
    if any(SCORE_FACTS.intersection(line.names) for line in bids + leads):
        method.append(words("page.no_score"))
    parts += [_part("heading", words("page.cost")), _part("plain", _verdict(measured, words))]
    parts.append(_part("notes", " ".join(method)))
    return Page(words("page.title", name=name), parts, words("page.made", version=__version__), lang)


def _part(role: Literal["heading", "plain", "notes"], *texts: str) -> Part:
    return Part(role, [Sentence(text, "", "") for text in texts])


def _section(
    heading: str, how: str, lines: Sequence[Line], otherwise: str, notes: list[str], words: Messages, rules: Rules
) -> list[Part]:
    return [
        _part("heading", words(f"page.{heading}")),
        _part("plain", words(f"page.{how}")),
        Part("lines", [sentence(line, rules, words.lang) for line in lines]),
        Part("plain", [Sentence(words("page.otherwise"), otherwise, ".")]),
        *([_part("notes", *(words(f"page.{note}") for note in notes))] if notes else []),
    ]


def _bidding_notes(bids: Sequence[Line], rules: Rules) -> Iterator[str]:
    actions = {line.action for line in bids}
    wanted = {
        "dealer": actions & {"pass", "bid", "order"},
        "round_2": actions.intersection(_CALLS),
        "pass_lines": "pass" in actions,
        "stuck": rules.stick_the_dealer,
        "canadian": rules.canadian_loner,
    }
    return (note for note, is_wanted in wanted.items() if is_wanted)


def _terms(lines: Sequence[Line], counter: str, words: Messages) -> Iterator[Sentence]:
    facts = [name for name in FACTS if any(name in line.names for line in lines)]
    for term, (names, actions) in _TERMS.items():
        if any(name in names for name in facts) or any(line.action in actions for line in lines):
            name, colon, meaning = words(f"term.{term}", counter=_one_line(counter)).partition(":")
            yield Sentence("", name + colon, meaning)
    for fact in facts:
        if f"{fact}.in_sum" not in words and f"{fact}.one_of" not in words:
            yield Sentence("", f"{name_of(fact, words)}:", f" {FACTS[fact].meaning}.")


def _verdict(measured: Measured, words: Messages) -> str:
    cost = measured.cost
    size = -cost if float(cost) < 0 else cost
    points, against = words.figure(str(size)), measured.teams["b"].strategy
    verdict = words("page.loses" if size is cost else "page.gains", points=points, against=against)
    if not cost.side_of(0):
        return f"{verdict} {words('page.too_close')}"
    hands = round(1 / float(size))
    return f"{verdict} {words('page.one_in', hands=words.figure(f'{hands:,}'))}" if hands > 2 else verdict


def _method(measured: Measured, words: Messages) -> str:
    ours, theirs = (_one_line(team.play) for team in measured.teams.values())
    play = words("page.same_play" if ours == theirs else "page.unlike_play", ours=ours, theirs=theirs)
    changed = house_rules(measured.rules).items()
    rules = [words(f"rule.{name}", value=getattr(measured.rules, name)) or english for name, english in changed]
    hands = words.figure(f"{measured.hands:,}")
    return words(
        "page.method", hands=hands, play=play, rules=", ".join(rules) or words("page.no_rules"), seed=measured.seed
    )


def _built_in_name(base: Strategy) -> str | None:
    bidder = base.decider(Decision.BID).definition
    return next((name for name in catalogue.BIDDERS if load_strategy(name).bidder.definition == bidder), None)


def _short(name: str) -> str:
    """A file goes by its own name, without its folders."""
    return _one_line(PurePath(name).name.removesuffix(".toml"))


def _one_line(text: str) -> str:
    return " ".join(without_controls(text).split())
