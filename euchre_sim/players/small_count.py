"""A small count: a bidder that adds up a few facts, and has two thresholds for each seat and kind of call."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np

from euchre_sim.engine.bits import Bits, first_nonempty, if_any, select, when
from euchre_sim.engine.cards import SUITS
from euchre_sim.engine.choices import ALONE, PASS, WITH_PARTNER, Decision, calls_of
from euchre_sim.engine.seats import SEATS
from euchre_sim.engine.views import BidView
from euchre_sim.errors import InputError, unknown
from euchre_sim.players.bid_tables import WITHOUT_DISCARD, Tabulated
from euchre_sim.players.catalogue import standard_count
from euchre_sim.players.facts import CALLS, Facts
from euchre_sim.players.lines.layering import layers_of
from euchre_sim.players.lines.policies import suit_rank
from euchre_sim.players.settings import NEVER
from euchre_sim.players.strategy import PolicySet, Strategy

Pair: TypeAlias = tuple[int | None, int | None]  # the least count to bid, and to go alone; None is never

MAX_FACTS = 5
TIE_BITS = 13  # of `suit_rank`
COUNTABLE = (
    *("trumps", "right", "left", "bowers", "top_trumps", "trump_ace"),
    *("aces", "next_ace", "kings", "voids", "singletons", "other_jacks", "next_trumps"),
)


_OUT_OF_REACH = 1 << 15
_ROWS = [f"{call}{alone}" for call in CALLS for alone in ("", "_alone")]  # of thresholds, in a file


@dataclass(frozen=True, eq=False)
class SmallCount:
    """The bid policy. In round 2 it takes the suit that counts most: in a tie next, or else the better trumps."""

    values: Mapping[str, int]
    thresholds: Mapping[tuple[str, int], Pair]  # by kind of call and seat

    formula = True

    @classmethod
    def from_settings(cls, settings: Mapping[str, object]) -> Self:
        """From a file's `count.FACT` and `thresholds.ROW` keys."""
        keys = [*(f"count.{fact}" for fact in COUNTABLE), *(f"thresholds.{row}" for row in _ROWS)]
        if strangers := [key for key in settings if key not in keys]:
            raise unknown("setting of a small count", strangers[0], keys)
        typed = {key.removeprefix("count."): _whole(key, settings[key]) for key in settings if key.startswith("count.")}
        if not 1 <= len(values := {fact: value for fact, value in typed.items() if value}) <= MAX_FACTS:
            raise InputError(f"A small count takes 1 to {MAX_FACTS} facts, as in count.trumps = 3, not {len(values)}.")
        rows = {row: _by_seat(f"thresholds.{row}", settings.get(f"thresholds.{row}", NEVER)) for row in _ROWS}
        pairs = {call: zip(SEATS, rows[call], rows[f"{call}_alone"], strict=True) for call in CALLS}
        return cls(values, {(call, seat): (bid, alone) for call in CALLS for seat, bid, alone in pairs[call]})

    @property
    def rows(self) -> dict[str, list[int | str]]:
        """The thresholds as a file has them: by seat, for each kind of call with a partner and alone."""
        leasts = ([self.thresholds[call, seat][alone] for seat in SEATS] for call in CALLS for alone in (0, 1))
        return dict(zip(_ROWS, ([NEVER if each is None else each for each in row] for row in leasts), strict=True))

    @property
    def settings(self) -> dict[str, Any]:
        """Its keys and values in a file."""
        values = {f"count.{fact}": value for fact, value in self.values.items()}
        return values | {f"thresholds.{name}": row for name, row in self.rows.items()}

    def as_toml(self) -> str:
        notes = {
            f"count.{next(iter(self.values))}": "\n# What each fact of a hand counts.\n",
            "thresholds.order": "\n# The least count to bid, and to go alone, in seats 1 to 4.\n",
        }
        return "".join(f"{notes.get(key, '')}{key} = {json.dumps(value)}\n" for key, value in self.settings.items())

    def appraise_one(self, view: BidView) -> tuple[str, int, Pair]:
        """At a table of one: the suit that it would bid, that suit's count, and the thresholds."""
        by_suit = enumerate(Facts.at_bid(view, suit, standard_count()) for suit in view.suits_on_offer())
        ranked = ((facts.total(self.values).item(), tie_break(facts, at).item(), at, facts) for at, facts in by_suit)
        count, _, number, facts = max(ranked, key=lambda each: each[:2])
        return SUITS[facts.trump[0]], count, self.thresholds[call_of(view.round, number), view.seat]

    def __call__(self, view: BidView) -> Bits:
        best_bid, best_rank = view.legal & PASS, np.zeros_like(view.legal)
        for number, suit in enumerate(view.suits_on_offer()):
            facts, legal = Facts.at_bid(view, suit, standard_count()), view.legal & calls_of(suit)
            count, thresholds = facts.total(self.values), self.thresholds[call_of(view.round, number), view.seat]
            bids, alone = (when(count >= (_OUT_OF_REACH if least is None else least)) for least in thresholds)
            with_partner = legal & WITH_PARTNER
            bid = first_nonempty(legal & ALONE & alone, with_partner & bids, view.legal & PASS, with_partner)
            rank = ((count + _OUT_OF_REACH).astype(np.uint32) << TIE_BITS | tie_break(facts, number)) & if_any(legal)
            best_bid, best_rank = select(when(rank > best_rank), bid, best_bid), np.maximum(rank, best_rank)
        return best_bid

    @property
    def bidder(self) -> PolicySet:
        """It makes the decisions that house rules add as `standard` does."""
        definition = {"name": "small-count", **self.settings}
        policy = Tabulated(self, repr(definition), True, WITHOUT_DISCARD)
        return PolicySet(definition, standard_count().policies | {Decision.BID: policy})


def tie_break(facts: Facts, suit_number: int) -> Any:
    """The rank of one of the suits on offer, among those of equal count."""
    return suit_rank(facts, suit_number) if suit_number else np.uint32((1 << TIE_BITS) - 1)


def call_of(round_: int, suit_number: int) -> str:
    """The kind of call of one of the suits on offer. In round 2 the first is next."""
    return CALLS[0 if round_ == 1 else 1 + bool(suit_number)]


def small_count_of(strategy: Strategy) -> SmallCount | None:
    """The small count that makes the strategy's bids, under any lines."""
    policy = getattr(layers_of(strategy).base.policies[Decision.BID], "policy", None)
    return policy if isinstance(policy, SmallCount) else None


def _whole(key: str, typed: object) -> int:
    if not re.fullmatch(r"[-+]?\d{1,3}", text := str(typed).strip().removesuffix(".0")):
        raise InputError(f"{key} takes whole numbers from -999 to 999, not {typed!r}.")
    return int(text)


def _by_seat(key: str, typed: object) -> list[int | None]:
    row = typed if isinstance(typed, list) else [typed] * len(SEATS)
    if len(row) != len(SEATS):
        raise InputError(f'{key} takes a number or "{NEVER}" for each of the four seats, as in [20, 15, 22, 15].')
    return [None if str(each).lower() == NEVER else _whole(key, each) for each in row]
