"""Five pieces of table lore, each tried against its opposite."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from euchre_sim.display.wording import percent, points
from euchre_sim.engine.bits import Bits, Flags, Small, bit_at, count
from euchre_sim.engine.cards import JACKS, OTHER_COLOUR, SAME_COLOUR, TRUMP, Suits, ranked, suit_of
from euchre_sim.engine.choices import PASS
from euchre_sim.engine.views import BidView
from euchre_sim.players.score_habits import stops_a_loner
from euchre_sim.stats.estimates import level_for, mean
from results.study.two_bids import Finding, Pairing, Question, findings
from results.study.writing import Section, Study, table

DEALS, DEALS_AT_A_SCORE = 1_000_000, 200_000


@dataclass(frozen=True)
class Saying:
    words: str
    test: str
    question: Question


def _trumps(view: BidView, suit: Suits) -> Small:
    return count(ranked(view.hand, suit) & TRUMP)


def _by_trumps(trumps: Small, among: Flags | bool = True, noun: str = "trump") -> dict[str, Flags]:
    kinds = {f"no {noun}": trumps == 0, f"one {noun}": trumps == 1, f"two {noun}s": trumps == 2}
    return {kind: held & among for kind, held in (kinds | {f"three or more {noun}s": trumps >= 3}).items()}


def _call_next(view: BidView, _: Bits) -> Pairing:
    suit = suit_of(view.upcard) ^ SAME_COLOUR
    nothing_else = np.maximum(*(_trumps(view, suit ^ step) for step in OTHER_COLOUR)) < 3
    return Pairing(bit_at(suit), view.legal & PASS, _by_trumps(_trumps(view, suit), nothing_else))


def _cross(view: BidView, _: Bits) -> Pairing:
    one, other = (suit_of(view.upcard) ^ step for step in OTHER_COLOUR)
    held = [_trumps(view, suit).astype(np.int64) << 32 | ranked(view.hand, suit) & TRUMP for suit in (one, other)]
    suit = np.where(held[0] >= held[1], one, other)
    kinds = _by_trumps(_trumps(view, suit))
    del kinds["no trump"]  # too rare to judge
    return Pairing(bit_at(suit), view.legal & PASS, kinds)


def _wait(view: BidView, _: Bits) -> Pairing:
    suit = suit_of(view.upcard)
    trumps, next_is_there = _trumps(view, suit), _trumps(view, suit ^ SAME_COLOUR) >= 2
    kinds = {
        "three trumps and two or more in next": (trumps == 3) & next_is_there,
        "three trumps and little in next": (trumps == 3) & ~next_is_there,
        "four or five trumps": trumps >= 4,
    }
    return Pairing(view.legal & PASS, bit_at(suit), kinds)


def _pick_up_a_jack(view: BidView, _: Bits) -> Pairing:
    suit = suit_of(view.upcard)
    kinds = _by_trumps(_trumps(view, suit), view.upcard & JACKS != 0, "other trump")
    return Pairing(bit_at(suit), view.legal & PASS, kinds)


def _donate(view: BidView, _: Bits) -> Pairing:
    suit, jack_up = suit_of(view.upcard), view.upcard & JACKS != 0
    stopper = stops_a_loner(ranked(view.hand, suit))
    kinds = {
        "no stopper and a jack up": ~stopper & jack_up,
        "no stopper and another card up": ~stopper & ~jack_up,
        "a stopper and under three trumps": stopper & (_trumps(view, suit) < 3),
    }
    return Pairing(bit_at(suit), view.legal & PASS, kinds)


SAYINGS = (
    Saying(
        "Call next",
        "With no three-card crossing suit, seat 1 calls next instead of passing",
        Question(2, 1, _call_next),
    ),
    Saying("Cross from seat 2", "Seat 2 calls its longer crossing suit instead of passing", Question(2, 2, _cross)),
    Saying("Wait in seat 1", "Seat 1 passes instead of ordering", Question(1, 1, _wait)),
    Saying("Never turn down a jack", "The dealer picks up a jack instead of passing", Question(1, 4, _pick_up_a_jack)),
)
DONATING = Saying("Donate at 9-6", "Leading 9-6, seat 1 orders instead of passing", Question(1, 1, _donate))


def section(study: Study) -> Section:
    found = dict(zip(SAYINGS, findings(study, [saying.question for saying in SAYINGS], DEALS), strict=True))
    found[DONATING] = findings(study, [DONATING.question], DEALS_AT_A_SCORE, score=(6, 9))[0]
    level = level_for(sum(map(len, found.values())))
    verdicts = [f"- **{saying.words}.** {saying.test}. {_verdict(kinds, level)}" for saying, kinds in found.items()]
    cases = [(saying, kind, finding) for saying, kinds in found.items() for kind, finding in kinds.items()]
    rows = [
        [
            saying.words,
            kind,
            f"{percent(finding.gain_each, signed=True)} of games" if saying is DONATING else points(finding.gain_each),
            percent(finding.agreement),
        ]
        for saying, kind, finding in cases
    ]
    records = [
        {"saying": saying.words, "holding": kind, "hands": finding.hands, **vars(finding.gain_each)}
        for saying, kind, finding in cases
    ]
    return Section(
        "Is the lore right?",
        "\n".join(verdicts),
        [
            table(["Saying", "Holding", "Gain from following it", "The expert follows it"], rows, labels=2),
            f"Both bids were played out on the same hands, from {study.scaled(DEALS):,} deals, and from "
            f"{study.scaled(DEALS_AT_A_SCORE):,} to the end of the game at 9-6. Calls are with a partner, and gains "
            "are in net points. A row averages over side cards, so the expert, who looks at them, splits some rows. A "
            "stopper is the right bower, a guarded left or a twice-guarded ace. The verdicts allow for the number of "
            f"rows. Table: {study.csv('lore', pl.DataFrame(records))}.",
        ],
    )


def _verdict(kinds: dict[str, Finding], level: float) -> str:
    sides = {kind: mean(each.hands, each.gain, each.squares, level=level).side_of(0) for kind, each in kinds.items()}
    return " ".join(
        f"{verdict} with {'; with '.join(held)}."
        for side, verdict in ((1, "Right"), (-1, "Wrong"), (0, "Too close to call"))
        if (held := [kind for kind in kinds if sides[kind] == side])
    )
